"""The elements of the bag: blocks of lines of one report."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sdgcount.errors import OutputError
from sdgcount.execution.jobs import fetch
from sdgcount.files.paths import hash_id
from sdgcount.workspace.extracted import label_of


@dataclass(frozen=True, slots=True)
class Owner:
    """What the workers know of a report: the key by which its blocks are folded."""

    number: int
    company: str
    year: int | None
    text_bytes: int
    has_earlier: bool = False


@dataclass(frozen=True, slots=True)
class StoredText:
    path: Path
    content: str
    advice: str
    """For when the file is not what was extracted."""

    def read(self) -> bytes:
        with suppress(FileNotFoundError):
            if hash_id(hashlib.sha256(data := fetch(self.path))) == self.content:
                return data
        raise OutputError(f"{self.path} {self.advice}")


@dataclass(frozen=True, slots=True)
class Block:
    """Lines of one report, which end where no phrase can be cut."""

    owner: Owner
    size: int
    prescribed: tuple[int, ...]
    """The places of those of its pages that are prescribed tables."""
    text: bytes | StoredText
    """A report that is one block is read by the worker, where it can."""
    offset: int = 0
    """Of its first byte in the report's text."""
    page: int = 0
    """The place of its first page in the report's text."""
    earlier: tuple["Block", ...] = ()
    """The company's report of the year before, where reuse is measured."""

    def __str__(self) -> str:
        return label_of(self.owner.company, self.owner.year)

    def read(self) -> bytes:
        return self.text if isinstance(self.text, bytes) else self.text.read()
