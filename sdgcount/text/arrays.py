"""Crossings between NumPy and Arrow.

They go through buffers, since `pyarrow.array` and `to_numpy` import pandas, which would cost
every worker a third of a second.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

Indexes = NDArray[np.intp]


def to_numpy(values: pa.Array) -> NDArray[Any]:
    """Numbers or booleans, without nulls."""
    if values.type == pa.bool_():
        return to_numpy(values.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(values)


def to_arrow(values: NDArray[Any]) -> pa.Array:
    """Numbers."""
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def strings(values: Sequence[str], *, empty_is_null: bool = False) -> pa.StringArray:
    encoded = list(map(str.encode, values))
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int32)
    valid = np.packbits(np.diff(offsets) > 0, bitorder="little")
    return pa.StringArray.from_buffers(
        len(values),
        pa.py_buffer(offsets),
        pa.py_buffer(b"".join(encoded)),
        pa.py_buffer(valid) if empty_is_null else None,
    )


def slices(data: NDArray[np.uint8], starts: Indexes, ends: Indexes) -> pa.StringArray:
    """`data[start:end]` for each pair, which must be in order and must not overlap."""
    if not len(starts):
        return strings([])
    offsets = np.empty(2 * len(starts), np.int32)
    offsets[0::2], offsets[1::2] = starts, ends
    with_gaps = pa.StringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data)
    )
    return with_gaps.take(to_arrow(np.arange(0, len(offsets), 2, dtype=np.int32)))


def joined(values: pa.StringArray) -> bytes:
    """The strings end to end, as they lie in the array."""
    if not len(values):
        return b""
    _, offsets, data = values.buffers()
    edges = np.frombuffer(offsets, np.int32)[values.offset :]
    return bytes(data[edges[0] : edges[len(values)]])


def offsets_of(sizes: ArrayLike) -> Indexes:
    """Where each row of a ragged table starts, and where the last one ends."""
    return np.append(0, np.cumsum(sizes, dtype=np.intp))


def ranges(first: Indexes | int, sizes: Indexes) -> tuple[Indexes, Indexes]:
    """Many ranges end to end: for each number, which range it belongs to, and the number."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (first - np.cumsum(sizes) + sizes)[owner]


def spread(offsets: Indexes, rows: NDArray[Any]) -> tuple[Indexes, Indexes]:
    """Expand rows of a ragged table: for each cell, its place in `rows` and its flat index."""
    first = offsets[rows]
    return ranges(first, offsets[1:][rows] - first)
