"""One report's pages, to its text file."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from sdgcount.files.paths import hash_id
from sdgcount.pdf.records import Page
from sdgcount.text.mending import stitch
from sdgcount.text.references import find_references
from sdgcount.workspace.extracted import Citation, PageNote, Stretch

Piece = tuple[int, str, PageNote | None]
"""A page's number, its text or the next part of it, and how it was read if that is notable."""

_WRITTEN_AT_ONCE = 1 << 20  # characters


class Assembled(NamedTuple):
    """The fields of a report's record that its text decides."""

    text_hash: str
    text_bytes: int
    stretches: list[Stretch]
    notes: dict[int, PageNote]
    citations: list[Citation]
    names_sdgs: bool


def assemble(files: Iterable[tuple[str, Iterator[Piece]]], out: IO[bytes]) -> Assembled:
    """Write the pieces of each named file, with a form feed between pages."""
    writer, place = _Writer(out), -1
    stretches: list[Stretch] = []
    notes = {}
    for name, pieces in files:
        previous = -1
        for number, text, note in _stitched(pieces):
            if number != previous:
                place += 1
                text = "\f" + text if place else text
                first = stretches.pop().first if number == previous + 1 else number
                stretches.append(Stretch(name, first, number))
                previous = number
            if note:
                notes[place] = note
            writer.add(text)
    writer.flush()
    return Assembled(
        hash_id(writer.digest), writer.size, stretches, notes, writer.citations, writer.names_sdgs
    )


class _Writer:
    """Also finds the references to goals: no term list changes them, so no recount should."""

    def __init__(self, out: IO[bytes]) -> None:
        self.digest, self.size, self.names_sdgs = hashlib.sha256(), 0, False
        self.citations: list[Citation] = []
        self._out, self._place = out, 0
        self._held = io.StringIO(newline="")

    def add(self, text: str) -> None:
        if self._held.tell() > _WRITTEN_AT_ONCE:
            self.flush()
        self._held.write(text)

    def flush(self) -> None:
        text, self._held = self._held.getvalue(), io.StringIO(newline="")
        references = find_references(text)
        self.names_sdgs |= references.named
        at, start, place = 0, self.size, self._place
        for found in references.found:
            between, at = text[at : found.start], found.start
            start, place = start + len(between.encode()), place + between.count("\f")
            end = start + len(text[found.start : found.end].encode())
            self.citations.append(Citation(found.goal, place, start, end, found.poster))
        self.digest.update(data := text.encode())
        self.size += self._out.write(data)
        self._place += text.count("\f")


def _stitched(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Rejoin a word that is hyphenated from one page to the next."""
    held = next(pieces, None)
    if held is None:
        return
    for number, text, note in pieces:
        if number <= held[0] + 1:
            before, text = stitch(held[1], text)
            held = held[0], before, held[2]
        yield held
        held = number, text, note
    yield held


def pdf_piece(page: Page, keep_headers: bool) -> Piece:
    shown = (page.headers, page.text, page.footers) if keep_headers else (page.text,)
    running = "" if keep_headers else f"{page.headers}\n{page.footers}"
    note = PageNote(
        page.method,
        page.lacks,
        page.hidden_words,
        " | ".join(filter(None, map(str.strip, running.split("\n")))),
        page.prescribed,
        tuple(page.icons or ()),
        page.poster,
    )
    # Only we may end a page, whatever a glyph maps to.
    return page.number, "".join(f"{part}\n" for part in shown if part).replace("\f", " "), note
