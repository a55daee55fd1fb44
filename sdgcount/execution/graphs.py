"""The Dask collection that each few megabytes of text become."""

import os
from typing import Any

BAG_BYTES = 3 << 20
BAG_REPORTS = 100  # at most, as each has a result however short it is
BAG_MODULES = ("dask.bag", "dask.multiprocessing")
"""What a local process needs to compute a bag."""
_SMALLEST_BAG = 1 << 16


def bag_size(total_bytes: float, slots: int) -> int:
    """Small enough for every worker to get some."""
    return int(min(BAG_BYTES, max(_SMALLEST_BAG, total_bytes / (2 * slots))))


def bag_of(items: list[Any]) -> Any:
    from dask.bag.core import Bag  # slow to import, so the workers are started first

    # Named at random: `from_sequence` would hash all the text to find a name.
    name = f"blocks-{os.urandom(16).hex()}"
    return Bag({(name, 0): items}, name, 1)
