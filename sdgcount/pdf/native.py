"""PDFium calls that run for each object or line, taking handles as plain integers.

pypdfium2's own bindings build a pointer object for each result, which costs more than the call.
The buffers are shared, which is safe as PDFium is confined to one thread anyway.
"""

import ctypes
from ctypes import c_float, c_int, c_void_p
from typing import Any

import pypdfium2.raw as raw

from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box


def _bind(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.cast(function, ctypes.CFUNCTYPE(result, *arguments))


count_page_objects = _bind(raw.FPDFPage_CountObjects, c_int, c_void_p)
page_object = _bind(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
count_form_objects = _bind(raw.FPDFFormObj_CountObjects, c_int, c_void_p)
form_object = _bind(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, c_void_p)
set_active = _bind(raw.FPDFPageObj_SetIsActive, c_int, c_void_p, c_int)
count_segments = _bind(raw.FPDFPath_CountSegments, c_int, c_void_p)
render_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
font_of = _bind(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
clip_path = _bind(raw.FPDFPageObj_GetClipPath, c_void_p, c_void_p)
count_clips = _bind(raw.FPDFClipPath_CountPaths, c_int, c_void_p)
char_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint, c_void_p, c_int)
char_object = _bind(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
char_is_generated = _bind(raw.FPDFText_IsGenerated, c_int, c_void_p, c_int)
char_is_unmapped = _bind(raw.FPDFText_HasUnicodeMapError, c_int, c_void_p, c_int)
char_angle = _bind(raw.FPDFText_GetCharAngle, c_float, c_void_p, c_int)

_count_clip_segments = _bind(raw.FPDFClipPath_CountPathSegments, c_int, c_void_p, c_int)
_clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, c_void_p, c_void_p, c_int, c_int)
_segment_point = _bind(raw.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_fill_colour = _bind(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
_matrix = _bind(raw.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
_char_box = _bind(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)

_floats = (c_float * 6)()
_integers = (ctypes.c_uint * 4)()
_F0, _F1, _F2, _F3 = (ctypes.addressof(_floats) + 4 * i for i in range(4))
_I0, _I1, _I2, _I3 = (ctypes.addressof(_integers) + 4 * i for i in range(4))


def address(wrapper: Any) -> int:
    """The handle inside a pypdfium2 page or text page."""
    return ctypes.addressof(wrapper.raw.contents)


def bounds(handle: int) -> Box:
    """In the space of the form that holds the object."""
    _bounds(handle, _F0, _F1, _F2, _F3)
    left, bottom, right, top = _floats[:4]
    return left, bottom, right, top


def matrix(handle: int) -> Matrix:
    _matrix(handle, _F0)
    a, b, c, d, e, f = _floats[:]
    return a, b, c, d, e, f


def fill_colour(handle: int) -> list[int]:
    """Red, green, blue and alpha. Opaque black where the object sets none."""
    return _integers[:] if _fill_colour(handle, _I0, _I1, _I2, _I3) else [0, 0, 0, 255]


def char_box(text_page: int, index: int) -> Box:
    """As high as the font, whatever the glyph."""
    _char_box(text_page, index, _F0)
    left, top, right, bottom = _floats[:4]
    return left, bottom, right, top


def clip_boxes(handle: int) -> list[Box]:
    """The bounds of each path that clips the object, in the space of the form that holds it."""
    clip, boxes = clip_path(handle), []
    for path in range(count_clips(clip)):
        xs, ys = [], []
        for segment in range(_count_clip_segments(clip, path)):
            _segment_point(_clip_segment(clip, path, segment), _F0, _F1)
            xs.append(_floats[0])
            ys.append(_floats[1])
        if xs:
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes
