"""Running headers, footers, page numbers and navigation bars.

A line is one if it stands apart from the body at an edge of the page, and pages nearby say the
same at the same distance from that edge. A heading or a table's first row fails the first test.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from sdgcount.languages import any_of, words
from sdgcount.pdf import boxes
from sdgcount.pdf.layout.lines import Line
from sdgcount.pdf.records import Box

LEFT, BOTTOM, RIGHT, TOP = range(4)
REACH = 4  # pages either way, so that a header on alternate pages is seen twice
_CLOSE = 2  # one of the pages that agree must be this near
_OUTER, _INNER = 0.085, 0.16  # depth of the margins, as shares of the page
_OUTER_GAP, _INNER_GAP, _CLEAR_GAP = 4, 15, 26  # points between a margin and the body
_WIDER = 1.3  # than the body's next gap, or the line is just a row of a loose table
_BANNER = 30  # points
_LARGER = 1.1
_SHARED_WORDS = 3  # that make a line at the very edge running, though the rest of it changes
_COMMON_WORD = 3  # letters: any two lines may share such words
_SAME_ROW = 0.6  # share of the neighbour's words that this page's row must have too
_TOKEN = re.compile(r"\d+|[^\s\d]+")
_DOCUMENTS = frozenset(words("pages", "document"))
_TITLE_END = f"{any_of('pages', 'document')}|{any_of('pages', 'chapter')}"
_CONTINUED = rf"(?:{any_of('pages', 'continued')}\W*)"
_CHAPTER = re.compile(
    rf"(?i)^(.{{0,50}}\b({_TITLE_END})\W*(\d{{4}}\W*)?{_CONTINUED}?|\W*{_CONTINUED})$"
)
_ROMAN = re.compile(r"x{0,3}(ix|iv|v?i{0,3})")


@dataclass(frozen=True, slots=True)
class Marginal:
    """A line in a margin, and its distance from the edge."""

    index: int
    edge: int
    near: float
    far: float
    outer: bool
    tokens: tuple[str, ...]


@dataclass(frozen=True)
class Margins:
    lines: list[Marginal]
    has_body: bool
    """A page with nothing but these lines is no evidence that they are headers."""

    def row(self, line: Marginal) -> set[str]:
        """The words at the same distance from the same edge."""
        slack = (line.far - line.near) / 4
        return {
            token
            for other in self.lines
            if other.edge == line.edge
            and other.near < line.far - slack
            and other.far > line.near + slack
            for token in other.tokens
        }


def tokens_of(text: str) -> tuple[str, ...]:
    text = text.casefold().strip(" -–|")
    return ("0",) if _ROMAN.fullmatch(text) else tuple(_TOKEN.findall(text))


class _Row(NamedTuple):
    """Lines that follow each other on one baseline, as the tabs of a navigation bar do."""

    text: str
    box: Box
    indexes: list[int]


def _rows(lines: Sequence[Line]) -> Iterator[_Row]:
    cuts = [
        i
        for i, (a, b) in enumerate(pairwise(lines), 1)
        if abs(a.base - b.base) > a.size / 2
        or a.angle != b.angle
        or a.garbled
        or b.garbled
        or not b.starts
    ]
    for first, stop in pairwise([0, *cuts, len(lines)] if lines else []):
        if stop == first + 1:
            yield _Row(lines[first].text, lines[first].box, [first])
        else:
            own = lines[first:stop]
            text, box = " ".join(x.text for x in own), boxes.union(x.box for x in own)
            yield _Row(text, box, list(range(first, stop)))


def find_margins(lines: Sequence[Line], page: Box, has_picture: bool) -> Margins:
    rows = list(_rows(lines))
    found = _marginal_rows(rows, page)
    each = [replace(row, index=index) for row in found for index in rows[row.index].indexes]
    return Margins(each, has_picture or len(found) < len(rows))


def _marginal_rows(lines: Sequence[_Row], page: Box) -> list[Marginal]:
    width, height = page[2] - page[0], page[3] - page[1]
    left, bottom, right, top = (
        zip(*(line.box for line in lines), strict=True) if lines else [()] * 4
    )
    # For each edge, how far from it each line starts and ends.
    spans = (
        ([x - page[0] for x in left], [x - page[0] for x in right]),
        ([y - page[1] for y in bottom], [y - page[1] for y in top]),
        ([page[2] - x for x in right], [page[2] - x for x in left]),
        ([page[3] - y for y in top], [page[3] - y for y in bottom]),
    )
    found: dict[int, Marginal] = {}
    for edge in (TOP, BOTTOM, LEFT, RIGHT):
        size, side = (height, _OUTER * width) if edge % 2 else (width, _OUTER * height)
        (nears, fars), inner = spans[edge], _INNER * size
        if min(fars, default=size) > inner:
            continue
        # A tab on a neighbouring edge is not the body.
        beside = zip(nears, fars, spans[edge - 1][1], spans[edge - 3][1], strict=True)
        ordered = sorted(
            [
                (near, far, i)
                for i, (near, far, before, after) in enumerate(beside)
                if (far <= inner or (before > side and after > side)) and i not in found
            ]
        )
        margin = ordered[: _margin_size(ordered, size, lines)]
        if edge % 2:  # the box of very large type reaches what follows it
            margin += [
                s for s in ordered[len(margin) :][:1] if s[0] + _BANNER < s[1] <= _OUTER * size
            ]
        if margin and edge in (LEFT, RIGHT) and _labels_rows([i for _, _, i in margin], lines):
            continue
        for near, far, i in margin:
            found[i] = Marginal(i, edge, near, far, far <= _OUTER * size, tokens_of(lines[i].text))
    return list(found.values())


def _margin_size(
    ordered: list[tuple[float, float, int]], size: float, lines: Sequence[_Row]
) -> int:
    """How many of the outermost lines a gap, or their wording, sets apart."""
    gaps = _gaps(ordered, size)
    count, (position, depth, gap) = 0, next(gaps)
    while depth <= _INNER * size:
        next_position, next_depth, next_gap = next(gaps, (0, size, 0))
        last = lines[ordered[position - 1][2]]
        needed: float = _OUTER_GAP if depth <= _OUTER * size else _INNER_GAP
        if next_depth - depth - gap < _CLEAR_GAP:  # a single row follows
            needed = max(needed, _WIDER * next_gap)
        if needed <= gap < _CLEAR_GAP and depth > _OUTER * size:  # large type here is a heading
            is_large = _type_size(last) > _LARGER * median(map(_type_size, lines))
            needed = _CLEAR_GAP if is_large else needed
        if gap >= min(needed, _CLEAR_GAP) or _CHAPTER.search(last.text):
            count = position
        position, depth, gap = next_position, next_depth, next_gap
    return count


def _type_size(line: _Row) -> float:
    return min(line.box[2] - line.box[0], line.box[3] - line.box[1])


def _labels_rows(margin: list[int], lines: Sequence[_Row]) -> bool:
    """Whether lines at the side stand level with the body's, as a table's first column does."""
    others = set(range(len(lines))).difference(margin)
    levels = {round(lines[i].box[1]) for i in others}
    return len(margin) > 1 and all(round(lines[i].box[1]) in levels for i in margin)


def _gaps(
    ordered: list[tuple[float, float, int]], size: float
) -> Iterator[tuple[int, float, float]]:
    """Each strip without text: the lines before it, where it starts and how wide it is."""
    depth = ordered[0][1] if ordered else size
    for position, (near, far, _) in enumerate(ordered):
        if near > depth - 2 and position:  # the boxes of closely set lines overlap a little
            yield position, depth, near - depth
        depth = max(depth, far)
    yield len(ordered), depth, size - depth


def says_the_same(line: Marginal, own_row: set[str], other_row: set[str], offset: int) -> bool:
    """Whether a row `offset` pages on repeats the line, but for a page number that moved on."""
    changed = [token for token in line.tokens if token not in other_row]
    shared = [token for token in line.tokens if token.isalpha() and token in other_row]
    is_alike = len(shared) >= max(_SHARED_WORDS, len(changed))
    if line.outer and is_alike and max(map(len, shared)) > _COMMON_WORD:
        return True
    is_number = all(token.isdecimal() for token in line.tokens)
    if changed and not (line.outer or is_number or not _DOCUMENTS.isdisjoint(line.tokens)):
        return False  # a numbered heading
    numbers = [int(token) for token in other_row if token.isdecimal() and len(token) <= 4]
    for token in changed:
        if not token.isdecimal() or len(token) > 4:
            return False
        # A spread carries two numbers, and an inserted page none.
        if not any(0 < (number - int(token)) / offset <= 2 for number in numbers):
            return False
    said = {token for token in other_row if not token.isdecimal()}
    return is_number or len(said & own_row) >= _SAME_ROW * len(said)


def is_running(line: Marginal, offsets: Sequence[int], agrees: Callable[[int], bool]) -> bool:
    """Ask the pages at `offsets`, in that order, only until the answer is certain."""
    needed = max(1, min(2, len(offsets) // 2) if line.outer else min(3, len(offsets)))
    close_left = sum(abs(offset) <= _CLOSE for offset in offsets)
    votes, close_vote = 0, False
    for asked, offset in enumerate(offsets):
        if votes + len(offsets) - asked < needed or not (close_vote or close_left):
            return False
        close_left -= abs(offset) <= _CLOSE
        if agrees(offset):
            votes += 1
            close_vote |= abs(offset) <= _CLOSE
            if votes >= needed and close_vote:
                return True
    return False
