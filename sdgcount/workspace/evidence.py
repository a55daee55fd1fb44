"""Where each mention stands in the text, kept as an Arrow stream."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, takewhile
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sdgcount.text import arrays

EVIDENCE = np.dtype(
    [("term", "i4"), ("goal", "i1"), ("page", "i4"), ("start", "i8"), ("end", "i8")]
)
"""A row of the term list, the goal or 0, the page's place in the text, and byte offsets."""
Evidence = NDArray[Any]

_COLUMNS = EVIDENCE.names or ()
_SCHEMA = pa.schema([(name, pa.from_numpy_dtype(EVIDENCE[name])) for name in _COLUMNS])


class EvidenceWriter:
    """Each report is any number of batches, and then an empty one."""

    def __init__(self, writer: Any) -> None:
        self._writer = writer
        self._end = pa.RecordBatch.from_arrays(
            [pa.nulls(0, t) for t in _SCHEMA.types], schema=_SCHEMA
        )

    def add(self, blocks: Sequence[Evidence]) -> None:
        for rows in filter(len, blocks):
            columns = [arrays.to_arrow(rows[name]) for name in _COLUMNS]
            self._writer.write_batch(pa.RecordBatch.from_arrays(columns, schema=_SCHEMA))

    def end_report(self) -> None:
        self._writer.write_batch(self._end)


@contextmanager
def evidence_writer(stream: IO[bytes]) -> Iterator[EvidenceWriter]:
    """Closes the stream."""
    # Arrow writes each batch in a dozen pieces, and each would be a call into Python.
    with (
        pa.output_stream(stream, buffer_size=1 << 20) as out,
        pa.ipc.new_stream(out, _SCHEMA) as writer,
    ):
        yield EvidenceWriter(writer)


def read_evidence(path: Path) -> Iterator[Iterator[Evidence]]:
    """Each report's, in order and block by block, as one report may have millions of rows."""
    with path.open("rb") as stream:
        batches = iter(pa.ipc.open_stream(stream))
        for first in batches:
            own = takewhile(len, chain([first], batches))
            yield map(_rows, own)
            deque(own, 0)  # what the caller did not want


def _rows(batch: pa.RecordBatch) -> Evidence:
    rows = np.empty(len(batch), EVIDENCE)
    for name in _COLUMNS:
        rows[name] = arrays.to_numpy(batch[name])
    return rows
