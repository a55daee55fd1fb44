"""One report's pages, to its text file and its record."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from sdgcount.extraction.options import ExtractOptions
from sdgcount.extraction.plan import Plan
from sdgcount.extraction.sources import Source
from sdgcount.extraction.textfiles import text_pages
from sdgcount.pdf.records import Page, Range
from sdgcount.text.mending import mend, stitch
from sdgcount.text.prescribed import is_prescribed
from sdgcount.workspace.cache import PageCache
from sdgcount.workspace.records import PageNote, Stretch

Piece = tuple[int, str, PageNote | None]
"""A page's number, its text or the next part of it, and how it was read if that is notable."""


@dataclass(frozen=True)
class Assembled:
    text_hash: str
    stretches: list[Stretch]
    notes: dict[int, PageNote]


def assemble(plan: Plan, cache: PageCache, options: ExtractOptions, out: IO[bytes]) -> Assembled:
    """Write the report's text, with a form feed between pages."""
    digest, place = hashlib.sha256(), -1
    stretches: list[Stretch] = []
    notes = {}
    for source, ranges in plan.by_file():
        pieces = (
            _text_pieces(source, ranges)
            if source.is_text
            else _pdf_pieces(source, ranges, cache, options)
        )
        previous = -1
        for number, text, note in _stitched(pieces):
            if number != previous:
                place += 1
                text = "\f" + text if place else text
                first = stretches.pop().first if number == previous + 1 else number
                stretches.append(Stretch(source.name, first, number))
                previous = number
            if note:
                notes[place] = note
            out.write(data := text.encode())
            digest.update(data)
    return Assembled("sha256:" + digest.hexdigest(), stretches, notes)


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


def _pdf_pieces(
    source: Source, ranges: list[Range] | None, cache: PageCache, options: ExtractOptions
) -> Iterator[Piece]:
    known = cache.load(source.content)
    for first, last in ranges or [(1, known.page_count)]:
        for number in range(first, last + 1):
            yield _pdf_piece(known.pages[number], options.keep_headers)


def _pdf_piece(page: Page, keep_headers: bool) -> Piece:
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
    return page.number, "".join(f"{part}\n" for part in shown if part), note


def _text_pieces(source: Source, ranges: list[Range] | None) -> Iterator[Piece]:
    for number, text, is_whole in text_pages(source):
        if ranges is None or any(first <= number <= last for first, last in ranges):
            prescribed = is_whole and is_prescribed(text)
            yield number, mend(text), PageNote(prescribed=True) if prescribed else None
