"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from sdgcount.errors import UnreadableFileError

CHUNK = 1 << 20
UTF8, UTF16 = "utf_8", "utf_16"
_HEAD = 4 * CHUNK
_LONGEST_RUN = 16 * CHUNK
_SPACE = re.compile(rb"[ \n]|\r(?=[^\n])")
_CONTROLS = bytes(range(32)).translate(None, b"\t\n\r")  # as converters leave of garbled fonts
_ADVICE = "does not read as text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8"
_UNBROKEN = "runs for 16 million characters without a space"


def decode(data: bytes, name: str) -> str:
    return data.decode(codec_of(data, name))


def codec_of(data: bytes, name: str) -> str:
    """The codec that reads a whole text, without its byte-order mark."""
    return _encoding(data, name).replace(UTF8, "utf_8_sig")


def read_chunks(stream: BinaryIO, name: str) -> Iterator[str]:
    """A text of any size, in pieces that end at white space, with `\\n` for every line end."""
    reader = io.BufferedReader(stream, _HEAD)  # type: ignore[type-var]
    text = io.TextIOWrapper(reader, _encoding_of_stream(reader, name))
    try:
        rest = text.read(1).removeprefix("\ufeff")
        while chunk := text.read(CHUNK):
            cut = chunk.rfind("\n") + 1 or chunk.rfind(" ") + 1
            if cut:
                yield rest + chunk[:cut]
                rest = ""
            rest += chunk[cut:]
            if len(rest) > _LONGEST_RUN:
                raise UnreadableFileError(f"{name} {_UNBROKEN}")
    except UnicodeError as error:
        raise UnreadableFileError(f"{name} {_ADVICE}") from error
    if rest:
        yield rest


def as_utf8(data: bytes, name: str) -> bytes:
    """A whole text, as `read_chunks` gives it, but in UTF-8."""
    encoding = _encoding_of_text(data, name)
    data = data if encoding == UTF8 else data.decode(encoding).encode()
    return _plain_line_ends(data.removeprefix(codecs.BOM_UTF8))


def utf8_spans(file: Path, size: int) -> list[range]:
    """A local file in spans of about `size` that end at white space. Empty if it is not UTF-8."""
    with file.open("rb", _HEAD) as stream:
        if _encoding_of_stream(stream, str(file)) != UTF8:
            return []
    with file.open("rb") as stream:
        cuts = [len(codecs.BOM_UTF8) * (stream.read(3) == codecs.BOM_UTF8)]
        end = stream.seek(0, io.SEEK_END)
        while cuts[-1] < end:
            cuts.append(min(end, _after_space(stream, cuts[-1] + size, str(file))))
    return [range(*pair) for pair in pairwise(cuts)]


def _after_space(stream: BinaryIO, start: int, name: str) -> int:
    """The place after the next white space, or else the end."""
    for reach in (1 << 12, _LONGEST_RUN):
        stream.seek(start)
        if space := _SPACE.search(data := stream.read(reach)):
            return start + space.end()
    if len(data) == _LONGEST_RUN:
        raise UnreadableFileError(f"{name} {_UNBROKEN}")
    return start + len(data)


def read_span(file: Path, span: range) -> bytes:
    """One of `utf8_spans`, checked, with `\\n` for every line end."""
    with file.open("rb") as stream:
        stream.seek(span.start)
        data = stream.read(len(span))
    try:
        data.decode()
    except UnicodeError as error:
        raise UnreadableFileError(f"{file} {_ADVICE}") from error
    return _plain_line_ends(data)


def _plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _encoding_of_stream(stream: Any, name: str) -> str:
    """By its first few megabytes that are not all ASCII, which reads the same either way."""
    sample = stream.peek()
    encoding = _encoding_of_text(_whole_characters(sample), name)
    if not (sample.isascii() and stream.seekable()):
        return encoding
    start = stream.tell()
    while (sample := stream.read(_HEAD)) and sample.isascii():
        pass
    stream.seek(start)
    return _encoding(_whole_characters(sample), name)


def _whole_characters(sample: bytes) -> bytes:
    while len(sample) > CHUNK and sample[-1] > 127:
        sample = sample[:-2]
    return sample


def _encoding_of_text(data: bytes, name: str) -> str:
    if data.startswith(b"%PDF"):
        raise UnreadableFileError(
            f"{name} is a PDF, not text: `sdgcount extract` reads files named .pdf"
        )
    encoding, opening = _encoding(data, name), data[:4096]
    if encoding != UTF16 and 4 * opening.count(0) > len(opening):
        raise UnreadableFileError(
            f"{name} is UTF-16 without a byte-order mark, or is not text: save it as UTF-8"
        )
    return encoding


def _encoding(data: bytes, name: str) -> str:
    # Valid Unicode gets no sample to be judged by, as with a few symbols, such as € or ₂, it may
    # read better as Windows-1252. That fits almost any bytes, so it must also read as text.
    matches = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=[UTF8, UTF16], preemptive_behaviour=False
    )
    match = (matches or from_bytes(data.translate(None, _CONTROLS), cp_isolation=["cp1252"])).best()
    if match is None:
        raise UnreadableFileError(f"{name} {_ADVICE}")
    return match.encoding
