"""Lines to paragraphs, headings, cells and labels. Distances are in font sizes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sdgcount import languages
from sdgcount.pdf.layout.drawing import Drawing
from sdgcount.pdf.layout.levels import Levels
from sdgcount.pdf.layout.lines import BULLET, PROSE_WIDTH, SAME_PLACE, SINGLE_SPACED, Line

Block = list[Line]

LONGEST_LABEL = 4  # lines
_WIDER_PITCH = 1.22
_UNDERLINE = 0.22
_FULL = 0.7
_NEAR_PROSE = 12
_ENTRY = re.compile("[A-Z][a-z-]+( [a-z-]+)+")
_TAKES_NUMBER = re.compile(rf"(?i) \(?{languages.any_of('pages', 'numbered')}$")


def find_blocks(lines: Sequence[Line], drawing: Drawing) -> list[Block]:
    """In the order in which the file begins them."""
    by_angle = defaultdict(list)
    for line in lines:
        by_angle[line.angle].append(line)
    blocks: list[Block] = []
    for alike in by_angle.values():
        page = Levels(alike)
        for stack in page.stacks():
            blocks += _cut(stack, page, drawing) if len(stack) > 1 else [stack]
    return sorted(blocks, key=lambda block: block[0].order)


def _cut(stack: Block, page: Levels, drawing: Drawing) -> Iterator[Block]:
    """A stack of lines as paragraphs: by spacing, type and rules, then by how they are filled."""
    pitches = [a.base - b.base for a, b in pairwise(stack)]
    cuts = [
        i + 1
        for i, (line, following) in enumerate(pairwise(stack))
        if _stands_apart(line, following, min(pitches[max(0, i - 1) : i + 2]), page)
        or _is_ruled_off(line, following, drawing)
    ]
    for part in _parts(stack, cuts):
        items = _drawn_bullets(part, drawing) if len(part) > 1 else []
        for i in items:
            part[i].has_drawn_bullet = True
        for item in _parts(part, items):
            yield from _parts(item, _short_lines(item, page))


def _parts(lines: Block, cuts: list[int]) -> list[Block]:
    return [lines[a:b] for a, b in pairwise([0, *cuts, len(lines)])] if cuts else [lines]


def _stands_apart(line: Line, following: Line, least_pitch: float, page: Levels) -> bool:
    if BULLET.match(following.text) and not following.text[0].isdecimal():
        return True
    pitch, is_lower = line.base - following.base, following.text[0].islower()
    is_loose = pitch > SINGLE_SPACED * line.size
    if line.starts and pitch > _WIDER_PITCH * least_pitch:
        return is_loose or not (is_lower and line.is_prose)
    if is_lower and (" " in line.text or line.text != following.text):
        return is_loose and not (line.is_prose or following.follows(line))
    if _asks_for(line, following):
        return False
    if is_loose and not line.is_prose:
        return True
    if line.is_figure or following.is_figure:
        return not (line.has_words and " " in line.text and following.ends_sentence)
    # A full line may wrap into a name in other type, but the usual type after it ends a heading.
    if line.differs_in_type(following) and (
        not _is_full(line, following) or page.set_like(following) > page.set_like(line)
    ):
        return True
    if line.starts and _is_entry(line) and _is_entry(following):
        return True
    return all(
        cells and cells[0].is_figure for cells in (page.beside(each) for each in (line, following))
    )


def _asks_for(line: Line, following: Line) -> bool:
    """Whether the line cannot end as it does: in `of`, say, or in `Scope` above a number."""
    is_numbered = following.text[0].isdecimal() and _TAKES_NUMBER.search(line.text)
    return line.is_unfinished or bool(is_numbered)


def _is_ruled_off(line: Line, following: Line, drawing: Drawing) -> bool:
    if following.text[0].islower() and (line.is_prose or line.is_unfinished):
        return False
    middle = (max(line.left, following.left) + min(line.right, following.right)) / 2
    start, end = line.base - _UNDERLINE * line.size, following.base + following.size / 2
    return drawing.is_ruled(line.point(middle, start), line.point(middle, end))


def _drawn_bullets(lines: Block, drawing: Drawing) -> list[int]:
    """The lines that begin an item, where the bullets are shapes or pictures."""
    places = drawing.bullets_of(lines)
    first = next((i for i, place in enumerate(places) if place is not None), None)
    if first is None:
        return []
    items = [i for i, place in enumerate(places) if i and place == places[first]]
    # One icon beside the middle of a label is no bullet.
    is_lone = items == [first] and lines[first].left - lines[first - 1].left < lines[first].size
    # Nor are the shapes of a table beside a paragraph, whose lines wrap at its full width.
    edge = max(line.right for line in lines) - lines[0].size
    wraps = [lines[i - 1].right > edge and _goes_on(lines[i - 1], lines[i]) for i in items]
    return [] if is_lone or 2 * sum(wraps) > len(items) else items


def _goes_on(line: Line, following: Line) -> bool:
    is_long = line.right - line.left > 2 * PROSE_WIDTH * line.size
    return is_long and line.text[-1].isalpha() and following.text[0].islower()


def _short_lines(lines: Block, page: Levels) -> list[int]:
    """The lines after one that ends its block, as the next word would have fitted on it."""
    doubtful = [
        i
        for i, (line, following) in enumerate(pairwise(lines), 1)
        if not (following.text[0].islower() or _asks_for(line, following))
    ]
    if not doubtful:
        return []
    is_prose = any(line.ends_sentence or ". " in line.text for line in lines)
    column = None if is_prose else _prose_around(lines, page)
    measure = [*lines, column] if column else lines
    width = max(line.right - line.left for line in measure)
    edge = max(line.right for line in measure)
    is_label = len(lines) <= LONGEST_LABEL and not (is_prose or column)
    is_list = len(lines) > LONGEST_LABEL and not (is_prose or any(map(_wraps, lines)))
    is_title = is_label and (len(lines) == 2 or width < PROSE_WIDTH * 1.5 * lines[0].size)
    # Where the file stores each cell's lines together, the other cells of a row come between two.
    by_cell = not is_prose and any(b.follows(a) for a, b in pairwise(lines))

    def ends(line: Line, following: Line) -> bool:
        word = len(following.text.split(" ", 1)[0]) + 1
        needed = (following.right - following.left) * word / len(following.text) + 2 * line.size
        room = width - (line.right - line.left)
        if abs(following.left - line.left) < SAME_PLACE * line.size:
            room = min(room, edge - line.right)
        elif following.left + following.right - line.left - line.right > line.size:  # not centred
            room = min(room, edge - line.right) if line.right < following.right else room
        has_room = room > needed and not (room < (1 - _FULL) * width and _is_full(line, following))
        is_stored_apart = by_cell and not following.follows(line)
        return (
            (has_room and (following.is_prose or not is_title))
            or (following.text[0].isupper() and (is_list or is_stored_apart))
            or bool(BULLET.match(following.text))
        )

    return [i for i in doubtful if ends(lines[i - 1], lines[i])]


def _prose_around(lines: Block, page: Levels) -> Line | None:
    """A line of the paragraphs in whose column and type these lines stand, all by themselves."""
    first, size = lines[0], lines[0].size
    near = page.between(lines[-1].base - _NEAR_PROSE * size, first.base + _NEAR_PROSE * size)
    alike = [
        line
        for line in near
        if abs(line.left - lines[-1].left) < SAME_PLACE * size
        and not line.differs_in_type(first)
        and line.has_size_of(first)
        and line.is_prose
        and line not in lines
    ]
    widest = max(alike, key=lambda line: line.right, default=None)
    level = page.between(lines[-1].base - size, first.base + size)
    if widest and not any(first.left < x.left < widest.right and x not in lines for x in level):
        return widest
    return None


def _is_entry(line: Line) -> bool:
    """A short line with a capital only at its start, as the rows of a table have."""
    return bool(_ENTRY.fullmatch(line.text)) and not line.is_prose


def _is_full(line: Line, following: Line) -> bool:
    """Whether a line of prose is about as long as the next, and stops within a sentence."""
    return (
        line.right - line.left > _FULL * (following.right - following.left)
        and line.is_prose
        and not line.ends_sentence
    )


def _wraps(line: Line) -> bool:
    """Whether a line shows that its stack has entries of several lines."""
    text = line.text
    is_inner = text[0].islower() or text[0] == "("
    return is_inner or line.is_unfinished or ":" in text or bool(BULLET.match(text))
