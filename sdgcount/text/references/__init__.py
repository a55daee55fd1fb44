"""References to single SDGs in running text: `SDG 7`, `Goals 3, 5 and 8`, `Target 12.5`.

A goal's name, `Goal 12` and a target number mean an SDG only in the right company, so the text is
first searched for markers with plain substring search, and only their surroundings are parsed.
The rules are listed in docs/claims.md.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sdgcount.goals import NAMES
from sdgcount.text.prescribed import Prescribed, prescribed_kind
from sdgcount.text.references.by_name import named_goals
from sdgcount.text.references.by_number import numbered_goals
from sdgcount.text.references.page import Reference, SearchedPage, any_of, runs, words

__all__ = ["Reference", "References", "find_references"]

GOALS = len(NAMES)
# Distances in characters, between the goals of a list of all 17.
POSTER_GAP = 60
FULL_TITLE_GAP = 280  # The longest of the UN's full titles fits in.

_LIST_SIGNS = [re.compile(sign) for sign in words("list_signs")]
# The rest of a line of a table of contents.
_LEADS_TO_PAGE = re.compile(r"[^\n.…]{0,80}\n?(?:[.…] ?){4,200}+\s{0,3}\d")
_FIRST_TITLE = re.compile(rf"\W{{1,8}}{any_of('first_title')}", re.I)


@dataclass(frozen=True)
class References:
    """A text's references in order, and whether it names the SDGs at all."""

    found: tuple[Reference, ...]
    named: bool


def find_references(text: str) -> References:
    """Search a text whose pages are separated by form feeds."""
    found: list[Reference] = []
    named = after_marker = False
    offset = 0
    for page_text in text.split("\f"):
        page = SearchedPage(page_text, after_marker)
        references = []
        if page.in_context or any(sign.search(page.folded) for sign in _LIST_SIGNS):
            references = _references(page)
        found += (Reference(r.start + offset, r.end + offset, r.goal) for r in references)
        named = named or bool(page.markers)
        # A table of goals often runs on to a page that does not repeat the marker.
        after_marker = bool(page.markers or references)
        offset += len(page_text) + 1
    return References(tuple(_flag_posters(found, text)), named or bool(found))


def _references(page: SearchedPage) -> list[Reference]:
    found = numbered_goals(page)
    found += named_goals(page, found)
    # An index says where a thing is found. It claims nothing.
    if found and prescribed_kind(page.text) is Prescribed.CONTENT_INDEX:
        return []
    # Several rules may read the same number, as in `SDG Goal 7`.
    unique: dict[tuple[int, int], Reference] = {}
    for reference in found:
        if not _LEADS_TO_PAGE.match(page.text, reference.end):
            unique.setdefault((reference.end, reference.goal), reference)
    return sorted(unique.values())


def _flag_posters(found: list[Reference], text: str) -> Iterator[Reference]:
    """All 17, once each and with nothing said about any, is the UN's list and not a choice."""
    index = 0
    while index < len(found):
        stretch = found[index : index + GOALS]
        gap = FULL_TITLE_GAP if _FIRST_TITLE.match(text, stretch[0].end) else POSTER_GAP
        if len({reference.goal for reference in stretch}) == GOALS and len(runs(stretch, gap)) == 1:
            yield from (reference._replace(poster=True) for reference in stretch)
            index += GOALS
        else:
            yield stretch[0]
            index += 1
