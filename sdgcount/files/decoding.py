"""Bytes to text."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from charset_normalizer import from_bytes

from sdgcount.errors import UnreadableFileError

CHUNK = 1 << 20
_ADVICE = "is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8"


def decode(data: bytes, name: str) -> str:
    return data.decode(_encoding(data, name)).removeprefix("\ufeff")


def read_chunks(stream: BinaryIO, name: str) -> Iterator[str]:
    """A text of any size, in pieces that end at white space, with `\\n` for every line end."""
    reader = io.BufferedReader(stream, 4 * CHUNK)  # type: ignore[type-var]
    head = reader.peek()
    if head.startswith(b"%PDF"):
        raise UnreadableFileError(
            f"{name} is a PDF, not text: `sdgcount extract` reads files named .pdf"
        )
    # The sample must not end inside a character.
    while len(head) > CHUNK and head[-1] > 127:
        head = head[:-2]
    text = io.TextIOWrapper(reader, _encoding(head, name))
    try:
        rest = text.read(1).removeprefix("\ufeff")
        while chunk := text.read(CHUNK):
            cut = chunk.rfind("\n") + 1 or chunk.rfind(" ") + 1
            if cut:
                yield rest + chunk[:cut]
                rest = ""
            rest += chunk[cut:]
            if len(rest) > 16 * CHUNK:
                raise UnreadableFileError(f"{name} runs for 16 million characters without a space")
    except UnicodeError as error:
        raise UnreadableFileError(f"{name} {_ADVICE}") from error
    if rest:
        yield rest


def _encoding(data: bytes, name: str) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise UnreadableFileError(f"{name} {_ADVICE}")
    return match.encoding
