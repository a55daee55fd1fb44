"""The columns of the CSV files in `out/`. docs/files.md says what each means."""

from collections.abc import Iterable, Sequence

from sdgcount.goals import NAMES
from sdgcount.workspace import layout
from sdgcount.workspace.measures import OF_GOALS, OF_REPORTS

SECTIONS = (
    "company", "year", "status", "file", "ranges", "pages", "ocr_pages", "unread_pages",
    "engine", "ocr", "keep_headers", "text_file", "message",
)  # fmt: skip
PAGE_INDEX = (
    "company", "year", "file", "page", "method", "unread", "hidden_words", "dropped",
    "prescribed", "icons", "poster",
)  # fmt: skip
COUNTS = ("company", "year", "goal", "term", "count")
WORDS = ("company", "year", "word", "count")
GOALS = ("company", "year", "goal", *(measure.name for measure in OF_GOALS))
FIGURES = tuple(measure.name for measure in OF_REPORTS)

# A column keeps its place, so those that are newer than these follow the carried ones.
BEFORE_CARRIED = ("company", "year", "status", *FIGURES[: FIGURES.index("poster") + 1], "message")
_PANEL_BEFORE_CARRIED = (
    "company", "year", "status", "words", "mentions", "per_10k", *(f"goal_{n}" for n in NAMES),
    "mentions_excl_tables", "per_10k_excl_tables", "goals_addressed", "goals_claimed",
)  # fmt: skip
PANEL_GOALS = {"goal": "mentions"} | {m.name: m.name for m in OF_GOALS if m.in_panel}
"""The prefix of each set of 17 columns, and the column of goals.csv that it spreads out."""

_FRACTIONAL = ("weight", "value", "low", "high")
_NUMERIC = {
    layout.SECTIONS: ("year", "pages", "ocr_pages", "unread_pages", "ocr", "keep_headers"),
    layout.COUNTS: ("year", "goal", "count"),
    layout.GOALS: GOALS[1:],
    layout.COMPANIES: ("year", *FIGURES),
    layout.TERMS: ("goal", "weight"),
    layout.VALIDATION: ("value", "low", "high", "n"),
}


def companies(carried: Sequence[str] = ()) -> list[str]:
    return _in_order(BEFORE_CARRIED, carried, FIGURES)


def panel(carried: Sequence[str] = ()) -> list[str]:
    wide = (f"{prefix}_{goal}" for prefix in PANEL_GOALS for goal in NAMES)
    figures = (measure.name for measure in OF_REPORTS if measure.in_panel)
    return _in_order(_PANEL_BEFORE_CARRIED, carried, figures, wide)


def _in_order(*groups: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def numeric(file: str) -> dict[str, str]:
    """A file's columns of numbers, with their pandas types."""
    measures = OF_GOALS if file == layout.GOALS else OF_REPORTS
    fractional = {*_FRACTIONAL, *(measure.name for measure in measures if measure.decimals)}
    return {name: "float64" if name in fractional else "Int64" for name in _NUMERIC[file]}


def carried_names(columns: Sequence[str]) -> list[str]:
    """A column of the pages file must not pass for one of ours."""
    ours = {*companies(), *panel(), "depth"}
    names: list[str] = []
    for name in columns:
        while name.lower() in ours or name in names:
            name = f"input_{name}"
        names.append(name)
    return names
