"""Telling the wide spaces of justified lines from the gaps between cells.

Distances are in font sizes.
"""

from itertools import pairwise

from sdgcount.pdf import spacing
from sdgcount.pdf.lines import CELL_GAP, SAME_PLACE, WIDE_GAP, Line

_LOOSEST_SPACE = 9
_NEXT_LINE = 1.9


def join_justified(rows: list[list[Line]]) -> None:
    """Close the wide spaces of justified lines, which the line above or below reaches across."""
    broken = [i for i, row in enumerate(rows) if len(row) > 1]
    for i in broken:
        _join_even(rows[i])
    for i in broken + broken[::-1]:
        row = rows[i]
        for step in (1, -1) if len(row) > 1 else ():
            near, reach = i + step, _NEXT_LINE * row[0].size
            while 0 <= near < len(rows) and abs(rows[near][0].base - row[0].base) < reach:
                if len(rows[near]) < len(row) + 2:  # more pieces than that span none of these
                    for bridge in rows[near]:
                        _join_under(row, bridge)
                near += step


def _join_even(row: list[Line]) -> None:
    """Single words at equal distances are one line, if some could begin no cell."""
    first = 0
    while first < len(row) - 2:
        gap, stop = row[first + 1].left - row[first].right, first + 2
        slack = spacing.WORD_GAP * row[first].size / 2
        while stop < len(row) and abs(row[stop].left - row[stop - 1].right - gap) < slack:
            stop += 1
        words = [piece.text for piece in row[first + 1 : stop]]
        if (
            stop - first > 2
            and 0 < gap < WIDE_GAP * row[first].size
            and any(word.islower() or word == "&" for word in words)
            and len(set(words)) > 1
            and not any(" " in word for word in words)
        ):
            _merge(row, first, stop)
        first += 1


def _join_under(row: list[Line], bridge: Line) -> None:
    size, left, right = bridge.size, bridge.left, bridge.right
    within = [i for i, piece in enumerate(row) if piece.left < right and piece.right > left]
    if len(within) < 2 or not bridge.has_words:
        return
    pieces = row[within[0] : within[-1] + 1]
    gaps = [(b.left - a.right) / size for a, b in pairwise(pieces)]
    if not 0 < min(gaps) <= max(gaps) < _LOOSEST_SPACE or abs(pieces[-1].size / size - 1) > 0.1:
        return
    is_flush = abs(pieces[-1].right - bridge.right) < SAME_PLACE * size
    is_even = max(gaps) < 2.1 * min(gaps)  # two spaces may follow a full stop
    if (
        is_flush and is_even and all(" " not in p.text for p in pieces[1:]) and pieces[-1].has_words
    ) or (max(gaps) < 2 * CELL_GAP and all(piece.text[0].islower() for piece in pieces[1:])):
        _merge(row, within[0], within[-1] + 1)


def _merge(row: list[Line], first: int, stop: int) -> None:
    if len({piece.garbled for piece in row[first:stop]}) == 1:
        for piece in row[first + 1 : stop]:
            row[first].extend(piece)
        del row[first + 1 : stop]
