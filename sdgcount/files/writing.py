"""Writing files whole or not at all, and CSV that a spreadsheet opens safely."""

import csv
import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from sdgcount.errors import OutputError
from sdgcount.files.cells import guard
from sdgcount.files.paths import StorePath, is_remote

BOM = "\ufeff".encode()
_UPLOADS = 8


def csv_bytes(rows: Iterable[Sequence[Any]], delimiter: str = ",", newline: str = "\n") -> bytes:
    """None is an empty cell, and text never starts a formula."""
    lines: list[str] = []
    # The writer quotes only the line ends of its own terminator, so that must hold both.
    csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return "".join(line.removesuffix("\r\n") + newline for line in lines).encode()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message with the fix."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            fix = "the disk is full. Free some space and run again"
        elif isinstance(error, PermissionError):
            fix = "it is open in Excel or another program, or protected. Close it and run again"
        else:
            fix = f"{error.strerror or type(error).__name__}. Choose another place"
        raise OutputError(f"cannot write {path}: {fix}") from error


def move_into_place(finished: Path, target: Path) -> None:
    with explained(target):
        if isinstance(target, StorePath):
            target.upload(finished)
            finished.unlink()
        elif target.is_symlink():  # the file that it names may lie on another disk
            with finished.open("rb") as source, replacing(target) as stream:
                shutil.copyfileobj(source, stream)
            finished.unlink()
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            finished.replace(target)


def move_all_into_place(moves: Iterable[tuple[Path, Path]]) -> None:
    """To a store several at a time, as each upload waits for the network."""
    pending = iter(moves)
    with ThreadPoolExecutor(_UPLOADS) as threads:
        while batch := list(islice(pending, 16 * _UPLOADS)):
            each: Any = threads.map if is_remote(batch[0][1]) else map
            list(each(move_into_place, *zip(*batch, strict=True)))


@contextmanager
def replacing(target: Path, scratch: Path | None = None) -> Iterator[IO[bytes]]:
    """Write beside `target`, or in `scratch`, and take its place only on success."""
    with explained(target):
        if not is_remote(target) and target.is_symlink():
            target, scratch = Path(os.path.realpath(target)), None
            if target.is_symlink():
                raise OSError(errno.ELOOP, "it is a link to itself")
        folder = scratch or Path(tempfile.gettempdir() if is_remote(target) else target.parent)
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f".{os.urandom(6).hex()}.partial"
        try:
            with partial.open("xb") as stream:
                yield stream
            if not scratch and not is_remote(target) and target.is_file():
                shutil.copymode(target, partial)
            move_into_place(partial, target)
        finally:
            partial.unlink(missing_ok=True)
