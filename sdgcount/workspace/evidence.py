"""Where the mentions, passages and sentences behind the figures stand, as two Arrow streams."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from enum import IntEnum
from functools import cache
from itertools import chain, takewhile
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sdgcount.text import arrays

_PLACE = [("page", "i4"), ("start", "i8"), ("end", "i8")]
"""The page's place in the text, and the byte offsets of the first and last word."""
MENTIONS = np.dtype([("term", "i4"), ("goal", "i1"), *_PLACE])
"""A row of the term list, and the goal or 0."""
VERDICTS = np.dtype(
    [(name, "i1") for name in ("unit", "goal", "depth", "stance", "specific", "quantified")]
    + _PLACE
)
Evidence = NDArray[Any]
"""Rows of either kind."""


class Unit(IntEnum):
    PASSAGE = 0
    """That addresses the goal."""
    SENTENCE = 1
    """About the goal. Only these have a depth and what follows it."""
    REUSED = 2
    BOILERPLATE = 3


class EvidenceWriter:
    """In each stream, a report is any number of batches, and then an empty one."""

    def __init__(self, stack: ExitStack, mentions: IO[bytes], verdicts: IO[bytes]) -> None:
        self._writers, self._ends = {}, {}
        for kind, stream in ((MENTIONS, mentions), (VERDICTS, verdicts)):
            # Arrow writes each batch in a dozen pieces, and each would be a call into Python.
            out = stack.enter_context(pa.output_stream(stream, buffer_size=1 << 20))
            self._writers[kind] = stack.enter_context(pa.ipc.new_stream(out, _schema(kind)))
            self._ends[kind] = _batch(np.zeros(0, kind))

    def add(self, rows: Evidence) -> None:
        if len(rows):
            self._writers[rows.dtype].write_batch(_batch(rows))

    def end_report(self) -> None:
        for kind, writer in self._writers.items():
            writer.write_batch(self._ends[kind])


def read_evidence(path: Path, kind: np.dtype[Any]) -> Iterator[Iterator[Evidence]]:
    """Each report's, in order and block by block, as one report may have millions of rows."""
    with path.open("rb") as stream:
        batches = iter(pa.ipc.open_stream(stream))
        for first in batches:
            own = takewhile(len, chain([first], batches))
            yield (_rows(batch, kind) for batch in own)
            deque(own, 0)  # what the caller did not want


@cache
def _schema(kind: np.dtype[Any]) -> pa.Schema:
    return pa.schema([(name, pa.from_numpy_dtype(kind[name])) for name in kind.names or ()])


def _batch(rows: Evidence) -> pa.RecordBatch:
    schema = _schema(rows.dtype)
    return pa.record_batch([arrays.to_arrow(rows[name]) for name in schema.names], schema=schema)


def _rows(batch: pa.RecordBatch, kind: np.dtype[Any]) -> Evidence:
    rows = np.empty(len(batch), kind)
    for name in batch.schema.names:
        rows[name] = arrays.to_numpy(batch[name])
    return rows
