"""Adding by OCR what a page's text layer lacks, and nothing that it has."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import compress, zip_longest

import numpy as np

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf import boxes
from sdgcount.pdf.assembling import assemble
from sdgcount.pdf.content.annotations import open_with_fields
from sdgcount.pdf.content.fonts import FontName
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.content.rendering import Picture, render
from sdgcount.pdf.layer import Layer
from sdgcount.pdf.layout.drawing import Drawing
from sdgcount.pdf.layout.lines import Line
from sdgcount.pdf.layout.running import REACH, Marginal, Margins, find_margins, tokens_of
from sdgcount.pdf.layout.text_blocks import find_blocks
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.pixels import ocr
from sdgcount.pdf.pixels.font_maps import FontMap
from sdgcount.pdf.pixels.looking import render_without_text
from sdgcount.pdf.pixels.recognition import has_lost_letters
from sdgcount.pdf.records import ILLEGIBLE, Method, Page, Region, first_in_lesson
from sdgcount.text.garbled import has_split_word

_ILLEGIBLE_SHARE = 0.3  # of a picture's or a font's lines
_PARAGRAPH = 3  # lines
_ROW_OF_SYMBOLS = 12  # characters: a run this short that reads badly is no text
_SPACE = 0.25  # of the font size
_SCAN_DRIFT = 5  # points by which a scanned header may move from page to page


class Recovery:
    """Give it the pages of one document in rising order."""

    def __init__(self, layers: PageLayers) -> None:
        self._layers = layers
        self._maps: dict[FontName, FontMap] = defaultdict(FontMap)
        self._learnt_from = 0
        self._rendered = lru_cache(maxsize=2 * REACH + 1)(self._render)

    def recover(self, looked_at: Page) -> Page:
        """A page that awaits OCR, with what OCR adds."""
        assert looked_at.awaits_ocr
        number, (captions, parts, is_running) = looked_at.number, looked_at.awaits_ocr
        layers = self._layers
        layer = layers.without(number, captions) if captions else layers[number]
        running = list(compress(layer.margins.lines, is_running))
        in_margin = {line.index for line in running}
        has_layer = any(not x.garbled for i, x in enumerate(layer.lines) if i not in in_margin)
        lines = self._read_garbled(number, layer)
        found: list[Line] = []
        illegible: list[float] = []
        # Lesser parts are labels, which the look has found to be no header, or mere pictograms.
        is_whole = any(boxes.holds(box, layer.box) for box, _ in parts)
        with layers.pages(number) as shown:
            if parts:
                picture = _render_parts(shown, parts)
                found, illegible = ocr.read_picture(picture, [x.box for x in lines] + captions)
                found = [line for line in found if is_whole or len(line.text) > 1]
                for order, line in enumerate(found, lines[-1].order + 1 if lines else 0):
                    line.order = order
            lines += found
            blocks = find_blocks([x for x in lines if x.text], Drawing(shown))
        layers.pages.close_up_to(number)
        if found and is_whole:
            running += self._running_among(number, lines, len(layer.lines))
        page = assemble(number, replace(layer, lines=lines, blocks=blocks), running)
        is_illegible = is_whole and _is_illegible(illegible, len(found), has_layer)
        recognised = [x.text for x, old in zip_longest(lines, layer.lines) if x is not old]
        is_illegible |= has_lost_letters(" ".join(recognised))
        return replace(
            page,
            method=Method.BOTH if has_layer else Method.OCR,
            lacks=ILLEGIBLE if is_illegible or page.lacks or not (page.text or found) else "",
            icons=looked_at.icons,
            poster=looked_at.poster,
        )

    def _read_garbled(self, number: int, layer: Layer) -> list[Line]:
        """The same lines, with the garbled ones read. An illegible one stays garbled."""
        if not any(line.garbled for line in layer.lines):
            return list(layer.lines)
        # The maps hold what the lesson's pages up to this one teach, whichever were asked for.
        if not first_in_lesson(number) <= self._learnt_from < number:
            self._maps.clear()
            self._learnt_from = first_in_lesson(number) - 1
        for earlier in range(self._learnt_from + 1, number):
            if earlier not in self._layers.avoided:
                with suppress(UnreadableFileError):
                    self._learn(earlier)
        self._learnt_from = number
        recognised = self._learn(number)
        failed = [line for line, text in recognised.items() if text is None]
        is_foreign = len(failed) > max(1, _ILLEGIBLE_SHARE * len(recognised)) and any(
            len(line.text) > _ROW_OF_SYMBOLS for line in failed
        )
        by_place = {(line.left, line.base): text for line, text in recognised.items()}

        def read(line: Line) -> Line:
            font = layer.garbled_fonts.get(line.font)
            text = self._maps[font].read(line.text) if font else None
            if text is None:
                place = line.left, line.base
                text = by_place[place] if place in by_place else self._recognise(number, line)
            if text and has_split_word(text):  # its gaps were judged with no dictionary to help
                text = self._recognise(number, line) or text
            if text is None and (is_foreign or len(line.text) > _ROW_OF_SYMBOLS):
                return line
            return replace(line, text=text or "", garbled=False)

        return [read(line) if line.garbled else line for line in layer.lines]

    def _learn(self, number: int) -> dict[Line, str | None]:
        """Recognise the lines with the most unknown glyphs, until no other line has any."""
        layer, recognised = self._layers[number], {}
        for handle, font in layer.garbled_fonts.items():
            font_map = self._maps[font]
            left = [line for line in layer.lines if line.garbled and line.font == handle]
            while left := [line for line in left if font_map.unknown(line.text)]:
                line = max(left, key=lambda line: font_map.unknown(line.text))
                left.remove(line)
                recognised[line] = self._learn_line(number, line, font_map)
        return recognised

    def _learn_line(self, number: int, line: Line, font_map: FontMap) -> str | None:
        """Only the stretch of words that the map cannot read is recognised."""
        if font_map.is_symbol(line.text):
            return None
        before, unknown, after = font_map.split(line.text)
        starts = line.starts
        if len(starts) != _glyphs_in(line.text):  # no telling where its words lie
            before, unknown, after = "", line.text, ""
        first, end = _glyphs_in(before), len(starts) - _glyphs_in(after)
        part = replace(
            line,
            left=starts[first] if first else line.left,
            right=starts[end] - _SPACE * line.size if end < len(starts) else line.right,
            starts=starts[first:end],
        )
        known = font_map.read(before), font_map.read(after)
        text = self._recognise(number, part)
        font_map.learn(unknown, text or "")
        return None if text is None else f"{known[0]}{text}{known[1]}"

    def _recognise(self, number: int, line: Line) -> str | None:
        """Of a script that it lacks, the recogniser gives a few signs, and is sure of them."""
        text, score = ocr.read_box(self._rendered(number), line.box, round(line.angle / 90))
        return text if score >= ocr.SURE and 2 * len(text) > len(line.starts) else None

    def _running_among(self, number: int, lines: list[Line], first: int) -> list[Marginal]:
        """Which of the recognised lines, from `first`, nearby pages show in the same place."""
        margins = find_margins(lines, self._layers[number].box, False)
        pictured = [line for line in margins.lines if line.index >= first]

        def row_on(other: int, marginal: Marginal) -> set[str]:
            line, picture = lines[marginal.index], self._rendered(other)
            places = [line.box]
            if all(map(str.isdecimal, marginal.tokens)):  # facing pages mirror their numbers
                width = picture.page[0] + picture.page[2]
                places.append(boxes.transform(line.box, (-1, 0, 0, 1, width, 0)))
            texts = (ocr.read_box(picture, p, line.angle // 90, _SCAN_DRIFT)[0] for p in places)
            # Two readings of one header may differ by a letter.
            return {
                token
                if token.isdecimal()
                else [*get_close_matches(token, marginal.tokens, 1, 0.8), token][0]
                for token in tokens_of(" ".join(texts))
            }

        if not margins.has_body:
            return []
        return self._layers.running_lines(number, Margins(pictured, True), row_on)

    def _render(self, number: int) -> Picture:
        with open_with_fields(self._layers.document, number) as page:
            return render(page, ocr.DPI)


def _is_illegible(lengths: list[float], legible: int, has_layer: bool) -> bool:
    """A good part of the lines, or a paragraph. Beside a layer, one is a sign in a photograph."""
    is_much = len(lengths) > max(has_layer, _ILLEGIBLE_SHARE * (legible + len(lengths)))
    return is_much or sum(length >= ocr.LONG_LINE for length in lengths) >= _PARAGRAPH


def _render_parts(page: PageObjects, parts: list[Region]) -> Picture:
    """One picture, white between the parts, where a later part covers an earlier one."""
    picture = render_without_text(page, ocr.DPI, boxes.union(box for box, _ in parts))
    pixels = np.full_like(picture.pixels, 255)
    for box, channel in parts:
        own = (
            picture
            if channel is None
            else render_without_text(page, ocr.DPI, picture.page, channel)
        )
        pixels[picture.window(box)] = own.pixels[picture.window(box)]
    return replace(picture, pixels=pixels)


def _glyphs_in(text: str) -> int:
    return len(text) - text.count(" ")
