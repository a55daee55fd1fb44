"""PDF pages to the text that a reader sees, with PDFium."""

from dataclasses import replace

from sdgcount.pdf import unread_guess
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.page_layers import PageLayer, PageLayers, read_sheet
from sdgcount.pdf.records import (
    GARBLED,
    ILLEGIBLE,
    PICTURED,
    Depth,
    Line,
    Method,
    Page,
    Sighting,
)
from sdgcount.pdf.running import BOTTOM, Marginal
from sdgcount.text.mending import mend
from sdgcount.text.prescribed import is_prescribed


def read_page(sheets: PageLayers, number: int, depth: Depth) -> Page:
    """All but OCR, which is `recover_page`."""
    sheet = sheets[number]
    if depth is Depth.LAYER:
        page = _assemble(number, sheet, sheet.lines, sheets.running_lines(number, sheet.margins))
        if not page.lacks and unread_guess.may_hide_text(sheets.document, number, sheet, page.text):
            return replace(page, lacks=PICTURED)
        return page

    # These need OpenCV, which a run without rendering should not wait for.
    from sdgcount.pdf import text_in_pictures
    from sdgcount.pdf.icons import page_icons

    with open_page(sheets.document, number) as handle:
        icons = page_icons(handle)
        captions = [icon.box for icon in icons if icon.goal]
        if captions:
            sheet = read_sheet(handle, captions)
    page = _assemble(number, sheet, sheet.lines, sheets.running_lines(number, sheet.margins))
    # A page that is nothing but a picture of paper is a scan, whatever the quick look saw.
    has_pictured = text_in_pictures.shows_missing_text(
        sheets.document, number, sheet, captions, page.text
    ) or (
        not page.text
        and not icons
        and unread_guess.may_hide_text(sheets.document, number, sheet, "")
    )
    if has_pictured or page.lacks:
        page = replace(
            page, lacks=page.lacks or PICTURED, awaits_ocr=Sighting(captions, has_pictured)
        )
    claimed = tuple(sorted({icon.goal for icon in icons if icon.goal and not icon.poster}))
    return replace(page, icons=claimed, poster=any(icon.poster for icon in icons))


def recover_page(sheets: PageLayers, looked_at: Page) -> Page:
    """A page that awaits OCR, with what OCR adds."""
    from sdgcount.pdf import recovery  # loads the OCR engine

    assert looked_at.awaits_ocr
    number, (captions, has_pictured) = looked_at.number, looked_at.awaits_ocr
    sheet = sheets[number]
    if captions:
        with open_page(sheets.document, number) as handle:
            sheet = read_sheet(handle, captions)
    running = sheets.running_lines(number, sheet.margins)
    lines = recovery.read_garbled(sheets, number, sheet.lines)
    found: list[Line] = []
    illegible = False
    if has_pictured:
        found, illegible = recovery.read_pictured(sheets, number, captions)
        lines += found
        running = running + recovery.running_among(sheets, number, lines, len(sheet.lines))
    page = _assemble(number, sheet, lines, running)
    in_margin = {line.index for line in running}
    has_layer = any(not line.garbled for i, line in enumerate(sheet.lines) if i not in in_margin)
    return replace(
        page,
        method=Method.BOTH if has_layer else Method.OCR,
        lacks=ILLEGIBLE if illegible or page.lacks or not (page.text or found) else "",
        icons=looked_at.icons,
        poster=looked_at.poster,
    )


def _assemble(number: int, sheet: PageLayer, lines: list[Line], running: list[Marginal]) -> Page:
    edges = {line.index: line.edge for line in running}
    parts: tuple[list[str], list[str], list[str]] = [], [], []
    headers, body, footers = parts
    garbled = 0
    for index, line in enumerate(lines):
        edge = edges.get(index)
        if not line.garbled:
            (body if edge is None else footers if edge == BOTTOM else headers).append(line.text)
        elif edge is None:
            garbled += len(line.text)
    above, text, below = (mend("\n".join(part)) if part else "" for part in parts)
    return Page(
        number,
        text,
        Method.TEXT if lines else Method.BLANK,
        lacks=GARBLED if garbled >= unread_guess.GARBLED_CHARACTERS else "",
        headers=above,
        footers=below,
        hidden_words=sheet.hidden_words,
        prescribed=is_prescribed(text),
    )
