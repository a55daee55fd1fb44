"""Telling the wide spaces of justified lines from the gaps between cells.

Distances are in font sizes.
"""

from bisect import bisect_left
from itertools import pairwise
from operator import attrgetter

from sdgcount.pdf.layout import spacing
from sdgcount.pdf.layout.lines import (
    ALIGNED,
    BULLET,
    CELL_GAP,
    DOUBLE_SPACED,
    NEAREST_LINE,
    SAME_PLACE,
    WIDE_GAP,
    IsRuled,
    Line,
)

Edges = dict[float, list[float]]
"""For each place where pieces begin, their baselines."""

_SPACE, _LOOSEST_SPACE = 0.4, 9
_NEXT_LINE = 1.9
_left = attrgetter("left")


def join_justified(rows: list[list[Line]], edges: Edges, is_ruled: IsRuled) -> None:
    """Close the wide spaces of justified lines. The rows run from the bottom up."""
    broken = {i: _near(rows, i) for i, row in enumerate(rows) if len(row) > 1}
    stored = {line.order: (line, row) for row in rows for line in row}
    for i, near in broken.items():
        _join_wrapped(rows[i], stored, edges, is_ruled)
        _join_even(rows[i], near)
    pending = [i for i in broken if _has_loose_words(rows[i])]
    for i in pending + pending[::-1]:
        row = rows[i]
        for other in broken[i]:
            if 1 < len(row) > len(other) - 2:  # more pieces than that span none of these
                for bridge in other:
                    _join_under(row, bridge, broken[i])


def _near(rows: list[list[Line]], i: int) -> list[list[Line]]:
    """The rows that may hold the next line, above or below."""
    first, found = rows[i][0], []
    for step in (1, -1):
        near = i + step
        while (
            0 <= near < len(rows) and abs(rows[near][0].base - first.base) < _NEXT_LINE * first.size
        ):
            found.append(rows[near])
            near += step
    return found


def _has_loose_words(row: list[Line]) -> bool:
    return any(b.left - a.right < _LOOSEST_SPACE * b.size and b.has_words for a, b in pairwise(row))


def _join_wrapped(
    row: list[Line], stored: dict[int, tuple[Line, list[Line]]], edges: Edges, is_ruled: IsRuled
) -> None:
    """Words are one line if the file goes on below them, with a word that had no room among them.

    A paragraph's last line is never spread, so each row can rely on the one below it.
    """
    for last in reversed(row[1:]):
        following, below = stored.get(last.order + len(last.starts), (last, row))
        size = last.size
        if below is row or not NEAREST_LINE < (last.base - following.base) / size < DOUBLE_SPACED:
            continue
        pieces = [x for x in row if x.right > following.left and x.left <= last.left]
        if len(pieces) < 2 or pieces[-1] is not last:
            continue
        pairs, middle = list(pairwise(pieces)), last.base + size / 3
        gaps = [b.left - a.right for a, b in pairs]
        word = following.ends[len(following.text.partition(" ")[0]) - 1] - following.left
        if (
            sum(gaps) < word + _SPACE * size * len(pieces)
            and max(gaps) - min(gaps) < SAME_PLACE * size
            and following.right < last.right + SAME_PLACE * size
            and all(b.follows(a) and b.has_size_of(following) for a, b in pairs)
            and not any(" " in b.text or _heads_column(b, edges) for _, b in pairs)
            and not any(following.left < other.left < last.right for other in below)
            and not any(
                is_ruled(a.point(a.right, middle), a.point(b.left, middle)) for a, b in pairs
            )
            and not all(piece.is_figure for piece in pieces[1:])
        ):
            first = row.index(pieces[0])
            _merge(row, first, first + len(pieces))


def _heads_column(word: Line, edges: Edges) -> bool:
    return not word.text.islower() and len(edges[round(word.left, 1)]) > 2


def _join_even(row: list[Line], near: list[list[Line]]) -> None:
    """Single words at equal distances are one line, if some could begin no cell or it wraps."""
    first = 0
    while first < len(row) - 2:
        gap, stop = row[first + 1].left - row[first].right, first + 2
        if 0 < gap < WIDE_GAP * row[first].size:
            slack = spacing.SAME_GAP * (row[first].size + gap)
            while stop < len(row) and abs(row[stop].left - row[stop - 1].right - gap) < slack:
                stop += 1
        if stop - first > 2 and _is_one_line(row[first:stop], near):
            _merge(row, first, stop)
        first += 1


def _is_one_line(pieces: list[Line], near: list[list[Line]]) -> bool:
    # A dash has been taken for the bullet of the word after it.
    words = [piece.text.removeprefix("– ").removeprefix("- ") for piece in pieces[1:]]
    first, last = pieces[0], pieces[-1]
    if len(set(words)) < 2 or any(" " in word for word in words) or _has_gutter(pieces, near):
        return False
    # Unless the file stores its words in no order at all, a break in that order is a gutter.
    follow = [b.follows(a) for a, b in pairwise(pieces)]
    if not follow[0] and (" " in first.text or any(follow)):
        return False
    if any((word.islower() and word != "n/a") or word == "&" for word in words):
        return True
    # Words of one length are evenly spaced in a table too.
    if len(set(map(len, words))) < 2 or 2 * sum(x.has_words for x in pieces) <= len(pieces):
        return False
    return any(
        line.follows(last)
        and line.has_words
        and line.base < first.base
        and first.left - first.size < line.left < first.right
        and not any(line.right < other.left < last.right for other in row)
        for row in near
        for line in row
    )


def _join_under(row: list[Line], bridge: Line, near: list[list[Line]]) -> None:
    """Close the gaps that a line above or below reaches across."""
    size, stop = bridge.size, bisect_left(row, bridge.right, key=_left)
    if stop < 2 or row[stop - 2].right <= bridge.left or not bridge.has_words:
        return
    first = next(i for i, piece in enumerate(row) if piece.right > bridge.left)
    pieces = row[first:stop]
    gaps = [(b.left - a.right) / size for a, b in pairwise(pieces)]
    if not 0 < min(gaps) <= max(gaps) < _LOOSEST_SPACE or abs(pieces[-1].size / size - 1) > 0.1:
        return
    pairs = list(pairwise(pieces))
    is_flush = abs(pieces[-1].right - bridge.right) < SAME_PLACE * size
    is_spread = (
        is_flush
        and max(gaps) < 2.1 * min(gaps)  # two spaces may follow a full stop
        and all(" " not in b.text for _, b in pairs)
        and pieces[-1].has_words
    )
    goes_on = all(b.text[0].islower() and (b.follows(a) or " " not in b.text) for a, b in pairs)
    is_stored_with = (
        (bridge.follows(pieces[-1]) or pieces[0].follows(bridge))
        and (is_flush or " " in bridge.text)
        and all(b.follows(a) and b.has_words for a, b in pairs)
    )
    is_line = is_spread or (max(gaps) < 2 * CELL_GAP and (goes_on or is_stored_with))
    if is_line and not _has_gutter(pieces, near):
        _merge(row, first, stop)


def _has_gutter(pieces: list[Line], near: list[list[Line]]) -> bool:
    """Whether the next lines have gaps that start or end exactly where these do."""
    slack, shared = ALIGNED * pieces[0].size, []
    for a, b in pairwise(pieces):
        if not BULLET.fullmatch(a.text):
            rows = sum(
                any(abs(x.left - b.left) < slack or abs(x.right - a.right) < slack for x in row)
                for row in near
            )
            # One gap among many may match one line by chance.
            if rows > (1 if b.follows(a) else 0):
                return True
            shared.append(rows)
    return bool(shared) and all(shared)


def _merge(row: list[Line], first: int, stop: int) -> None:
    if len({piece.garbled for piece in row[first:stop]}) == 1:
        for piece in row[first + 1 : stop]:
            row[first].extend(piece)
        del row[first + 1 : stop]
