"""Where a folder's inputs lie and what they were, so that old figures never pass as current."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from sdgcount.errors import InputError
from sdgcount.files.paths import content_id, files_under, is_remote, resolve, state_of
from sdgcount.study.pages_file import PagesFile, Report, read_pages

Link = dict[str, str]
"""The way from an output folder to an input, and the folder's name at the time."""


def address_from(root: Path, path: Path) -> str:
    """Relative where possible, so that the two can move together."""
    if is_remote(path):
        return str(path)
    there = os.path.abspath(path)  # noqa: PTH100  (a link is an input in its own right)
    with suppress(ValueError):  # on another drive
        there = there if is_remote(root) else os.path.relpath(there, root.resolve())
    return there.replace(os.sep, "/")


def link_to(path: Path, root: Path) -> Link:
    return {"address": address_from(root, path), "folder": _name(root)}


def follow(link: Link | None, root: Path) -> Path | None:
    """The input, unless the folder was moved away from it or is a copy under another name.

    A store is asked only if the folder is in one, as nobody else has named it.
    """
    if not link or ("://" in (address := link["address"]) and not is_remote(root)):
        return None
    if address.startswith("..") and link["folder"] != _name(root):
        return None
    path = resolve(address) if is_remote(root) else Path(os.path.normpath(root.resolve() / address))
    return path if path.exists() else None


def _name(root: Path) -> str:
    return root.name if is_remote(root) else root.resolve().name


def sections_id(report: Report) -> list[str]:
    return sorted(repr(replace(section, line=0)) for section in report.sections)


def rows_id(pages: PagesFile) -> str:
    """The same however the rows are ordered or saved."""
    rows = [(r.company, r.year, sections_id(r), sorted(r.carried.items())) for r in pages.reports]
    return hashlib.sha256(repr(rows).encode()).hexdigest()


@dataclass(frozen=True)
class Origins:
    """Empty for a folder of format 1."""

    root: Path
    pages: Link | None = None
    pages_content: str = ""
    rows: str = ""
    reports: Link | None = None
    files: dict[str, tuple[list[Any], str]] = field(default_factory=dict)
    """By address from the reports folder: a file's state, and the hash of its bytes then."""

    @classmethod
    def read(cls, path: Path, root: Path) -> Self:
        try:
            return cls(root, **json.loads(path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return cls(root)

    def to_json(self) -> bytes:
        return json.dumps({name: v for name, v in vars(self).items() if name != "root"}).encode()

    def first_change(self) -> Path | None:
        """An input that is there, but is not what was extracted."""
        pages = follow(self.pages, self.root)
        if pages and content_id(pages) != self.pages_content:
            try:
                if rows_id(read_pages(pages)) != self.rows:
                    return as_typed(pages)
            except InputError:
                return as_typed(pages)
        if not (reports := follow(self.reports, self.root)):
            return None
        if is_remote(reports):
            list(files_under(reports))  # one listing answers for every file
        for name, (state, content) in self.files.items():
            with suppress(OSError):
                path = reports / name
                if list(state_of(path)) != state and content_id(path) != content:
                    return as_typed(path)
        return None


def as_typed(path: Path) -> Path:
    """From the working directory, if it lies below."""
    is_below = not is_remote(path) and path.is_relative_to(Path.cwd())
    return path.relative_to(Path.cwd()) if is_below else path
