"""A page's blocks to its text: their order, and which of them end. Distances are in font sizes."""

from itertools import pairwise

from sdgcount.pdf.layout.levels import Levels
from sdgcount.pdf.layout.lines import BULLET, CELL_GAP, LEVEL, NARROW_CELL_GAP, SINGLE_SPACED, Line
from sdgcount.pdf.layout.text_blocks import LONGEST_LABEL, Block
from sdgcount.text.words import BLOCK_END

_LONGEST_CELL = 8  # lines
_PROSE_WORDS = 5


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
    if abs(line.base - following.base) > LEVEL * line.size:
        return "\n"
    return " " if following.left - line.right > 0.1 * line.size else ""


def _is_open(block: Block) -> bool:
    """Whether the block stops in the middle of a sentence."""
    last = block[-1]
    if last.ends_sentence or last.text[-1] in ":;":
        return False
    ends_small = last.text.rsplit(" ", 1)[-1][0].islower()
    return ends_small or _ends_in_prose(block) or last.is_unfinished


def _ends_in_prose(block: Block) -> bool:
    """A line of a paragraph may have nothing but names."""
    last = block[-1]
    return last.is_prose or (
        len(block) > 2 and last.text.count(" ") >= _PROSE_WORDS - 1 and block[-2].is_prose
    )


def _runs_on(block: Block, following: Block) -> bool:
    """Whether a paragraph goes on in the next column, around a picture or after a large initial."""
    last, first = block[-1], following[0]
    if last.angle != first.angle or first.has_drawn_bullet or BULLET.match(first.text):
        return False
    is_lower = first.text[0].islower()
    if abs(first.base - last.base) < LEVEL * last.size and first.left > last.left:
        # A wider gap in the text layer has been found to part cells.
        space = (NARROW_CELL_GAP if last.starts and first.starts else CELL_GAP) * last.size
        if first.left - last.right < space and last.has_size_of(first):
            return True
        if len(block) == 1 and len(last.text) > 1:
            return False
    if len(last.text) == 1 and last.size > 1.5 * first.size:
        return last.text.isupper() and is_lower
    if not (last.has_size_of(first) and _is_open(block)):
        return False
    is_column = len(block) > _LONGEST_CELL and len(following) > 2
    if is_lower and (last.text[-1] in "-‐\u00ad" or is_column):
        return True
    if not (_ends_in_prose(block) or (is_lower and len(block) > 2 and block[-2].is_prose)):
        return False
    if is_lower:
        return first.is_prose or first.ends_sentence
    is_full = last.right > max(line.right for line in block) - 3 * last.size
    is_next_column = first.left > last.right and first.base > last.base
    is_next_line = 0 < last.base - first.base < SINGLE_SPACED * last.size
    return (
        len(block) > 1
        and is_full
        and not first.differs_in_type(last)
        and (is_next_column or is_next_line)
        and any(line.is_prose for line in following[:2])
    )


def _in_rows(blocks: list[Block]) -> list[Block]:
    """Put each figure after the cell on its left, also where the file stores a table by columns."""
    figures = [b for b in blocks if len(b) == 1 and not b[0].angle and b[0].is_figure]
    if not figures:
        return blocks
    owner = {line: block for block in blocks if _is_cell(block) for line in block}
    page = Levels([line for block in blocks for line in block if not line.angle])
    next_cell: dict[Line, Block] = {}
    for figure in figures:
        line = figure[0]
        level = page.between(line.base - 0.8 * line.size, line.base + 0.8 * line.size)
        on_left = {x: x.right - abs(x.base - line.base) for x in level if x.right <= line.left}
        before = max(on_left, key=on_left.__getitem__, default=None)
        if before and before in owner and before.has_size_of(line):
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
    return len(block) <= LONGEST_LABEL and not block[-1].ends_sentence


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
