"""Printed page numbers (folios), and the PDF positions at which they stand."""

import re
from dataclasses import dataclass

from sdgcount.languages import any_of
from sdgcount.pdf.structure import Layout, Structure
from sdgcount.sections.places import is_wide

FOLIO_BAND = 0.12
"""The share of the page, from any edge, in which a page number may stand."""
NEIGHBOURS = (1, -1, 2, -2)
"""A number is a folio only if one of these pages continues the count."""
NEARBY = (0, 1, -1, 2, -2, 3, -3, 4, -4)
"""Where to look for a numbered page."""
MOST_JUMPS = 8
LATE_FIRST_PAGE = 8
"""A file whose numbering starts later than this carries on from another file."""

_NUMBER = rf"{any_of('pages', 'page')}?\.?\s*(\d{{1,3}})"
_FIRST = re.compile(rf"(?i)^\W*{_NUMBER}(?![\d,%]|\.\d)")
_LAST = re.compile(r"(?<![\d.,])(\d{1,3})\W{0,2}$")
_OF_TOTAL = re.compile(rf"(?i)(?<!\d)(\d{{1,3}})\s*(?:{any_of('pages', 'of')}|/)\s*\d{{1,3}}\W*$")
_SPACED_DIGITS = re.compile(r"\d( \d){1,2}")
_LABEL = re.compile(r"(\d{1,4})(?:\s*[-–/]\s*\d{1,4})?")


@dataclass(frozen=True)
class Folio:
    page: int
    first: int
    """The number printed on the page, or on its left half."""
    per_page: int
    """2 for a spread."""

    @property
    def last(self) -> int:
        return self.first + self.per_page - 1

    def position_of(self, number: int) -> int:
        """Where `number` would stand if the count ran on without a break."""
        return self.page + (number - self.first) // self.per_page

    def moved_to(self, page: int) -> "Folio":
        return Folio(page, self.first + (page - self.page) * self.per_page, self.per_page)


class Folios:
    """What is printed counts. Page labels are often left over from a draft, so they come second."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._readings: dict[int, list[Folio]] = {}
        self.assumed: Folio | None = None
        """Counted from wherever no number is printed."""

    def printed_on(self, page: int) -> Folio | None:
        readings = self._read(page)
        if not readings:
            return None
        already_read = set(self._structure.pages_read)
        neighbours = sorted((page + step for step in NEIGHBOURS), key=already_read.__contains__)
        confirmed: list[Folio] = []
        for other in reversed(neighbours):
            going_on = [r for r in confirmed or readings if r.moved_to(other) in self._read(other)]
            confirmed = going_on or confirmed
            if len(confirmed) == 1:
                break
        return next(iter(confirmed), None)

    def near(self, page: int) -> Folio | None:
        """The folio of this page, or else of the nearest numbered one."""
        for step in NEARBY:
            if folio := self.printed_on(page + step):
                return folio
        return self.assumed.moved_to(page) if self.assumed else self._labelled(page)

    @property
    def first_number(self) -> int:
        """That of the file's first page, whether it is printed there or not. 0 if unknown."""
        return folio.moved_to(1).first if (folio := self.near(1)) else 0

    @property
    def is_later_part(self) -> bool:
        return self.first_number > LATE_FIRST_PAGE

    def position(self, number: int, counting_from: int = 1) -> int | None:
        """Where a printed number stands. It is below 1 or past the end if the file lacks it.

        Counting on from a page keeps to its sequence, where the numbering begins again later.
        """
        origin = self.near(self._clamp(counting_from))
        page = self._clamp(origin.position_of(number) if origin else number)
        tried: dict[int, Folio] = {}
        while page not in tried and len(tried) < MOST_JUMPS:
            elsewhere = () if tried else (self._structure.page_count * i // 4 for i in (1, 2, 3))
            if not (folio := next(filter(None, map(self.near, (page, *elsewhere))), None)):
                break
            if folio.first <= number <= folio.last:
                return folio.page
            tried[page] = folio
            page = self._clamp(folio.position_of(number))
        if not tried:
            return None
        # The page is unnumbered, so count from the numbered page that is closest to it.
        closest = min(tried.values(), key=lambda folio: abs(folio.first - number))
        return closest.position_of(number)

    def _labelled(self, page: int) -> Folio | None:
        other = page + 1 if page < self._structure.page_count else page - 1
        if min(page, other) < 1:
            return None
        here, there = (_LABEL.fullmatch(self._structure.label(p)) for p in (page, other))
        if not (here and there):
            return None
        step = (int(there[1]) - int(here[1])) * (other - page)
        return Folio(page, int(here[1]), step) if step in (1, 2) else None

    def _clamp(self, page: int) -> int:
        return max(1, min(page, self._structure.page_count))

    def _read(self, page: int) -> list[Folio]:
        if page not in self._readings:
            self._readings[page] = _possible_folios(page, self._structure.layout(page))
        return self._readings[page]


def _possible_folios(page: int, layout: Layout) -> list[Folio]:
    """Every number near an edge, outermost first."""
    found: list[tuple[float, Folio]] = []
    for line in layout.lines:
        from_edge = min(line.top, layout.height - line.bottom) / layout.height
        text = line.text.replace(" ", "") if _SPACED_DIGITS.fullmatch(line.text) else line.text
        if text.isdigit():
            from_edge = min(from_edge, min(line.left, layout.width - line.right) / layout.width)
        if from_edge > FOLIO_BAND:
            continue
        for match in (_FIRST.search(text), _OF_TOTAL.search(text) or _LAST.search(text)):
            if match:
                number = int(match[1])
                found.append((from_edge, Folio(page, number, 1)))
                if is_wide(layout):
                    # Left-hand pages are even, wherever the designer puts their number.
                    on_right = line.left > layout.width / 2
                    found.append((from_edge, Folio(page, number - on_right, 2)))
                    found.append((from_edge + 1, Folio(page, number - number % 2, 2)))
    return list(dict.fromkeys(folio for _, folio in sorted(found, key=lambda pair: pair[0])))
