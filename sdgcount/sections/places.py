"""Where a line stands on its page."""

from sdgcount.pdf.structure import Layout, ShownLine

HEAD_BAND = 0.17
FOOT_BAND = 0.09
SIDE_BAND = 0.07
"""Shares of the page in which running titles stand."""
SPREAD_SHAPE = 1.2
"""Width over height. A wider page may be two printed pages side by side."""


def is_wide(layout: Layout) -> bool:
    return layout.width > SPREAD_SHAPE * layout.height


def at_edge(line: ShownLine, layout: Layout) -> bool:
    return line.top < HEAD_BAND * layout.height or in_margin(line, layout)


def in_margin(line: ShownLine, layout: Layout) -> bool:
    side = SIDE_BAND * min(layout.width, layout.height) * (1 if line.upright else 1.5)
    at_side = line.right < side or line.left > layout.width - side
    return at_side or line.top < FOOT_BAND * layout.height or in_foot(line, layout)


def in_foot(line: ShownLine, layout: Layout) -> bool:
    return line.bottom > (1 - FOOT_BAND) * layout.height


def in_one_column(line: ShownLine, other: ShownLine, slack: float = 0) -> bool:
    return other.left < line.right + slack and other.right > line.left - slack
