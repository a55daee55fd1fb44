"""A report's extracted text, in the blocks in which it is counted and sampled."""

import hashlib
from collections.abc import Iterator
from itertools import groupby

from sdgcount.files.paths import hash_id
from sdgcount.text.cutting import cut_blocks
from sdgcount.text.matching import matcher_for
from sdgcount.text.terms import TermList
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace

BLOCK_BYTES = 2 << 20
"""Fixed, as passages start afresh in each block. Nearly every report is less than one."""


def read_blocks(
    report: Extracted, source: Workspace, terms: TermList, size: int
) -> Iterator[tuple[int, int, bytes]]:
    """Each block's offset, first page's place and bytes. Only an empty text has an empty one."""
    offset = page = 0
    for _, pieces in groupby(_stretches(report, source), lambda piece: piece[0]):
        for block in cut_blocks((data for _, data in pieces), size, lambda: matcher_for(terms)):
            if block or not report.text_bytes:
                yield offset, page, block
            offset, page = offset + len(block), page + block.count(b"\f")


def _stretches(report: Extracted, source: Workspace) -> Iterator[tuple[int, bytes]]:
    """The text in pieces, each with the index of its stretch of consecutive pages."""
    digest, index, pages_left = hashlib.sha256(), 0, report.stretches[0].length
    if not source.current(report.text_file).exists():
        raise source.text_changed(report)
    yield index, b""
    with source.current(report.text_file).open("rb") as stream:
        while data := stream.read(BLOCK_BYTES):
            digest.update(data)
            while index + 1 < len(report.stretches) and data.count(b"\f") >= pages_left:
                rest = data.split(b"\f", pages_left)[-1]
                yield index, data[: len(data) - len(rest)]
                index += 1
                data, pages_left = rest, report.stretches[index].length
            pages_left -= data.count(b"\f")
            yield index, data
    if hash_id(digest) != report.text_hash:
        raise source.text_changed(report)
