"""PDFium calls that run for each object or line, taking handles as plain integers.

pypdfium2's own bindings build a pointer object for each result, which costs more than the call,
and arrays are filled by `map`, with no Python step for each item. The glyphs' boxes alone take
0.4 ms a page this way and 1.4 ms by those bindings: over a tenth of reading without OCR.
The buffers are shared, which is safe as PDFium is confined to one thread anyway.
"""

import ctypes
from collections import deque
from collections.abc import Iterator, Sequence
from ctypes import c_float, c_int, c_ulong, c_void_p
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

Array = NDArray[Any]
Pointer = Any
"""A page or a text page, as `pointer` gives it."""


def _bind(function: Any, result: Any, *arguments: Any) -> Any:
    """Without `arguments`, ctypes converts none, which halves a call: pass `Pointer`s and ints."""
    # These calls take nanoseconds, less than giving up the interpreter's lock would.
    bound: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))
    bound.argtypes = arguments or None
    return bound


count_page_objects = _bind(raw.FPDFPage_CountObjects, c_int)
page_object = _bind(raw.FPDFPage_GetObject, c_void_p)
count_form_objects = _bind(raw.FPDFFormObj_CountObjects, c_int, c_void_p)
form_object = _bind(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, c_void_p)
set_active = _bind(raw.FPDFPageObj_SetIsActive, c_int, c_void_p, c_int)
count_segments = _bind(raw.FPDFPath_CountSegments, c_int, c_void_p)
render_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
has_transparency = _bind(raw.FPDFPageObj_HasTransparency, c_int, c_void_p)
font_of = _bind(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
clip_path = _bind(raw.FPDFPageObj_GetClipPath, c_void_p, c_void_p)
count_clips = _bind(raw.FPDFClipPath_CountPaths, c_int, c_void_p)
char_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint)
char_object = _bind(raw.FPDFText_GetTextObject, ctypes.c_size_t)
char_is_unmapped = _bind(raw.FPDFText_HasUnicodeMapError, c_int)
char_is_hyphen = _bind(raw.FPDFText_IsHyphen, c_int)
char_font_size = _bind(raw.FPDFText_GetFontSize, ctypes.c_double)
count_marks = _bind(raw.FPDFPageObj_CountMarks, c_int, c_void_p)
content_id = _bind(raw.FPDFPageObj_GetMarkedContentID, c_int, c_void_p)
mark_of = _bind(raw.FPDFPageObj_GetMark, c_void_p, c_void_p, c_ulong)

_count_clip_segments = _bind(raw.FPDFClipPath_CountPathSegments, c_int, c_void_p, c_int)
_clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, c_void_p, c_void_p, c_int, c_int)
_segment_point = _bind(raw.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_fill_colour = _bind(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
_matrix = _bind(raw.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
_draw_mode = _bind(raw.FPDFPath_GetDrawMode, c_int, *[c_void_p] * 3)
_path_segment = _bind(raw.FPDFPath_GetPathSegment, c_void_p, c_void_p, c_int)
_segment_type = _bind(raw.FPDFPathSegment_GetType, c_int, c_void_p)
_mark_name = _bind(raw.FPDFPageObjMark_GetName, c_int, c_void_p, c_void_p, c_ulong, c_void_p)
_mark_value_type = _bind(raw.FPDFPageObjMark_GetParamValueType, c_int, c_void_p, ctypes.c_char_p)
_font_name = _bind(raw.FPDFFont_GetBaseFontName, c_int, c_void_p, c_void_p, ctypes.c_size_t)
_char_box = _bind(raw.FPDFText_GetLooseCharBox, c_int)
_char_matrix = _bind(raw.FPDFText_GetMatrix, c_int)
_char_origin = _bind(raw.FPDFText_GetCharOrigin, c_int)
_ink_box = _bind(raw.FPDFText_GetCharBox, c_int)

_INTRICATE = 64  # segments: such a clip cuts out a figure, and is too slow to measure
_floats = (c_float * 6)()
_F0, _F1 = ctypes.addressof(_floats), ctypes.addressof(_floats) + 4
_name = ctypes.create_string_buffer(128)
_fill_mode = c_int.from_buffer(_floats)
_AT_ONCE = 1024
_rows = np.zeros((_AT_ONCE, 8), np.float32)
_buffer = c_float.from_address(_rows.ctypes.data)
# For each of a row's four doubles, its address in every row.
_slots = [[ctypes.byref(_buffer, 32 * i + 8 * slot) for i in range(_AT_ONCE)] for slot in range(4)]


def pointer(wrapper: Any) -> Pointer:
    """The handle inside a pypdfium2 page or text page."""
    return ctypes.byref(wrapper.raw.contents)


def matrix(handle: int) -> Matrix:
    _matrix(handle, _F0)
    a, b, c, d, e, f = _floats[:]
    return a, b, c, d, e, f


def bounds(handles: Sequence[int]) -> Array:
    """A box in each row, in the space of the form that holds the objects."""
    values = np.zeros((len(handles), 4), np.float32)
    _run(map(_bounds, handles, *_columns(values)))
    return values.astype(float)


def fill_colours(handles: Sequence[int]) -> Array:
    """Red, green, blue and alpha in each row. Opaque black where an object sets none."""
    values = np.zeros((len(handles), 4), np.int32)
    values[:, 3] = 255
    _run(map(_fill_colour, handles, *_columns(values)))
    return values


def font_name(font: int) -> bytes:
    _name.value = b""
    _font_name(font, _name, len(_name))
    return _name.value


def is_filled(path: int) -> bool:
    _draw_mode(path, _F0, _F1)
    return bool(_fill_mode.value)


def strokes(path: int) -> Iterator[Box]:
    """The box of each straight piece of the path, in its own space."""
    x = y = 0.0
    for segment in map(_path_segment, repeat(path), range(count_segments(path))):
        _segment_point(segment, _F0, _F1)
        if _segment_type(segment) == raw.FPDF_SEGMENT_LINETO:
            yield min(x, _floats[0]), min(y, _floats[1]), max(x, _floats[0]), max(y, _floats[1])
        x, y = _floats[0], _floats[1]


def is_layer_mark(mark: int) -> bool:
    """Whether marked content is optional content, which may be switched off."""
    _floats[0] = _floats[1] = 0
    _mark_name(mark, _F0, 8, _F0 + 16)
    return ctypes.string_at(_F0, 6) == b"O\0C\0\0\0"


def states_text(mark: int) -> bool:
    """Whether marked content says which letters its glyphs stand for, as for a ligature."""
    return bool(_mark_value_type(mark, b"ActualText"))


def char_boxes(text_page: Pointer, indexes: Sequence[int]) -> Array:
    """As high as the font and as wide as the advance, whatever the glyph."""
    return _ask(_char_box, text_page, indexes, 1)[:, [0, 3, 2, 1]].astype(float)


def ink_boxes(text_page: Pointer, indexes: Sequence[int]) -> Array:
    return _ask(_ink_box, text_page, indexes, 4).view(np.float64)[:, [0, 2, 1, 3]]


def char_origins(text_page: Pointer, indexes: Sequence[int]) -> Array:
    return _ask(_char_origin, text_page, indexes, 2).view(np.float64)[:, :2]


def char_matrices(text_page: Pointer, indexes: Sequence[int]) -> Array:
    return _ask(_char_matrix, text_page, indexes, 1)[:, :6].astype(float)


def char_objects(text_page: Pointer, indexes: Sequence[int]) -> Array:
    """0 for the spaces and breaks that PDFium has added."""
    return np.fromiter(map(char_object, repeat(text_page), indexes), np.uint64, len(indexes))


def _ask(function: Any, text_page: Pointer, indexes: Sequence[int], results: int) -> Array:
    """A row for each character, which `function` fills through so many pointers."""
    rows = np.empty((len(indexes), 8), np.float32)
    for start in range(0, len(indexes), _AT_ONCE):
        some = indexes[start : start + _AT_ONCE]
        _run(map(function, repeat(text_page), some, *_slots[:results]))
        rows[start : start + _AT_ONCE] = _rows[: len(some)]
    return rows


def _columns(values: Array) -> list[range]:
    """The addresses of each of four columns of four bytes."""
    start = values.ctypes.data
    return [range(start + 4 * i, start + values.nbytes, 16) for i in range(4)]


def _run(calls: Iterator[Any]) -> None:
    deque(calls, 0)


def clip_identity(handle: int) -> tuple[int, ...]:
    """Equal for objects under the same clip, whose paths PDFium shares."""
    clip = clip_path(handle)
    return tuple(map(_clip_segment, repeat(clip), range(count_clips(clip)), repeat(0)))


def clip_corners(handle: int) -> list[set[tuple[float, float]]]:
    """The points of each path that clips the object, in the space of the form that holds it."""
    clip, found = clip_path(handle), []
    for path in range(count_clips(clip)):
        points = set()
        segments = _count_clip_segments(clip, path)
        for segment in range(segments if segments <= _INTRICATE else 0):
            _segment_point(_clip_segment(clip, path, segment), _F0, _F1)
            points.add((_floats[0], _floats[1]))
        if points:
            found.append(points)
    return found
