"""The places behind the counts: each mention and claim, with its page and its sentence."""

import difflib
import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from sdgcount.errors import OutputError, UsageError
from sdgcount.reporting.quoting import context, drawn
from sdgcount.reporting.statements import statements, unit_asked
from sdgcount.study.options import ShowOptions
from sdgcount.text.patterns import parse_patterns
from sdgcount.text.terms import FORM_SEPARATOR, Kind
from sdgcount.workspace.evidence import MENTIONS, Evidence
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.records import Extracted, PageNote, label_of
from sdgcount.workspace.results import Results, frame_records

log = logging.getLogger(__name__)

MENTION, CITED, ICON = "mention", "reference", "icon"
COLUMNS = (
    "company", "year", "kind", "goal", "term", "file", "page", "in_table",
    "before", "match", "after",
)  # fmt: skip
REFERENCE = -1


def show(options: ShowOptions) -> pd.DataFrame:
    """One row for each counted mention. With a goal alone and no sample, its claims follow."""
    term, goal, sample, seed = options.term, options.goal, options.sample, options.seed
    unit = unit_asked(options)
    if term is None and goal is None and sample is None and unit is None:
        raise UsageError("name a term, or give --goal N, --depth N or --sample N")
    results = Results(Workspace(options.out), options.only)
    results.check_current()
    _mention_uncounted(results)
    if unit is not None:
        return statements(results, unit, options)
    terms = results.terms
    wanted = terms["kind"] == Kind.MENTION.value
    if term is not None:
        wanted &= terms["term"] == _display_name(terms, term)
    if goal:
        wanted &= (terms["goal"] == goal).fillna(False)
    rows = terms.index[wanted].to_numpy()

    def matching() -> Iterator[tuple[Extracted, Evidence]]:
        for report, blocks in results.mentions():
            yield from ((report, own[np.isin(own["term"], rows)]) for own in blocks)

    found = matching()
    if sample:
        found = drawn(found, sum(len(own) for _, own in matching()), sample, seed)
    names = terms["term"].tolist()
    listed = [row for report, own in found for row in _rows(results, report, own, names)]
    if goal and term is None and sample is None:
        for report, _ in results.mentions():
            cited = references(report)
            listed += _rows(results, report, cited[cited["goal"] == goal], names)
            listed += _icon_rows(report, goal)
    numbers = dict.fromkeys(("year", "goal", "page", "in_table"), "Int64")
    return pd.DataFrame(listed, columns=COLUMNS).astype(numbers)


def _mention_uncounted(results: Results) -> None:
    """A report without figures has unknown mentions, not none."""
    lost = frame_records(results.companies[results.companies["mentions"].isna()])
    named = ", ".join(
        f"{label_of(row['company'], row['year'])} ({row['message'] or row['status']})"
        for row in lost[:5]
    )
    more = f" and {len(lost) - 5} more" * (len(lost) > 5)
    if results.only and len(lost) == len(results.companies):
        raise OutputError(f"nothing was counted in {named}{more}")
    if lost:
        log.warning("Left out, as nothing was counted there: %s%s", named, more)


def references(report: Extracted) -> Evidence:
    """The references that claim a goal, as evidence whose term is REFERENCE."""
    rows = [(REFERENCE, c.goal, c.place, c.start, c.end) for c in report.claiming_citations]
    return np.array(rows, MENTIONS)


def _icon_rows(report: Extracted, goal: int) -> Iterator[tuple[object, ...]]:
    for shown, place in dict.fromkeys(report.claiming_icons):
        if shown == goal:
            yield *report.key, ICON, goal, "", *report.page_at(place), 0, "", "", ""


def _rows(
    results: Results, report: Extracted, found: Evidence, names: list[str]
) -> list[tuple[object, ...]]:
    if not len(found):
        return []
    with results.source.current(report.text_file).open("rb") as text:
        return [
            (
                *report.key,
                MENTION if term >= 0 else CITED,
                goal or None,
                names[term] if term >= 0 else "",
                *report.page_at(place),
                int(report.notes.get(place, PageNote()).prescribed),
                *context(text, start, end),
            )
            for term, goal, place, start, end in found.tolist()
        ]


def _display_name(terms: pd.DataFrame, typed: str) -> str:
    """The counted term that has this name, or this among its forms."""
    counted = terms[terms["kind"] == Kind.MENTION.value]
    names = counted["term"].tolist()
    forms = [
        (form, name)
        for name, cell in zip(names, counted["forms"].tolist(), strict=True)
        for form in filter(None, cell.split(FORM_SEPARATOR))
    ]
    for spelling, name in (*zip(names, names, strict=True), *forms):
        if _words(spelling) == _words(typed):
            return str(name)
    close = [name for name in names if typed.casefold() in name.casefold()]
    close = list(dict.fromkeys(close + difflib.get_close_matches(typed, names)))[:8]
    advice = f"try {', '.join(map(repr, close))}" if close else "`sdgcount terms` prints the list"
    raise UsageError(f"{typed!r} is not a term that was counted: {advice}")


def _words(spelling: str) -> list[str]:
    try:
        return [step.word for step in parse_patterns(spelling)[0]]
    except ValueError:
        return []
