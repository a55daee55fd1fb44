"""One report as the finder sees it. Everything is worked out on first use."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sdgcount.pdf.structure import Structure
from sdgcount.sections.contents import Entry, read_contents
from sdgcount.sections.folios import Folios
from sdgcount.sections.headings import PageHeadings, read_page
from sdgcount.sections.titles import TitleKind, key, kind_of_any_part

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
        self._pages: dict[int, PageHeadings] = {}
        self._disregarded: set[str] = set()

    def page(self, number: int) -> PageHeadings:
        if number not in self._pages:
            view = read_page(self.structure.layout(number))
            if self._disregarded:
                kept = (h for h in view.headings if key(h.line.text) not in self._disregarded)
                view = replace(view, headings=tuple(kept))
            self._pages[number] = view
        return self._pages[number]

    def has_running_title(self, start: int) -> bool:
        """Whether the pages after `start` repeat the section's title, if only every other one."""
        own, *later = (self.page(start + step).section_title for step in (0, 1, 2))
        titles = [title for title in later if title and title.at_edge]
        return len(titles) == len(later) or any(
            title.kind == TitleKind.FORMAL or (own and key(own.line.text) == key(title.line.text))
            for title in titles
        )

    def disregard_chapter_title(self, start: int) -> None:
        """A section may lie within a chapter whose title runs on above it."""
        for view in [self.page(start), self.page(start + 1)]:
            chapter = view.first(TitleKind.OTHER)
            if chapter and not chapter.large and view.section_title and not view.is_wide:
                self._disregarded.add(key(chapter.line.text))
                self._pages.clear()

    @cached_property
    def contents(self) -> list[Entry]:
        """The entries of the first contents, which may run over several pages."""
        entries: list[Entry] = []
        for number in range(1, min(CONTENTS_WITHIN, self.page_count) + 1):
            continues = number - 1 in self.contents_pages
            found = read_contents(self.structure.layout(number), continues)
            if found:
                entries = sorted(entries + found, key=lambda entry: entry.number)
                self.contents_pages.append(number)
            if _lists_whole_section(entries) or (not found and _is_substantial(entries)):
                break
        return entries

    @cached_property
    def bookmarks(self) -> list[Entry]:
        entries = [
            Entry(mark.title, mark.page, kind_of_any_part(mark.title[:200]), -mark.level)
            for mark in self.structure.bookmarks()
        ]
        return sorted(entries, key=lambda entry: entry.number)

    def pages_listed(self, title: re.Pattern[str]) -> Iterator[int]:
        """The positions of the bookmarks, or else of the contents' entries, with such a title."""
        marked = [entry.number for entry in self.bookmarks if title.search(key(entry.title))]
        yield from marked
        for entry in () if marked else self.contents:
            is_wanted = title.search(key(entry.title)) and not entry.heads_group
            if is_wanted and (page := self.folios.position(entry.number)):
                yield page

    @property
    def is_annual_report(self) -> bool:
        return _is_annual_report(self.contents) or _is_annual_report(self.bookmarks)


def _is_annual_report(entries: list[Entry]) -> bool:
    return len({entry.number for entry in entries if entry.kind == TitleKind.OTHER}) >= 3


def _is_substantial(entries: list[Entry]) -> bool:
    """A few links on the inside cover are not yet the contents."""
    return _is_annual_report(entries) or len(entries) >= FULL_CONTENTS


def _lists_whole_section(entries: list[Entry]) -> bool:
    kinds = [entry.kind for entry in entries]
    return TitleKind.FORMAL in kinds and TitleKind.OTHER in kinds[kinds.index(TitleKind.FORMAL) :]
