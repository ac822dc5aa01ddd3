"""Where each file of the project stands in the site, and which of them the pages link to."""

import posixpath
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from markup import Resolver


def is_copied(file: Path) -> bool:
    """A picture or other binary file is served as it is, and all else as a page."""
    return file.is_file() and (file.suffix == ".svg" or b"\0" in file.read_bytes())


class Links:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.wanted: list[str] = []  # grows as pages are made, by what they link to

    def place_of(self, path: str) -> str:
        if is_copied(self.root / path):
            return path
        if (self.root / path).is_dir():
            return posixpath.normpath(f"source/{path}/index.html")
        return path.removesuffix(".md") + ".html" if path.endswith(".md") else f"source/{path}.html"

    def to(self, path: str, page: str) -> str:
        """The address of a file of the project, as seen from a page of the site."""
        if path not in self.wanted:
            self.wanted.append(path)
        return quote(posixpath.relpath(self.place_of(path), posixpath.dirname(page) or "."))

    def resolver(self, document: str, page: str) -> Resolver:
        """For the links of a document whose text is shown on `page`."""

        def resolve(target: str) -> str:
            url = urlsplit(target)
            if url.scheme or url.netloc:
                return target
            beside = posixpath.join(posixpath.dirname(document), unquote(url.path))
            path = posixpath.normpath(beside).lstrip("/") if url.path else document
            if path.startswith("..") or not (self.root / path).exists():
                sys.exit(f"{document}: the link to {target} leads to no file of the project")
            return self.to(path, page) + (f"#{url.fragment}" if url.fragment else "")

        return resolve
