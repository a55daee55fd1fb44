"""No output may take the place of an input."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sdgcount.errors import UsageError
from sdgcount.files.paths import is_remote


def is_same_file(one: Path, other: Path) -> bool:
    if is_remote(one) or is_remote(other):
        return one == other
    with suppress(OSError):
        return one.samefile(other)
    return one.resolve() == other.resolve()


def check_replaceable(workbook: Path, inputs: Iterable[Path]) -> None:
    """Any workbook that sdgcount did not make may be the input of some study."""
    if any(is_same_file(workbook, path) for path in inputs):
        raise UsageError(f"{workbook} is an input of this study: give the output another name")
    if workbook.is_file() and workbook.stat().st_size and not _is_ours(workbook):
        raise UsageError(f"{workbook} was not made by sdgcount: move it, or give another name")


def _is_ours(workbook: Path) -> bool:
    with suppress(zipfile.BadZipFile, KeyError), workbook.open("rb") as stream:
        return b">sdgcount</dc:creator>" in zipfile.ZipFile(stream).read("docProps/core.xml")
    return False
