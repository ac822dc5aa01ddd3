"""Usage: make_site.py PROJECT PARTS OUTPUT GAME...

Makes the site from the project's README and manual, and from the WebAssembly, the games' pictures
and the amalgamated core that the build has left in PARTS.
"""

import posixpath
import shutil
import sys
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from excerpts import Document, contents, what_a_game_shows
from links import Links, is_copied
from markup import coloured, language_of, render, text_of

HERE = Path(__file__).parent
FIRST_GAME = "shmup"
LANGUAGES = [
    ("C", "c", "README.md"),
    ("Python", "python", "docs/python.md"),
    ("JavaScript", "js", "docs/javascript.md"),
    ("Lua", "lua", "docs/lua.md"),
]


class Site:
    def __init__(self, root: Path, output: Path, games: list[str]) -> None:
        self.root = root
        self.output = output
        self.games = sorted(games, key=lambda game: game != FIRST_GAME)
        self.links = Links(root)
        self.contents = contents(root)
        loader = FileSystemLoader(HERE / "templates")
        self.templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        self.templates.filters["coloured"] = coloured

    def file_at(self, place: str) -> Path:
        (self.output / place).parent.mkdir(parents=True, exist_ok=True)
        return self.output / place

    def write(self, page: str, template: str, **values: object) -> None:
        link = self.links.resolver(f"web/site/templates/{template}", page)
        text = self.templates.get_template(template).render(
            values, top="../" * page.count("/"), link=lambda path: link(f"/{path}"), contents=self.contents
        )
        self.file_at(page).write_text(text, encoding="utf-8")

    def described_games(self, page: str) -> dict[str, str]:
        resolve = self.links.resolver("docs/games.md", page)
        return {game: render(what_a_game_shows(self.root, game), resolve) for game in self.games}

    def write_front_page(self) -> None:
        readme = Document.read(self.root, "README.md")
        resolve = self.links.resolver("README.md", "index.html")
        programs = [
            {"name": name, "language": language, "path": path, "code": Document.read(self.root, path).program(language)}
            for name, language, path in LANGUAGES
        ]
        self.write(
            "index.html",
            "index.html",
            summary=text_of(readme.lead()),
            lead=render([readme.lead()], resolve),
            programs=programs,
            features=[render(row[-1].children, resolve) for row in readme.section("What it does").rows()],
            figures=render(readme.figures(), resolve),
            limits=render(readme.section("Limits").blocks, resolve),
            games=self.described_games("index.html"),
        )

    def write_document(self, path: str, page: str) -> None:
        document = Document.read(self.root, path)
        body = render(document.blocks, self.links.resolver(path, page))
        sections = {node.attrs["id"]: text_of(node) for node in document.blocks if node.tag == "h2"}
        self.write(page, "document.html", path=path, title=document.title(), body=body, sections=sections)

    def write_linked(self, path: str) -> None:
        source, page = self.root / path, self.links.place_of(path)
        if is_copied(source):
            shutil.copyfile(source, self.file_at(page))
        elif source.is_dir():
            files = {file.name: posixpath.join(path, file.name) for file in sorted(source.iterdir()) if file.is_file()}
            folders = sorted(inner.name for inner in source.iterdir() if inner.is_dir())
            self.write(page, "folder.html", path=path, title=f"{path}/", files=files, folders=folders)
        elif source.suffix == ".md":
            self.write_document(path, page)
        else:
            code = source.read_text(encoding="utf-8", errors="replace")
            self.write(page, "source.html", path=path, title=path, code=code, language=language_of(source.name))

    def make(self, parts: Path) -> None:
        shutil.copytree(HERE.parent / "page", self.output)
        built = [f"{game}.{kind}" for game in self.games for kind in ("wasm", "png")]
        for name in "playground.wasm", "graze.h", "graze.c", *built:
            shutil.copyfile(parts / name, self.output / name)
        self.write_front_page()
        self.write("games.html", "games.html", games=self.described_games("games.html"))
        self.write("playground.html", "playground.html")
        for path in self.links.wanted:
            self.write_linked(path)


def main() -> None:
    root, parts, output = map(Path, sys.argv[1:4])
    # Made aside, so that a failure leaves the old site, and a success none of its stale pages.
    fresh = Path(f"{output}.part")
    shutil.rmtree(fresh, ignore_errors=True)
    Site(root, fresh, sys.argv[4:]).make(parts)
    shutil.rmtree(output, ignore_errors=True)
    fresh.rename(output)


if __name__ == "__main__":
    main()
