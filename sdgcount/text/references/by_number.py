"""Goals referred to by number: after a marker, after `Goal` or `Target`, or as a bare target."""

import re
from collections.abc import Iterator

from sdgcount import languages
from sdgcount.goals import NAMES, TARGETS
from sdgcount.text.references.page import (
    NAME_REACH,
    SPACE,
    UN,
    Reference,
    SearchedPage,
    any_of,
    words,
)

MARKER_REACH = 300  # From a marker to a bare `Goal 12` or `Target 12.5`.
THEME_REACH = 160  # From a number to a word of its goal's theme.
COMMON_FOOTNOTES = 3

_BREAK = r"\s{0,6}"
_AND, _OR = any_of("and"), any_of("or")
_NO = rf"(?:{any_of('number')}|\#)?{_BREAK}"
_ORDINALS = re.compile(
    rf"\b(?P<numbers>(?:\d\d?{any_of('ordinal_endings')}[\s,&]+(?:{_AND}\s+)?)+)(?:{UN}\s+)?\Z"
)
_LINK = re.compile(
    rf"[\"”’]?\)?(?P<word>{_BREAK}{any_of('part')}\b)?"
    rf"{SPACE}(?P<mark>[:(\[–—-]|,?\s?{any_of('namely')},?)?{_BREAK}{_NO}",
    re.I,
)
_NUMBER = re.compile(
    r"(?P<goal>\d\d?)(?:\.(?P<target>\d\d?|[a-d]\b)(?:\.\d\b)?)?(?!\d|\.\d|,\d{3})"
)
_JOINT = re.compile(
    rf"(?:(?P<range>[–-](?=\d)|{_BREAK}{any_of('through')}\s{_BREAK}"
    rf"(?:SDG\s?|(?i:{any_of('goal')})\s)?)"
    rf"|(?P<dash>\s[–-]\s)|{SPACE}[,;/&|]{_BREAK}(?:(?:{_AND}|&){_BREAK})?"
    rf"|{_BREAK}(?:{_AND}|{_OR}|&){_BREAK}|(?P<space>\ (?=\d\d?(?:\ \d|\ ?\r?$))))(?:\#|No\.?\ ?)?",
    re.M,
)
_QUANTITY = re.compile(
    rf"[^\W\d]|-[a-z]|{SPACE}(?:[%°]|{any_of('units')}\b)|(?<=17)\s+(?:{any_of('all_goals')}|SDGs)"
)
_NEW_CLAUSE = re.compile(rf"\s+{any_of('new_clause')}\b")
_COUNTED = re.compile(rf",\s+\d+\s+(?!(?:{_AND}|{_OR}|{any_of('after_list')})\b)[a-z]")
_ASIDE = re.compile(r"\s?\([A-Z][^()\d]{3,60}\)")
_ABBREVIATION = re.compile(r"\s{0,3}\((?:\w+\s)?\W?(?:UN\W?)?SDG")
_LINE_END = re.compile(rf"{SPACE}$", re.M)
_GOAL_WORDS, _TARGET_WORDS = words("goal"), words("target")
_GOAL_WORD = re.compile(rf"\b(?P<word>{any_of('goal')}){_BREAK}{_NO}(?=\d)", re.I)
_TARGET_WORD = re.compile(rf"\b{any_of('target')}:?{_BREAK}(?=\d\d?\.[\da-d])", re.I)
_OWN_GOAL = re.compile(rf"\b(?:{any_of('own')}|(?:FY)?20\d\d)(?:['’]s)?\ \Z", re.I)
_TITLE = re.compile(rf"{SPACE}[:–—-]{_BREAK}\w")
_BARE_TARGET = re.compile(
    r"(?P<goal>\d(?<![\w.,-].)\d?)\.(?P<target>\d\d?|[a-d])"
    rf"(?=[:\s–-]{{1,6}}{any_of('target_openings')}(?![a-z]))"
)
_THEMES = {
    goal: re.compile(rf"\b{languages.any_of('goal_themes', str(goal))}", re.I) for goal in NAMES
}
_BEFORE_NAME = re.compile(rf"(?:[A-Z]\b)?[\s:.,(\"“‘–—-]{{0,8}}(?:{any_of('before_name')}\s)?")


def numbered_goals(page: SearchedPage) -> list[Reference]:
    found = [reference for marker in page.markers for reference in _at_marker(page, marker)]
    found += _goal_words(page)
    return found + _targets(page, found) if page.in_context else found


def _at_marker(page: SearchedPage, marker: re.Match[str]) -> Iterator[Reference]:
    if ordinals := _ORDINALS.search(page.before(marker.start())):
        start = marker.start() - len(ordinals.group())
        numbers = map(int, re.findall(r"\d+", ordinals["numbers"]))
        yield from (Reference(start, marker.end(), n) for n in numbers if n in NAMES)
    if link := _LINK.match(page.text, marker.end()):
        listed = _numbers(page, marker.start(), link.end())
        if len(listed) != 1 or not _is_stray(page, marker, link, listed[0]):
            yield from listed


def _is_stray(
    page: SearchedPage, marker: re.Match[str], link: re.Match[str], number: Reference
) -> bool:
    """Whether a lone number is a footnote mark, a page number or the next row's number."""
    if number.end in page.used:
        return False
    plural = (link["word"] or marker.group())[-1] in "sS"
    alone = bool(_LINE_END.match(page.text, number.end))
    if "\n" in link.group():
        if alone and not plural and page.opens_row(marker.start()):
            return False  # A badge: the marker on one line, the number on the next.
        return plural or alone or page.text[number.end : number.end + 2] in (". ", ") ")
    if ")" in link.group():
        return (plural or link.group()[-1] == ")") and not (link["word"] or link["mark"])
    if not link.group():
        return plural or not marker["short"]
    return plural and not link["mark"] and (alone or _is_footnote(page, marker, number))


def _is_footnote(page: SearchedPage, marker: re.Match[str], number: Reference) -> bool:
    """For one number after a plural, which writers allow themselves in `SDGs 13`."""
    if _ABBREVIATION.match(page.text, number.end):
        return True
    is_target = "." in page.text[marker.end() : number.end]
    looks_it = not is_target and (not marker["short"] or number.goal <= COMMON_FOOTNOTES)
    return looks_it and not _on_theme(page, number.end, number.goal)


def _numbers(page: SearchedPage, start: int, position: int) -> list[Reference]:
    """The list of goal and target numbers at `position`, each perhaps with its name."""
    text = page.text
    listed: list[Reference] = []
    plural = text[start:position].rstrip(" :")[-1:] in "sS"
    joint = None
    while (number := _NUMBER.match(text, position)) and _exists(
        goal := int(number["goal"]), number["target"]
    ):
        end = number.end()
        if name := _name_after(page, end, goal):
            end = name.end + ("(" in text[end : name.start] and text.startswith(")", name.end))
            page.used |= {name.start, end}
        elif _QUANTITY.match(text, end) or (joint and _NEW_CLAUSE.match(text, end)):
            break
        elif joint and len(listed) == 1 and not plural and _COUNTED.match(text, joint.start()):
            break  # "Under SDG 4, 12 scholarships were awarded"
        if joint and joint.lastgroup and not number["target"]:
            last = listed[-1]
            if goal <= last.goal or (joint["dash"] and not plural):
                break
            if not joint["space"]:
                listed += (Reference(last.start, end, g) for g in range(last.goal + 1, goal))
        listed.append(Reference(number.start() if listed else start, end, goal))
        aside = _ASIDE.match(text, end)
        if (joint := _JOINT.match(text, aside.end() if aside else end)) is None:
            break
        position = joint.end()
    return listed


def _goal_words(page: SearchedPage) -> list[Reference]:
    """`Goal 12` needs its name beside it or a marker near it: companies number goals too."""
    found: list[Reference] = []
    name_ends = {name.end for name in page.names.values()}
    for word in page.find_all(_GOAL_WORD, _GOAL_WORDS):
        if page.marker_before(word.end("word"), 0) or word.end("word") in name_ends:
            continue  # The last word of a marker or of goal 17's name.
        listed = _numbers(page, word.start(), word.end())
        if any(reference.end in page.used for reference in listed):
            found += listed
        elif listed and page.in_context and not _is_own(page, word):
            _, end, goal, _ = listed[0]
            near_marker = page.marker_before(word.start() + MARKER_REACH, 2 * MARKER_REACH)
            if _on_theme(page, end, goal) or (near_marker and not _TITLE.match(page.text, end)):
                found += listed
    return found


def _targets(page: SearchedPage, claimed: list[Reference]) -> list[Reference]:
    """`Target 12.5`, and the bare numbers that head the rows of a table of targets."""
    goals = {reference.goal for reference in claimed}
    found: list[Reference] = []
    for word in page.find_all(_TARGET_WORD, _TARGET_WORDS):
        listed = _numbers(page, word.start(), word.end())
        if not listed or _is_own(page, word):
            continue
        _, end, goal, _ = listed[0]
        if (
            goal in goals
            or _on_theme(page, end, goal)
            or page.marker_before(word.start(), NAME_REACH)
            or (page.markers and _TITLE.match(page.text, listed[-1].end))
        ):
            found += listed
    for number in _BARE_TARGET.finditer(page.text):
        goal = int(number["goal"])
        if _exists(goal, number["target"]) and _on_theme(page, number.end(), goal):
            found.append(Reference(*number.span(), goal))
    return found


def _exists(goal: int, target: str | None) -> bool:
    if goal not in TARGETS or target is None:
        return goal in TARGETS
    last, letters = TARGETS[goal]
    return 1 <= int(target) <= last if target.isdigit() else target in letters


def _name_after(page: SearchedPage, position: int, goal: int) -> Reference | None:
    gap = _BEFORE_NAME.match(page.text, position)
    name = page.names.get(gap.end()) if gap else None
    return name if name and name.goal == goal else None


def _on_theme(page: SearchedPage, position: int, goal: int) -> bool:
    return bool(_THEMES[goal].search(page.text, position, position + THEME_REACH))


def _is_own(page: SearchedPage, word: re.Match[str]) -> bool:
    return bool(_OWN_GOAL.search(page.before(word.start())))
