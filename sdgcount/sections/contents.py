"""Reading a contents page: which title goes with which printed number."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from sdgcount.languages import any_of
from sdgcount.pdf.structure import ShownLine, join
from sdgcount.sections.places import in_one_column
from sdgcount.sections.shown_page import ShownPage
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

_PAGE_WORD, _THROUGH = any_of("pages", "page"), any_of("references", "through")
_PAGE = rf"(?:{_PAGE_WORD}\.?\s*)?(?P<number>\d{{1,3}})(?:\s*(?:[-–—]|{_THROUGH})\s*\d{{1,3}})?"
_ALONE = re.compile(rf"(?i)\W*{_PAGE}[^\w%]*")
_LEADING = re.compile(
    rf"(?i){_PAGE}(?:\s+|\s*[|•/]\s*)(?=\D|\d-|\d+\s*[- ]{any_of('pages', 'year')})(?P<title>.+)"
)
_TRAILING = re.compile(rf"(?i)(?P<title>.*?[^\d\s])(?:\s*|\s+\d{{4}}\s+){_PAGE}")
_INLINE = re.compile(rf"(?i)([^/|()]+?)\s*\({_PAGE_WORD}\.?\s*(\d{{1,3}})\)")
_LEADERS = re.compile(r"(\s*[._…·\x08\t\ufffd]){2,}|[\x00-\x1f]")
_NAMES = title_pattern("contents")


@dataclass(frozen=True)
class Entry:
    """Of the contents or the bookmarks."""

    title: str
    number: int
    """Printed, in the contents; a PDF position, in the bookmarks."""
    kind: TitleKind
    prominence: float = 0.0
    """Higher for an entry further up the hierarchy."""
    heads_group: bool = False
    """It has no number of its own, and takes that of the entry below it."""
    is_bookmark: bool = False


_Pairs = dict[ShownLine, int]
_Gap = Callable[[ShownLine, ShownLine], float | None]


def calls_itself_contents(page: ShownPage) -> bool:
    return any(_NAMES.fullmatch(key(line.text)) for line in page.lines if len(line.text) < 50)


def read_contents(page: ShownPage, continues: bool = False) -> list[Entry]:
    """The entries by number, or none if this is no contents page.

    Less proof is asked of a page that `continues` one.
    """
    named = calls_itself_contents(page)
    short = [line for line in page.lines if line.upright and len(line.text) < LONGEST_ENTRY]
    inline = _inline_entries(page)
    needed = 0 if named or inline else 2 if continues else FEWEST_KNOWN_TITLES
    if sum(_is_known(line.text) for line in short) < needed:
        return []
    entries = max(inline, _tabulated_entries(page), key=len)
    known = {entry.number for entry in entries if entry.kind > TitleKind.TOPIC}
    numbers = {entry.number for entry in entries}
    if len(known) < needed or len(numbers) < max(FEWEST_ENTRIES, DISTINCT_SHARE * len(entries)):
        return []
    return sorted(entries, key=lambda entry: (entry.number, not entry.heads_group))


def _is_known(text: str) -> bool:
    return text.count(" ") < 9 and not text[0].islower() and kind_of(text) > TitleKind.TOPIC


def _inline_entries(page: ShownPage) -> list[Entry]:
    """A contents set as one paragraph: "Chairman's Letter (pg 2) / Review (pg 4)"."""
    if len(re.findall(rf"(?i)\({_PAGE_WORD}\b", page.text)) < FEWEST_ENTRIES:
        return []
    return [Entry(t.strip(), int(n), kind_of(t)) for t, n in _INLINE.findall(page.text)]


def _tabulated_entries(page: ShownPage) -> list[Entry]:
    numbers, texts = [], []
    for line in dict.fromkeys(page.lines):
        line = line._replace(text=_LEADERS.sub(" ", line.text).strip())
        if not line.upright or len(line.text) > LONGEST_ENTRY:
            continue
        if match := _ALONE.fullmatch(line.text):
            numbers.append(line._replace(text=match[1]))
        elif any(map(str.isalpha, line.text)):
            texts.append(line)
    # A page keeps to one arrangement, so the one that explains most numbers is taken.
    arrangements = [
        _arrange(numbers, texts, _number_before, _LEADING),
        _arrange(numbers, texts, _number_after, _TRAILING),
        _arrange(numbers, texts, _above, None),
        _arrange(numbers, texts, lambda number, text: _above(text, number), None),
    ]
    _, pairs, loose = max(arrangements, key=lambda arrangement: arrangement[0])
    return _complete_titles(pairs, loose)


def _arrange(
    numbers: list[ShownLine], texts: list[ShownLine], gap: _Gap, in_line: re.Pattern[str] | None
) -> tuple[tuple[int, float], _Pairs, list[ShownLine]]:
    """Its merit, each title with its number, and the lines that are left over."""
    pairs: _Pairs = {}
    loose = []
    for line in texts:
        match = in_line and in_line.fullmatch(line.text)
        # "5 Year Highlights" may have a number of its own beside it.
        beside = (number for number in numbers if 0 < line.left - number.right < 3 * line.size)
        if match and all(gap(number, line) is None for number in beside):
            pairs[line._replace(text=match["title"])] = int(match["number"])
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


def _number_before(number: ShownLine, text: ShownLine) -> float | None:
    gap = text.left - number.right
    return _along_row(number, text, gap) if gap < 12 * text.size else None


def _number_after(number: ShownLine, text: ShownLine) -> float | None:
    return _along_row(number, text, number.left - text.right)


def _along_row(number: ShownLine, text: ShownLine, gap: float) -> float | None:
    """The gap, with a penalty if the two are not level. None if they are on different rows."""
    slack = 0.3 * text.size
    if gap <= -2 or number.top - slack > text.bottom or number.bottom + slack < text.top:
        return None
    return gap + 20 * min(abs(number.top - text.top), abs(number.bottom - text.bottom))


def _above(upper: ShownLine, lower: ShownLine) -> float | None:
    gap = lower.top - upper.bottom
    is_near = -2 < gap < 2.5 * min(upper.size, lower.size)
    return gap if is_near and in_one_column(upper, lower) else None


def _complete_titles(pairs: _Pairs, loose: list[ShownLine]) -> list[Entry]:
    """Add the unnumbered lines: as the rest of a wrapped title, or as the heading of a group."""
    entries = []
    free = set(loose)
    for line, number in sorted(pairs.items(), key=lambda pair: pair[0].top):
        lines = _whole_title(line, _wrapped(line, free, -1), _wrapped(line, free, 1))
        title = reduce(join, lines).text
        kind = kind_of_any_part(title)
        if kind > TitleKind.TOPIC:
            free.difference_update(lines)
        entries.append(Entry(title, number, kind, line.size))
    for line in sorted(free, key=lambda line: line.top):
        if line not in free:
            continue
        lines = _whole_title(line, [], _wrapped(line, free, 1))
        free.difference_update(lines)
        head = reduce(join, lines)
        members = [other for other in pairs if _is_under(head, other)]
        kind = kind_of_any_part(head.text)
        if not members and kind > TitleKind.TOPIC:
            members = [other for other in pairs if _is_beside(head, other)]
        if members:
            first = min(members, key=lambda other: other.top)
            if kind > TitleKind.TOPIC or first.size + 0.4 < head.size < PAGE_TITLE * first.size:
                entries.append(Entry(head.text, pairs[first], kind, head.size, heads_group=True))
    return entries


def _whole_title(
    line: ShownLine, above: list[ShownLine], below: list[ShownLine]
) -> list[ShownLine]:
    """The longest reading that is a known title, or else the line alone."""
    readings = (
        [*reversed(above[:up]), line, *below[:down]]
        for up in range(len(above) + 1)
        for down in range(len(below) + 1)
    )
    known = (lines for lines in readings if kind_of(reduce(join, lines).text) > TitleKind.TOPIC)
    return max(known, key=len, default=[line])


def _wrapped(line: ShownLine, free: set[ShownLine], step: int) -> list[ShownLine]:
    """The lines that may carry a title on, downwards for a `step` of 1 and upwards for -1."""
    found: list[ShownLine] = []
    while len(found) < MOST_WRAPPED_LINES:
        near = [
            other
            for other in free
            if 0.5 * line.size < step * (other.top - line.top) < 1.7 * line.size
            and abs(other.size - line.size) < 0.3 * line.size
            and in_one_column(line, other)
        ]
        if not near:
            break
        found.append(line := min(near))
    return found


def _is_beside(head: ShownLine, line: ShownLine) -> bool:
    """Some designs give the headings of groups a column of their own."""
    level = head.top - head.size < line.top < head.bottom
    return level and line.size < head.size and 0 < line.left - head.right < 12 * head.size


def _is_under(head: ShownLine, line: ShownLine) -> bool:
    beside = line.left < head.right + 2 * head.size and line.right > head.left
    return beside and 0 < line.top - head.top < head.bottom - head.top + GROUP_REACH * head.size
