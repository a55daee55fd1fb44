"""Every figure of a report, defined once.

An entry here reaches companies.csv or goals.csv, the panel, the workbook, the page and the docs'
test. A folder that was counted without it shows it as unknown.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from sdgcount.goals import NAMES
from sdgcount.workspace.extracted import Extracted

DEEPEST = 4

ByGoal = Sequence[int | None]
"""A value for each of the 17 goals. None, here or in its place, is unknown."""


@dataclass(frozen=True)
class Counted:
    """What `count` knows of a report that has words."""

    report: Extracted
    totals: dict[str, int] = field(default_factory=dict)
    goals: Mapping[str, ByGoal] = field(default_factory=dict)
    """Both lack what the term list cannot tell."""

    @cached_property
    def cited(self) -> list[int]:
        return [citation.goal for citation in self.report.claiming_citations]

    @cached_property
    def shown(self) -> list[int]:
        return [goal for goal, _ in self.report.claiming_icons]

    @cached_property
    def claimed(self) -> ByGoal:
        claims = {*self.cited, *self.shown}
        return [self.yes(goal in claims) for goal in NAMES]

    @cached_property
    def has_poster(self) -> bool:
        in_text = any(citation.poster for citation in self.report.citations)
        return in_text or any(note.poster for note in self.report.notes.values())

    @cached_property
    def depths(self) -> ByGoal | None:
        if "sentences" not in self.goals:
            return None
        counts = zip(*(self.goals[f"at_depth_{n}"] for n in range(1, DEEPEST + 1)), strict=True)
        return [max((n for n, count in enumerate(own, 1) if count), default=0) for own in counts]

    @cached_property
    def unsupported(self) -> ByGoal | None:
        if "addressed" not in self.goals:
            return None
        pairs = zip(self.goals["addressed"], self.claimed, strict=True)
        return [0 if addressed else claimed for addressed, claimed in pairs]

    def share(self, part: str, *whole: str) -> float | None:
        total = sum(self.totals.get(name, 0) for name in whole)
        return round(self.totals[part] / total, 4) if total and part in self.totals else None

    def yes(self, is_seen: object) -> int | None:
        """A no from the text alone is not a no while icons are unread."""
        return 1 if is_seen else 0 if self.report.icons_read else None


class Measure(NamedTuple):
    name: str
    label: str
    """What it is called wherever people read it."""
    meaning: str
    formula: Callable[[Counted], Any] | None = None
    """None for a figure that is counted directly, under this name."""
    in_panel: bool = False
    decimals: int = 0
    highest: int | None = None
    needs_icons: bool = False
    """Without them only some of its values can be known, so their mean would mislead."""

    def of(self, counted: Counted, direct: Mapping[str, Any]) -> Any:
        return self.formula(counted) if self.formula else direct.get(self.name)


def density(mentions: int, words: int) -> float | None:
    """Mentions per 10,000 words."""
    return round(10_000 * mentions / words, 2) if words else None


def _total(values: ByGoal | None) -> int | None:
    return None if values is None or None in values else sum(filter(None, values))


_density = partial(Measure, in_panel=True, decimals=2)
_share = partial(Measure, in_panel=True, decimals=4, highest=1)
_number_of_goals = partial(Measure, in_panel=True, highest=len(NAMES))

_KINDS_OF_SENTENCE = (
    Measure("sentences", "Sentences", "Sentences and table rows about a goal"),
    Measure("specific", "Specific", "Goal sentences with details that could be checked"),
    Measure("quantified", "Quantified", "Goal sentences with a figure that belongs to the goal"),
    Measure("dated_targets", "Dated targets", "Goal sentences that set a target with a deadline"),
    Measure("done", "Done", "Goal sentences on an action taken, a practice or a result"),
    Measure("planned", "Planned", "Goal sentences on an intended action or a target"),
)
SENTENCE_KINDS = [measure.name for measure in _KINDS_OF_SENTENCE]

OF_REPORTS = (
    Measure("pages", "Pages", "Pages of the section", lambda c: c.report.page_count),
    Measure("lines", "Lines", "Line ends in its text"),
    Measure("words", "Words", "Words, without bare numbers", in_panel=True),
    Measure("chars", "Characters", "Characters in its text"),
    Measure("mentions", "Mentions", "Matches of the list's terms", in_panel=True),
    _density(
        "per_10k",
        "Density",
        "Mentions per 10,000 words",
        lambda c: density(c.totals["mentions"], c.totals["words"]),
    ),
    Measure("words_excl_tables", "Words outside tables", "Words outside prescribed tables"),
    Measure(
        "mentions_excl_tables",
        "Mentions outside tables",
        "Mentions outside prescribed tables",
        in_panel=True,
    ),
    _density(
        "per_10k_excl_tables",
        "Density outside tables",
        "Mentions per 10,000 words, outside prescribed tables",
        lambda c: density(c.totals["mentions_excl_tables"], c.totals["words_excl_tables"]),
    ),
    Measure(
        "table_pages",
        "Table pages",
        "Pages that are prescribed tables",
        lambda c: sum(note.prescribed for note in c.report.notes.values()),
    ),
    Measure("ocr_pages", "OCR pages", "Pages that went to OCR", lambda c: c.report.ocr_pages),
    Measure(
        "unread_pages",
        "Unread pages",
        "Pages that still lack visible text",
        lambda c: c.report.unread_pages,
    ),
    Measure("passages", "Passages", "Passages of about 80 words"),
    _number_of_goals(
        "goals_addressed",
        "Goals addressed",
        "Goals that the text addresses",
        lambda c: _total(c.goals.get("addressed")),
    ),
    Measure(
        "mentions_sdgs",
        "Mentions SDGs",
        "1 if the report names the SDGs or shows their icons",
        lambda c: c.yes(c.report.names_sdgs or c.shown or c.has_poster),
        in_panel=True,
        highest=1,
        needs_icons=True,
    ),
    Measure(
        "goals_referenced",
        "Goals referenced",
        "Goals that the text cites as SDGs",
        lambda c: len(set(c.cited)),
    ),
    _number_of_goals(
        "goals_claimed",
        "Goals claimed",
        "Goals claimed by a reference or an icon",
        lambda c: _total(c.claimed) if c.report.icons_read else None,
        needs_icons=True,
    ),
    Measure(
        "poster", "Poster", "1 if it shows or lists all 17 goals", lambda c: c.yes(c.has_poster)
    ),
    _share(
        "depth_score",
        "Depth score",
        "The sum of the 17 goals' depths, over 68",
        lambda c: c.depths and round((_total(c.depths) or 0) / (DEEPEST * len(NAMES)), 4),
    ),
    _share(
        "cheap_talk",
        "Cheap talk",
        "Of goal sentences that are done or planned, the share that is not specific",
        lambda c: c.share("unspecific", "done", "planned"),
    ),
    _number_of_goals(
        "goals_unsupported",
        "Goals unsupported",
        "Goals that are claimed but not addressed",
        lambda c: _total(c.unsupported),
        needs_icons=True,
    ),
    _share(
        "reused",
        "Reused",
        "Share of words in sentences that nearly repeat the year before",
        lambda c: c.share("reused_words", "plain_words"),
    ),
    _share(
        "boilerplate",
        "Boilerplate",
        "Share of words in sentences whose wording many other companies use",
        lambda c: c.share("boilerplate_words", "plain_words"),
    ),
    *_KINDS_OF_SENTENCE,
)

OF_GOALS = (
    Measure("mentions", "Mentions", "Mentions of the goal's terms"),
    Measure("passages", "Passages", "Passages that address the goal"),
    Measure(
        "references",
        "References",
        "References to the goal as an SDG",
        lambda c: list(map(c.cited.count, NAMES)),
    ),
    Measure(
        "icons",
        "Icons",
        "Icons of the goal",
        lambda c: list(map(c.shown.count, NAMES)) if c.report.icons_read else None,
    ),
    Measure(
        "mentions_excl_tables", "Mentions outside tables", "Mentions outside prescribed tables"
    ),
    Measure("addressed", "Addressed", "1 if the text addresses the goal", in_panel=True),
    Measure(
        "claimed",
        "Claimed",
        "1 if a reference or an icon claims the goal",
        lambda c: c.claimed,
        in_panel=True,
    ),
    *_KINDS_OF_SENTENCE,
    Measure(
        "depth",
        "Depth",
        "0 nothing, 1 general, 2 specific, 3 quantified result, 4 dated target",
        lambda c: c.depths,
        in_panel=True,
        highest=DEEPEST,
    ),
    Measure(
        "unsupported",
        "Unsupported",
        "1 if the goal is claimed but not addressed",
        lambda c: c.unsupported,
    ),
)
"""In the panel, each has a column for every goal, such as `addressed_13`."""

BY_NAME = {measure.name: measure for measure in (*OF_GOALS, *OF_REPORTS)}
