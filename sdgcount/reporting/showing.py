"""The `show` command: the mentions, claims, passages and sentences behind the figures."""

import difflib
import logging
import random
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from sdgcount.errors import OutputError, UsageError
from sdgcount.reporting.excerpts import open_text, quoted, references
from sdgcount.reporting.likeness import commonest_wordings, earlier_wordings
from sdgcount.study.options import ShowOptions
from sdgcount.substance import Stance, judge_texts
from sdgcount.text.patterns import parse_patterns
from sdgcount.text.quoting import context
from sdgcount.text.terms import FORM_SEPARATOR, Kind
from sdgcount.text.wording import FEWEST_COMPANIES
from sdgcount.workspace.evidence import Evidence, Unit
from sdgcount.workspace.extracted import Extracted, PageNote, label_of
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.measures import DEEPEST
from sdgcount.workspace.results import Results, frame_records

log = logging.getLogger(__name__)

MENTION, CITED, ICON = "mention", "reference", "icon"
_OF_MENTIONS = ["term", "file", "page", "in_table", "before", "match", "after"]
_OF_STATEMENTS = {
    Unit.PASSAGE: [],
    Unit.SENTENCE: ["depth", "stance", "specific", "quantified", "dated_target", "reason"],
    Unit.REUSED: ["earlier"],
    Unit.BOILERPLATE: ["commonest", "companies"],
}
_NEEDS = {
    Unit.PASSAGE: ("passages", "a term list with weights"),
    Unit.SENTENCE: ("sentences", "a term list with goals, and weights or `count --substance`"),
    Unit.REUSED: ("reused", "a company's report of the year before, and `--substance`"),
    Unit.BOILERPLATE: ("boilerplate", f"{FEWEST_COMPANIES} companies, and `--substance`"),
}


def show(options: ShowOptions) -> pd.DataFrame:
    unit = _unit_asked(options)
    if unit is None and (options.term, options.goal, options.sample) == (None, None, None):
        raise UsageError("name a term, or give --goal N, --depth N or --sample N")
    results = Results(Workspace(options.out), options.only)
    results.check_current()
    _mention_uncounted(results)
    if unit is None:
        rows, columns = _mentions(results, options), _OF_MENTIONS
    else:
        rows = _statements(results, unit, options)
        columns = ["file", "page", "text", *_OF_STATEMENTS[unit]]
    frame = pd.DataFrame(rows, columns=["company", "year", "kind", "goal", *columns])
    return frame.astype({n: "Int64" for n in ("year", "goal", "page", "in_table") if n in frame})


def _unit_asked(options: ShowOptions) -> Unit | None:
    asked = options.passages, options.depth, options.reused, options.boilerplate
    units = [unit for unit, value in zip(Unit, asked, strict=True) if value]
    if len(units) + (options.term is not None) > 1:
        raise UsageError("give only one of a term, --passages, --depth, --reused and --boilerplate")
    if options.goal and (options.reused or options.boilerplate):
        raise UsageError("reuse and boilerplate are measured on all the text: leave out --goal")
    return units[0] if units else None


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


def _picked(
    stored: Callable[[], Iterator[tuple[Extracted, Iterator[Evidence]]]],
    options: ShowOptions,
    **wanted: Any,
) -> Iterator[tuple[Extracted, Evidence]]:
    """Block by block, the rows whose fields have any of the wanted values. None wants all."""

    def matching() -> Iterator[tuple[Extracted, Evidence]]:
        for report, blocks in stored():
            for rows in blocks:
                fits = [np.isin(rows[name], own) for name, own in wanted.items() if own is not None]
                yield report, rows[np.all(fits, axis=0)]

    if not options.sample:
        yield from matching()
        return
    total = sum(len(rows) for _, rows in matching())
    drawn = random.Random(options.seed).sample(range(total), min(options.sample, total))
    places = np.array(sorted(drawn), np.intp)
    for report, rows in matching():
        yield report, rows[places[slice(*places.searchsorted([0, len(rows)]))]]
        places -= len(rows)


def _mentions(results: Results, options: ShowOptions) -> list[tuple[Any, ...]]:
    """With a goal alone and no sample, its claims follow."""
    terms, goal = results.terms, options.goal
    names, listed = terms["term"].tolist(), list[tuple[Any, ...]]()

    def add(report: Extracted, kind: str, rows: Evidence) -> None:
        if not len(rows):  # which spares a store the request
            return
        with open_text(results, report) as text:
            for term, own_goal, place, start, end in rows.tolist():
                what = kind, own_goal or None, names[term] if kind == MENTION else ""
                where = *report.page_at(place), int(report.notes.get(place, PageNote()).prescribed)
                listed.append((*report.key, *what, *where, *context(text, start, end)))

    wanted = terms["kind"] == Kind.MENTION.value
    if options.term is not None:
        wanted &= terms["term"] == _display_name(terms[wanted], options.term)
    for report, rows in _picked(results.mentions, options, term=terms.index[wanted], goal=goal):
        add(report, MENTION, rows)
    if options.term is None and options.sample is None:
        for report, _ in results.mentions():
            cited = references(report)
            add(report, CITED, cited[cited["goal"] == goal])
            pages = dict.fromkeys(
                report.page_at(at) for n, at in report.claiming_icons if n == goal
            )
            listed += [(*report.key, ICON, goal, "", *page, 0, "", "", "") for page in pages]
    return listed


def _statements(results: Results, unit: Unit, options: ShowOptions) -> list[tuple[Any, ...]]:
    measure, needs = _NEEDS[unit]
    # An empty list must not pass for a report that has none.
    if (results.has_verdicts or unit is Unit.PASSAGE) and not results.companies[measure].count():
        raise UsageError(f"`{measure}` was not measured in these reports: it needs {needs}")
    found = _picked(results.verdicts, options, unit=unit, goal=options.goal, depth=options.depth)
    listed, texts, notes = [], [], list[tuple[Any, ...]]()
    for report, rows in (pair for pair in found if len(pair[1])):
        texts += (own := quoted(results, report, rows))
        for (goal, place), text in zip(rows[["goal", "page"]].tolist(), own, strict=True):
            listed.append(
                (*report.key, unit.name.lower(), goal or None, *report.page_at(place), text)
            )
        if unit is Unit.REUSED:
            notes += zip(earlier_wordings(results, report, own))
        elif unit is Unit.SENTENCE:
            notes += _with_reasons(rows, own)
    if unit is Unit.BOILERPLATE and texts:
        notes += commonest_wordings(results, texts)
    return [row + note for row, note in zip_longest(listed, notes, fillvalue=())]


def _with_reasons(rows: Evidence, texts: list[str]) -> Iterator[tuple[Any, ...]]:
    verdicts = rows[["depth", "stance", "specific", "quantified"]].tolist()
    for (depth, stance, *flags), why in zip(verdicts, judge_texts(texts), strict=True):
        yield depth, str(Stance(stance)), *flags, int(depth == DEEPEST), why.reason


def _display_name(counted: pd.DataFrame, typed: str) -> str:
    """The counted term that has this name, or this among its forms."""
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
