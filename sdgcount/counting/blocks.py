"""The elements of the bag: blocks of lines of one report."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sdgcount.errors import OutputError
from sdgcount.execution.jobs import fetch
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import hash_id
from sdgcount.text.terms import TermList
from sdgcount.workspace.extracted import Extracted, label_of
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.stored_text import BLOCK_BYTES, read_blocks


@dataclass(frozen=True, slots=True)
class Owner:
    """What the workers know of a report: the key by which its blocks are folded."""

    number: int
    company: str
    year: int | None
    text_bytes: int
    has_earlier: bool = False


@dataclass(frozen=True, slots=True)
class StoredText:
    path: Path
    content: str
    advice: str
    """For when the file is not what was extracted."""

    def read(self) -> bytes:
        with suppress(FileNotFoundError):
            if hash_id(hashlib.sha256(data := fetch(self.path))) == self.content:
                return data
        raise OutputError(f"{self.path} {self.advice}")


@dataclass(frozen=True, slots=True)
class Block:
    """Lines of one report, which end where no phrase can be cut."""

    owner: Owner
    size: int
    prescribed: tuple[int, ...]
    """The places of those of its pages that are prescribed tables."""
    data: bytes = b""
    stored: StoredText | None = None
    """In place of `data`, a report that is one block, for the worker to read."""
    offset: int = 0
    """Of its first byte in the report's text."""
    page: int = 0
    """The place of its first page in the report's text."""
    earlier: tuple["Block", ...] = ()
    """The company's report of the year before, where reuse is measured."""

    def __str__(self) -> str:
        return label_of(self.owner.company, self.owner.year)

    def loaded(self) -> "Block":
        return replace(self, data=self.stored.read()) if self.stored else self


def blocks_of(
    report: Extracted,
    number: int = 0,
    earlier: tuple[Block, ...] = (),
    *,
    source: Workspace,
    terms: TermList,
    workers: Workers,
) -> Iterator[Block]:
    """At least one, and only a report without text has an empty one."""
    owner = Owner(number, *report.key, report.text_bytes, bool(earlier))
    prescribed = tuple(place for place, note in report.notes.items() if note.prescribed)
    path = source.current(report.text_file)
    if report.text_bytes <= BLOCK_BYTES and not report.stretches[1:] and workers.can_open(path):
        stored = StoredText(path, report.text_hash, source.changed_text_advice)
        yield Block(owner, report.text_bytes, prescribed, stored=stored, earlier=earlier)
        return
    for offset, page, data in read_blocks(report, source, terms, BLOCK_BYTES):
        last = page + data.count(b"\f")
        tables = prescribed[bisect_left(prescribed, page) : bisect_right(prescribed, last)]
        yield Block(owner, len(data), tables, data, None, offset, page, earlier)
