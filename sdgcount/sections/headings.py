"""The headings and running titles of one page."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile

from sdgcount.languages import any_of
from sdgcount.pdf.structure import Layout, ShownLine, join
from sdgcount.sections.places import at_edge, in_one_column, is_wide
from sdgcount.sections.titles import TitleKind, key, kind_of, parts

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

_REPORT_NAME = re.compile(rf"(?i)\b{any_of('pages', 'imprint')}\b")
_REGISTRATION = re.compile(rf"(?i)\(?{any_of('pages', 'registration')}\b|\d+ ?- ?[a-z]\b")
_CLAUSE = re.compile(rf"{any_of('pages', 'clause_openers')} |.*[,;]$")


@dataclass(frozen=True)
class Heading:
    line: ShownLine
    kind: TitleKind
    large: bool
    at_edge: bool


def read_headings(layout: Layout) -> list[Heading]:
    """Largest first, without those of a navigation bar."""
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
        if line.size >= DISPLAY * body or not _is_prose(line, layout)
    ]
    return sorted(_without_menu(headings, layout), key=lambda heading: -heading.line.size)


def is_label(text: str) -> bool:
    """Whether it is worded as a title, and not as a piece of a sentence."""
    return sum(word.islower() for word in text.split()) < PROSE_WORDS


def _body_size(layout: Layout) -> float:
    sizes: Counter[float] = Counter()
    for line in layout.lines:
        sizes[round(line.size * 2) / 2] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes.total() >= BODY_SAMPLE else USUAL_BODY_SIZE


def _is_prose(line: ShownLine, layout: Layout) -> bool:
    """Whether it ends like a clause, or sentences of its size run on directly above or below."""
    if _CLAUSE.match(line.text) or (line.text.endswith(".") and line.text[0].islower()):
        return True
    return line.upright and any(
        abs(other.size - line.size) < 0.2
        and len(other.text) > PROSE_LINE
        and (0 < other.top - line.bottom < line.size or 0 < line.top - other.bottom < line.size)
        and not is_label(other.text)
        and in_one_column(line, other)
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
        and (other is line or not (line.upright and in_one_column(line, other)))
    }
    return len(beside) >= NAVIGATION_ITEMS - (line.size < FINE_PRINT)


def _without_menu(headings: list[Heading], layout: Layout) -> list[Heading]:
    """However a navigation bar is drawn, it names several sections in one size."""
    known = [h for h in headings if h.kind > TitleKind.TOPIC and not h.large]

    def in_menu(heading: Heading) -> bool:
        alike = [h for h in known if abs(h.line.size - heading.line.size) < 0.3]
        kinds = {h.kind for h in alike}
        contradictory = TitleKind.OTHER in kinds and max(kinds).is_section and not is_wide(layout)
        return contradictory or len({key(h.line.text) for h in alike}) >= NAVIGATION_ITEMS - 1

    return [heading for heading in headings if not (heading in known and in_menu(heading))]


def _follows(line: ShownLine, other: ShownLine) -> bool:
    """Whether `other` can be the next words of a title."""
    if not (line.upright and other.upright) or _REPORT_NAME.search(other.text):
        return False
    size = max(line.size, other.size)
    if other.top > line.top + 0.4 * line.size and other.top - line.bottom < 0.9 * size:
        return in_one_column(line, other, size)
    return abs(other.bottom - line.bottom) < 0.4 * size and -1 < other.left - line.right < size


def _join_titles(lines: list[ShownLine]) -> list[tuple[ShownLine, TitleKind]]:
    """Put wrapped titles together."""
    titles = []
    used: set[ShownLine] = set()
    for line in lines:
        if line in used:
            continue
        chain = [line]
        while len(chain) < MOST_TITLE_LINES and (
            after := next((o for o in lines if o not in chain and _follows(chain[-1], o)), None)
        ):
            chain.append(after)
        title = chain[: _title_lines(chain)]
        used.update(title)
        titles += _with_kinds(reduce(join, title))
    return titles


def _title_lines(chain: list[ShownLine]) -> int:
    """Those of the longest reading that is a known title, or else those of one size."""
    alike = len([*takewhile(lambda line: abs(line.size - chain[0].size) <= 0.5, chain)])
    for count in range(len(chain), 0, -1):
        kind = kind_of(" ".join(line.text for line in chain[:count]))
        if kind in (TitleKind.INFORMAL, TitleKind.AMBIGUOUS):
            return max(count, alike)  # "Sustainability" only begins "Sustainability Targets"
        if kind > TitleKind.TOPIC:
            return count
    if any(kind_of(line.text) in (TitleKind.FORMAL, TitleKind.OTHER) for line in chain):
        return 1  # the company's name stands above the running title
    return alike


def _with_kinds(line: ShownLine) -> list[tuple[ShownLine, TitleKind]]:
    kind = kind_of(line.text)
    if kind > TitleKind.TOPIC:
        return [(line, kind)]
    pieces = parts(_REPORT_NAME.sub("|", _REGISTRATION.sub("", line.text)))
    pieces = [piece.strip("0123456789()[].: ") for piece in pieces if key(piece)]
    known = [(line._replace(text=p), kind_of(p)) for p in pieces if kind_of(p) > TitleKind.TOPIC]
    is_menu = len(pieces) + len(known) > NAVIGATION_ITEMS
    return known if known and not is_menu else [(line, kind)]
