"""Goals referred to by name: with their own number, beside a marker, or in a list or table."""

import re

from sdgcount.text.references.page import NAME_REACH, SPACE, Reference, SearchedPage, any_of, runs

LIST_GAP = 12  # Between the names of a list: room for a bullet, a number and "and".
TABLE_GAP = 400  # Between names that open the rows of a table.
MIN_LIST = 3
MIN_TABLE = 4

_NUMBER_BEFORE = re.compile(r"(?<![\w.,])(?P<goal>\d\d?)[\s:.)–—-]{1,6}\Z")
_INTRODUCES = re.compile(rf"(?:[\s:,()\"“”‘’•–—-]|\b{any_of('introducing')}(?!\w))*+", re.I)
_MARKER_AFTER = re.compile(rf"[\"”’]?{SPACE}\(?(?:UN\ ?)?SDGs?\b(?![\s:#-]*\d)")


def named_goals(page: SearchedPage, by_number: list[Reference]) -> list[Reference]:
    """Among the names that the references `by_number` have left."""
    free = [name for start, name in sorted(page.names.items()) if start not in page.used]
    numbered = {
        name: name.start - len(number.group())
        for name in free
        if (number := _NUMBER_BEFORE.search(page.before(name.start)))
        and int(number["goal"]) == name.goal
    }
    taken: set[Reference] = set()
    if page.in_context or len({name.goal for name in numbered}) >= MIN_LIST:
        taken.update(numbered)
    for run in runs(free, LIST_GAP):
        titled = {name.goal for name in run if page.text[name.start].isupper()}
        if _beside_marker(page, run) or len(titled) >= (MIN_LIST if page.in_context else MIN_TABLE):
            taken.update(run)
    if page.in_context:
        rows = [
            name
            for name in free
            if name in numbered or (page.text[name.start].isupper() and page.opens_row(name.start))
        ]
        for run in runs(rows, TABLE_GAP):
            if len({name.goal for name in run}) >= MIN_TABLE:
                taken.update(run)
    taken -= _captions(taken - numbered.keys(), [r for r in by_number if r.end not in page.used])
    return [name._replace(start=numbered.get(name, name.start)) for name in taken]


def _captions(names: set[Reference], bare_numbers: list[Reference]) -> set[Reference]:
    """A row of `SDG 3`, `SDG 4` above a row of their names claims each goal once."""
    captions = set()
    waiting: dict[int, int] = {}
    for found in sorted([*names, *bare_numbers]):
        if found not in names:
            waiting[found.goal] = found.end
        elif found.goal in waiting and found.start - waiting.pop(found.goal) <= TABLE_GAP:
            captions.add(found)
    return captions


def _beside_marker(page: SearchedPage, run: list[Reference]) -> bool:
    start, end = run[0].start, run[-1].end
    marker_end = page.marker_before(start, NAME_REACH)
    if marker_end and _INTRODUCES.fullmatch(page.text, marker_end, start):
        return True
    return bool(_MARKER_AFTER.match(page.text, end))
