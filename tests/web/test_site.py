"""The front page and the manual."""

import html
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote, urlsplit

from browser import wait_for
from pages import BUILD, GAMES, ROOT, SITE, GamePage, run

README = (ROOT / "README.md").read_text()
PROGRAMS = {"c": "README.md", "python": "docs/python.md", "js": "docs/javascript.md", "lua": "docs/lua.md"}


def first_block(language):
    return re.search(f"^```{language}\n(.*?)^```", (ROOT / PROGRAMS[language]).read_text(), re.S | re.M)[1]


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def values_of(attribute, markup):
    return [html.unescape(value) for tag in re.findall(r"<[^>]*>", markup) for value in re.findall(f' {attribute}="(.*?)"', tag)]


class Files(unittest.TestCase):
    def test_every_link_anchor_and_picture_leads_somewhere_in_the_site(self):
        pages = {page: page.read_text() for page in SITE.resolve().rglob("*.html")}
        anchors = {page: set(values_of("id", markup)) for page, markup in pages.items()}
        anchors[SITE.resolve() / "games.html"] |= set(GAMES)
        self.assertGreater(len(pages), len(list(ROOT.glob("docs/*.md"))))
        for page, markup in pages.items():
            for source in values_of("src", markup):
                self.assertFalse(urlsplit(source).netloc, f"{page} loads {source}")
            for url in map(urlsplit, set(values_of("(?:href|src)", markup))):
                if not url.scheme:
                    target = (page.parent / unquote(url.path)).resolve() if url.path else page
                    self.assertTrue(target.is_file() and target.is_relative_to(SITE.resolve()), f"{page}: {url.path}")
                    self.assertTrue(not url.fragment or unquote(url.fragment) in anchors[target], f"{page}: {url.geturl()}")

    def test_the_manual_has_every_page_in_the_readmes_order(self):
        contents = re.search(r'<nav id="all.pages".*?</nav>', (SITE / "README.html").read_text(), re.S)[0]
        listed = [address.replace(".html", ".md") for address in values_of("href", contents)]
        table = README.partition("## The manual")[2].partition("\n## ")[0]
        ordered = list(dict.fromkeys(["README.md", *re.findall(r"\]\(([^)#]*\.md)", table)]))
        self.assertEqual(listed[: len(ordered)], ordered)
        self.assertLessEqual({f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}, set(listed))

    def test_the_front_page_has_every_figure_of_the_readme_and_the_licence(self):
        front = words_of((SITE / "index.html").read_text())
        figures = re.search(r"<!-- figures -->(.*)<!-- end of figures -->", README, re.S)[1]
        plain = re.sub(r"[`|*]|-{3,}:?|\[|\]\(.*?\)", "", figures)
        self.assertIn("behind", plain)
        self.assertIn(" ".join(plain.split()), front)
        self.assertIn("Graze is a collision library", front)
        self.assertIn("MIT licence", front)
        self.assertIn(words_of((ROOT / "LICENSE").read_text()), words_of((SITE / "source/LICENSE.html").read_text()))

    def test_the_two_files_and_the_command_on_the_front_page_build_its_program(self):
        command = words_of(re.search(r'<code id="compile">.*?</code>', (SITE / "index.html").read_text())[0])
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "graze").mkdir()
            for name in "graze.h", "graze.c":
                shutil.copy(SITE / name, Path(folder, "graze"))
            Path(folder, "first.c").write_text(first_block("c"))
            # Compiling the core once more would be slow, and tests/install compiles these two files.
            run(*command.split(), "-fsyntax-only", cwd=folder, check=True)
            run(*command.replace("graze/graze.c", str(BUILD / "src/libgraze.a")).split(), cwd=folder, check=True)
            self.assertIn(f"```text\n{run('./a.out', cwd=folder, check=True).stdout}```", README)


class Making(unittest.TestCase):
    """The maker, on a small project of its own."""

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        files = {f"docs/{name}.md": f"# {name}\n" for name in ("games", "install", "rules")}
        files |= {path: f"# A\n```{language}\n1\n```\n" for language, path in PROGRAMS.items()}
        files["README.md"] += "Lead.\n\n<!-- figures -->\nFast.\n<!-- end of figures -->\n## The manual\n[R](docs/rules.md)"
        files |= {"LICENSE": "", "src/a b.c": "/* </pre><script> */", "docs/p.png": "\0"}
        for path, text in files.items():
            (self.root / path).parent.mkdir(exist_ok=True)
            (self.root / path).write_text(text)

    def make(self, page):
        (self.root / "docs/new.md").write_text(page)
        return run(sys.executable, "-B", ROOT / "web/site/make_site.py", self.root, BUILD / "web-parts", self.root / "site")

    def test_anchors_are_githubs_and_raw_text_stays_text(self):
        made = self.make(
            "# <script>x</script>\n## `grz_a.h`, LÖVE & C++\n## Twice\n## Twice\n<!-- note -->\n\n<script>alert(1)</script>\n\n"
            'A <T> {{ top }} <img src="p.png" onerror="x" alt="a&quot;b"> [c](../src/a%20b.c) [r](../README.md#the-manual)'
        )
        self.assertEqual(made.returncode, 0, made.stderr)
        page = (self.root / "site/docs/new.html").read_text()
        self.assertLessEqual({"grz_ah-löve--c", "twice", "twice-1"}, set(values_of("id", page)))
        self.assertLessEqual({"../source/src/a%20b.c.html", "../README.html#the-manual"}, set(values_of("href", page)))
        self.assertIn('A &lt;T&gt; {{ top }} <img src="p.png" alt="a&quot;b">', page)
        self.assertIn("<script>alert(1)</script>", words_of(page))
        self.assertNotRegex(page + (self.root / "site/source/src/a b.c.html").read_text(), "<script|note")

    def test_a_broken_link_is_named_and_leaves_the_old_site(self):
        (self.root / "site").mkdir()
        (self.root / "site/index.html").write_text("old")
        self.assertIn("docs/new.md: the link to gone.md leads to no file", self.make("[a](gone.md)").stderr)
        self.assertEqual((self.root / "site/index.html").read_text(), "old")


class FrontPage(GamePage):
    def test_each_tab_shows_the_first_program_of_its_language(self):
        self.visit("")
        shown = """return [...document.querySelectorAll('.program code')]
            .filter((code) => getComputedStyle(code).visibility == 'visible').map((code) => code.textContent)"""
        for i, language in enumerate(PROGRAMS):
            self.browser.click(f"#programs label:nth-of-type({i + 1})")
            self.assertEqual(self.browser.run(shown), [first_block(language)])

    def test_release_1s_addresses_still_work(self):
        def follow(view):
            self.visit("index.html", "install")
            self.browser.run("setTimeout(() => (location.hash = arguments[0]))", view)

        self.visit("", "breakout")
        self.wait_for_game("breakout")
        follow("arena")
        self.wait_for_game("arena")
        self.visit("index.html", "playground")
        wait_for(lambda: self.browser.text("#sweep .answer"), "the playground")
