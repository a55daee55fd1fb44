"""Where a PDF's bytes are not as they were written.

PDF libraries mend what they can and skip the rest, so that a page lost in a download looks blank.
A whole file, however, is a chain of plain text and of streams with stated lengths, most with a
checksum. One quick pass along that chain finds the breaks, without parsing any object.
"""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.damage.faults import CUT_OFF, DAMAGED, JOINED

Span = tuple[int, int]

_HOLE = bytes(32)  # what a download manager leaves where a part never arrived
_WIDE_HOLE = bytes(1024)  # for the formats of pictures whose own padding is zeros
# Pictures, colour profiles, attachments and very long drawings are slow to unpack and hold no text
# layer, so their checksums are tried only if they have a hole or the wrong length.
_NO_TEXT = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile|/N\s")
_FONT = re.compile(rb"/Length1|/Subtype\s*/(?:Type1C|CIDFontType0C|OpenType)")
_LONG_DRAWING = 1 << 20
_MOST_UNPACKED = 256 << 20
_STEP = 16 << 10
_SLOPPY_LENGTH = 16  # some writers miscount a stream's line ends
_FEWEST_CONTROLS = 8
_DEEPEST_STRING = 8  # brackets within brackets

_STREAM = re.compile(rb"stream(?<!endstream)[ \t]*(?:\r\n|\r|\n)")
_LENGTH = re.compile(rb"/Length\s+(\d{1,12})\s*[/>]")
_FILTER = re.compile(rb"/Filter[\s\[]*/(\w+)")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\f\r"))
_CONTROL_RUN = re.compile(b"[%s]+" % re.escape(_CONTROLS))
_ESCAPE = re.compile(rb"(?s)\\.")
_INNER_STRING = re.compile(rb"\([^()]*\)")
_COMMENT = re.compile(rb"%[^\r\n]*")
_TEXT_OPERATOR = re.compile(rb"\s(?:BT|ET|begincmap|endcmap)\s")
_INLINE_PICTURE = re.compile(rb"\sBI\s")
_INDEX_PLACE = re.compile(rb"startxref\s+(\d{1,12})")
_INDEX = re.compile(rb"\s*(?:xref|\d+\s+\d+\s+obj)")
_STATED_SIZE = re.compile(rb"/Linearized[^>]*/L\s+(\d{1,12})")


class Flaws(NamedTuple):
    spans: list[Span]
    """Bytes that are spoilt, in order."""
    shifted: bool
    """The index is not where the file says: bytes were lost, or its writer was careless."""


def find_flaws(data: bytes, encrypted: bool) -> Flaws | None:
    """None for a sound file. Raises where no page can be trusted."""
    if data.rfind(b"endobj") > max(data.rfind(b"%%EOF"), data.rfind(b"startxref")):
        raise UnreadableFileError(CUT_OFF)
    flaws = Flaws(list(_spoilt(data, encrypted)), _is_shifted(data))
    return flaws if flaws.spans or flaws.shifted else None


def _is_shifted(data: bytes) -> bool:
    start = data.find(b"%PDF")
    size = _STATED_SIZE.search(data, start, start + 1024)
    if size and int(size[1]) > len(data):
        return True
    place = _INDEX_PLACE.match(data, data.rfind(b"startxref"))
    return not (place and _INDEX.match(data, start + int(place[1])))


def _spoilt(data: bytes, encrypted: bool) -> Iterator[Span]:
    at = data.find(b"%PDF")
    while opening := _next_stream(data, at):
        start = opening.end()
        yield from _spoilt_text(data[at:start], at)
        head = data[max(data.rfind(b"obj", at, start), at) : start]
        length = _LENGTH.search(head)
        stated = start + int(length[1]) if length else start
        earliest, latest = max(stated - _SLOPPY_LENGTH, start), stated + _SLOPPY_LENGTH
        end = data.find(b"endstream", earliest, latest + len(b"endstream"))
        misfit = bool(length) and end < 0
        if end < 0 and (end := data.find(b"endstream", start)) < 0:
            end = len(data)
        if _is_spoilt_stream(head, data[start:end], misfit, encrypted):
            if b"/XRef" in head:
                raise UnreadableFileError(DAMAGED)
            yield start, end
        at = end
    yield from _spoilt_text(data[at : data.rfind(b"%%EOF")], at)


def _next_stream(data: bytes, at: int) -> re.Match[bytes] | None:
    for word in _STREAM.finditer(data, at):
        if b">>" in data[max(word.start() - 16, at) : word.start()]:  # or it is a word in a title
            return word
    return None


def _spoilt_text(text: bytes, at: int) -> Iterator[Span]:
    """Between streams, only strings and comments may hold control characters."""
    if (header := text.find(b"%PDF-", 1)) > 0 and b"%%EOF" in text[:header]:
        raise UnreadableFileError(JOINED)
    if not _has_controls(text):
        return
    text = _ESCAPE.sub(b"  ", text)
    for pattern in [_INNER_STRING] * _DEEPEST_STRING + [_COMMENT]:
        text = pattern.sub(lambda found: b" " * len(found[0]), text)
    if not _has_controls(text):
        return
    runs = [run.span() for run in _CONTROL_RUN.finditer(text)]
    before = text[: runs[0][0]]
    if before.rfind(b"xref") > max(before.rfind(b"obj"), before.rfind(b"startxref") + 5):
        raise UnreadableFileError(DAMAGED)  # each library would mend the index in its own way
    yield from ((at + start, at + end) for start, end in runs)


def _has_controls(text: bytes) -> bool:
    return len(text) - len(text.translate(None, _CONTROLS)) >= _FEWEST_CONTROLS


def _is_spoilt_stream(head: bytes, body: bytes, misfit: bool, encrypted: bool) -> bool:
    has_hole = _HOLE in body
    has_objects = b"/Form" in head or b"/ObjStm" in head
    may_be_text = len(body) <= _LONG_DRAWING and (has_objects or not _NO_TEXT.search(head))
    packing = found[1] if (found := _FILTER.search(head)) else b""
    if encrypted:  # but metadata may be left in the clear, and no page needs it
        return has_hole or misfit
    if packing == b"FlateDecode":
        return (may_be_text or has_hole or misfit) and not _unpacks(body)
    if not packing:
        return has_hole and (misfit or (may_be_text and _is_page_text(head, body)))
    if packing == b"DCTDecode":
        return misfit or (has_hole and _has_hole_in_jpeg(body))
    return misfit or (_WIDE_HOLE in body if packing in (b"JPXDecode", b"JBIG2Decode") else has_hole)


def _unpacks(body: bytes) -> bool:
    """Careless writers leave out the end of a stream or its checksum, which loses nothing."""
    unpacker, size = zlib.decompressobj(), 0
    packed = body.rstrip(b"\r\n")
    try:
        for start in range(0, len(packed), _STEP):
            size += len(unpacker.decompress(packed[start : start + _STEP]))
            if unpacker.eof or size > _MOST_UNPACKED:
                return True
    except zlib.error:
        return False
    return len(packed) < _SLOPPY_LENGTH or packed.endswith(b"\0\0\xff\xff") or _ends(packed)


def _ends(packed: bytes) -> bool:
    """Whether the data come to their end, with the checksum aside."""
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    unpacker.decompress(packed[2:])
    return unpacker.eof


def _is_page_text(head: bytes, body: bytes) -> bool:
    """Fonts, colour tables and pictures, in contrast, have runs of zeros of their own."""
    is_binary = _FONT.search(head) or _INLINE_PICTURE.search(body)
    return not is_binary and bool(_TEXT_OPERATOR.search(body))


def _has_hole_in_jpeg(body: bytes) -> bool:
    """Zeros may pad the headers, and are blank paper where the shortest code ends a block."""
    at = 2
    while body[at : at + 1] == b"\xff":
        marker, size = body[at + 1 : at + 2], int.from_bytes(body[at + 2 : at + 4])
        segment, at = body[at + 4 : at + 2 + size], at + 2 + size
        if marker == b"\xc2":  # progressive: its later scans bring codes of their own
            return False
        while marker == b"\xc4" and len(segment) > 17:  # a kind, 16 counts, then the symbols
            if segment[0] == 0x10 and segment[17] == 0:
                return False
            segment = segment[17 + sum(segment[1:17]) :]
        if marker == b"\xda":
            return _HOLE in body[at : body.rfind(b"\xff\xd9")]
    return True
