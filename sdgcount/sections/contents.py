"""Reading a contents page: which title goes with which printed number."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from sdgcount.languages import any_of
from sdgcount.pdf.structure import Layout, ShownLine, join
from sdgcount.sections.titles import TitleKind, key, kind_of, kind_of_any_part, title_pattern

FEWEST_ENTRIES = 4
FEWEST_KNOWN_TITLES = 4
"""On a page that does not call itself the contents."""
DISTINCT_SHARE = 0.25
"""Of the entries' numbers. A table of subsidiaries says 100 in most rows."""
LONGEST_ENTRY = 120
MOST_WRAPPED_LINES = 2
PAGE_TITLE = 3.0
"""Times the size of an entry: so large a line is the title of the page, not of a group."""
GROUP_REACH = 5.0
"""In font sizes: how far above its first entry the heading of a group may stand."""

_PAGE_WORD = any_of("pages", "page")
_PAGE = rf"(?:{_PAGE_WORD}\.?\s*)?(\d{{1,3}})(?:\s*(?:[-–—]|to)\s*\d{{1,3}})?"
_ALONE = re.compile(rf"(?i)\W*{_PAGE}[^\w%]*")
_LEADING = re.compile(rf"(?i){_PAGE}(?:\s+|\s*[|•/]\s*)(?=\D|\d-|\d+\s*[- ]years?)(.+)")
_TRAILING = re.compile(rf"(?i)(.*?[^\d\s])(?:(?<=\d{{4}})|\s*|\s+\d{{4}}\s+){_PAGE}")
_INLINE = re.compile(rf"(?i)([^/|()]+?)\s*\({_PAGE_WORD}\.?\s*(\d{{1,3}})\)")
_LEADERS = re.compile(r"(\s*[._…·\x08\t\ufffd]){2,}|[\x00-\x1f]")
_NAMES = title_pattern("contents")


@dataclass(frozen=True)
class Entry:
    title: str
    number: int
    """Printed, in the contents; a PDF position, in the bookmarks."""
    kind: TitleKind
    prominence: float = 0.0
    """Higher for an entry further up the hierarchy."""
    left: float = 0.0
    heads_group: bool = False
    """It has no number of its own, and takes that of the entry below it."""


_Pairs = dict[ShownLine, int]
_Gap = Callable[[ShownLine, ShownLine], float | None]


def calls_itself_contents(layout: Layout) -> bool:
    return any(_NAMES.fullmatch(key(line.text)) for line in layout.lines if len(line.text) < 50)


def read_contents(layout: Layout, continues: bool = False) -> list[Entry]:
    """The entries by number, or none if this is no contents page.

    Less proof is asked of a page that `continues` one.
    """
    named = calls_itself_contents(layout)
    short = [line for line in layout.lines if line.upright and len(line.text) < LONGEST_ENTRY]
    inline = _inline_entries(layout)
    needed = 0 if named or inline else 2 if continues else FEWEST_KNOWN_TITLES
    if sum(_is_known(line.text) for line in short) < needed:
        return []
    entries = max(inline, _tabulated_entries(layout), key=len)
    known = {entry.number for entry in entries if entry.kind > TitleKind.TOPIC}
    numbers = {entry.number for entry in entries}
    if len(known) < needed or len(numbers) < max(FEWEST_ENTRIES, DISTINCT_SHARE * len(entries)):
        return []
    return sorted(entries, key=lambda entry: (entry.number, not entry.heads_group))


def _is_known(text: str) -> bool:
    return text.count(" ") < 9 and not text[0].islower() and kind_of(text) > TitleKind.TOPIC


def _inline_entries(layout: Layout) -> list[Entry]:
    """A contents set as one paragraph: "Chairman's Letter (pg 2) / Review (pg 4)"."""
    text = " ".join(line.text for line in layout.lines)
    if len(re.findall(rf"(?i)\({_PAGE_WORD}\b", text)) < FEWEST_ENTRIES:
        return []
    return [Entry(t.strip(), int(n), kind_of(t)) for t, n in _INLINE.findall(text)]


def _tabulated_entries(layout: Layout) -> list[Entry]:
    numbers, texts = [], []
    for line in dict.fromkeys(layout.lines):
        line = line._replace(text=_LEADERS.sub(" ", line.text).strip())
        if not line.upright or len(line.text) > LONGEST_ENTRY:
            continue
        if match := _ALONE.fullmatch(line.text):
            numbers.append(line._replace(text=match[1]))
        elif any(map(str.isalpha, line.text)):
            texts.append(line)
    # A page keeps to one arrangement, so the one that explains most numbers is taken.
    arrangements = [
        _arrange(numbers, texts, _number_before, _split_leading),
        _arrange(numbers, texts, _number_after, _split_trailing),
        _arrange(numbers, texts, _number_above, lambda line: None),
        _arrange(numbers, texts, lambda number, text: _number_above(text, number), lambda _: None),
    ]
    _, pairs, loose = max(arrangements, key=lambda arrangement: arrangement[0])
    return _complete_titles(pairs, loose)


def _arrange(
    numbers: list[ShownLine],
    texts: list[ShownLine],
    gap: _Gap,
    split: Callable[[ShownLine], tuple[ShownLine, int] | None],
) -> tuple[tuple[int, float], _Pairs, list[ShownLine]]:
    pairs: _Pairs = {}
    loose = []
    for line in texts:
        if (found := split(line)) and not any(_hugs(number, line, gap) for number in numbers):
            pairs[found[0]] = found[1]
        else:
            loose.append(line)
    options = [(g, n, t) for n in numbers for t in loose if (g := gap(n, t)) is not None]
    taken: set[ShownLine] = set()
    distance = 0.0
    for width, number, text in sorted(options):
        if number not in taken and text not in pairs:
            taken.add(number)
            pairs[text] = int(number.text)
            distance += width
    return (len(set(pairs.values())), -distance), pairs, [t for t in loose if t not in pairs]


def _hugs(number: ShownLine, line: ShownLine, gap: _Gap) -> bool:
    """Whether "5 Year Highlights" has a number of its own beside it."""
    return gap(number, line) is not None and 0 < line.left - number.right < 3 * line.size


def _split_leading(line: ShownLine) -> tuple[ShownLine, int] | None:
    match = _LEADING.fullmatch(line.text)
    return (line._replace(text=match[2]), int(match[1])) if match else None


def _split_trailing(line: ShownLine) -> tuple[ShownLine, int] | None:
    match = _TRAILING.fullmatch(line.text)
    return (line._replace(text=match[1]), int(match[2])) if match else None


def _off_row(number: ShownLine, text: ShownLine) -> float | None:
    """A penalty for a number that is not level with the text; None if it is on another row."""
    slack = 0.3 * text.size
    if number.top - slack > text.bottom or number.bottom + slack < text.top:
        return None
    return 20 * min(abs(number.top - text.top), abs(number.bottom - text.bottom))


def _number_before(number: ShownLine, text: ShownLine) -> float | None:
    penalty, gap = _off_row(number, text), text.left - number.right
    return gap + penalty if penalty is not None and -2 < gap < 12 * text.size else None


def _number_after(number: ShownLine, text: ShownLine) -> float | None:
    penalty, gap = _off_row(number, text), number.left - text.right
    return gap + penalty if penalty is not None and gap > -2 else None


def _number_above(upper: ShownLine, lower: ShownLine) -> float | None:
    gap = lower.top - upper.bottom
    aligned = upper.left < lower.right and upper.right > lower.left
    return gap if aligned and -2 < gap < 2.5 * min(upper.size, lower.size) else None


def _complete_titles(pairs: _Pairs, loose: list[ShownLine]) -> list[Entry]:
    """Add the unnumbered lines: as the rest of a wrapped title, or as the heading of a group."""
    entries = []
    free = set(loose)
    for line, number in sorted(pairs.items(), key=lambda pair: pair[0].top):
        above, below = _wrapped(line, free, upwards=True), _wrapped(line, free, upwards=False)
        readings = [
            [*reversed(above[:up]), line, *below[:down]]
            for up in range(len(above) + 1)
            for down in range(len(below) + 1)
        ]
        lines = max(readings, key=_merit)
        title = reduce(join, lines).text
        kind = kind_of_any_part(title)
        if kind > TitleKind.TOPIC:
            free.difference_update(lines)
        entries.append(Entry(title, number, kind, line.size, line.left))
    for line in sorted(free, key=lambda line: line.top):
        if line not in free:
            continue
        lines = [line, *_wrapped(line, free, upwards=False)]
        lines = max((lines[: count + 1] for count in range(len(lines))), key=_merit)
        free.difference_update(lines)
        head = reduce(join, lines)
        members = [other for other in pairs if _is_under(head, other)]
        kind = kind_of_any_part(head.text)
        if not members and kind > TitleKind.TOPIC:
            members = [other for other in pairs if _is_beside(head, other)]
        if members:
            first = min(members, key=lambda other: other.top)
            if kind > TitleKind.TOPIC or first.size + 0.4 < head.size < PAGE_TITLE * first.size:
                entries.append(Entry(head.text, pairs[first], kind, head.size, head.left, True))
    return entries


def _merit(lines: list[ShownLine]) -> tuple[bool, int]:
    """The longest reading that is a known title, or else the shortest."""
    known = kind_of(" ".join(line.text for line in lines)) > TitleKind.TOPIC
    return known, len(lines) if known else -len(lines)


def _wrapped(line: ShownLine, free: set[ShownLine], upwards: bool) -> list[ShownLine]:
    found: list[ShownLine] = []
    while len(found) < MOST_WRAPPED_LINES:
        step = -1 if upwards else 1
        near = [
            other
            for other in free
            if 0.5 * line.size < step * (other.top - line.top) < 1.7 * line.size
            and abs(other.size - line.size) < 0.3 * line.size
            and other.left < line.right
            and other.right > line.left
        ]
        if not near:
            break
        line = min(near)
        found.append(line)
    return found


def _is_beside(head: ShownLine, line: ShownLine) -> bool:
    """Some designs give the headings of groups a column of their own."""
    level = head.top - head.size < line.top < head.bottom
    return level and line.size < head.size and 0 < line.left - head.right < 12 * head.size


def _is_under(head: ShownLine, line: ShownLine) -> bool:
    beside = line.left < head.right + 2 * head.size and line.right > head.left
    return beside and 0 < line.top - head.top < head.bottom - head.top + GROUP_REACH * head.size
