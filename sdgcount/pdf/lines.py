"""Glyphs to lines, by where they stand. A line never reaches across a column or a cell.

Distances are in font sizes.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

import numpy as np

from sdgcount.pdf import boxes, spacing
from sdgcount.pdf.glyphs import Glyphs
from sdgcount.pdf.native import Array
from sdgcount.pdf.records import Box

Point = tuple[float, float]
IsRuled = Callable[[Point, Point], bool]
"""Whether a drawn line runs between two points of the page."""

CELL_GAP = 0.75
"""A wider gap is a space only in justified text."""
_NARROW_CELL_GAP = 0.45  # from which a drawn line in the gap is looked for
_LOOSEST_SPACE = 9
_WIDEST_TRACKING = 2
_SAME_BASE = 0.22
_SAME_PLACE = 0.2
_SMALLER = 0.87
_RAISED, _LOWERED = 0.7, 0.4  # the farthest that a mark stands from its line
_LONGEST_MARK = 8  # characters
_NEXT_LINE = 1.9
_SHARPEST_BEND = 35  # degrees
_BULLET_GAP = 4
_RIGHT_TO_LEFT = 0x590, 0x8FF
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TAKES_POWER = re.compile(r"(?:\b|\d)(?:[kcm]?m|ft|t?CO)$")
_ORDINAL = re.compile("(?i)st|nd|rd|th")
BULLET = re.compile(r"(?:[^\w\s(\[“‘\"'&$€£<>+%.,;:)/=]|\(?(?:\d\d?|[a-z]|[ivx]{1,4})[.)])(?: |$)")


@dataclass(slots=True, eq=False)
class Line:
    """Measured along and across its own direction, so that turned text needs no other rules."""

    text: str
    left: float
    right: float
    low: float
    high: float
    base: float
    size: float
    angle: int = 0
    """Whole degrees, anticlockwise."""
    order: int = 0
    """Its place in the file."""
    font: int = 0
    """Tells the fonts of one page apart. 0 where the line has several."""
    garbled: bool = False
    """The place is right, the characters are not."""
    starts: Sequence[float] = ()
    """Of each glyph, spaces aside."""
    tracking: float = 0
    face: bytes = b""
    """Empty where the line has several."""

    @classmethod
    def at(cls, text: str, box: Box, turns: int, order: int = 0) -> "Line":
        """A line that fills a box of the page, as OCR finds it."""
        left, low, right, high = boxes.transform(box, _turning(-90 * turns))
        height = high - low
        return cls(text, left, right, low, high, low + height / 4, height / 1.2, 90 * turns, order)

    @property
    def box(self) -> Box:
        """On the page."""
        own = self.left, self.low, self.right, self.high
        return boxes.transform(own, _turning(self.angle)) if self.angle else own

    def point(self, along: float, across: float) -> Point:
        cos, sin, *_ = _turning(self.angle)
        return along * cos - across * sin, along * sin + across * cos


def _turning(angle: int) -> boxes.Matrix:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return cos, sin, -sin, cos, 0, 0


def find_lines(glyphs: Glyphs, is_ruled: IsRuled, garbled: Array | None = None) -> list[Line]:
    """In the order of the file. `garbled` glyphs make lines of their own."""
    by_angle = defaultdict(list)
    for piece in _pieces(glyphs, garbled) if len(glyphs) else ():
        by_angle[piece.angle].append(piece)
    lines = []
    for pieces in by_angle.values():
        pieces.sort(key=attrgetter("base"))
        rows = [_join_close(row, is_ruled) for row in _rows(_attach_marks(pieces))]
        _join_justified(rows)
        lines += [line for row in rows for line in row]
    return sorted(lines, key=attrgetter("order"))


def _pieces(glyphs: Glyphs, garbled: Array | None) -> Iterator[Line]:
    """Glyphs that follow each other in the file and on the page alike."""
    styles, style, start, end = glyphs.styles, glyphs.style, glyphs.start, glyphs.end
    size, code, spaced = styles.size[style][1:], glyphs.code, glyphs.spaced[1:]
    step, gap = (start[1:] - start[:-1]) / size, (start[1:] - end[:-1]) / size
    gap[step == 0] = spacing.NO_GAP  # the letters of a ligature share its box
    goes_back = step < -_SAME_PLACE
    if code.max() >= _RIGHT_TO_LEFT[0]:  # PDFium has put these scripts in their reading order
        leftwards = (code >= _RIGHT_TO_LEFT[0]) & (code <= _RIGHT_TO_LEFT[1])
        trusted = (leftwards[1:] | leftwards[:-1]) & (abs(step) < _WIDEST_TRACKING)
        gap[trusted], goes_back[trusted] = spaced[trusted] / 4, False

    is_alone = np.append(glyphs.spaced, True)
    is_alone[0] = True
    is_alone = is_alone[1:] & is_alone[:-1] & (code > ord("@"))
    tracked = is_alone[1:] & is_alone[:-1]
    # Letters that the file spaces out by an operator have no space between them at all.
    is_wide = (gap > _NARROW_CELL_GAP) & ~spaced & (code[1:] > ord("@")) & (code[:-1] > ord("@"))
    if is_wide.any():
        tracked |= np.convolve(is_wide, (1, 1, 1))[1:-1] > 1
    is_cut = goes_back | (gap > np.where(tracked, _WIDEST_TRACKING, _NARROW_CELL_GAP))
    differs = (
        (abs(styles.base[1:] - styles.base[:-1]) > spacing.WORD_GAP * styles.size[1:])
        | (abs(styles.size[1:] - styles.size[:-1]) > spacing.WORD_GAP * styles.size[1:])
        | (styles.angle[1:] != styles.angle[:-1])
    )
    # Hidden glyphs may have taken whole styles with them.
    moved = style[1:] - style[:-1]
    is_cut |= (moved > 1) | ((moved == 1) & np.append(differs, True)[style[:-1]])
    bends = _bends(glyphs) if styles.angle.any() else np.zeros_like(is_cut)
    is_cut[bends], gap[bends] = False, spaced[bends] / 4
    if garbled is not None:
        is_cut |= garbled[1:] != garbled[:-1]
    cuts = is_cut.nonzero()[0] + 1
    is_odd = ((spaced != (gap > spacing.WORD_GAP)) | tracked) & ~is_cut
    troubled = set(np.searchsorted(cuts, is_odd.nonzero()[0], "right").tolist())

    firsts, stops = np.append(0, cuts), np.append(cuts, len(glyphs))
    if bends.any():  # the rest of a curved line is laid out straight
        shift = np.append(0, np.where(bends, end[:-1] + gap * size - start[1:], 0).cumsum())
        shift -= np.repeat(shift[firsts], stops - firsts)
        start, end = start + shift, end + shift
    own, text, starts = style[firsts], glyphs.text, start.tolist()
    columns = (
        firsts,
        stops,
        glyphs.places[firsts],
        glyphs.places[stops - 1] + 1,
        own,
        style[stops - 1] + 1,
        np.minimum.reduceat(start, firsts),
        np.maximum.reduceat(end, firsts),
        *(values[own] for values in (styles.low, styles.high, styles.base, styles.size)),
        styles.angle[own],
    )
    for i, row in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        first, stop, since, until, first_style, stop_style, *place = row
        fonts = styles.font[first_style:stop_style]
        line = Line(text[since:until], *place)
        line.order, line.starts = first, starts[first:stop]
        line.font = fonts[0] if fonts.count(fonts[0]) == len(fonts) else 0
        faces = styles.face[first_style:stop_style]
        line.face = faces[0] if faces.count(faces[0]) == len(faces) else b""
        line.garbled = garbled is not None and bool(garbled[first])
        if i in troubled:
            within = slice(first, stop - 1)
            chars = line.text.replace(" ", "")
            words, line.tracking = spacing.respace(
                chars, gap[within].tolist(), spaced[within].tolist()
            )
            line.text = spacing.close_up(words)
        yield line


def _bends(glyphs: Glyphs) -> Array:
    """Where a glyph follows the one before at a slight angle, as on a curve."""
    angle, size = glyphs.styles.angle[glyphs.style], glyphs.styles.size[glyphs.style]
    turn = abs((np.diff(angle) + 180) % 360 - 180)
    distance = np.hypot(*np.diff(glyphs.box[:, :2] + glyphs.box[:, 2:], axis=0).T) / 2
    is_slanted = (angle[1:] % 90 > 0) | (angle[:-1] % 90 > 0)
    return np.asarray(
        is_slanted & (turn < _SHARPEST_BEND) & (turn > 0) & (distance < 1.5 * size[1:])
    )


def _attach_marks(pieces: list[Line]) -> list[Line]:
    """Put each subscript and footnote mark into the line that it stands on."""
    largest = max(piece.size for piece in pieces)
    marks = [p for p in pieces if len(p.text) <= _LONGEST_MARK and p.size < _SMALLER * largest]
    if not marks:
        return pieces
    bases, attached = [piece.base for piece in pieces], set()
    for mark in sorted(marks, key=attrgetter("left")):
        since = bisect_left(bases, mark.base - 2 * _RAISED * mark.size)
        for host in pieces[since : bisect_right(bases, mark.base + 2 * _LOWERED * mark.size)]:
            if (
                mark.size < _SMALLER * host.size
                and host.left < mark.left < host.right + _SAME_PLACE * host.size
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
    before = bisect_left(host.starts, mark.left - _SAME_PLACE * host.size)
    following = host.starts[before] if before < len(host.starts) else math.inf
    if following < mark.right - _SAME_PLACE * host.size or not before:
        return False
    cut = _after_glyphs(host.text, before)
    left, right, text = host.text[:cut], host.text[cut:].lstrip(" "), mark.text
    is_raised = mark.base - host.base > _SAME_BASE * host.size
    is_ordinal = left[-1].isdecimal() and _ORDINAL.fullmatch(text)
    if is_raised and not (is_ordinal or mark.garbled or _TAKES_POWER.search(left)):
        text = text.translate(_SUPERSCRIPTS)
        text = " " + text if text[0].isalpha() else text
    elif before == len(host.starts) and mark.left - host.right > spacing.WORD_GAP * host.size:
        text = " " + text
    apart = right and following - mark.right > spacing.WORD_GAP * host.size
    host.text = left + text + " " * bool(apart) + right
    host.starts = [*host.starts[:before], *mark.starts, *host.starts[before:]]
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


def _join_close(row: list[Line], is_ruled: IsRuled) -> list[Line]:
    lines = row[:1]
    for piece in row[1:]:
        for under in lines[-3:]:
            if piece.text and piece.left < under.right - _SAME_PLACE * piece.size:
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
            or gap < -2 * _SAME_PLACE
            or (is_initial and piece.order != line.order + 1)
        ):
            joins = False
        elif gap - 2 * tracking > CELL_GAP or (
            size > 2 * min(line.size, piece.size) and not is_initial
        ):
            joins = gap < _BULLET_GAP and bool(BULLET.fullmatch(line.text) and _has_words(piece))
        else:
            middle = line.base + size / 3
            joins = gap < _NARROW_CELL_GAP or not is_ruled(
                line.point(line.right, middle), line.point(piece.left, middle)
            )
        if joins:
            _extend(line, piece, gap - tracking > spacing.WORD_GAP)
        else:
            lines.append(piece)
    return lines


def _has_words(line: Line) -> bool:
    return any(map(str.isalpha, line.text))


def _drop_reprint(piece: Line, under: Line) -> None:
    """Take from a piece the glyphs that are printed in the same place already."""
    slack = _SAME_PLACE * piece.size
    printed, own = under.text.replace(" ", ""), piece.text.replace(" ", "")
    since = bisect_left(under.starts, piece.left - slack)
    for first in range(since, bisect_right(under.starts, piece.left + slack)):
        shared = printed[first : first + len(own)].translate(_SUPERSCRIPTS)
        if own.translate(_SUPERSCRIPTS).startswith(shared):
            piece.text = piece.text[_after_glyphs(piece.text, len(shared)) :].lstrip(" ")
            piece.starts = piece.starts[len(shared) :]
            piece.left = piece.starts[0] if piece.starts else piece.right
            under.order = min(under.order, piece.order)
            return


def _extend(line: Line, piece: Line, spaced: bool = True) -> None:
    if BULLET.fullmatch(line.text):  # its font and size say nothing of the line
        line.font, line.face, line.size, line.base = piece.font, piece.face, piece.size, piece.base
    elif len(piece.text) > len(line.text):
        line.size, line.base = piece.size, piece.base
    line.text += " " * spaced + piece.text
    line.starts = [*line.starts, *piece.starts]
    line.right, line.order = max(line.right, piece.right), min(line.order, piece.order)
    line.low, line.high = min(line.low, piece.low), max(line.high, piece.high)
    line.font = line.font if line.font == piece.font else 0
    line.face = line.face if line.face == piece.face else b""
    line.tracking = piece.tracking


def _join_justified(rows: list[list[Line]]) -> None:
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
            and 0 < gap < _BULLET_GAP * row[first].size
            and any(word.islower() or word == "&" for word in words)
            and len(set(words)) > 1
            and not any(" " in word for word in words)
        ):
            _merge(row, first, stop)
        first += 1


def _join_under(row: list[Line], bridge: Line) -> None:
    size = bridge.size
    within = [
        i for i, piece in enumerate(row) if piece.left < bridge.right and piece.right > bridge.left
    ]
    if len(within) < 2 or not _has_words(bridge):
        return
    pieces = row[within[0] : within[-1] + 1]
    gaps = [(b.left - a.right) / size for a, b in pairwise(pieces)]
    if not 0 < min(gaps) <= max(gaps) < _LOOSEST_SPACE or abs(pieces[-1].size / size - 1) > 0.1:
        return
    is_flush = abs(pieces[-1].right - bridge.right) < _SAME_PLACE * size
    is_even = max(gaps) < 2.1 * min(gaps)  # two spaces may follow a full stop
    if (
        is_flush
        and is_even
        and all(" " not in p.text for p in pieces[1:])
        and _has_words(pieces[-1])
    ) or (max(gaps) < 2 * CELL_GAP and all(piece.text[0].islower() for piece in pieces[1:])):
        _merge(row, within[0], within[-1] + 1)


def _merge(row: list[Line], first: int, stop: int) -> None:
    if len({piece.garbled for piece in row[first:stop]}) == 1:
        for piece in row[first + 1 : stop]:
            _extend(row[first], piece)
        del row[first + 1 : stop]
