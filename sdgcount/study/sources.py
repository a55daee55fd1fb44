"""From the names in the pages file to the files that they mean."""

import difflib
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from sdgcount import limits
from sdgcount.errors import InputError, unopened
from sdgcount.files.paths import Address, content_id, files_under, is_remote, resolve, state_of
from sdgcount.study.selection import fold
from sdgcount.workspace.layout import is_split

TEXT_SUFFIXES = (".txt", ".text", ".md")
_SUGGESTIONS = 20  # each compares a name with every file
_HASHING_THREADS = 4
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    path: Path
    content: str = ""
    """The hash of its bytes."""
    size: int = 0
    state: tuple[object, ...] = ()
    """From just before it was hashed."""
    error: str = ""

    @property
    def is_text(self) -> bool:
        return self.name.lower().endswith(TEXT_SUFFIXES)

    def change(self) -> str:
        """What has become of the file since it was hashed, if anything.

        What was read of another file must not be kept under this one's hash.
        """
        try:
            is_same = state_of(self.path, afresh=True) == self.state
            is_same = is_same or content_id(self.path) == self.content
        except OSError as error:
            return unopened(error)
        return "" if is_same else "changed while it was being read: run again"


def input_paths(pages: Address, reports: Address | None) -> tuple[Path, Path]:
    """The pages file and the folder of reports."""
    pages_file = resolve(pages)
    return pages_file, resolve(reports) if reports else pages_file.parent / "reports"


class ReportsFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, Path] = {}
        for name, path in files_under(folder):
            # A name that is not UTF-8, as from an old zip file, could be written in no table.
            spelled = _NOT_UTF8.sub(lambda byte: chr(ord(byte[0]) & 0xFF), name)
            is_taken = spelled != name and (spelled in self.files or (folder / spelled).exists())
            self.files[quote(os.fsencode(name)) if is_taken else spelled] = path
        self._spellings: dict[str, list[str]] = defaultdict(list)
        self._suggestions = _SUGGESTIONS
        for name in self.files:
            self._spellings[fold(name)].append(name)
            if "/" in name:
                self._spellings["/" + fold(PurePosixPath(name).name)].append(name)

    def pdf_names(self) -> list[str]:
        """Without those that `--split` has cut from the others."""
        return [n for n in self.files if n.lower().endswith(".pdf") and not is_split(n)]

    def find(self, typed: str) -> tuple[str, Path]:
        """The file's name and path, whatever the case and with or without its ending."""
        name = typed.strip('"').replace("\\", "/").removeprefix("./")
        if name in self.files:
            return name, self.files[name]
        spellings = [fold(name), fold(name.removeprefix(f"{self.folder.name}/"))]
        spellings += ["/" + spellings[0]] * ("/" not in name)  # in any subfolder
        for key in (s + ending for s in spellings for ending in ("", ".pdf", ".txt")):
            match self._spellings.get(key):
                case [found]:
                    return found, self.files[found]
                case [*several]:
                    raise InputError(f"file {typed!r} could be {' or '.join(several)}: say which")
        elsewhere = resolve(name) if "://" in name else self.folder / name
        if elsewhere.is_file():
            return name, elsewhere
        raise InputError(f"file {typed!r} is not in {self.folder}{self._advice(name)}")

    def _advice(self, name: str) -> str:
        if not self.files:
            return ", which is missing or empty: name the folder with --reports"
        self._suggestions -= 1
        close = difflib.get_close_matches(name, self.files, 1, 0.8) if self._suggestions > 0 else []
        return f": did you mean {close[0]!r}?" if close else ": check the name"


def examine(files: Iterable[tuple[str, Path]]) -> dict[str, Source]:
    """Hash each file. One that is too large or cannot be opened gets an error instead."""
    with ThreadPoolExecutor(_HASHING_THREADS) as threads:
        return {source.name: source for source in threads.map(_examine, files)}


def _examine(file: tuple[str, Path]) -> Source:
    if (source := check_file(*file)).error:
        return source
    try:
        return replace(source, state=state_of(source.path), content=content_id(source.path))
    except OSError as error:
        return replace(source, error=unopened(error))


def check_file(name: str, path: Path) -> Source:
    """The file with its size, or with why it is too large or cannot be opened."""
    source = Source(name, path)
    limit = limits.TEXT_BYTES if source.is_text else limits.PDF_BYTES
    try:
        size = path.stat().st_size
        if not is_remote(path):
            path.open("rb").close()
    except OSError as error:
        return replace(source, error=unopened(error))
    too_large = f"is {size >> 20:,} MB; the limit is {limit >> 20:,} MB: split it"
    return Source(name, path, size=size, error=too_large * (size > limit))
