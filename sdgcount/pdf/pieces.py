"""Glyphs to pieces of lines. Distances are in font sizes."""

from collections.abc import Iterator

import numpy as np

from sdgcount.pdf import spacing
from sdgcount.pdf.glyphs import Glyphs
from sdgcount.pdf.lines import NARROW_CELL_GAP, SAME_PLACE, Line
from sdgcount.pdf.native import Array

_WIDEST_TRACKING = 2
_SHARPEST_BEND = 35  # degrees
_RIGHT_TO_LEFT = 0x590, 0x8FF


def find_pieces(glyphs: Glyphs, garbled: Array | None) -> Iterator[Line]:
    """Glyphs that follow each other in the file and on the page alike."""
    styles, style, start, end = glyphs.styles, glyphs.style, glyphs.start, glyphs.end
    size, code, spaced = styles.size[style][1:], glyphs.code, glyphs.spaced[1:]
    step, gap = (start[1:] - start[:-1]) / size, (start[1:] - end[:-1]) / size
    gap[step == 0] = spacing.NO_GAP  # the letters of a ligature share its box
    goes_back = step < -SAME_PLACE
    if code.max() >= _RIGHT_TO_LEFT[0]:  # PDFium has put these scripts in their reading order
        leftwards = (code >= _RIGHT_TO_LEFT[0]) & (code <= _RIGHT_TO_LEFT[1])
        trusted = (leftwards[1:] | leftwards[:-1]) & (abs(step) < _WIDEST_TRACKING)
        gap[trusted], goes_back[trusted] = spaced[trusted] / 4, False

    is_alone = np.append(glyphs.spaced, True)
    is_alone[0] = True
    is_alone = is_alone[1:] & is_alone[:-1] & (code > ord("@"))
    tracked = is_alone[1:] & is_alone[:-1]
    # Letters that the file spaces out by an operator have no space between them at all.
    is_wide = (gap > NARROW_CELL_GAP) & ~spaced & (code[1:] > ord("@")) & (code[:-1] > ord("@"))
    if is_wide.any():
        tracked |= np.convolve(is_wide, (1, 1, 1))[1:-1] > 1
    is_cut = goes_back | (gap > np.where(tracked, _WIDEST_TRACKING, NARROW_CELL_GAP))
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
