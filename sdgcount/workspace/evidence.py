"""Where each mention stands in the text, kept as an Arrow stream."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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


@contextmanager
def evidence_writer(stream: IO[bytes]) -> Iterator[Callable[[Sequence[Evidence]], None]]:
    """The function that adds a report's evidence, block by block. Closes the stream."""

    def add(blocks: Sequence[Evidence]) -> None:
        # An empty batch ends the report.
        for rows in filter(len, blocks):
            columns = [arrays.to_arrow(rows[name]) for name in _COLUMNS]
            writer.write_batch(pa.RecordBatch.from_arrays(columns, schema=_SCHEMA))
        writer.write_batch(end)

    end = pa.RecordBatch.from_arrays([pa.nulls(0, kind) for kind in _SCHEMA.types], schema=_SCHEMA)
    # Arrow writes each batch in a dozen pieces, and each would be a call into Python.
    with (
        pa.output_stream(stream, buffer_size=1 << 20) as out,
        pa.ipc.new_stream(out, _SCHEMA) as writer,
    ):
        yield add


def read_evidence(path: Path) -> Iterator[Evidence]:
    """Each report's, in order."""
    with path.open("rb") as stream:
        blocks = [np.empty(0, EVIDENCE)]
        for batch in pa.ipc.open_stream(stream):
            if not len(batch):
                yield blocks[-1] if len(blocks) <= 2 else np.concatenate(blocks)
                del blocks[1:]
                continue
            blocks.append(rows := np.empty(len(batch), EVIDENCE))
            for name in _COLUMNS:
                rows[name] = arrays.to_numpy(batch[name])
