"""What `extract` made of one report: all that later stages need beside its text."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from sdgcount.errors import OutputError

OK = "ok"
FAILED = "failed"
NO_TEXT = "no text"
NOT_COUNTED = "not counted"
OTHER_LANGUAGE = "other language"


def label_of(company: str, year: int | None) -> str:
    return f"{company} {year}" if year else company


class Stretch(NamedTuple):
    """Consecutive pages of one file. A phrase may cross pages only within a stretch."""

    file: str
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


class PageNote(NamedTuple):
    """How a page was read. The defaults describe an ordinary page of a text file."""

    method: str = "text"
    lacks: str = ""
    hidden_words: int = 0
    dropped: str = ""
    prescribed: bool = False
    icons: tuple[int, ...] = ()
    poster: bool = False


class Citation(NamedTuple):
    """A reference to a goal in the text, with its page's place and its byte offsets."""

    goal: int
    place: int
    start: int
    end: int
    poster: bool
    """Part of a list of all 17, which claims nothing."""


@dataclass(frozen=True)
class Extracted:
    company: str
    year: int | None
    files: dict[str, str]
    """Each file's name and content hash."""
    carried: dict[str, str]
    coverage: str
    settings: dict[str, str | bool]
    fingerprint: str
    """Of everything that decides the text."""
    error: str = ""
    warning: str = ""
    text_file: str = ""
    text_hash: str = ""
    text_bytes: int = 0
    split_file: str = ""
    stretches: list[Stretch] = field(default_factory=list)
    notes: dict[int, PageNote] = field(default_factory=dict)
    """By the page's place in the text, from 0."""
    icons_read: bool = False
    citations: list[Citation] = field(default_factory=list)
    names_sdgs: bool = False
    inputs: str = ""
    """Of its rows and files alone."""

    @property
    def key(self) -> tuple[str, int | None]:
        return self.company, self.year

    @property
    def label(self) -> str:
        return label_of(*self.key)

    @property
    def names(self) -> list[str]:
        """What `--only` may call this report."""
        return [self.company, self.label, *self.files]

    @property
    def page_count(self) -> int:
        return self._first_places[-1]

    @property
    def unread_pages(self) -> int:
        return sum(bool(note.lacks) for note in self.notes.values())

    @property
    def ocr_pages(self) -> int:
        return sum("ocr" in note.method for note in self.notes.values())

    @property
    def claiming_citations(self) -> list[Citation]:
        return [citation for citation in self.citations if not citation.poster]

    @property
    def claiming_icons(self) -> list[tuple[int, int]]:
        """Each icon's goal, and its page's place. An index claims nothing."""
        own = ((place, note) for place, note in self.notes.items() if not note.prescribed)
        return [(goal, place) for place, note in own for goal in note.icons]

    @property
    def message(self) -> str:
        return self.error or self.warning

    def status(self, *more: str) -> str:
        """`ok`, or each reason to treat the report's figures with care."""
        if self.error:
            return FAILED
        unread = self.unread_pages
        reasons = (
            self.coverage,
            f"{unread} unread page{'s' * (unread > 1)}" if unread else "",
            *more,
        )
        return "; ".join(filter(None, reasons)) or OK

    def page_at(self, place: int) -> tuple[str, int]:
        """The file and page number of a place in the text."""
        if place >= self.page_count:  # format 1 could take a glyph for a page break
            raise OutputError(f"the pages of {self.label} are miscounted: extract and count again")
        index = bisect_right(self._first_places, place) - 1
        stretch = self.stretches[index]
        return stretch.file, stretch.first + place - self._first_places[index]

    def pages(self) -> Iterator[tuple[str, int, PageNote]]:
        ordinary = PageNote()
        for place in range(self.page_count):
            yield *self.page_at(place), self.notes.get(place, ordinary)

    @cached_property
    def _first_places(self) -> list[int]:
        return [0, *accumulate(stretch.length for stretch in self.stretches)]

    def to_json(self) -> bytes:
        values = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return json.dumps(values, separators=(",", ":")).encode() + b"\n"

    @classmethod
    def from_json(cls, line: bytes) -> Self:
        values = json.loads(line)
        values["stretches"] = [Stretch(*stretch) for stretch in values["stretches"]]
        values["citations"] = [Citation(*citation) for citation in values["citations"]]
        values["notes"] = {int(place): PageNote(*note) for place, note in values["notes"].items()}
        return cls(**values)
