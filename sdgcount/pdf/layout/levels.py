"""The lines of one direction, and which stand beside and below each other."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from sdgcount.pdf.layout.lines import DOUBLE_SPACED, LEVEL, NEAREST_LINE, Line


class Levels:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = sorted(lines, key=attrgetter("base"))
        """From the bottom up."""
        self._bases = [line.base for line in self.lines]

    def between(self, lowest: float, highest: float) -> list[Line]:
        return self.lines[bisect_left(self._bases, lowest) : bisect_right(self._bases, highest)]

    def beside(self, line: Line) -> list[Line]:
        """What stands level with the line, to its right."""
        slack = LEVEL * line.size
        level = self.between(line.base - slack, line.base + slack)
        return sorted((x for x in level if x.left > line.left), key=attrgetter("left"))

    def set_like(self, line: Line) -> int:
        """How many characters have the line's type."""
        return sum(len(x.text) for x in self.lines if not x.differs_in_type(line))

    def stacks(self) -> Iterator[list[Line]]:
        """Lines of one size that stand one below the other."""
        below: dict[Line, Line] = {}
        above: dict[Line, list[Line]] = defaultdict(list)
        for line in self.lines:
            if under := self._under(line):
                above[under].append(line)
        for under, over in above.items():
            # Two columns may end above one line, which then belongs to neither.
            if len(over) == 1 or over[1].base - over[0].base > LEVEL * under.size:
                below[over[0]] = under
        following = set(below.values())
        for line in self.lines:
            if line not in following:
                stack = [line]
                while stack[-1] in below:
                    stack.append(below[stack[-1]])
                yield stack

    def _under(self, line: Line) -> Line | None:
        base, size, left, right = line.base, line.size, line.left, line.right
        found = None
        for other in reversed(
            self.between(base - DOUBLE_SPACED * size, base - NEAREST_LINE * size)
        ):
            if other.left < right and other.right > left:
                if found is None:
                    found = other
                elif found.base - other.base < LEVEL * size:  # it heads several cells
                    first = min(found, other, key=attrgetter("left"))
                    found = first if first.text[0].islower() else None
                    break
                else:
                    break
        return found if found and line.has_size_of(found) else None
