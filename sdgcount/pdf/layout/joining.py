"""Pieces to lines, by where they stand. Distances are in font sizes."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from sdgcount.pdf.content.glyphs import Glyphs
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.layout import spacing
from sdgcount.pdf.layout.justified import Edges, join_justified
from sdgcount.pdf.layout.lines import (
    ALIGNED,
    BULLET,
    CELL_GAP,
    DOUBLE_SPACED,
    NARROW_CELL_GAP,
    NEAREST_LINE,
    SAME_PLACE,
    WIDE_GAP,
    IsRuled,
    Line,
)
from sdgcount.pdf.layout.pieces import find_pieces

_COLUMN = 3  # lines
_SAME_BASE = 0.22
_SMALLER = 0.87
_RAISED, _LOWERED = 0.7, 0.4  # the farthest that a mark stands from its line
_LEAST_RAISED = 0.15
_LONGEST_MARK = 8  # characters
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TAKES_POWER = re.compile(r"(?:\b|\d)(?:[kcm]?m|ft|t?CO)$")
_ENDS_IN_WORD = re.compile(r" [^\W\d_]\S*$")
_ORDINAL = re.compile("(?i)st|nd|rd|th")


def find_lines(glyphs: Glyphs, is_ruled: IsRuled, garbled: Array | None = None) -> list[Line]:
    """In the order of the file. `garbled` glyphs make lines of their own."""
    by_angle = defaultdict(list)
    for piece in find_pieces(glyphs, garbled) if len(glyphs) else ():
        by_angle[piece.angle].append(piece)
    lines = []
    for pieces in by_angle.values():
        flush = _flush_lines(pieces)
        pieces.sort(key=attrgetter("base"))
        edges = defaultdict(list)
        for piece in pieces:
            edges[round(piece.left, 1)].append(piece.base)
        rows = [_join_close(row, edges, flush, is_ruled) for row in _rows(_attach_marks(pieces))]
        join_justified(rows, edges, is_ruled)
        lines += [line for row in rows for line in row]
    return sorted(lines, key=attrgetter("order"))


def _flush_lines(pieces: list[Line]) -> set[Line]:
    """Pieces that begin a line, however close a neighbour is: the file wraps to their very edge."""
    found = set()
    first = pieces[0]
    for before, piece in pairwise(pieces):
        drop = (before.base - piece.base) / piece.size
        if (
            NEAREST_LINE < drop < DOUBLE_SPACED
            and abs(piece.left - first.left) < ALIGNED * piece.size
        ):
            found |= {first, piece}
        if abs(drop) > NEAREST_LINE:
            first = piece
    return found


def _attach_marks(pieces: list[Line]) -> list[Line]:
    """Put each subscript and footnote mark into the line that it stands on."""
    largest = max(piece.size for piece in pieces)
    marks = [p for p in pieces if len(p.text) <= _LONGEST_MARK and p.size < _SMALLER * largest]
    if not marks:
        return pieces
    smallest = min(mark.size for mark in marks)
    hosts = [piece for piece in pieces if smallest < _SMALLER * piece.size]
    bases, attached = [host.base for host in hosts], set()
    for mark in sorted(marks, key=attrgetter("left")):
        since = bisect_left(bases, mark.base - 2 * _RAISED * mark.size)
        for host in hosts[since : bisect_right(bases, mark.base + 2 * _LOWERED * mark.size)]:
            if (
                mark.size < _SMALLER * host.size
                and host.left < mark.left < host.right + SAME_PLACE * host.size
                and -_LOWERED < (mark.base - host.base) / host.size < _RAISED
                and 3 * mark.size > host.size
                and host.garbled == mark.garbled
                and host not in attached
                and _insert(mark, host)
            ):
                attached.add(mark)
                break
    return [piece for piece in pieces if piece not in attached]


def _insert(mark: Line, host: Line) -> bool:
    """False where there is no room for it, as when it is printed over the line."""
    before = bisect_left(host.starts, mark.left - SAME_PLACE * host.size)
    if before < len(host.ends) and host.ends[before] < mark.left + spacing.SAME_GAP * host.size:
        before += 1  # a narrow letter
    following = host.starts[before] if before < len(host.starts) else math.inf
    if following < mark.right - SAME_PLACE * host.size or not before:
        return False
    cut = _after_glyphs(host.text, before)
    left, right, text = host.text[:cut], host.text[cut:].lstrip(" "), mark.text
    is_raised = mark.base - host.base > _LEAST_RAISED * host.size
    is_ordinal = left[-1].isdecimal() and _ORDINAL.fullmatch(text)
    if is_raised and not (is_ordinal or mark.garbled or _TAKES_POWER.search(left)):
        text = text.translate(_SUPERSCRIPTS)
        text = " " + text if text[0].isalpha() else text
    elif mark.left - host.ends[before - 1] > spacing.WORD_GAP * host.size:
        text = " " + text
    apart = right and following - mark.right > spacing.WORD_GAP * host.size
    host.text = left + text + " " * bool(apart) + right
    host.starts = [*host.starts[:before], *mark.starts, *host.starts[before:]]
    host.ends = [*host.ends[:before], *mark.ends, *host.ends[before:]]
    host.right = max(host.right, mark.right)
    return True


def _after_glyphs(text: str, count: int) -> int:
    """The place in the text after so many glyphs."""
    return [0, *(i + 1 for i, char in enumerate(text) if char != " ")][count]


def _rows(pieces: list[Line]) -> Iterator[list[Line]]:
    """Pieces on one baseline, from left to right."""
    row = pieces[:1]
    for before, piece in pairwise(pieces):
        size = min(piece.size, before.size)
        if piece.base - before.base > _SAME_BASE * size or piece.base - row[0].base > size / 2:
            yield sorted(row, key=attrgetter("left"))
            row = []
        row.append(piece)
    yield sorted(row, key=attrgetter("left"))


def _join_close(row: list[Line], edges: Edges, flush: set[Line], is_ruled: IsRuled) -> list[Line]:
    lines = row[:1]
    for piece in row[1:]:
        left = piece.left
        for under in lines[-3:]:
            if piece.text and piece.left < under.right - SAME_PLACE * piece.size:
                if _fills_hole(piece, under) and _insert(piece, under):
                    piece.text = ""
                else:
                    _drop_reprint(piece, under)
        if not piece.text:
            continue
        line = lines[-1]
        size = max(line.size, piece.size)
        gap, tracking = (piece.left - line.right) / size, max(line.tracking, piece.tracking, 0)
        # A large initial belongs to its paragraph's first line, not to the one level with it.
        is_initial = line.size > 1.5 * piece.size and line.text.isupper() and len(line.text) == 1
        if (
            line.garbled != piece.garbled
            or gap < -2 * SAME_PLACE
            or (is_initial and piece.order != line.order + 1)
        ):
            joins = False
        elif piece.left > left:  # its start was the line's end, printed again
            joins = True
        elif (gap - 2 * tracking > CELL_GAP and not _is_own_space(gap, line, piece)) or (
            size > 2 * min(line.size, piece.size) and not is_initial
        ):
            joins = gap < WIDE_GAP and bool(BULLET.fullmatch(line.text) and piece.has_words)
        elif (not is_initial and _is_beside(piece, lines, flush)) or (
            gap > NARROW_CELL_GAP and _begins_cell(gap, line, piece, edges)
        ):
            joins = False
        else:
            middle = line.base + size / 3
            joins = gap < NARROW_CELL_GAP or not is_ruled(
                line.point(line.right, middle), line.point(piece.left, middle)
            )
        if joins:
            line.extend(piece, gap - tracking > spacing.WORD_GAP)
        else:
            lines.append(piece)
    return lines


def _is_beside(piece: Line, lines: list[Line], flush: set[Line]) -> bool:
    """Whether the piece begins a cell beside these lines. One word may be flush by chance."""
    if piece not in flush or piece.follows(lines[-1]) or BULLET.fullmatch(lines[-1].text):
        return False
    return " " in piece.text or not flush.isdisjoint(lines)


def _is_own_space(gap: float, line: Line, piece: Line) -> bool:
    """Whether a gap of doubtful width is as wide as the space before or after it."""
    if gap > CELL_GAP + spacing.WORD_GAP or not (piece.follows(line) and line.has_words):
        return False
    last_word, first_word = len(line.text.rpartition(" ")[2]), len(piece.text.partition(" ")[0])
    return any(
        abs((each.starts[i] - each.ends[i - 1]) / each.size - gap) < spacing.SAME_GAP
        for each, i in ((line, len(line.starts) - last_word), (piece, first_word))
        if 0 < i < len(each.starts)
    )


def _begins_cell(gap: float, line: Line, piece: Line, edges: Edges) -> bool:
    """Whether a narrow gap parts two cells: the file has them apart, or other rows share it."""
    if not piece.follows(line):
        is_cell = " " in piece.text or BULLET.fullmatch(piece.text)
        return bool(is_cell) and not BULLET.fullmatch(line.text)
    aligned = edges.get(round(piece.left, 1), ())
    return (
        len(aligned) >= _COLUMN
        and sum(abs(base - piece.base) < WIDE_GAP * piece.size for base in aligned) >= _COLUMN
        and bool(_ENDS_IN_WORD.search(line.text))  # unlike the label of an item: Note 3
        and not _is_own_space(gap, line, piece)
    )


def _fills_hole(piece: Line, line: Line) -> bool:
    """Whether the line has left room for glyphs that the file stores elsewhere."""
    after, slack = (
        bisect_left(line.starts, (piece.left + piece.right) / 2),
        spacing.WORD_GAP * line.size,
    )
    return (
        0 < after < len(line.starts)
        and line.ends[after - 1] - slack < piece.left < piece.right - slack < line.starts[after]
        and line.garbled == piece.garbled
    )


def _drop_reprint(piece: Line, under: Line) -> None:
    """Take from a piece the glyphs that are printed in the same place already."""
    slack = SAME_PLACE * piece.size
    printed, own = under.text.replace(" ", ""), piece.text.replace(" ", "")
    since = bisect_left(under.starts, piece.left - slack)
    for first in range(since, bisect_right(under.starts, piece.left + slack)):
        shared = printed[first : first + len(own)].translate(_SUPERSCRIPTS)
        if own.translate(_SUPERSCRIPTS).startswith(shared):
            piece.text = piece.text[_after_glyphs(piece.text, len(shared)) :].lstrip(" ")
            piece.starts, piece.ends = piece.starts[len(shared) :], piece.ends[len(shared) :]
            piece.left = piece.starts[0] if piece.starts else piece.right
            under.order = min(under.order, piece.order)
            return
