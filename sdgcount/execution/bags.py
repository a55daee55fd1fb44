"""The one batcher: pieces of text, to windows of partitions, to Dask bags."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

from sdgcount.builds import build_id
from sdgcount.errors import ClusterError

PARTITION_BYTES = 3 << 20
_SMALLEST_PARTITION = 1 << 16
_PARTITION_PIECES = 100  # at most, as each has a result however short it is
WINDOW_PARTITIONS = 4


class Sized(Protocol):
    @property
    def size(self) -> int:
        """In bytes."""


Piece = TypeVar("Piece", bound=Sized)


def windows(pieces: Iterable[Piece], total_bytes: float, slots: int) -> Iterator[list[list[Piece]]]:
    """The partitions of one bag at a time, small enough for every worker to get some."""
    wanted = min(PARTITION_BYTES, max(_SMALLEST_PARTITION, total_bytes / (2 * slots)))
    window: list[list[Piece]] = []
    size = window_size = 0
    for piece in pieces:
        if not window or size >= wanted or len(window[-1]) == _PARTITION_PIECES:
            if (
                len(window) == WINDOW_PARTITIONS
                or window_size > WINDOW_PARTITIONS * PARTITION_BYTES
            ):
                yield window
                window, window_size = [], 0
            window.append([])
            size = 0
        window[-1].append(piece)
        size, window_size = size + piece.size, window_size + piece.size
    if window:
        yield window


def bag_of(partitions: list[list[Piece]]) -> Any:
    from dask.bag.core import Bag  # slow to import, and PDF jobs do without

    # Named at random: `from_sequence` would hash all the text to find a name.
    name = f"blocks-{os.urandom(16).hex()}"
    bag: Any = Bag({(name, i): part for i, part in enumerate(partitions)}, name, len(partitions))
    return bag.map_partitions(on_same_build, build_id())


def on_same_build(partition: list[Piece], expected: str) -> list[Piece]:
    """Each task checks, as a worker may join after the run began."""
    if build_id() != expected:
        raise ClusterError(
            f"a worker runs sdgcount {build_id()}, this machine {expected}: "
            "install the same sdgcount and libraries on both"
        )
    return partition
