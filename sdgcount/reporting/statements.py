"""The passages and sentences behind `addressed`, `depth`, `reused` and `boilerplate`."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from sdgcount.errors import UsageError
from sdgcount.reporting.likeness import commonest_wordings, earlier_wordings
from sdgcount.reporting.quoting import drawn, quote
from sdgcount.study.options import ShowOptions
from sdgcount.substance import Stance, judge_texts
from sdgcount.text.wording import FEWEST_COMPANIES
from sdgcount.workspace.evidence import Evidence, Unit
from sdgcount.workspace.measures import DEEPEST
from sdgcount.workspace.records import Extracted
from sdgcount.workspace.results import Results

Found = Iterator[tuple[Extracted, Evidence]]
_COLUMNS = ["company", "year", "kind", "goal", "file", "page", "text"]
_OF_SENTENCES = ["depth", "stance", "specific", "quantified", "dated_target", "reason"]
_OF_REPEATS = {Unit.REUSED: ["earlier"], Unit.BOILERPLATE: ["commonest", "companies"]}


def unit_asked(options: ShowOptions) -> Unit | None:
    asked = {
        Unit.PASSAGE: options.passages,
        Unit.SENTENCE: options.depth,
        Unit.REUSED: options.reused,
        Unit.BOILERPLATE: options.boilerplate,
    }
    units = [unit for unit, value in asked.items() if value]
    if len(units) + (options.term is not None) > 1:
        raise UsageError("give only one of a term, --passages, --depth, --reused and --boilerplate")
    if options.goal and (options.reused or options.boilerplate):
        raise UsageError("reuse and boilerplate are measured on all the text: leave out --goal")
    return units[0] if units else None


def statements(results: Results, unit: Unit, options: ShowOptions) -> pd.DataFrame:
    _check_measured(results, unit)

    def matching() -> Found:
        for report, rows in rows_of(results, unit):
            rows = rows[rows["goal"] == options.goal] if options.goal else rows
            yield report, rows[rows["depth"] == options.depth] if options.depth else rows

    found = matching()
    if options.sample:
        found = drawn(found, sum(len(rows) for _, rows in matching()), options.sample, options.seed)
    listed = [row for report, rows in found for row in _listed(results, unit, report, rows)]
    added = _OF_SENTENCES if unit is Unit.SENTENCE else _OF_REPEATS.get(unit, [])
    frame = pd.DataFrame(listed, columns=[*_COLUMNS, *added])
    if unit is Unit.BOILERPLATE and listed:
        frame[added] = commonest_wordings(results, frame["text"].tolist())
    return frame.astype(dict.fromkeys(("year", "goal", "page"), "Int64"))


def rows_of(results: Results, unit: Unit) -> Found:
    """Block by block."""
    for report, blocks in results.verdicts():
        yield from ((report, rows[rows["unit"] == unit]) for rows in blocks)


def _check_measured(results: Results, unit: Unit) -> None:
    """An empty list must not pass for a report that has none."""
    name, needs = {
        Unit.PASSAGE: ("passages", "a term list with weights"),
        Unit.SENTENCE: ("sentences", "a term list with goals, and weights or `count --substance`"),
        Unit.REUSED: ("reused", "a company's report of the year before, and `--substance`"),
        Unit.BOILERPLATE: ("boilerplate", f"{FEWEST_COMPANIES} companies, and `--substance`"),
    }[unit]
    if (results.has_verdicts or unit is Unit.PASSAGE) and not results.companies[name].count():
        raise UsageError(f"`{name}` was not measured in these reports: it needs {needs}")


def _listed(
    results: Results, unit: Unit, report: Extracted, rows: Evidence
) -> list[dict[str, Any]]:
    if not len(rows):
        return []
    with results.source.current(report.text_file).open("rb") as text:
        texts = [quote(text, start, end) for start, end in rows[["start", "end"]].tolist()]
    listed = [
        dict(
            zip(
                _COLUMNS,
                (*report.key, unit.name.lower(), goal or None, *report.page_at(place), text),
                strict=True,
            )
        )
        for (goal, place), text in zip(rows[["goal", "page"]].tolist(), texts, strict=True)
    ]
    if unit is Unit.REUSED:
        for row, earlier in zip(listed, earlier_wordings(results, report, texts), strict=True):
            row["earlier"] = earlier
    if unit is Unit.SENTENCE:
        verdicts = rows[["depth", "stance", "specific", "quantified"]].tolist()
        for row, (depth, stance, *flags), why in zip(
            listed, verdicts, judge_texts(texts), strict=True
        ):
            cells = depth, str(Stance(stance)), *flags, int(depth == DEEPEST), why.reason
            row |= zip(_OF_SENTENCES, cells, strict=True)
    return listed
