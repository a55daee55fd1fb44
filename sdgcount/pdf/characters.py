"""Troubled lines, read character by character: what is hidden, doubled, garbled or spaced out."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, compress, groupby, pairwise, repeat
from statistics import median

from sdgcount.pdf import boxes, native
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.records import Box, Line
from sdgcount.text.english import is_word, split_into_words
from sdgcount.text.garbled import is_gibberish, reads_as_words

SPACED_LETTERS = re.compile(r" [A-Za-z] [A-Za-z]{1,2} [A-Za-z]\b")
SMALLEST_TYPE = 0.9  # points; less is a speck at any zoom
_SPACED_RUN = re.compile(r"\b[A-Za-z]{1,3}(?: +(?:[A-Za-z]{1,3}\b|&)){2,}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LINE_END = re.compile("\r\n|[\r\n\ufffe]")
_SAME_PLACE = 0.6
_SAMPLE_OF_FONT = 20  # characters needed to call a mapped font wrong
_LETTER_WIDTHS = 4
_COLUMN_GAP = 1.5  # in line heights
_WORD_GAP = 0.13  # in line heights, beyond the spacing of the letters

# What each character is.
_HIDDEN, _SOUND, _GARBLED = b"\0", b"s", b"g"
# One or two odd glyphs are a bullet or a ligature.
_GARBLED_RUN = re.compile(rb"g(?:gg|sgg|gsg)")


def is_ideograph(char: str) -> bool:
    return "\u3400" <= char <= "\u9fff"


class Characters:
    """Judges the characters in `spans` of a page's text, a text object at a time."""

    def __init__(
        self,
        text: str,
        text_page: native.Pointer,
        spans: list[range],
        contents: PageObjects,
        blanked: list[Box],
    ) -> None:
        self._text, self._text_page = text, text_page
        self._states = bytearray(_SOUND * len(text))
        objects: dict[int, list[range]] = defaultdict(list)
        for span in spans:
            start = span.start
            for handle, run in groupby(map(native.char_object, repeat(text_page), span)):
                end = start + len(list(run))
                objects[handle].append(range(start, end))
                start = end
        self._objects = {h: runs for h, runs in objects.items() if h in contents.text_places}

        self.hidden_words = 0
        self.hidden_objects = frozenset(self._hide_unseen(contents))
        for handle in self._objects if blanked else ():
            if boxes.any_overlaps(blanked, contents.text_places[handle]):
                for index, box in self._placed(handle):
                    if any(boxes.holds_centre(caption, box) for caption in blanked):
                        self._states[index] = _HIDDEN[0]
        self._mark_garbled()

    def _hide_unseen(self, contents: PageObjects) -> Iterator[int]:
        """Mark what no reader sees, and yield the objects of which nothing shows."""
        handles = list(self._objects)
        places = [contents.text_places[handle] for handle in handles]
        inkless = set(contents.inkless(handles, places))
        for i, place in enumerate(places):
            if place[3] - place[1] < SMALLEST_TYPE:  # so is a dash, but not its font
                _, (_, bottom, _, top) = self._placed(handles[i])[0]
                inkless.update([i] * (0 < top - bottom < SMALLEST_TYPE))
        printed: dict[tuple[str, float], list[Box]] = defaultdict(list)
        unseen = []
        for i, (handle, place) in enumerate(zip(handles, places, strict=True)):
            text = self._spell(self._objects[handle]).strip(" ")
            _, window = contents.cut_texts.get(handle, (place, contents.box))
            is_whole = boxes.holds(window, place)
            if not text:
                continue
            if i not in inkless and (is_whole or boxes.share_inside(place, window)):
                # Filed by height, so that a table of equal numbers is not compared all with all.
                shelf = place[1] // 8
                twins = [t for near in (-1, 0, 1) for t in printed.get((text, shelf + near), ())]
                if not (twins and any(boxes.share_inside(place, t) > _SAME_PLACE for t in twins)):
                    placed = [] if is_whole else self._placed(handle)
                    cut = [index for index, box in placed if not boxes.holds_centre(window, box)]
                    if is_whole or len(cut) < len(placed):
                        cut = [index for index in cut if self._text[index] != " "]
                        printed[text, shelf].append(place)
                        for index in cut:
                            self._states[index] = _HIDDEN[0]
                            unseen.append(self._text[index])
                        continue
            self._mark(self._objects[handle], _HIDDEN)
            unseen.append(f" {text} ")
            yield handle
        self.hidden_words = len(_WORD.findall("".join(unseen)))

    def _mark_garbled(self) -> None:
        """The characters of fonts that have no map, or a wrong one."""
        fonts: dict[int, list[range]] = defaultdict(list)
        for handle, runs in self._objects.items():
            if handle not in self.hidden_objects:
                fonts[native.font_of(handle)] += runs
        for runs in fonts.values():
            indexes, text = list(chain.from_iterable(runs)), self._spell(runs)
            flags = map(native.char_is_unmapped, repeat(self._text_page), indexes)
            unmapped = list(compress(indexes, flags))
            if unmapped:  # a font without a map may still use the usual codes
                is_sound = 2 * len(unmapped) > len(indexes) and reads_as_words(text)
                garbled = [] if is_sound else unmapped
            else:
                garbled = indexes if self._is_wrongly_mapped(text, indexes) else []
            for index in garbled:
                self._states[index] = self._states[index] and _GARBLED[0]

    def _is_wrongly_mapped(self, text: str, indexes: list[int]) -> bool:
        if len(text) < _SAMPLE_OF_FONT:
            return False
        # Chinese characters are all as wide. If they vary, they are letters with a wrong map.
        ideographs = [] if text.isascii() else [i for i in indexes if is_ideograph(self._text[i])]
        places = native.char_boxes(self._text_page, ideographs[:_SAMPLE_OF_FONT])
        shapes = {round((c - a) / (d - b), 1) for a, b, c, d in places if d > b}
        return len(shapes) >= _LETTER_WIDTHS or is_gibberish(text)

    def _mark(self, runs: list[range], state: bytes) -> None:
        for run in runs:
            self._states[run.start : run.stop] = state * len(run)

    def _spell(self, runs: list[range]) -> str:
        """Runs that touch are joined, as many programs place each letter on its own."""
        if len(runs) == 1:
            return self._text[runs[0].start : runs[0].stop]
        ends = [-1, *(run.stop for run in runs)]
        pairs = zip(ends, runs, strict=False)
        return "".join(
            [" " * (end != run.start) + self._text[run.start : run.stop] for end, run in pairs]
        )

    def _placed(self, handle: int) -> list[tuple[int, Box]]:
        indexes = list(chain.from_iterable(self._objects[handle]))
        return list(zip(indexes, native.char_boxes(self._text_page, indexes), strict=True))

    def lines(self, span: range) -> Iterator[Line]:
        start = span.start
        for match in _LINE_END.finditer(self._text, span.start, span.stop):
            # A glyph's number may happen to be that of a line break.
            if self._states[match.start()] != _GARBLED[0]:
                yield from self._row(start, match.start() + (match[0] == "\ufffe"))
                start = match.end()
        yield from self._row(start, span.stop)

    def _row(self, start: int, end: int) -> Iterator[Line]:
        states, text = self._states[start:end], self._text[start:end]
        row = list(compress(range(start, end), states))
        if len(row) < len(states):
            text, states = "".join(compress(text, states)), states.replace(_HIDDEN, b"")
        if not _GARBLED_RUN.search(states):
            yield from self._sound_line(row, text, states)
            return
        # OCR takes whole words, from the first garbled one to the last.
        first = text.rfind(" ", 0, states.index(_GARBLED)) + 1
        last = (text + " ").index(" ", states.rindex(_GARBLED) + 1)
        yield from self._sound_line(row[:first], text[:first], states[:first])
        yield from self._garbled_lines(row[first:last], text[first:last])
        yield from self._sound_line(row[last:], text[last:], states[last:])

    def _sound_line(self, row: list[int], text: str, states: bytearray) -> Iterator[Line]:
        if _GARBLED in states:
            text = "".join(
                ["\ufffd" if s == _GARBLED[0] else c for c, s in zip(text, states, strict=True)]
            )
        if not (line := text.strip(" ")):
            return
        row = row[len(text) - len(text.lstrip(" ")) :][: len(line)]
        if SPACED_LETTERS.search(" " + line):
            line = _SPACED_RUN.sub(lambda run: self._close_up(run, row), line)
        line = line.replace("\ufffe", "-")
        yield Line(line, boxes.union(native.char_boxes(self._text_page, [row[0], row[-1]])))

    def _close_up(self, run: re.Match[str], row: list[int]) -> str:
        """Turn `C L E A N  A I R` into words, which the wider gaps separate."""
        if not SPACED_LETTERS.search(" " + run[0]):
            return run[0]
        letters = run[0].replace(" ", "")
        indexes = [row[i] for i, char in enumerate(run[0], run.start()) if char != " "]
        places = native.char_boxes(self._text_page, indexes)
        gaps = [_gap(a, b) for a, b in pairwise(places)]
        height = max(places[0][3] - places[0][1], places[0][2] - places[0][0])
        widest = max(median(gaps), 0) + _WORD_GAP * height
        closed = "".join(
            " " * (gap > widest) + c for c, gap in zip(letters, [0, *gaps], strict=True)
        )
        if any(len(word) > 2 and is_word(word) for word in closed.split()):
            return closed
        return split_into_words(letters) or run[0]  # typed with the same space everywhere

    def _garbled_lines(self, row: list[int], text: str) -> Iterator[Line]:
        """One line for each stretch of glyphs that stand side by side."""
        turns = -round(native.char_angle(self._text_page, row[0]) / (math.pi / 2)) % 4
        placed = zip(text, native.char_boxes(self._text_page, row), strict=True)
        glyphs = [(char, box) for char, box in placed if box[2] > box[0] and box[3] > box[1]]
        # Along the line, then across it.
        extents = [(b, d, a, c) if turns % 2 else (a, c, b, d) for _, (a, b, c, d) in glyphs]
        breaks = [
            i
            for i, (
                (start, end, low, high),
                (next_start, next_end, next_low, next_high),
            ) in enumerate(pairwise(extents), 1)
            if next_start - end > (reach := _COLUMN_GAP * (high - low))
            or start - next_end > reach
            or abs(next_low + next_high - low - high) > high - low
        ]
        for first, last in pairwise([0, *breaks, len(glyphs)] if glyphs else []):
            chars, places = zip(*glyphs[first:last], strict=True)
            yield Line("".join(chars), boxes.union(places), True, turns)


def _gap(a: Box, b: Box) -> float:
    return max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3])
