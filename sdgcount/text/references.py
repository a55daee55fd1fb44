"""References to single SDGs in running text: `SDG 7`, `Goals 3, 5 and 8`, `Target 12.5`.

A goal's name, `Goal 12` and a target number mean an SDG only in the right company, so the text is
first searched for markers with plain substring search, and only their surroundings are parsed.
The rules are listed in docs/claims.md.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sdgcount.goals import NAME_FORMS, NAMES, TARGETS, THEMES

GOALS = len(NAMES)
# Distances in characters.
LOOK_BEHIND = 40
MARKER_REACH = 300  # From an SDG marker to a bare `Goal 12` or `Target 12.5`.
NAME_REACH = 60  # From a marker to the name that it introduces.
LIST_GAP = 12  # Between the names of a list: room for a bullet, a number and "and".
POSTER_GAP = 60
FULL_TITLE_GAP = 280  # The longest of the UN's full titles fits in.
TABLE_GAP = 400  # Between names that open the rows of a table.
MIN_LIST = 3
MIN_TABLE = 4
THEME_REACH = 160  # From a number to a word of its goal's theme.
# Far from any marker, a page is parsed only if it has one of the names that nearly all lists have.
LIST_HINTS = ("decent work", "climate action", "responsible cons", "good health", "quality edu")

_SPACE = r"[^\S\n]{0,3}"
_BREAK = r"\s{0,6}"
_NO = rf"(?:nos?\.?|numbers?|\#|ke-)?{_BREAK}"
_UN = r"(?:\bUN|United\s+Nations?|\b17)(?:['’]s?)?"
_WORDS = r"(?:[\s,&-]{1,6}(?:(?:and|dan)\s{1,6})?)"
_MARKER = re.compile(
    r"(?<![^\W\d])(?P<short>(?:UN-?)?SDG(?:['’]?s)?)(?![^\W\d]|&E)|Global\s+Goals?\b"
    r"|Sustainab(?:le|ility)\s+Development\s+Goals?(?![^\W\d])"
    r"|Matlamat\s+Pembangunan\s+(?:Mampan|Lestari)",
    re.I,
)
_MARKER_OPENINGS = ("sdg", "unsdg", "un-sdg", "global", "sustainab", "matlamat")
_MARKER_HINT = re.compile(r"goal(?<=(?:ent|bal)\sgoal)|goal(?<=\s\sgoal)")
_GOAL_HINT = re.compile(rf"goals?{_BREAK}{_NO}\d")
_AFTER_UN = re.compile(rf"{_UN}\s+\Z")
_ORDINALS = re.compile(
    rf"\b(?P<numbers>(?:\d\d?(?:st|nd|rd|th)[\s,&]+(?:and\s+)?)+)(?:{_UN}\s+)?\Z"
)
_LINK = re.compile(
    rf"[\"”’]?\)?(?P<word>{_BREAK}(?:goals?|targets?|indicators?|sasaran)\b)?"
    rf"{_SPACE}(?P<mark>[:(\[–—-]|,?\s?(?:namely|i\.e\.),?)?{_BREAK}{_NO}",
    re.I,
)
_NUMBER = re.compile(
    r"(?P<goal>\d\d?)(?:\.(?P<target>\d\d?|[a-d]\b)(?:\.\d\b)?)?(?!\d|\.\d|,\d{3})"
)
_JOINT = re.compile(
    rf"(?:(?P<range>[–-](?=\d)|{_BREAK}(?:to|through|hingga)\s{_BREAK}(?:SDG\s?|Goal\s)?)"
    rf"|(?P<dash>\s[–-]\s)|{_SPACE}[,;/&|]{_BREAK}(?:(?:and|dan|&){_BREAK})?"
    rf"|{_BREAK}(?:and|or|dan|&){_BREAK}|(?P<space>\ (?=\d\d?(?:\ \d|\ ?\r?$))))(?:\#|No\.?\ ?)?",
    re.M,
)
_QUANTITY = re.compile(
    rf"[^\W\d]|-[a-z]|{_SPACE}(?:[%°]|(?:per\s?cent|[mb]illion|years?|months?|days?|hours?|times"
    r"|out\ of|ton(?:ne)?s?|degrees?|[kMG]Wh?|employees|countries|[Pp]rinciples"
    r"|material|pillars)\b)"
    r"|(?<=17)\s+(?:[Gg]oals|GOALS|SDGs)"
)
_NEW_CLAUSE = re.compile(r"\s+(?:of|new|more|other)\b")
_COUNTED = re.compile(r",\s+\d+\s+(?!(?:and|or|dan|are|were)\b)[a-z]")
_ASIDE = re.compile(r"\s?\([A-Z][^()\d]{3,60}\)")
_LINE_END = re.compile(rf"{_SPACE}$", re.M)
_GOAL_WORD = re.compile(rf"\b(?P<word>goals?|matlamat){_BREAK}{_NO}(?=\d)", re.I)
_TARGET_WORD = re.compile(rf"\b(?:targets?|sasaran):?{_BREAK}(?=\d\d?\.[\da-d])", re.I)
_OWN_GOAL = re.compile(
    r"\b(?:our|own|its|strategic|business|corporate|company|group|ESG|sustainability|(?:FY)?20\d\d)"
    r"(?:['’]s)?\ \Z",
    re.I,
)
_TITLE = re.compile(rf"{_SPACE}[:–—-]{_BREAK}\w")
_BARE_TARGET = re.compile(
    r"(?P<goal>\d(?<![\w.,-].)\d?)\.(?P<target>\d\d?|[a-d])(?=[:\s–-]{1,6}(?:By\ 20[23]|Achieve|"
    r"Adopt|Build|Conserve|Develop|Double|Eliminate|Encourage|End|Enhance|Ensure|Eradicate|Halve|"
    r"Implement|Improve|Increase|Integrate|Prevent|Promote|Protect|Provide|Reduce|Strengthen|"
    r"Substantially|Support|Sustain|Sustainably|Take|Upgrade)(?![a-z]))"
)
_NAME_FORMS = [form.replace(" ", _WORDS) for form in NAME_FORMS.values()]
# With the character before. Looking ahead without groups first is several times as quick.
_NAME = re.compile(f"[^a-z](?={'|'.join(_NAME_FORMS)})(?:({')|('.join(_NAME_FORMS)}))(?![a-z])")
_THEMES = {goal: re.compile(rf"\b(?:{words})", re.I) for goal, words in THEMES.items()}
_BEFORE_NAME = re.compile(r"(?:[A-Z]\b)?[\s:.,(\"“‘–—-]{0,8}(?:on\s)?")
_NUMBER_BEFORE = re.compile(r"(?<![\w.,])(?P<goal>\d\d?)[\s:.)–—-]{1,6}\Z")
_INTRODUCES = re.compile(
    r"(?:[\s:,()\"“”‘’•–—-]|\b(?:goals?|on|of|for|are|is|namely|including|include|such\ as|i\.e\."
    r"|e\.g\.|particularly|specifically|especially|iaitu|as\ follows)(?!\w))*+",
    re.I,
)
_MARKER_AFTER = re.compile(rf"[\"”’]?{_SPACE}\(?(?:UN\ ?)?SDGs?\b(?![\s:#-]*\d)")
_FIRST_TITLE = re.compile(r"\W{1,8}end\s+poverty\s+in\s+all\s+its\s+forms", re.I)
_ROW_START = re.compile(r"\n[^\w\n]{0,4}\Z")


class Reference(NamedTuple):
    """`text[start:end]` refers to a goal. With `poster`, it is part of a list of all 17."""

    start: int
    end: int
    goal: int
    poster: bool = False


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
    for page in text.split("\f"):
        folded = _fold(page)
        markers = _markers(page, folded)
        references = []
        if markers or after_marker or _may_list_goals(folded):
            references = _Page(page, folded, markers, after_marker).references()
        found += (Reference(r.start + offset, r.end + offset, r.goal) for r in references)
        named = named or bool(markers)
        # A table of goals often runs on to a page that does not repeat the marker.
        after_marker = bool(markers or references)
        offset += len(page) + 1
    return References(tuple(_flag_posters(found, text)), named or bool(found))


def _fold(page: str) -> str:
    """ASCII lower case with the same offsets, and far cheaper than `str.lower` on mixed text."""
    return page.encode("latin-1", "replace").lower().decode("latin-1")


def _markers(page: str, folded: str) -> list[re.Match[str]]:
    if not ("sdg" in folded or "matlamat" in folded or _MARKER_HINT.search(folded)):
        return []
    # In lower case the words are an ordinary phrase: "our sustainable development goals".
    return [
        marker
        for marker in _find_all(_MARKER, page, folded, _MARKER_OPENINGS)
        if marker["short"]
        or marker.group().split()[1][0].isupper()
        or _AFTER_UN.search(page, max(marker.start() - LOOK_BEHIND, 0), marker.start())
    ]


def _find_all(
    pattern: re.Pattern[str], page: str, folded: str, openings: tuple[str, ...]
) -> Iterator[re.Match[str]]:
    """As `finditer`, for a pattern that ignores case and whose matches start with these words."""
    starts = [hint.start() for opening in openings for hint in re.finditer(opening, folded)]
    end = 0
    for start in sorted(starts):
        if start >= end and (match := pattern.match(page, start)):
            end = match.end()
            yield match


def _may_list_goals(folded: str) -> bool:
    hinted = "matlamat" in folded or any(hint in folded for hint in LIST_HINTS)
    return hinted or bool(_GOAL_HINT.search(folded))


def _exists(goal: int, target: str | None) -> bool:
    if goal not in TARGETS or target is None:
        return goal in TARGETS
    last, letters = TARGETS[goal]
    return 1 <= int(target) <= last if target.isdigit() else target in letters


class _Page:
    """The parsing of one page."""

    def __init__(
        self, text: str, folded: str, markers: list[re.Match[str]], after_marker: bool
    ) -> None:
        self.text, self.folded = text, folded
        self.markers = markers
        self.marker_ends = [marker.end() for marker in markers]
        self.in_context = bool(markers) or after_marker
        self.names = {
            name.start(): Reference(name.start(), name.end() - 1, name.lastindex or 0)
            for name in _NAME.finditer(" " + folded)
        }
        self.used: set[int] = set()

    def references(self) -> list[Reference]:
        found = [reference for marker in self.markers for reference in self._at_marker(marker)]
        found += self._goal_words()
        if self.in_context:
            found += self._targets(found)
        found += self._names()
        # Several rules may read the same number, as in `SDG Goal 7`.
        unique: dict[tuple[int, int], Reference] = {}
        for reference in found:
            unique.setdefault((reference.end, reference.goal), reference)
        return sorted(unique.values())

    def _before(self, position: int) -> str:
        return self.text[max(position - LOOK_BEHIND, 0) : position]

    def _follows_marker(self, position: int, reach: int) -> bool:
        index = bisect_left(self.marker_ends, position + 1)
        return index > 0 and position - self.marker_ends[index - 1] <= reach

    def _near_marker(self, position: int) -> bool:
        return self._follows_marker(position + MARKER_REACH, 2 * MARKER_REACH)

    def _name_after(self, position: int, goal: int) -> Reference | None:
        gap = _BEFORE_NAME.match(self.text, position)
        name = self.names.get(gap.end()) if gap else None
        return name if name and name.goal == goal else None

    def _on_theme(self, position: int, goal: int) -> bool:
        return bool(_THEMES[goal].search(self.text, position, position + THEME_REACH))

    def _at_marker(self, marker: re.Match[str]) -> Iterator[Reference]:
        if ordinals := _ORDINALS.search(self._before(marker.start())):
            start = marker.start() - len(ordinals.group())
            numbers = map(int, re.findall(r"\d+", ordinals["numbers"]))
            yield from (Reference(start, marker.end(), n) for n in numbers if n in NAMES)
        if link := _LINK.match(self.text, marker.end()):
            listed = self._numbers(marker.start(), link.end())
            if len(listed) != 1 or not self._is_stray(marker, link, listed[0]):
                yield from listed

    def _is_stray(self, marker: re.Match[str], link: re.Match[str], number: Reference) -> bool:
        """Whether a lone number is a footnote mark, a page number or the next row's number."""
        if number.end in self.used:
            return False
        plural = (link["word"] or marker.group())[-1] in "sS"
        alone = bool(_LINE_END.match(self.text, number.end))
        if "\n" in link.group():
            if alone and not plural and _ROW_START.search("\n" + self._before(marker.start())):
                return False  # A badge: the marker on one line, the number on the next.
            return plural or alone or self.text[number.end : number.end + 2] in (". ", ") ")
        if ")" in link.group():
            return (plural or link.group()[-1] == ")") and not (link["word"] or link["mark"])
        if not link.group():
            return plural or not marker["short"]
        return plural and alone and not link["mark"]

    def _numbers(self, start: int, position: int) -> list[Reference]:
        """The list of goal and target numbers at `position`, each perhaps with its name."""
        listed: list[Reference] = []
        plural = self.text[start:position].rstrip(" :")[-1:] in "sS"
        joint = None
        while (number := _NUMBER.match(self.text, position)) and _exists(
            goal := int(number["goal"]), number["target"]
        ):
            end = number.end()
            if name := self._name_after(end, goal):
                end = name.end + (
                    "(" in self.text[end : name.start] and self.text.startswith(")", name.end)
                )
                self.used |= {name.start, end}
            elif _QUANTITY.match(self.text, end) or (joint and _NEW_CLAUSE.match(self.text, end)):
                break
            elif (
                joint
                and len(listed) == 1
                and not plural
                and _COUNTED.match(self.text, joint.start())
            ):
                break  # "Under SDG 4, 12 scholarships were awarded"
            if joint and joint.lastgroup and not number["target"]:
                last = listed[-1]
                if goal <= last.goal or (joint["dash"] and not plural):
                    break
                if not joint["space"]:
                    listed += (Reference(last.start, end, g) for g in range(last.goal + 1, goal))
            listed.append(Reference(number.start() if listed else start, end, goal))
            aside = _ASIDE.match(self.text, end)
            if (joint := _JOINT.match(self.text, aside.end() if aside else end)) is None:
                break
            position = joint.end()
        return listed

    def _goal_words(self) -> list[Reference]:
        """`Goal 12` needs its name beside it or a marker near it: companies number goals too."""
        found: list[Reference] = []
        name_ends = {name.end for name in self.names.values()}
        for word in _find_all(_GOAL_WORD, self.text, self.folded, ("goal", "matlamat")):
            if self._follows_marker(word.end("word"), 0) or word.end("word") in name_ends:
                continue  # The last word of a marker or of goal 17's name.
            listed = self._numbers(word.start(), word.end())
            if any(reference.end in self.used for reference in listed):
                found += listed
            elif listed and self.in_context and not self._is_own(word):
                _, end, goal, _ = listed[0]
                if _TITLE.match(self.text, end):
                    meant = self._on_theme(end, goal)
                else:
                    meant = self._near_marker(word.start()) or self._on_theme(end, goal)
                found += listed if meant else ()
        return found

    def _is_own(self, word: re.Match[str]) -> bool:
        return bool(_OWN_GOAL.search(self._before(word.start())))

    def _targets(self, claimed: list[Reference]) -> list[Reference]:
        """`Target 12.5`, and the bare numbers that head the rows of a table of targets."""
        goals = {reference.goal for reference in claimed}
        found: list[Reference] = []
        for word in _find_all(_TARGET_WORD, self.text, self.folded, ("target", "sasaran")):
            listed = self._numbers(word.start(), word.end())
            if not listed or self._is_own(word):
                continue
            _, end, goal, _ = listed[0]
            if (
                goal in goals
                or self._on_theme(end, goal)
                or self._follows_marker(word.start(), NAME_REACH)
                or (self.markers and _TITLE.match(self.text, listed[-1].end))
            ):
                found += listed
        for number in _BARE_TARGET.finditer(self.text):
            goal = int(number["goal"])
            if _exists(goal, number["target"]) and self._on_theme(number.end(), goal):
                found.append(Reference(*number.span(), goal))
        return found

    def _names(self) -> list[Reference]:
        """Names with their own number, beside a marker, or in a list or table of goals."""
        free = [name for start, name in sorted(self.names.items()) if start not in self.used]
        numbered = {
            name: name.start - len(number.group())
            for name in free
            if (number := _NUMBER_BEFORE.search(self._before(name.start)))
            and int(number["goal"]) == name.goal
        }
        taken: set[Reference] = set()
        if self.in_context or len({name.goal for name in numbered}) >= MIN_LIST:
            taken.update(numbered)
        for run in _runs(free, LIST_GAP):
            titled = [name for name in run if self.text[name.start].isupper()]
            needed = MIN_LIST if self.in_context else MIN_TABLE
            if self._beside_marker(run) or len({name.goal for name in titled}) >= needed:
                taken.update(run)
        if self.in_context:
            rows = [name for name in free if self._opens_row(name)]
            for run in _runs(rows, TABLE_GAP):
                if len({name.goal for name in run}) >= MIN_TABLE:
                    taken.update(run)
        return [name._replace(start=numbered.get(name, name.start)) for name in taken]

    def _beside_marker(self, run: list[Reference]) -> bool:
        start, end = run[0].start, run[-1].end
        if self._follows_marker(start, NAME_REACH):
            marker_end = self.marker_ends[bisect_left(self.marker_ends, start + 1) - 1]
            if _INTRODUCES.fullmatch(self.text, marker_end, start):
                return True
        return bool(_MARKER_AFTER.match(self.text, end))

    def _opens_row(self, name: Reference) -> bool:
        before = "\n" + self._before(name.start)
        return self.text[name.start].isupper() and bool(_ROW_START.search(before))


def _runs(references: list[Reference], gap: int) -> list[list[Reference]]:
    runs: list[list[Reference]] = []
    for reference in references:
        if runs and reference.start - runs[-1][-1].end <= gap:
            runs[-1].append(reference)
        else:
            runs.append([reference])
    return runs


def _flag_posters(found: list[Reference], text: str) -> Iterator[Reference]:
    """All 17, once each and with nothing said about any, is the UN's list and not a choice."""
    index = 0
    while index < len(found):
        stretch = found[index : index + GOALS]
        gap = FULL_TITLE_GAP if _FIRST_TITLE.match(text, stretch[0].end) else POSTER_GAP
        if (
            len({reference.goal for reference in stretch}) == GOALS
            and len(_runs(stretch, gap)) == 1
        ):
            yield from (reference._replace(poster=True) for reference in stretch)
            index += GOALS
        else:
            yield stretch[0]
            index += 1
