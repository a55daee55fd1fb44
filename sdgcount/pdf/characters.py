"""A troubled text layer, read character by character: what is hidden, doubled or garbled."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, repeat
from statistics import median

from sdgcount.pdf import boxes, native
from sdgcount.pdf.contents import Contents
from sdgcount.pdf.records import Box, Line
from sdgcount.text.english import is_word
from sdgcount.text.garbled import is_gibberish, reads_as_words

SPACED_LETTERS = re.compile(r" [A-Za-z] [A-Za-z]{1,2} [A-Za-z]\b")
_SPACED_RUN = re.compile(r"\b[A-Za-z]{1,3}(?: +(?:[A-Za-z]{1,3}\b|&)){2,}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_HYPHEN = "\x02\ufffe"
_SAME_PLACE = 0.6
_SAMPLE_OF_FONT = 20  # characters needed to call a mapped font wrong
_SHORTEST_GARBLED = 3  # shorter runs are bullets and ligatures
_COLUMN_GAP = 1.5  # in line heights
_WORD_GAP = 0.13  # in line heights, beyond the spacing of the letters


@dataclass(frozen=True, slots=True)
class _Run:
    """Consecutive characters of one text object."""

    handle: int
    indexes: list[int]
    text: str


def read_characters(
    text: str, text_page: int, contents: Contents, blanked: list[Box]
) -> tuple[list[Line], int, frozenset[int]]:
    """The visible lines, the number of hidden words, and the objects that show nothing."""
    handles = list(map(native.char_object, repeat(text_page), range(len(text))))
    for match in re.finditer("[ \r\n]", text):
        if native.char_is_generated(text_page, match.start()):
            handles[match.start()] = None
    indexes = defaultdict(list)
    for index, handle in enumerate(handles):
        if handle:
            indexes[handle].append(index)
    runs = [_Run(h, own, "".join([text[i] for i in own])) for h, own in indexes.items()]

    places = dict(contents.text_boxes())
    hidden = set(_hidden(runs, places, text_page, contents))
    hidden_text = "".join([char if i in hidden else " " for i, char in enumerate(text)])
    hidden_objects = frozenset(run.handle for run in runs if hidden.issuperset(run.indexes))
    for run in runs:
        for box in blanked:
            if boxes.share_inside(places.get(run.handle, box), box):
                hidden.update(
                    i for i in run.indexes if boxes.holds_centre(box, native.char_box(text_page, i))
                )
    garbled = set(_garbled([r for r in runs if r.handle not in hidden_objects], text, text_page))

    lines: list[Line] = []
    for row in _rows(text, handles, hidden, garbled):
        lines += _lines_of_row(row, text, garbled, text_page)
    return lines, len(_WORD.findall(hidden_text)), hidden_objects


def _hidden(
    runs: list[_Run], places: dict[int, Box], text_page: int, contents: Contents
) -> Iterator[int]:
    printed: dict[tuple[str, int], list[Box]] = defaultdict(list)
    for run in runs:
        place = places.get(run.handle, contents.box)
        window = contents.cut_texts.get(run.handle, contents.box)
        if not run.text.strip(" "):
            continue
        if contents.leaves_no_ink(run.handle, place) or not boxes.area(window):
            yield from run.indexes
            continue
        if not boxes.holds(window, place):
            outside = run.indexes
            if boxes.share_inside(place, window):
                char_boxes = ((i, native.char_box(text_page, i)) for i in run.indexes)
                outside = [i for i, box in char_boxes if not boxes.holds_centre(window, box)]
            yield from outside
            if len(outside) == len(run.indexes):
                continue
        # Filed by height, so that a table of equal numbers is not compared all with all.
        words, shelf = run.text.strip(), int(place[1] // 8)
        twins = (twin for near in (-1, 0, 1) for twin in printed.get((words, shelf + near), ()))
        if any(boxes.share_inside(place, twin) > _SAME_PLACE for twin in twins):
            yield from run.indexes
        else:
            printed[words, shelf].append(place)


def _garbled(runs: list[_Run], text: str, text_page: int) -> Iterator[int]:
    """Characters of fonts that have no map or a wrong one."""
    by_font = defaultdict(list)
    for run in runs:
        by_font[native.font_of(run.handle)].extend(run.indexes)
    for indexes in by_font.values():
        indexes.sort()
        unmapped = [i for i in indexes if native.char_is_unmapped(text_page, i)]
        mapped = _spell(sorted(set(indexes).difference(unmapped)), text)
        if len(mapped) >= _SAMPLE_OF_FONT and is_gibberish(mapped):
            yield from indexes
        # A font without a map may still use the usual codes.
        elif not reads_as_words(_spell(unmapped, text)):
            yield from unmapped


def _spell(indexes: list[int], text: str) -> str:
    pairs = pairwise([*indexes, -1])
    return "".join([text[i] if following == i + 1 else text[i] + " " for i, following in pairs])


def _rows(
    text: str, handles: list[int | None], hidden: set[int], garbled: set[int]
) -> Iterator[list[int]]:
    """The visible characters of each line of the layer."""
    start = 0
    for match in re.finditer(f"[\r\n{_HYPHEN}]|\\Z", text):
        end = match.start()
        if end in garbled or (end < len(text) and text[end] in "\r\n" and handles[end]):
            continue  # a glyph whose number happens to be that of a line break
        row = [i for i in range(start, end + (match[0] in tuple(_HYPHEN))) if i not in hidden]
        start = end + 1
        while row and text[row[-1]] == " " and row[-1] not in garbled:
            row.pop()
        while row and text[row[0]] == " " and row[0] not in garbled:
            row.pop(0)
        if row:
            yield row


def _lines_of_row(row: list[int], text: str, garbled: set[int], text_page: int) -> Iterator[Line]:
    bad = [place for place, index in enumerate(row) if index in garbled] if garbled else []
    if not any(
        b - a <= _SHORTEST_GARBLED for a, b in zip(bad, bad[_SHORTEST_GARBLED - 1 :], strict=False)
    ):
        yield _good_line(row, text, garbled, text_page)
        return
    # OCR takes whole words, from the first garbled one to the last.
    start, end = bad[0], bad[-1] + 1
    while start and text[row[start - 1]] != " ":
        start -= 1
    while end < len(row) and text[row[end]] != " ":
        end += 1
    if start > 1:
        yield _good_line(row[: start - 1], text, garbled, text_page)
    glyphs = [i for i in row[start:end] if i in garbled or text[i] != " "]
    yield from _garbled_lines(glyphs, text, text_page)
    if end + 1 < len(row):
        yield _good_line(row[end + 1 :], text, garbled, text_page)


def _good_line(row: list[int], text: str, garbled: set[int], text_page: int) -> Line:
    chars = ["\ufffd" if i in garbled or text[i] in "\r\n" else text[i] for i in row]
    if chars[-1] in _HYPHEN:
        chars[-1] = "-"
    line = "".join(chars)
    if SPACED_LETTERS.search(" " + line):
        line = _SPACED_RUN.sub(lambda run: _close_up(run, row, text_page), line)
    box = boxes.union([native.char_box(text_page, row[0]), native.char_box(text_page, row[-1])])
    # PDFium gives a character beyond U+FFFF as two halves.
    return Line(line.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), box)


def _close_up(run: re.Match[str], row: list[int], text_page: int) -> str:
    """Turn `C L E A N  A I R` into words, which the wider gaps separate."""
    if not SPACED_LETTERS.search(" " + run[0]):
        return run[0]
    letters = [(c, row[i]) for i, c in enumerate(run[0], run.start()) if c != " "]
    places = [native.char_box(text_page, index) for _, index in letters]
    gaps = [_gap(a, b) for a, b in pairwise(places)]
    height = max(places[0][3] - places[0][1], places[0][2] - places[0][0])
    widest = max(median(gaps), 0) + _WORD_GAP * height
    closed = letters[0][0] + "".join(
        " " * (gap > widest) + char for (char, _), gap in zip(letters[1:], gaps, strict=True)
    )
    return closed if any(len(word) > 2 and is_word(word) for word in closed.split()) else run[0]


def _garbled_lines(glyphs: list[int], text: str, text_page: int) -> Iterator[Line]:
    """One line for each stretch of glyphs that stand side by side."""
    turns = -round(native.char_angle(text_page, glyphs[0]) / (math.pi / 2)) % 4
    across = 0 if turns % 2 else 1
    placed = [(i, box) for i in glyphs if boxes.area(box := native.char_box(text_page, i))]
    stretch, numbers = 0, [0]
    for (_, a), (_, b) in pairwise(placed):
        height = max(a[across + 2] - a[across], b[across + 2] - b[across])
        shift = abs(a[across] + a[across + 2] - b[across] - b[across + 2]) / 2
        stretch += _gap(a, b) > _COLUMN_GAP * height or shift > height / 2
        numbers.append(stretch)
    for _, group in groupby(zip(numbers, placed, strict=False), lambda pair: pair[0]):
        indexes, places = zip(*(glyph for _, glyph in group), strict=True)
        yield Line("".join([text[i] for i in indexes]), boxes.union(places), True, turns)


def _gap(a: Box, b: Box) -> float:
    return max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3])
