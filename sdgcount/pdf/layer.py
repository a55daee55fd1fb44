"""A page's text layer as visible lines.

Each line is measured at its two ends. Only a line that shows a sign of trouble is read character
by character, which costs several times as much.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress, groupby, pairwise, repeat

import pypdfium2 as pdfium

from sdgcount.pdf import boxes, native
from sdgcount.pdf.characters import SMALLEST_TYPE, SPACED_LETTERS, Characters, is_ideograph
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.records import Box, Line
from sdgcount.text.garbled import is_gibberish

# PDFium puts U+FFFE, and no line break, for a hyphen at the end of a line.
_LINE = re.compile("[^\r\n\ufffe ][^\r\n\ufffe]*(?:\ufffe|(?<! ))")
_ODD_CHARACTER = re.compile(b"\0")
_SHAPES = bytes(
    ord("a") if chr(byte).isalpha() else byte if byte > 31 or byte in b"\t\n\r" else 0
    for byte in range(256)
)
_SQUARE = 0.8  # as Chinese characters are
_SAME_PLACE = 0.5
_OPENING = 3  # characters by which a second printing within a line is recognised
_MANY_CUT = 20  # objects, from which it is quicker to read every line closely


@dataclass(frozen=True)
class Layer:
    lines: list[Line]
    hidden_words: int = 0
    hidden_objects: frozenset[int] = frozenset()


def read_layer(page: pdfium.PdfPage, contents: PageObjects, blanked: list[Box]) -> Layer:
    """The lines that a reader sees, leaving out what lies in the `blanked` boxes."""
    text_page = _upright_text(page, contents)
    try:
        handle, count = native.pointer(text_page), text_page.count_chars()
        text = text_page.get_text_range(errors="replace")
        # PDFium leaves some control codes out of the text, which shifts every position after them.
        if shifted := len(text) != count:
            codes = map(min, map(native.char_code, repeat(handle), range(count)), repeat(0x10FFFF))
            text = "".join(map(chr, codes)).replace("\x02", "\ufffe")
        elif "\ufffe" in text:  # the mark for a hyphen also stands for a glyph mapped to nothing
            text = re.sub(
                "\ufffe", lambda m: m[0] if native.char_code(handle, m.start()) else "\0", text
            )
        layer = _read_lines(_Rows(text, handle), contents, blanked)
    finally:
        text_page.close()
    # PDFium gives a character beyond U+FFFF as two halves, with a position for each.
    if not shifted:
        return layer
    return replace(layer, lines=[line._replace(text=_whole(line.text)) for line in layer.lines])


def _whole(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _upright_text(page: pdfium.PdfPage, contents: PageObjects) -> pdfium.PdfTextPage:
    """PDFium orders text as the page is shown, which reverses the lines of sideways text."""
    shown, upright = page.get_rotation(), 90 * contents.text_turns()
    if shown == upright:
        return page.get_textpage()
    page.set_rotation(upright)
    try:
        return page.get_textpage()
    finally:
        page.set_rotation(shown)


class _Rows:
    """The layer's lines as PDFium gives them, and the signs that some need a closer look."""

    def __init__(self, text: str, text_page: native.Pointer) -> None:
        self.text, self.text_page = text, text_page
        # A byte for each character, to search at a twentieth of the cost of a pattern.
        self._shapes = text.encode("ascii", "replace").translate(_SHAPES)
        matches = list(_LINE.finditer(text))
        self.texts = [match[0] for match in matches]
        self.firsts = [match.start() for match in matches]
        self.lasts = [match.end() - 1 for match in matches]
        ends = native.char_boxes(text_page, self.firsts + self.lasts)
        self.openings = ends[: len(matches)]
        self.boxes = [
            (a if a < e else e, b if b < f else f, c if c > g else g, d if d > h else h)
            for (a, b, c, d), (e, f, g, h) in zip(self.openings, ends[len(matches) :], strict=True)
        ]

    def holding(self, indexes: Iterable[int]) -> set[int]:
        return {max(0, bisect_right(self.firsts, index) - 1) for index in indexes}

    def hidden(self, contents: PageObjects, blanked: list[Box]) -> Iterator[int]:
        left, bottom, right, top = contents.box
        cut = blanked + [boxes.grown(place, 1) for place, _ in contents.cut_texts.values()]
        for i, box in enumerate(self.boxes):
            off_page = box[0] < left or box[1] < bottom or box[2] > right or box[3] > top
            if (
                off_page
                or box[3] - box[1] < SMALLEST_TYPE
                or (cut and (len(cut) > _MANY_CUT or boxes.any_overlaps(cut, box)))
            ):
                yield i
        handles = list(map(native.char_object, repeat(self.text_page), self.firsts))
        yield from contents.inkless(handles, self.openings)

    def doubled(self) -> Iterator[int]:
        """Lines whose first letters are printed again in the same place."""
        alike = defaultdict(list)
        repeats = {}
        for i, (line, opening) in enumerate(zip(self.texts, self.openings, strict=True)):
            alike[line[0], opening[1] // 4].append(i)
            if (again := line.find(line[:_OPENING], _OPENING)) > 0:
                repeats[i] = self.firsts[i] + again
        twins = native.char_boxes(self.text_page, list(repeats.values()))
        for i, twin in zip(repeats, twins, strict=True):
            if boxes.share_inside(self.openings[i], twin) > _SAME_PLACE:
                yield i
        for (letter, shelf), own in alike.items():
            if len(near := own + alike.get((letter, shelf + 1), [])) > 1:
                near.sort(key=self.openings.__getitem__)
                for a, b in pairwise(near):
                    if boxes.share_inside(self.openings[a], self.openings[b]) > _SAME_PLACE:
                        yield from (a, b)

    def spaced(self) -> set[int]:
        if b" a a a" not in self._shapes and b" a aa a" not in self._shapes:
            return set()
        return self.holding(match.end() - 1 for match in SPACED_LETTERS.finditer(self.text))

    def garbled(self) -> Iterable[int]:
        def unmapped(indexes: Iterable[int]) -> Iterator[int]:
            return map(native.char_is_unmapped, repeat(self.text_page), indexes)

        odd = set(compress(range(len(self.texts)), map(is_gibberish, self.texts)))
        for i, (left, bottom, right, top) in enumerate(self.openings):
            if is_ideograph(self.texts[i][0]) and right - left < _SQUARE * (top - bottom):
                odd.add(i)
        middles = [(first + last) // 2 for first, last in zip(self.firsts, self.lasts, strict=True)]
        controls = self.holding(match.start() for match in _ODD_CHARACTER.finditer(self._shapes))
        if not (odd or controls or any(unmapped(middles + self.lasts))):
            return ()
        every = range(len(self.text))
        found = self.holding(compress(every, unmapped(every))) | controls
        # A wrong map shows only in long lines, but may have spoilt any.
        return found if odd <= found else range(len(self.texts))


def _read_lines(rows: _Rows, contents: PageObjects, blanked: list[Box]) -> Layer:
    troubled = {*rows.hidden(contents, blanked), *rows.doubled(), *rows.garbled(), *rows.spaced()}
    lines = list(map(Line, map(str.replace, rows.texts, repeat("\ufffe"), repeat("-")), rows.boxes))
    if not troubled or not lines:
        return Layer(lines)
    stretches = [
        list(run)
        for is_troubled, run in groupby(range(len(lines)), troubled.__contains__)
        if is_troubled
    ]
    spans = [range(rows.firsts[run[0]], rows.lasts[run[-1]] + 1) for run in stretches]
    characters = Characters(rows.text, rows.text_page, spans, contents, blanked)
    for run, span in zip(reversed(stretches), reversed(spans), strict=True):
        lines[run[0] : run[-1] + 1] = characters.lines(span)
    return Layer(lines, characters.hidden_words, characters.hidden_objects)
