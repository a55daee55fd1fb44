"""Adding by OCR what a page's text layer lacks, and nothing that it has."""

from difflib import get_close_matches
from functools import cache

from sdgcount.pdf import boxes, ocr
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.picture import Picture, render
from sdgcount.pdf.records import Box, Line
from sdgcount.pdf.running import Marginal, Margins, find_margins, tokens_of
from sdgcount.pdf.text_in_pictures import render_without_text

_ILLEGIBLE_SHARE = 0.3  # of a picture's lines
_ROW_OF_SYMBOLS = 12  # characters: a run this short that reads badly is no text
_SCAN_DRIFT = 5  # points by which a scanned header may move from page to page


def read_garbled(sheets: PageLayers, number: int, lines: list[Line]) -> list[Line]:
    """The same lines, with the garbled ones read where they stand. An illegible one stays so."""
    if not any(line.garbled for line in lines):
        return list(lines)
    picture = _render(sheets, number)

    def read(line: Line) -> Line:
        text, score = ocr.read_box(picture, line.box, line.turns)
        if score >= ocr.SURE:
            return Line(text, line.box)
        return line if len(line.text) > _ROW_OF_SYMBOLS else Line("", line.box)

    return [read(line) if line.garbled else line for line in lines]


def read_pictured(sheets: PageLayers, number: int, captions: list[Box]) -> tuple[list[Line], bool]:
    """The lines in pictures and outlines, and whether many are illegible."""
    with open_page(sheets.document, number) as page:
        picture, known = render_without_text(page, ocr.DPI)
    lines, illegible = ocr.read_picture(picture, known + captions)
    return lines, illegible > _ILLEGIBLE_SHARE * (len(lines) + illegible)


def running_among(sheets: PageLayers, number: int, lines: list[Line], first: int) -> list[Marginal]:
    """Which of the recognised lines, from index `first`, nearby pages show in the same place."""
    margins = find_margins(lines, sheets[number].box, False)
    pictured = [line for line in margins.lines if line.index >= first]
    rendered = cache(lambda other: _render(sheets, other))

    def row_on(other: int, marginal: Marginal) -> set[str]:
        line, picture = lines[marginal.index], rendered(other)
        places = [line.box]
        if all(token.isdecimal() for token in marginal.tokens):  # facing pages mirror their numbers
            width = picture.page[0] + picture.page[2]
            places.append(boxes.transform(line.box, (-1, 0, 0, 1, width, 0)))
        texts = (ocr.read_box(picture, place, line.turns, _SCAN_DRIFT)[0] for place in places)
        # Two readings of one header may differ by a letter.
        return {
            token
            if token.isdecimal()
            else [*get_close_matches(token, marginal.tokens, 1, 0.8), token][0]
            for token in tokens_of(" ".join(texts))
        }

    if not margins.has_body:
        return []
    return sheets.running_lines(number, Margins(pictured, True), row_on)


def _render(sheets: PageLayers, number: int) -> Picture:
    with open_page(sheets.document, number) as page:
        return render(page, ocr.DPI)
