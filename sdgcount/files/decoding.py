"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import chardet

from sdgcount.errors import UnreadableFileError

CHUNK = 1 << 20
UTF8 = "utf-8-sig"
_CODECS = ("utf-8", UTF8, "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030")
_SAMPLE = 1 << 14
_LONGEST_RUN = 16 * CHUNK
# Converters leave these of garbled fonts, and they would make a text look binary.
_CONTROLS_TO_SPACES = bytes.maketrans(bytes(range(1, 32)), b" " * 31)


def decode(data: bytes, name: str) -> str:
    return data.decode(codec_of(data, name))


def codec_of(data: bytes, name: str) -> str:
    """The codec that reads a text, and drops its byte-order mark."""
    found = chardet.detect(
        data.translate(_CONTROLS_TO_SPACES),
        max_bytes=len(data) + 1,
        include_encodings=_CODECS,
        no_match_encoding=None,
        compat_names=False,
    )
    if found["mime_type"] == "application/pdf":
        raise UnreadableFileError(f"{name} is a PDF, not text: `sdgcount extract` reads those")
    if not found["encoding"]:
        raise _unreadable(name)
    return UTF8 if found["encoding"] == "utf-8" else found["encoding"]


@contextmanager
def opened_text(stream: IO[bytes], name: str, newline: str | None = None) -> Iterator[IO[str]]:
    """In the codec of its first part that is not all ASCII, which reads the same in most."""
    while (sample := stream.read(_SAMPLE)).isascii() and len(sample) == _SAMPLE and 0 not in sample:
        pass
    sample += stream.readline(_SAMPLE)
    stream.seek(0)
    try:
        yield io.TextIOWrapper(stream, codec_of(sample, name), newline=newline)
    except UnicodeError as error:
        raise _unreadable(name) from error


def read_chunks(stream: IO[bytes], name: str) -> Iterator[str]:
    """A text of any size, in pieces that end at white space, with `\\n` for every line end."""
    rest = ""
    with opened_text(stream, name) as text:
        while chunk := text.read(CHUNK):
            if cut := chunk.rfind("\n") + 1 or chunk.rfind(" ") + 1:
                yield rest + chunk[:cut]
                rest = ""
            rest += chunk[cut:]
            if len(rest) > _LONGEST_RUN:
                raise UnreadableFileError(f"{name} runs for 16 million characters without a space")
    if rest:
        yield rest


def _unreadable(name: str) -> UnreadableFileError:
    return UnreadableFileError(
        f"{name} does not read as text in UTF-8, UTF-16, Windows-1252 or GBK: save it as UTF-8"
    )
