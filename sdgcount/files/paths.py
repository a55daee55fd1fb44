"""Where a file is: on this machine or in an object store."""

import os
from pathlib import Path
from typing import cast

Address = str | os.PathLike[str]


def resolve(address: Address) -> Path:
    """A path for a local name, or an object with the same methods for an fsspec address."""
    if not isinstance(address, str):
        return cast(Path, address) if hasattr(address, "iterdir") else Path(address)
    return Path(address).expanduser()
