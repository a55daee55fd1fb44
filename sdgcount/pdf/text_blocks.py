"""Lines to paragraphs, headings, cells and labels, and those to a page's text.

Distances are in font sizes.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from sdgcount.pdf.lines import BULLET, CELL_GAP, NARROW_CELL_GAP, SAME_PLACE, IsRuled, Line
from sdgcount.text.words import BLOCK_END

Block = list[Line]

_NEAREST, _SINGLE_SPACED, _DOUBLE_SPACED = 0.55, 1.85, 2.6  # from baseline to baseline
_SAME_SIZE = 1.13
_SAME_RECOGNISED_SIZE = 1.45  # OCR measures ink, not type
_WIDER_PITCH = 1.22
_LEVEL = 0.35
_UNDERLINE = 0.22
_LONGEST_LABEL = 4  # lines
_LONGEST_CELL = 8
_PROSE_WIDTH = 9
_PROSE_WORDS = 5
_FULL = 0.7
_SENTENCE_END = re.compile(r"[.!?。！？][)\"”’'\d⁰¹²³⁴-⁹]*$")
_UNFINISHED = re.compile(
    r"(?:\w[-‐\u00ad]|\S/|[,&(]|\b(?:and|or|of|for|the|to|in|on|with|by|our|at|from|as"
    r"|AND|OF|FOR|THE|And|Of|For))$"
)
_ENTRY = re.compile("[A-Z][a-z-]+( [a-z-]+)+")
_TAKES_NUMBER = re.compile(r" [(A-Z][A-Za-z]+$")  # Scope, (page
_FIGURE = re.compile(r"[(<>+−–-]?(?:[A-Z]{0,3}[$€£]? ?)\d[\d.,\s]*[%*)⁰¹²³⁴-⁹]*$|[-–—]$|N/?A$")


def to_text(blocks: list[Block]) -> str:
    """Each block ends in `BLOCK_END` and a line break, or a tab if its row goes on.

    The last has no end if it may run on to the next page.
    """
    blocks = _in_rows(blocks)
    parts = []
    for block, following in pairwise([*blocks, None]):
        assert block
        parts.append(block[0].text)
        parts += [_between(a, b) + b.text for a, b in pairwise(block)]
        if following is None:
            parts.append("" if _is_open(block) else BLOCK_END)
        elif _runs_on(block, following):
            parts.append("\n")
        else:
            parts.append(BLOCK_END + ("\t" if _is_next_cell(block, following) else "\n"))
    return "".join(parts)


def _between(line: Line, following: Line) -> str:
    if abs(line.base - following.base) > _LEVEL * line.size:
        return "\n"
    return " " if following.left - line.right > 0.1 * line.size else ""


def find_blocks(lines: Sequence[Line], is_ruled: IsRuled) -> list[Block]:
    """In the order in which the file begins them."""
    by_angle = defaultdict(list)
    for line in lines:
        by_angle[line.angle].append(line)
    blocks = []
    for alike in by_angle.values():
        page = _Levels(alike)
        blocks += [block for stack in page.stacks() for block in _cut(stack, page, is_ruled)]
    return sorted(blocks, key=lambda block: block[0].order)


class _Levels:
    """Lines of one direction, from the bottom up."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = sorted(lines, key=attrgetter("base"))
        self._bases = [line.base for line in self._lines]

    def between(self, lowest: float, highest: float) -> list[Line]:
        return self._lines[bisect_left(self._bases, lowest) : bisect_right(self._bases, highest)]

    def beside(self, line: Line) -> list[Line]:
        """What stands level with the line, to its right."""
        slack = _LEVEL * line.size
        level = self.between(line.base - slack, line.base + slack)
        return sorted((x for x in level if x.left > line.left), key=attrgetter("left"))

    def stacks(self) -> Iterator[Block]:
        """Lines of one size that stand one below the other."""
        below: dict[Line, Line] = {}
        above: dict[Line, list[Line]] = defaultdict(list)
        for line in self._lines:
            if under := self._under(line):
                above[under].append(line)
        for under, over in above.items():
            # Two columns may end above one line, which then belongs to neither.
            if len(over) == 1 or over[1].base - over[0].base > _LEVEL * under.size:
                below[over[0]] = under
        following = set(below.values())
        for line in self._lines:
            if line not in following:
                stack = [line]
                while stack[-1] in below:
                    stack.append(below[stack[-1]])
                yield stack

    def _under(self, line: Line) -> Line | None:
        base, size, left, right = line.base, line.size, line.left, line.right
        found = None
        for other in reversed(self.between(base - _DOUBLE_SPACED * size, base - _NEAREST * size)):
            if other.left < right and other.right > left:
                if found is None:
                    found = other
                elif found.base - other.base < _LEVEL * size:  # it heads several cells
                    first = min(found, other, key=attrgetter("left"))
                    found = first if first.text[0].islower() else None
                    break
                else:
                    break
        return found if found and _same_size(line, found) else None


def _same_size(a: Line, b: Line) -> bool:
    most = _SAME_SIZE if a.starts and b.starts else _SAME_RECOGNISED_SIZE
    return a.size < most * b.size and b.size < most * a.size


def _cut(stack: Block, page: _Levels, is_ruled: IsRuled) -> Iterator[Block]:
    """A stack of lines as paragraphs: by spacing and type, then by how full the lines are."""
    if len(stack) == 1:
        yield stack
        return
    pitches = [a.base - b.base for a, b in pairwise(stack)]
    cuts = [i + 1 for i in range(len(pitches)) if _stands_apart(stack, pitches, i, page)]
    for first, stop in pairwise([0, *cuts, len(stack)]):
        for block in _cut_at_rules(stack[first:stop], is_ruled):
            yield from _cut_at_short_lines(block)


def _stands_apart(stack: Block, pitches: list[float], i: int, page: _Levels) -> bool:
    line, following, pitch = stack[i], stack[i + 1], pitches[i]
    if BULLET.match(following.text) and not following.text[0].isdecimal():
        return True
    is_lower = following.text[0].islower()
    if line.starts and pitch > _WIDER_PITCH * min(pitches[max(0, i - 1) : i + 2]):
        return not (is_lower and pitch < _SINGLE_SPACED * line.size and _is_prose(line))
    if is_lower and (" " in line.text or line.text != following.text):
        return pitch > _SINGLE_SPACED * line.size and not _is_prose(line)
    if _UNFINISHED.search(line.text[-6:]):
        return False
    if pitch > _SINGLE_SPACED * line.size and not _is_prose(line):
        return True
    if _FIGURE.match(line.text) or _FIGURE.match(following.text):
        return not _is_prose(line) or not _SENTENCE_END.search(following.text)
    if (
        line.face
        and following.face
        and line.face != following.face
        and not _is_full(line, following)
    ):
        return True
    if line.starts and not following.follows(line) and all(map(_is_entry, (line, following))):
        return True
    return all(
        cells and _FIGURE.match(cells[0].text)
        for cells in (page.beside(each) for each in (line, following))
    )


def _cut_at_short_lines(lines: Block) -> Iterator[Block]:
    """A line ends its block if the next word would have fitted on it."""
    if len(lines) == 1:
        yield lines
        return
    width = max(line.right - line.left for line in lines)
    edge = max(line.right for line in lines)
    is_prose = any(_SENTENCE_END.search(line.text[-6:]) or ". " in line.text for line in lines)
    is_label = len(lines) <= _LONGEST_LABEL and not is_prose
    is_list = not (is_prose or is_label or any(map(_wraps, lines)))
    first = 0
    for i, (line, following) in enumerate(pairwise(lines), 1):
        if following.text[0].islower() or _UNFINISHED.search(line.text[-6:]):
            continue
        word = len(following.text.split(" ", 1)[0]) + 1
        needed = (following.right - following.left) * word / len(following.text) + 2 * line.size
        room = width - (line.right - line.left)
        if abs(following.left - line.left) < SAME_PLACE * line.size:
            room = min(room, edge - line.right)
        elif following.left + following.right - line.left - line.right > line.size:  # not centred
            room = min(room, edge - line.right) if line.right < following.right else room
        has_room = room > needed and not (room < (1 - _FULL) * width and _is_full(line, following))
        is_title = is_label and (len(lines) == 2 or width < _PROSE_WIDTH * 1.5 * line.size)
        if (
            (has_room and not (is_title and not _is_prose(following)))
            or (is_list and following.text[0].isupper())
            or (BULLET.match(following.text) and not _ends_in_number(line, following, lines))
        ):
            yield lines[first:i]
            first = i
    yield lines[first:]


def _ends_in_number(line: Line, following: Line, lines: Block) -> bool:
    """Whether `3.` ends the sentence of the line before, and numbers no item of a list."""
    return (
        _is_full(line, following)
        and bool(_TAKES_NUMBER.search(line.text))
        and sum(bool(BULLET.match(x.text)) for x in lines) == 1
    )


def _cut_at_rules(lines: Block, is_ruled: IsRuled) -> Iterator[Block]:
    first = 0
    for i, (line, following) in enumerate(pairwise(lines), 1):
        if not (following.text[0].islower() and (_is_prose(line) or _UNFINISHED.search(line.text))):
            middle = (max(line.left, following.left) + min(line.right, following.right)) / 2
            start, end = line.base - _UNDERLINE * line.size, following.base + following.size / 2
            if is_ruled(line.point(middle, start), line.point(middle, end)):
                yield lines[first:i]
                first = i
    yield lines[first:]


def _is_prose(line: Line) -> bool:
    """Long enough, and with enough small letters, to be a line of a paragraph."""
    words = line.text.split(" ")
    return (
        line.right - line.left > _PROSE_WIDTH * line.size
        and sum(word[:1].islower() for word in words) >= 2
    )


def _is_entry(line: Line) -> bool:
    """A short line with a capital only at its start, as the rows of a table have."""
    return bool(_ENTRY.fullmatch(line.text)) and not _is_prose(line)


def _is_full(line: Line, following: Line) -> bool:
    """Whether a line of prose is about as long as the next, and stops within a sentence."""
    return (
        line.right - line.left > _FULL * (following.right - following.left)
        and _is_prose(line)
        and not _SENTENCE_END.search(line.text[-6:])
    )


def _wraps(line: Line) -> bool:
    """Whether a line shows that its stack has entries of several lines."""
    text = line.text
    return text[0].islower() or bool(
        _UNFINISHED.search(text[-6:]) or BULLET.match(text) or ":" in text or text[0] == "("
    )


def _is_open(block: Block) -> bool:
    """Whether the block stops in the middle of a sentence."""
    last = block[-1]
    if _SENTENCE_END.search(last.text[-6:]) or last.text[-1] in ":;":
        return False
    ends_small = last.text.rsplit(" ", 1)[-1][0].islower()
    return ends_small or _ends_in_prose(block) or bool(_UNFINISHED.search(last.text[-6:]))


def _ends_in_prose(block: Block) -> bool:
    """A line of a paragraph may have nothing but names."""
    last = block[-1]
    return _is_prose(last) or (
        len(block) > 2 and last.text.count(" ") >= _PROSE_WORDS - 1 and _is_prose(block[-2])
    )


def _runs_on(block: Block, following: Block) -> bool:
    """Whether a paragraph goes on in the next column, around a picture or after a large initial."""
    last, first = block[-1], following[0]
    if last.angle != first.angle or BULLET.match(first.text):
        return False
    is_lower = first.text[0].islower()
    if abs(first.base - last.base) < _LEVEL * last.size and first.left > last.left:
        # A wider gap in the text layer has been found to part cells.
        space = (NARROW_CELL_GAP if last.starts and first.starts else CELL_GAP) * last.size
        if first.left - last.right < space and _same_size(last, first):
            return True
        if len(block) == 1 and len(last.text) > 1:
            return False
    if len(last.text) == 1 and last.size > 1.5 * first.size:
        return last.text.isupper() and is_lower
    if not (_same_size(last, first) and _is_open(block)):
        return False
    if is_lower and last.text[-1] in "-‐\u00ad":
        return True
    if not (_ends_in_prose(block) or (is_lower and len(block) > 2 and _is_prose(block[-2]))):
        return False
    if is_lower:
        return _is_prose(first) or bool(_SENTENCE_END.search(first.text[-6:]))
    is_full = last.right > max(line.right for line in block) - 3 * last.size
    is_next_column = first.left > last.right and first.base > last.base
    is_next_line = 0 < last.base - first.base < _SINGLE_SPACED * last.size
    same_face = first.face == last.face or not (first.face and last.face)
    return (
        len(block) > 1
        and is_full
        and same_face
        and (is_next_column or is_next_line)
        and any(map(_is_prose, following[:2]))
    )


def _in_rows(blocks: list[Block]) -> list[Block]:
    """Put each figure after the cell on its left, also where the file stores a table by columns."""
    figures = [b for b in blocks if len(b) == 1 and not b[0].angle and _FIGURE.match(b[0].text)]
    if not figures:
        return blocks
    owner = {line: block for block in blocks if _is_cell(block) for line in block}
    page = _Levels([line for block in blocks for line in block if not line.angle])
    next_cell: dict[Line, Block] = {}
    for figure in figures:
        line = figure[0]
        level = page.between(line.base - 0.8 * line.size, line.base + 0.8 * line.size)
        on_left = {x: x.right - abs(x.base - line.base) for x in level if x.right <= line.left}
        before = max(on_left, key=on_left.__getitem__, default=None)
        if before and before in owner and _same_size(before, line):
            next_cell.setdefault(owner[before][0], figure)
    moved = {figure[0] for figure in next_cell.values()}
    ordered = []
    for block in blocks:
        if block[0] not in moved:
            ordered.append(block)
            while ordered[-1][0] in next_cell:
                ordered.append(next_cell[ordered[-1][0]])
    return ordered


def _is_cell(block: Block) -> bool:
    return len(block) <= _LONGEST_LABEL and not _SENTENCE_END.search(block[-1].text[-6:])


def _is_next_cell(block: Block, following: Block) -> bool:
    """Whether two blocks stand side by side in one row of a table."""
    first, other = block[0], following[0]
    if first.angle != other.angle or max(len(block), len(following)) > _LONGEST_CELL:
        return False
    return (
        min(line.left for line in following) >= max(line.right for line in block)
        and other.high > block[-1].base
        and first.high > following[-1].base
        and (_is_cell(block) or _is_cell(following))
    )
