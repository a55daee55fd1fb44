"""PDFium calls that run for each object or line, taking handles as plain integers.

pypdfium2's own bindings build a pointer object for each result, which costs more than the call,
and lists are filled by `map`, with no Python step for each item.
The buffers are shared, which is safe as PDFium is confined to one thread anyway.
"""

import ctypes
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from ctypes import c_float, c_int, c_void_p
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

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
form_object = _bind(raw.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, c_void_p)
set_active = _bind(raw.FPDFPageObj_SetIsActive, c_int, c_void_p, c_int)
count_segments = _bind(raw.FPDFPath_CountSegments, c_int, c_void_p)
render_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
font_of = _bind(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
clip_path = _bind(raw.FPDFPageObj_GetClipPath, c_void_p, c_void_p)
count_clips = _bind(raw.FPDFClipPath_CountPaths, c_int, c_void_p)
char_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint)
char_object = _bind(raw.FPDFText_GetTextObject, c_void_p)
char_is_unmapped = _bind(raw.FPDFText_HasUnicodeMapError, c_int)
char_angle = _bind(raw.FPDFText_GetCharAngle, c_float)

_count_clip_segments = _bind(raw.FPDFClipPath_CountPathSegments, c_int, c_void_p, c_int)
_clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, c_void_p, c_void_p, c_int, c_int)
_segment_point = _bind(raw.FPDFPathSegment_GetPoint, c_int, *[c_void_p] * 3)
_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_fill_colour = _bind(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 5)
_matrix = _bind(raw.FPDFPageObj_GetMatrix, c_int, c_void_p, c_void_p)
_char_box = _bind(raw.FPDFText_GetLooseCharBox, c_int)

_INTRICATE = 64  # segments: such a clip cuts out a figure, and is too slow to measure
_floats = (c_float * 6)()
_F0, _F1 = ctypes.addressof(_floats), ctypes.addressof(_floats) + 4
_box_values = array("f", bytes(16 * 256))
_box_buffer = c_float.from_buffer(_box_values)
_box_places = [ctypes.byref(_box_buffer, 16 * i) for i in range(256)]


def pointer(wrapper: Any) -> Pointer:
    """The handle inside a pypdfium2 page or text page."""
    return ctypes.byref(wrapper.raw.contents)


def matrix(handle: int) -> Matrix:
    _matrix(handle, _F0)
    a, b, c, d, e, f = _floats[:]
    return a, b, c, d, e, f


def bounds(handles: Sequence[int]) -> list[Box]:
    """In the space of the form that holds the objects."""
    values = (c_float * (4 * len(handles)))()
    _run(map(_bounds, handles, *_columns(values)))
    return _fours(values)


def fill_colours(handles: Sequence[int]) -> list[tuple[int, int, int, int]]:
    """Red, green, blue and alpha. Opaque black where an object sets none."""
    values = array("I", (0, 0, 0, 255)) * len(handles)
    view = (ctypes.c_uint * len(values)).from_buffer(values)
    _run(map(_fill_colour, handles, *_columns(view)))
    return _fours(view)


def char_boxes(text_page: Pointer, indexes: Sequence[int]) -> list[Box]:
    """As high as the font, whatever the glyph."""
    flat: list[float] = []
    for start in range(0, len(indexes), len(_box_places)):
        some = indexes[start : start + len(_box_places)]
        _run(map(_char_box, repeat(text_page), some, _box_places))
        flat += _box_values[: 4 * len(some)].tolist()
    return list(zip(flat[0::4], flat[3::4], flat[2::4], flat[1::4], strict=True))


def _columns(values: Any) -> list[range]:
    """The addresses of the first, second, third and fourth of every four values."""
    start = ctypes.addressof(values)
    return [range(start + 4 * i, start + 4 * len(values), 16) for i in range(4)]


def _fours(values: Any) -> list[Any]:
    flat = iter(memoryview(values).cast("B").cast(values._type_._type_).tolist())
    return list(zip(flat, flat, flat, flat, strict=True))


def _run(calls: Iterator[Any]) -> None:
    deque(calls, 0)


def clip_identity(handle: int) -> tuple[int, ...]:
    """Equal for objects under the same clip, whose paths PDFium shares."""
    clip = clip_path(handle)
    return tuple(map(_clip_segment, repeat(clip), range(count_clips(clip)), repeat(0)))


def clip_boxes(handle: int) -> list[Box]:
    """The bounds of each path that clips the object, in the space of the form that holds it."""
    clip, boxes = clip_path(handle), []
    for path in range(count_clips(clip)):
        xs, ys = [], []
        segments = _count_clip_segments(clip, path)
        for segment in range(segments if segments <= _INTRICATE else 0):
            _segment_point(_clip_segment(clip, path, segment), _F0, _F1)
            xs.append(_floats[0])
            ys.append(_floats[1])
        if xs:
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes
