"""Which character a glyph looks like, told from its outline and without OCR."""

import ctypes
import string
import unicodedata
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf.content.native import Array

_KNOWN = string.digits + string.ascii_letters + "&$€@%®©/()!?"
_SELDOM_HELD = "\ufdd0~"  # one that no encoding has, and one that all have
_MODELS = (
    *("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    *("Times-Roman", "Times-Bold", "Times-Italic", "Courier"),
)
_GRID = np.linspace(-0.5, 0.5, 5)[:, None]
_DIRECTIONS = np.exp(2j * np.pi * np.arange(8) / 8)
_SAMPLES = (np.arange(128) + 0.5) / 128
_NARROWEST = 0.5  # of a box's other side: the stem of an l is not stretched to a square
_FEWEST_POINTS = 4
_SIZE_WEIGHT = 1.5
# Distances. Of real fonts' glyphs, 99% are this near to a model, and to their own at most
# so much further.
_ALIKE, _FURTHER = 0.14, 0.06

Outline = tuple[tuple[complex, bool], ...]
"""Each point, in font sizes, and whether the pen is down on the way to it."""


def look_of(font: Any, char: str) -> str:
    """The character itself if its glyph fits it, another that it plainly is, or else nothing."""
    outline = _outline(font, char)
    look = _look_of(outline, char)
    # A letter that a font has only within ligatures has no glyph, and PDFium gives a stand-in.
    is_stand_in = look not in (char, "") and any(outline == _outline(font, c) for c in _SELDOM_HELD)
    return "" if is_stand_in else look


@lru_cache(maxsize=4096)  # reports share their typefaces
def _look_of(outline: Outline, char: str) -> str:
    if len(set(outline)) < _FEWEST_POINTS:
        return ""
    differences = _models() - _features(outline)
    distances = np.vecdot(differences, differences).min(axis=0)
    plain = unicodedata.normalize("NFKD", char)[0].lower()  # accents and small capitals aside
    own = [d for d, known in zip(distances, _KNOWN, strict=True) if known.lower() == plain]
    if char.isdecimal() and distances.min() > distances[:10].min() - 2 * _FURTHER:
        distances = distances[:10]  # old-style figures are as low as small letters
    if min(own, default=np.inf) < distances.min() + _FURTHER:
        return char if min(own) < 2 * _ALIKE else ""
    return _KNOWN[distances.argmin()] if distances.min() < _ALIKE else ""


@cache
def _models() -> Array:
    """By font and character, from the fonts that PDFium itself holds."""
    with pdfium.PdfDocument.new() as document:
        fonts = [raw.FPDFText_LoadStandardFont(document, name.encode()) for name in _MODELS]
        models = np.array([[_features(_outline(f, char)) for char in _KNOWN] for f in fonts])
        for font in fonts:
            raw.FPDFFont_Close(font)
    return models


def _features(outline: Outline) -> Array:
    """How much of the outline runs each way in each part of its box, and the box in the line."""
    points, is_drawn = np.array(outline).T
    steps = np.diff(points) * is_drawn[1:]
    along = np.append(0, abs(steps).cumsum())
    samples = np.interp(_SAMPLES * along[-1], along, points)
    runs = steps[np.searchsorted(along, _SAMPLES * along[-1]) - 1]
    # TrueType draws clockwise, and PostScript the other way.
    runs *= np.sign((points[:-1].conj() * steps).imag.sum()) / abs(runs)
    directions = ((runs[:, None] / _DIRECTIONS).real - 0.6).clip(0)

    low, high = points.imag.min(), points.imag.max()
    left, right = points.real.min(), points.real.max()
    width, height = right - left, high - low
    across = (samples.real - (left + right) / 2) / max(width, _NARROWEST * height)
    up = (samples.imag - (low + high) / 2) / max(height, _NARROWEST * width)
    columns, rows = (np.exp(-np.square((place - _GRID) * len(_GRID))) for place in (across, up))
    lengths = (columns[:, None] * rows) @ directions
    box = _SIZE_WEIGHT * np.array([low, high, width / 2])
    return np.append(np.sqrt(lengths / (lengths.sum() or 1)), box).astype(np.float32)


def _outline(font: Any, char: str) -> Outline:
    path = raw.FPDFFont_GetGlyphPath(font, ord(char), 1)
    x, y = ctypes.c_float(), ctypes.c_float()
    outline = []
    for index in range(raw.FPDFGlyphPath_CountGlyphSegments(path)):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        is_drawn = raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_MOVETO
        outline.append((complex(x.value, y.value), is_drawn))
    return tuple(outline)
