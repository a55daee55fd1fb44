"""Glyphs to pieces of lines. Distances are in font sizes."""

import numpy as np

from sdgcount.pdf.content.glyphs import Glyphs
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.layout import spacing
from sdgcount.pdf.layout.lines import CELL_GAP, NARROW_CELL_GAP, SAME_PLACE, Line

_WIDEST_TRACKING = 2
_INITIAL = 1.5  # times the size of small capitals, at most
_SHARPEST_BEND = 35  # degrees
_RIGHT_TO_LEFT = 0x590, 0x8FF


def find_pieces(glyphs: Glyphs, garbled: Array | None) -> list[Line]:
    """Glyphs that follow each other in the file and on the page alike."""
    styles, style, start, end = glyphs.styles, glyphs.style, glyphs.start, glyphs.end
    size, code, spaced = styles.size[style][1:], glyphs.code, glyphs.spaced[1:]
    step, gap = (start[1:] - start[:-1]) / size, (start[1:] - end[:-1]) / size
    gap[step == 0] = spacing.NO_GAP  # the letters of a ligature share its box
    goes_back = step < -SAME_PLACE
    leftwards = (code >= _RIGHT_TO_LEFT[0]) & (code <= _RIGHT_TO_LEFT[1])
    if leftwards.any():  # PDFium has put these scripts in their reading order
        trusted = (leftwards[1:] | leftwards[:-1]) & (abs(step) < _WIDEST_TRACKING)
        gap[trusted], goes_back[trusted] = spaced[trusted] / 4, False

    is_alone = np.append(glyphs.spaced, True)
    is_alone[0] = True
    is_alone = is_alone[1:] & is_alone[:-1]
    both_alone = is_alone[1:] & is_alone[:-1]
    are_letters = np.minimum(code[1:], code[:-1]) > ord("@")
    tracked = both_alone & are_letters
    # Letters that the file spaces out by an operator have no space between them at all.
    is_wide = (gap > NARROW_CELL_GAP) & ~spaced & are_letters
    if is_wide.any():
        tracked |= np.convolve(is_wide, (1, 1, 1))[1:-1] > 1
    is_cut = gap > np.where(tracked, _WIDEST_TRACKING, NARROW_CELL_GAP)
    is_cut[_even_spaces(gap, is_cut.nonzero()[0], code, spaced)] = False
    is_cut |= goes_back
    is_resized = abs(styles.size[1:] - styles.size[:-1]) > spacing.WORD_GAP * styles.size[1:]
    differs = (
        (abs(styles.base[1:] - styles.base[:-1]) > spacing.WORD_GAP * styles.size[1:])
        | (is_resized & ~_small_capitals(glyphs))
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
    is_odd = ((spaced != (gap > spacing.WORD_GAP)) | tracked | both_alone) & ~is_cut
    troubled = set(np.searchsorted(cuts, is_odd.nonzero()[0], "right").tolist())

    firsts, stops = np.append(0, cuts), np.append(cuts, len(glyphs))
    if bends.any():  # the rest of a curved line is laid out straight
        shift = np.append(0, np.where(bends, end[:-1] + gap * size - start[1:], 0).cumsum())
        shift -= np.repeat(shift[firsts], stops - firsts)
        start, end = start + shift, end + shift
    own, last, text = style[firsts], style[stops - 1], glyphs.text
    starts, ends = start.data, end.data
    since, until = glyphs.places[firsts].tolist(), (glyphs.places[stops - 1] + 1).tolist()
    columns = (
        np.minimum.reduceat(start, firsts),
        np.maximum.reduceat(end, firsts),
        *(x[own] for x in (styles.low, styles.high, styles.base)),
        np.minimum.reduceat(styles.size[style], firsts),
        styles.angle[own],
        firsts,
    )
    texts = [text[a:b] for a, b in zip(since, until, strict=True)]
    pieces = list(map(Line, texts, *(column.tolist() for column in columns)))
    for piece, stop, i, j in zip(pieces, stops.tolist(), own.tolist(), last.tolist(), strict=True):
        piece.starts, piece.ends = starts[piece.order : stop], ends[piece.order : stop]
        if i == j or len(set(styles.face[i : j + 1])) == 1:
            piece.face = styles.face[i]
            if i == j or len(set(styles.font[i : j + 1])) == 1:
                piece.font = styles.font[i]
    for i in () if garbled is None else np.flatnonzero(garbled[firsts]).tolist():
        pieces[i].garbled = True
    tracking = 0.0
    for i in sorted(troubled):
        piece, within = pieces[i], slice(firsts[i], stops[i] - 1)
        words, piece.tracking = spacing.respace(
            piece.text.replace(" ", ""), gap[within].tolist(), spaced[within].tolist(), tracking
        )
        piece.text, tracking = spacing.close_up(words), piece.tracking
    return pieces


def _small_capitals(glyphs: Glyphs) -> Array:
    """Whether each two styles are one capital and the smaller ones beside it."""
    size = glyphs.styles.size
    is_capital = (glyphs.code >= ord("A")) & (glyphs.code <= ord("Z"))
    is_initial = np.bincount(glyphs.style, 2 - is_capital, len(size)) == 1
    ratio = size[1:] / size[:-1]
    return np.asarray(
        np.where(ratio > 1, is_initial[1:], is_initial[:-1])
        & (np.maximum(ratio, 1 / ratio) < _INITIAL)
    )


def _even_spaces(gap: Array, wide: Array, code: Array, spaced: Array) -> Array:
    """Those of the `wide` gaps that are equal, either side of a word in small letters."""
    before, after, words = wide[:-1], wide[1:], spaced.cumsum()[wide]
    is_even = (
        (abs(gap[before] - gap[after]) < spacing.SAME_GAP)
        & (gap[before] < CELL_GAP)
        & (words[1:] - words[:-1] == 1)
        & (code[before + 1] >= ord("a"))
        & (code[before + 1] <= ord("z"))
    )
    return np.concatenate([before[is_even], after[is_even]])


def _bends(glyphs: Glyphs) -> Array:
    """Where a glyph follows the one before at a slight angle, as on a curve."""
    angle, size = glyphs.styles.angle[glyphs.style], glyphs.styles.size[glyphs.style]
    turn = abs((np.diff(angle) + 180) % 360 - 180)
    distance = np.hypot(*np.diff(glyphs.box[:, :2] + glyphs.box[:, 2:], axis=0).T) / 2
    is_slanted = (angle[1:] % 90 > 0) | (angle[:-1] % 90 > 0)
    return np.asarray(
        is_slanted & (turn < _SHARPEST_BEND) & (turn > 0) & (distance < 1.5 * size[1:])
    )
