"""The places behind the counts: each mention and claim, with its page and its sentence."""

import difflib
import logging
import random
import re
from collections.abc import Iterator
from typing import IO

import numpy as np
import pandas as pd

from sdgcount.errors import OutputError, UsageError
from sdgcount.study.options import ShowOptions
from sdgcount.text.patterns import parse_patterns
from sdgcount.text.terms import FORM_SEPARATOR, Kind
from sdgcount.workspace import layout
from sdgcount.workspace.evidence import EVIDENCE, Evidence, read_evidence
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
CONTEXT_BYTES = 160
_SENTENCE_END = re.compile(r"[.!?](?=\s+[^a-z])|[•\f]")


def show(options: ShowOptions) -> pd.DataFrame:
    """One row for each counted mention. With a goal alone and no sample, its claims follow."""
    term, goal, sample, seed = options.term, options.goal, options.sample, options.seed
    if term is None and goal is None and sample is None:
        raise UsageError("name a term, or give --goal N or --sample N")
    results = Results(Workspace(options.out), options.only)
    results.check_current()
    _mention_uncounted(results)
    terms = results.terms
    wanted = terms["kind"] == Kind.MENTION.value
    if term is not None:
        wanted &= terms["term"] == _display_name(terms, term)
    if goal:
        wanted &= (terms["goal"] == goal).fillna(False)
    rows = terms.index[wanted].to_numpy()

    def matching() -> Iterator[tuple[Extracted, Evidence]]:
        for report, blocks in evidence(results):
            yield from ((report, own[np.isin(own["term"], rows)]) for own in blocks)

    found = matching()
    if sample:
        found = _drawn(found, sum(len(own) for _, own in matching()), sample, seed)
    names = terms["term"].tolist()
    listed = [row for report, own in found for row in _rows(results, report, own, names)]
    if goal and term is None and sample is None:
        for report, _ in evidence(results):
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


def evidence(results: Results) -> Iterator[tuple[Extracted, Iterator[Evidence]]]:
    """Each picked report that was counted, with its mentions block by block."""
    counted = set(results.companies.index[results.companies["mentions"].notna()])
    pairs = zip(
        results.source.extracted(), read_evidence(results.path(layout.EVIDENCE)), strict=True
    )
    return (pair for place, pair in enumerate(pairs) if place in counted)


def references(report: Extracted) -> Evidence:
    """The references that claim a goal, as evidence whose term is REFERENCE."""
    rows = [(REFERENCE, c.goal, c.place, c.start, c.end) for c in report.claiming_citations]
    return np.array(rows, EVIDENCE)


def context(text: IO[bytes], start: int, end: int) -> tuple[str, str, str]:
    """The match, and as much of its sentence before and after it as is near."""
    first = text.seek(max(0, start - CONTEXT_BYTES))
    data = text.read(end - first + CONTEXT_BYTES)
    parts = data[: start - first], data[start - first : end - first], data[end - first :]
    before, match, after = (part.decode(errors="ignore") for part in parts)
    if ends := list(_SENTENCE_END.finditer(before + match[:1], 0, len(before) + 1)):
        before = before[ends[-1].end() :]
    elif first:
        before = "…" + (before.split(None, 1) or [""])[-1]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.end()].rstrip("•")
    elif len(parts[2]) == CONTEXT_BYTES:
        after = (after.rsplit(None, 1) or [""])[0] + "…"
    # The points keep the spaces beside the match.
    return (
        " ".join(f"{before}.".split())[:-1],
        " ".join(match.split()),
        " ".join(f".{after}".split())[1:],
    )


def _drawn(
    found: Iterator[tuple[Extracted, Evidence]], total: int, size: int, seed: int
) -> Iterator[tuple[Extracted, Evidence]]:
    drawn, start = np.sort(random.Random(seed).sample(range(total), min(size, total))), 0
    for report, own in found:
        first, last = np.searchsorted(drawn, [start, start + len(own)])
        yield report, own[drawn[first:last].astype(np.intp) - start]
        start += len(own)


def _icon_rows(report: Extracted, goal: int) -> Iterator[tuple[object, ...]]:
    for file, page, note in report.pages():
        if goal in note.icons:
            yield *report.key, ICON, goal, "", file, page, int(note.prescribed), "", "", ""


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
