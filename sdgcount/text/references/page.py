"""One page as the rules see it: where it names the SDGs, and where it names a goal."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from sdgcount import languages
from sdgcount.goals import NAMES
from sdgcount.text.words import BLOCK_END

LOOK_BEHIND = 40
"""Characters, like every distance in this package."""
NAME_REACH = 60
"""From a marker to the name or target that it introduces."""

words = partial(languages.words, "references")
any_of = partial(languages.any_of, "references")

SPACE = r"[^\S\n]{0,3}"
UN = rf"(?:{any_of('united_nations')}|\b17)(?:['’]s?)?"

_MARKER = re.compile(
    rf"(?<![^\W\d])(?P<short>(?:UN-?)?SDG(?:['’]?s)?)(?![^\W\d]|&E)|{any_of('markers')}", re.I
)
_MARKER_OPENINGS = ("sdg", "unsdg", "un-sdg", *words("marker_openings"))
_MARKER_SIGNS = [re.compile(sign) for sign in ("sdg", *words("marker_signs"))]
_AFTER_UN = re.compile(rf"{UN}\s+\Z")
_BETWEEN_WORDS = rf"(?:[\s,&-]{{1,6}}(?:{any_of('and')}\s{{1,6}})?)"
_NAME_FORMS = [
    "|".join(languages.words("goal_names", str(goal))).replace(" ", _BETWEEN_WORDS)
    for goal in NAMES
]
# With the character before. Looking ahead without groups first is several times as quick.
_NAME = re.compile(f"[^a-z](?={'|'.join(_NAME_FORMS)})(?:({')|('.join(_NAME_FORMS)}))(?![a-z])")
_PASSED_OVER = f"{BLOCK_END}⁰¹²³⁴⁵⁶⁷⁸⁹"  # a raised digit is a footnote mark
_ROW_START = re.compile(r"\n[^\w\n]{0,4}\Z")


class Reference(NamedTuple):
    """`text[start:end]` refers to a goal. With `poster`, it is part of a list of all 17."""

    start: int
    end: int
    goal: int
    poster: bool = False


class SearchedPage:
    """A marker is a name for the SDGs as a whole."""

    def __init__(self, text: str, after_marker: bool) -> None:
        # The end of a paragraph or cell is the end of a line, at the same offsets.
        self.text = text.replace(f"{BLOCK_END}\t", " \n")
        for mark in _PASSED_OVER:
            self.text = self.text.replace(mark, " ")
        # ASCII lower case with the same offsets, and far cheaper than `str.lower` on mixed text.
        self.folded = self.text.encode("latin-1", "replace").lower().decode("latin-1")
        self.markers = self._markers()
        self.in_context = bool(self.markers) or after_marker
        self.used: set[int] = set()
        """Where the names start and end that were read together with their number."""
        self._marker_ends = [marker.end() for marker in self.markers]

    def _markers(self) -> list[re.Match[str]]:
        if not any(sign.search(self.folded) for sign in _MARKER_SIGNS):
            return []
        # In lower case the words are an ordinary phrase: "our sustainable development goals".
        return [
            marker
            for marker in self.find_all(_MARKER, _MARKER_OPENINGS)
            if marker["short"]
            or marker.group().split()[1][0].isupper()
            or _AFTER_UN.search(self.before(marker.start()))
        ]

    @cached_property
    def names(self) -> dict[int, Reference]:
        """The names of goals, by where they start."""
        return {
            name.start(): Reference(name.start(), name.end() - 1, name.lastindex or 0)
            for name in _NAME.finditer(" " + self.folded)
        }

    def find_all(
        self, pattern: re.Pattern[str], openings: Iterable[str]
    ) -> Iterator[re.Match[str]]:
        """As `finditer`, for a pattern that ignores case and whose matches start in these ways."""
        starts = [hint.start() for word in openings for hint in re.finditer(word, self.folded)]
        end = 0
        for start in sorted(starts):
            if start >= end and (match := pattern.match(self.text, start)):
                end = match.end()
                yield match

    def before(self, position: int) -> str:
        return self.text[max(position - LOOK_BEHIND, 0) : position]

    def opens_row(self, position: int) -> bool:
        return bool(_ROW_START.search("\n" + self.before(position)))

    def marker_before(self, position: int, reach: int) -> int | None:
        """The end of the last marker before `position`, if it is within reach."""
        index = bisect_left(self._marker_ends, position + 1)
        if index and position - self._marker_ends[index - 1] <= reach:
            return self._marker_ends[index - 1]
        return None


def runs(references: list[Reference], gap: int) -> list[list[Reference]]:
    found: list[list[Reference]] = []
    for reference in references:
        if found and reference.start - found[-1][-1].end <= gap:
            found[-1].append(reference)
        else:
            found.append([reference])
    return found
