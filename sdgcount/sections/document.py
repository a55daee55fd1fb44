"""One report as the search sees it. Everything is worked out on first use."""

import re
from collections.abc import Iterator
from functools import cached_property

from sdgcount.pdf.structure import Structure
from sdgcount.sections.contents import Entry, read_contents
from sdgcount.sections.folios import Folios
from sdgcount.sections.shown_page import ShownPage
from sdgcount.sections.titles import TitleKind, key, kind_of_any_part

OPENING_PAGES = 4
CONTENTS_WITHIN = 12
"""Pages from the front."""
FULL_CONTENTS = 15
"""Entries."""


class Document:
    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        self.page_count = structure.page_count
        self.folios = Folios(structure)
        self.contents_pages: list[int] = []
        self._pages: dict[int, ShownPage] = {}

    def page(self, number: int) -> ShownPage:
        if number not in self._pages:
            self._pages[number] = ShownPage(number, self.structure.layout(number))
        return self._pages[number]

    @property
    def opening(self) -> list[ShownPage]:
        return [self.page(number) for number in range(1, OPENING_PAGES + 1)]

    @property
    def pages_read(self) -> list[ShownPage]:
        return [self.page(number) for number in self.structure.pages_read]

    def has_running_title(self, start: int) -> bool:
        """Whether the pages after `start` repeat the section's title, if only every other one."""
        own, *later = (self.page(start + step).section_title for step in (0, 1, 2))
        titles = [title for title in later if title and title.at_edge]
        return len(titles) == len(later) or any(
            title.kind == TitleKind.FORMAL or (own and key(own.line.text) == key(title.line.text))
            for title in titles
        )

    @cached_property
    def contents(self) -> list[Entry]:
        """The entries of the first contents, which may run over several pages."""
        entries: list[Entry] = []
        for number in range(1, min(CONTENTS_WITHIN, self.page_count) + 1):
            continues = number - 1 in self.contents_pages
            found = read_contents(self.page(number), continues)
            if found:
                entries = sorted(entries + found, key=lambda entry: entry.number)
                self.contents_pages.append(number)
            # A few links on the inside cover are not yet the contents.
            is_substantial = lists_chapters(entries) or len(entries) >= FULL_CONTENTS
            if _lists_whole_section(entries) or (is_substantial and not found):
                break
        return entries

    @cached_property
    def bookmarks(self) -> list[Entry]:
        return [
            Entry(x.title, x.page, kind_of_any_part(x.title[:200]), 0.5**x.level, is_bookmark=True)
            for x in sorted(self.structure.bookmarks(), key=lambda mark: mark.page)
        ]

    def position(self, entry: Entry, counting_from: int = 0) -> int | None:
        """Where an entry points. The count begins after the contents, unless a page is given."""
        if entry.is_bookmark:
            return entry.number
        return self.folios.position(entry.number, counting_from or self.contents_pages[-1] + 1)

    def entries_after(self, entry: Entry) -> list[Entry]:
        listing = self.bookmarks if entry.is_bookmark else self.contents
        return [other for other in listing if other.number > entry.number]

    def pages_listed(self, title: re.Pattern[str]) -> Iterator[int]:
        """The positions of the bookmarks, or else of the contents' entries, with such a title."""

        def titled(entries: list[Entry]) -> list[Entry]:
            return [e for e in entries if title.search(key(e.title)) and not e.heads_group]

        return filter(None, map(self.position, titled(self.bookmarks) or titled(self.contents)))

    @property
    def is_annual_report(self) -> bool:
        return lists_chapters(self.contents) or lists_chapters(self.bookmarks)


def lists_chapters(entries: list[Entry]) -> bool:
    """Those of an annual report."""
    return len({entry.number for entry in entries if entry.kind == TitleKind.OTHER}) >= 3


def _lists_whole_section(entries: list[Entry]) -> bool:
    kinds = [entry.kind for entry in entries]
    return TitleKind.FORMAL in kinds and TitleKind.OTHER in kinds[kinds.index(TitleKind.FORMAL) :]
