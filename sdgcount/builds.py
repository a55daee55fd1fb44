"""Which sdgcount this is, exactly: for caches, for clusters and for the record of a run."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from sdgcount.version import __version__

_PACKAGE = Path(__file__).parent
_LIBRARIES = (
    "pypdfium2", "pypdf", "rapidocr", "onnx", "onnxruntime", "opencv-python-headless",
    "pyspellchecker",
)  # fmt: skip
_READING = ("pdf", "icons", "sections", "text", "languages", "goals.py", "extraction/tasks.py")
_TERM_LISTS = _PACKAGE / "text" / "lists"


@cache
def libraries() -> dict[str, str]:
    """The versions of the libraries that decide what text a page has."""
    return {name: metadata.version(name) for name in _LIBRARIES}


@cache
def build_id() -> str:
    """Changes with any edit to the package, also between two releases."""
    return _id_of(_PACKAGE.rglob("*"))


@cache
def reader_id() -> str:
    """Changes only with what reads a page, so that other edits keep hours of OCR."""
    parts = [_PACKAGE / name for name in _READING]
    files = (path for part in parts for path in (part, *part.rglob("*")))
    return _id_of(path for path in files if path.parent != _TERM_LISTS)


def _id_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256(repr(libraries()).encode())
    kinds = (".py", ".npz", ".toml", ".csv", ".txt", ".js", ".css", ".html")
    for path in sorted((path for path in paths if path.suffix in kinds), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # as git checks out on Windows
    return f"{__version__}+{digest.hexdigest()[:10]}"
