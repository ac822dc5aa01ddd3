"""What the site takes from the README and the manual, so that nothing is written twice."""

import itertools
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from markdown_it.tree import SyntaxTreeNode

from markup import parse, text_of

T = TypeVar("T")


@dataclass
class Document:
    path: str
    blocks: list[SyntaxTreeNode]

    @staticmethod
    def read(root: Path, path: str) -> "Document":
        return Document(path, list(parse((root / path).read_text(encoding="utf-8")).children))

    def first(self, found: list[T], what: str) -> T:
        return found[0] if found else sys.exit(f"{self.path}: the web site needs {what}")

    def of_type(self, name: str) -> list[SyntaxTreeNode]:
        return [node for block in self.blocks for node in block.walk() if node.type == name]

    def title(self) -> str:
        return next((text_of(node) for node in self.of_type("heading")), self.path)

    def lead(self) -> SyntaxTreeNode:
        return self.first(self.of_type("paragraph"), "a paragraph that says what Graze is")

    def program(self, language: str) -> str:
        fences = [node.content for node in self.of_type("fence") if node.info == language]
        return self.first(fences, f"a ```{language} block")

    def section(self, heading: str) -> "Document":
        """What stands under a second-level heading. It is empty if there is none such."""
        rest = itertools.dropwhile(lambda node: (node.tag, text_of(node)) != ("h2", heading), self.blocks)
        return Document(self.path, list(itertools.takewhile(lambda node: node.tag != "h2", list(rest)[1:])))

    def comment_at(self, comment: str) -> int:
        places = [i for i, node in enumerate(self.blocks) if node.type == "html_block" and comment in node.content]
        return self.first(places, f"the line {comment}")

    def figures(self) -> list[SyntaxTreeNode]:
        """With the paragraphs on either side, which say what they mean and where the method is."""
        start, end = self.comment_at("<!-- figures -->"), self.comment_at("<!-- end of figures -->")
        before, after = (
            [node for node in self.blocks[i : i + 1] if node.type == "paragraph"] for i in (start - 1, end + 1)
        )
        return before + self.blocks[start + 1 : end] + after

    def rows(self) -> list[list[SyntaxTreeNode]]:
        """The cells of every table, without the headings."""
        return [list(row.children) for body in self.of_type("tbody") for row in body.children]


@dataclass
class Entry:
    path: str
    title: str


def contents(root: Path) -> list[Entry]:
    """The manual in the order of the README's table, and then any page that the table lacks."""
    readme = Document.read(root, "README.md")
    links = readme.section("The manual").of_type("link")
    readme.first(links, 'links under "## The manual"')
    titles = {"README.md": "Overview"}
    for link in links:
        path, title = str(link.attrs["href"]).partition("#")[0], text_of(link)
        if path.endswith(".md"):
            titles.setdefault(path, title[:1].upper() + title[1:])
    for path in sorted(f"docs/{page.name}" for page in root.glob("docs/*.md")):
        if path not in titles:
            titles[path] = Document.read(root, path).title()
    return [Entry(path, title) for path, title in titles.items()]


def what_a_game_shows(root: Path, game: str) -> list[SyntaxTreeNode]:
    """The last cell of its row in docs/games.md, if it has one."""
    rows = Document.read(root, "docs/games.md").rows()
    return next((list(row[-1].children) for row in rows if text_of(row[0]).lower() == game), [])
