"""Markdown and source code as HTML, much as GitHub shows them. Raw HTML stays text, but for pictures."""

import re
from collections.abc import Callable, Sequence
from html import escape
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import find_lexer_class_for_filename, get_lexer_by_name
from pygments.util import ClassNotFound

# Turns the target of a link or a picture into its address in the site.
Resolver = Callable[[str], str]


def coloured(code: str, language: str) -> Markup:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return Markup.escape(code)
    return Markup(highlight(code, lexer, HtmlFormatter(nowrap=True)))


def language_of(file_name: str) -> str:
    lexer = find_lexer_class_for_filename(file_name)
    return str(lexer.aliases[0]) if lexer else "text"


MARKDOWN = MarkdownIt("commonmark", {"highlight": lambda code, language, _: str(coloured(code, language))})
MARKDOWN.enable(["table", "strikethrough"])


def parse(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(MARKDOWN.parse(text))


def text_of(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    return " " if node.type == "softbreak" else "".join(map(text_of, node.children))


def anchor_for(heading: str, taken: set[str]) -> str:
    """GitHub's rule, so that one link serves in both places."""
    base = anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    count = 0
    while anchor in taken:
        count += 1
        anchor = f"{base}-{count}"
    taken.add(anchor)
    return anchor


class RawHtml(HTMLParser):
    def __init__(self, resolve: Resolver) -> None:
        super().__init__()
        self.resolve = resolve
        self.picture = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kept = {name: value or "" for name, value in attrs if name in ("src", "alt", "width")}
        kept["src"] = self.resolve(kept.get("src", ""))
        self.picture = "<img" + "".join(f' {name}="{escape(value)}"' for name, value in kept.items()) + ">"

    def made_safe(self, html: str) -> str:
        """Drops the comments, keeps the pictures, and escapes the rest."""
        parts = re.split(r"(<img\s[^<>]*>)", re.sub(r"<!--.*?-->", "", html, flags=re.S).strip())
        for i, part in enumerate(parts):
            if i % 2:
                self.feed(part)
            parts[i] = self.picture if i % 2 else escape(part)
        return "".join(parts)


def adapt(token: Token, resolve: Resolver) -> None:
    for name in {"href", "src"} & token.attrs.keys():
        token.attrs[name] = resolve(str(token.attrs[name]))
    if "style" in token.attrs:  # a column's alignment; the site's policy forbids inline styles
        token.attrs["class"] = str(token.attrs.pop("style")).replace("text-align:", "to-")
    if token.type in ("html_block", "html_inline"):
        safe = RawHtml(resolve).made_safe(token.content)
        token.content = f"<p>{safe}</p>\n" if safe and token.block else safe
    for child in token.children or []:
        adapt(child, resolve)


def render(nodes: Sequence[SyntaxTreeNode], resolve: Resolver) -> Markup:
    """Changes the nodes' links in place, so each is rendered once. Headings gain an `id`."""
    anchors: set[str] = set()
    for node in (inner for outer in nodes for inner in outer.walk() if inner.type == "heading"):
        node.attrs["id"] = anchor_for(text_of(node), anchors)
    tokens = [token for node in nodes for token in node.to_tokens()]
    for token in tokens:
        adapt(token, resolve)
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return Markup(html.replace("<table>", '<div class="scrolls"><table>').replace("</table>", "</table></div>"))
