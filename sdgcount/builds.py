"""Which sdgcount this is, exactly: for caches, for clusters and for the record of a run."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

from sdgcount.version import __version__

_PACKAGE = Path(__file__).parent
_READERS = ("pypdfium2", "pypdf", "rapidocr", "pyspellchecker")


@cache
def libraries() -> dict[str, str]:
    """The versions of the libraries that decide what text a page has."""
    return {name: metadata.version(name) for name in _READERS}


@cache
def build_id() -> str:
    """Changes with any edit to the code, also between two releases."""
    digest = hashlib.sha256(repr(libraries()).encode())
    files = (path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".npz", ".toml"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # as git checks out on Windows
    return f"{__version__}+{digest.hexdigest()[:10]}"
