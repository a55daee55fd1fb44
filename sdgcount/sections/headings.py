"""The headings and running titles of one page, and the section that they put it in."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from sdgcount.languages import any_of
from sdgcount.pdf.structure import Layout, ShownLine, join
from sdgcount.sections.titles import TitleKind, key, kind_of, parts, subject_words

HEAD_BAND = 0.17
FOOT_BAND = 0.09
SIDE_BAND = 0.07
"""Shares of the page in which running titles stand."""
LARGE = 1.25
"""Times the size of the body text."""
DISPLAY = 1.7
"""Times the size of the body text. Smaller type may be that of an introductory paragraph."""
PROSE_LINE = 45
"""Characters."""
PROSE_WORDS = 4
"""In lower case, on one line."""
USUAL_BODY_SIZE = 10.0
BODY_SAMPLE = 300
"""Characters. A page with fewer has no body text to compare sizes with."""
LONGEST_TITLE = 110
MOST_TITLE_LINES = 4
MOST_CANDIDATES = 60
NAVIGATION_ITEMS = 4
"""This many short texts of one size in a row, or turned in a column, are a navigation bar."""
FINE_PRINT = 7.5
"""Points. In such type one item fewer is enough, as a bar may span two facing pages."""
SPREAD_SHAPE = 1.2
"""Width over height. A wider page may be two printed pages side by side."""
TEXT_BEFORE_HEADING = 250
"""Characters. With more before its heading, a section shares the page with the previous one."""
FEWEST_SUBJECT_WORDS = 3
SUBJECT_WORDS_PER_CHAR = 0.003
"""About one word in fifty. A page with more is on a subject of sustainability."""

_REPORT_NAME = re.compile(rf"(?i)\b{any_of('pages', 'imprint')}\b")
_REGISTRATION = re.compile(rf"(?i)\(?{any_of('pages', 'registration')}\b|\d+ ?- ?[a-z]\b")


@dataclass(frozen=True)
class Heading:
    line: ShownLine
    kind: TitleKind
    large: bool
    at_edge: bool


@dataclass(frozen=True)
class PageHeadings:
    layout: Layout
    headings: tuple[Heading, ...]
    """Largest first, without those of a navigation bar."""
    body_chars: int

    def first(self, *kinds: TitleKind) -> Heading | None:
        return next((heading for heading in self.headings if heading.kind in kinds), None)

    @property
    def section_title(self) -> Heading | None:
        """The sustainability section's title, unless another section's outweighs it."""
        title = self.first(TitleKind.FORMAL) or self.first(TitleKind.INFORMAL)
        other = self.first(TitleKind.OTHER)
        if title is None or other is None:
            return title
        if title.at_edge != other.at_edge:
            # The running title says whose page it is, unless a new section opens on it.
            inner, outer = (other, title) if title.at_edge else (title, other)
            opens = inner.kind != TitleKind.INFORMAL and inner.line.size >= outer.line.size
            return title if opens == (inner is title) else None
        return title if title.line.size > other.line.size or self._apart(title, other) else None

    @property
    def other_title(self) -> Heading | None:
        """Another section's title, unless the sustainability section's outweighs it."""
        title, other = self.section_title, self.first(TitleKind.OTHER)
        if (
            title
            and other
            and not (self._apart(title, other) and title.line.left < other.line.left)
        ):
            return None
        return other

    def heading_like(self, title: str) -> Heading | None:
        """The heading that a title from the contents or the bookmarks refers to."""
        wanted = key(title)
        for heading in self.headings:
            shorter, longer = sorted((key(heading.line.text), wanted), key=len)
            if shorter and shorter in longer and 2 * len(shorter) >= min(len(longer), 24):
                return heading
        return None

    def has_text_before(self, heading: Heading) -> bool:
        """Whether the previous section runs onto this page, above or on the facing half."""
        line, layout = heading.line, self.layout
        middle = layout.width / 2
        on_right_half = self.is_wide and line.left > middle
        before = sum(
            len(other.text)
            for other in layout.lines
            if other.top > HEAD_BAND / 2 * layout.height
            and (
                (on_right_half and other.right < middle)
                or (other.bottom < line.top and other.left < line.right and other.right > line.left)
            )
        )
        return line.upright and not _in_foot(line, layout) and before > TEXT_BEFORE_HEADING

    @cached_property
    def is_on_subject(self) -> bool:
        """Whether the text is mainly about sustainability."""
        words = subject_words(self._text)
        return words >= FEWEST_SUBJECT_WORDS and words >= SUBJECT_WORDS_PER_CHAR * len(self._text)

    @property
    def is_off_subject(self) -> bool:
        """A picture, or a page in another language, is neither on the subject nor off it."""
        return self._text.count(" the ") + self._text.count(" and ") >= 3 and not self.is_on_subject

    @cached_property
    def _text(self) -> str:
        return " ".join(line.text for line in self.layout.lines)

    @property
    def is_wide(self) -> bool:
        return self.layout.width > SPREAD_SHAPE * self.layout.height

    def _apart(self, one: Heading, other: Heading) -> bool:
        """On different halves of a spread, and alike enough for both to be titles."""
        middle = self.layout.width / 2
        sizes = sorted((one.line.size, other.line.size))
        facing = (one.line.left < middle) != (other.line.left < middle)
        return self.is_wide and facing and (sizes[1] < LARGE * sizes[0] or one.large == other.large)


def read_page(layout: Layout) -> PageHeadings:
    body = _body_size(layout)
    candidates = [
        line
        for line in dict.fromkeys(layout.lines)
        if len(line.text) <= LONGEST_TITLE
        and (line.size >= LARGE * body or at_edge(line, layout))
        and any(map(str.isalpha, line.text))
    ]
    candidates = sorted(candidates, key=lambda line: -line.size)[:MOST_CANDIDATES]
    titles = [
        line
        for line in sorted(candidates, key=lambda line: line.top)
        if line.size >= LARGE * body or not _in_navigation_bar(line, candidates)
    ]
    headings = [
        Heading(line, kind, line.size >= LARGE * body, at_edge(line, layout))
        for line, kind in _join_titles(titles)
    ]
    headings = [
        h for h in headings if h.line.size >= DISPLAY * body or not _is_prose(h.line, layout)
    ]
    headings = _without_menu(headings, layout)
    headings.sort(key=lambda heading: -heading.line.size)
    body_chars = sum(len(line.text) for line in layout.lines if not in_margin(line, layout))
    return PageHeadings(layout, tuple(headings), body_chars)


def at_edge(line: ShownLine, layout: Layout) -> bool:
    return line.top < HEAD_BAND * layout.height or in_margin(line, layout)


def in_margin(line: ShownLine, layout: Layout) -> bool:
    side = SIDE_BAND * min(layout.width, layout.height) * (1 if line.upright else 1.5)
    return (
        line.top < FOOT_BAND * layout.height
        or _in_foot(line, layout)
        or line.right < side
        or line.left > layout.width - side
    )


def is_label(text: str) -> bool:
    """Whether it is worded as a title, and not as a piece of a sentence."""
    return sum(word.islower() for word in text.split()) < PROSE_WORDS


def _in_foot(line: ShownLine, layout: Layout) -> bool:
    return line.bottom > (1 - FOOT_BAND) * layout.height


def _body_size(layout: Layout) -> float:
    sizes: Counter[float] = Counter()
    for line in layout.lines:
        sizes[round(line.size * 2) / 2] += len(line.text)
    if sizes.total() < BODY_SAMPLE:
        return USUAL_BODY_SIZE
    return sizes.most_common(1)[0][0]


def _is_prose(line: ShownLine, layout: Layout) -> bool:
    """Whether it ends like a clause, or sentences of its size run on directly above or below."""
    if line.text.startswith(("the ", "our ")) or line.text.endswith((",", ";")):
        return True
    if line.text.endswith(".") and line.text[0].islower():
        return True
    return line.upright and any(
        abs(other.size - line.size) < 0.2
        and len(other.text) > PROSE_LINE
        and (0 < other.top - line.bottom < line.size or 0 < line.top - other.bottom < line.size)
        and not is_label(other.text)
        and other.left < line.right
        and other.right > line.left
        for other in layout.lines
    )


def _in_navigation_bar(line: ShownLine, lines: list[ShownLine]) -> bool:
    beside = {
        round(other.left if line.upright else other.top)
        for other in lines
        if other.upright == line.upright
        and abs(other.size - line.size) < 0.15 * line.size
        and abs(other.top - line.top if line.upright else other.left - line.left) < 1.5 * line.size
        and not _REPORT_NAME.search(other.text)
        and (other is line or other.text != line.text)
        and (other is line or not _stacked(line, other))
    }
    return len(beside) >= NAVIGATION_ITEMS - (line.size < FINE_PRINT)


def _without_menu(headings: list[Heading], layout: Layout) -> list[Heading]:
    """However a navigation bar is drawn, it names several sections in one size."""
    known = [h for h in headings if h.kind > TitleKind.TOPIC and not h.large]
    is_spread = layout.width > SPREAD_SHAPE * layout.height

    def in_menu(heading: Heading) -> bool:
        alike = [h for h in known if abs(h.line.size - heading.line.size) < 0.3]
        kinds = {h.kind for h in alike}
        contradictory = TitleKind.OTHER in kinds and max(kinds).is_section and not is_spread
        return contradictory or len({key(h.line.text) for h in alike}) >= NAVIGATION_ITEMS - 1

    return [heading for heading in headings if not (heading in known and in_menu(heading))]


def _stacked(line: ShownLine, other: ShownLine) -> bool:
    return line.upright and other.left < line.right and other.right > line.left


def _follows(line: ShownLine, other: ShownLine) -> bool:
    """Whether `other` can be the next words of a title."""
    if not (line.upright and other.upright) or _REPORT_NAME.search(other.text):
        return False
    size = max(line.size, other.size)
    if other.top > line.top + 0.4 * line.size and other.top - line.bottom < 0.9 * size:
        return other.left < line.right + size and other.right > line.left - size
    return abs(other.bottom - line.bottom) < 0.4 * size and -1 < other.left - line.right < size


def _join_titles(lines: list[ShownLine]) -> list[tuple[ShownLine, TitleKind]]:
    """Put wrapped titles together, preferring the longest reading that is a known title."""
    titles = []
    used: set[ShownLine] = set()
    for line in lines:
        if line in used:
            continue
        chain, readings = [line], [line]
        while len(chain) < MOST_TITLE_LINES:
            after = next((o for o in lines if o not in chain and _follows(chain[-1], o)), None)
            if after is None:
                break
            chain.append(after)
            readings.append(join(readings[-1], after))
        known = [i for i, reading in enumerate(readings) if kind_of(reading.text) > TitleKind.TOPIC]
        wrapped = next(
            (i - 1 for i, other in enumerate(chain) if abs(other.size - line.size) > 0.5),
            len(chain) - 1,
        )
        last = known[-1] if known else wrapped
        if last < wrapped and kind_of(readings[last].text) in (
            TitleKind.INFORMAL,
            TitleKind.AMBIGUOUS,
        ):
            last = wrapped  # "Sustainability" is only the first line of "Sustainability Targets"
        elif not known and any(
            kind_of(o.text) in (TitleKind.FORMAL, TitleKind.OTHER) for o in chain
        ):
            last = 0  # the company's name stands above the running title
        used.update(chain[: last + 1])
        titles += _with_kinds(readings[last])
    return titles


def _with_kinds(line: ShownLine) -> list[tuple[ShownLine, TitleKind]]:
    kind = kind_of(line.text)
    if kind > TitleKind.TOPIC:
        return [(line, kind)]
    pieces = parts(_REPORT_NAME.sub("|", _REGISTRATION.sub("", line.text)))
    pieces = [piece.strip("0123456789()[].: ") for piece in pieces if key(piece)]
    known = [(line._replace(text=p), kind_of(p)) for p in pieces if kind_of(p) > TitleKind.TOPIC]
    is_menu = len(pieces) + len(known) > NAVIGATION_ITEMS
    return known if known and not is_menu else [(line, kind)]
