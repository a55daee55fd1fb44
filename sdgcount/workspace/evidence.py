"""Where each mention stands in the text, kept as one Arrow batch for each report."""

from collections.abc import Callable, Iterator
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
def evidence_writer(stream: IO[bytes]) -> Iterator[Callable[[Evidence], None]]:
    with pa.ipc.new_stream(stream, _SCHEMA) as writer:
        yield lambda rows: writer.write_batch(
            pa.RecordBatch.from_arrays(
                [arrays.to_arrow(rows[name]) for name in _COLUMNS], schema=_SCHEMA
            )
        )


def read_evidence(path: Path) -> Iterator[Evidence]:
    with path.open("rb") as stream:
        for batch in pa.ipc.open_stream(stream):
            rows = np.empty(len(batch), EVIDENCE)
            for name in _COLUMNS if len(batch) else ():
                rows[name] = arrays.to_numpy(batch[name])
            yield rows
