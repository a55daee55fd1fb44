"""The sentences that the page carries: all of them, or in a large study a bounded sample."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sdgcount.reporting.mentions import REFERENCE, references
from sdgcount.reporting.quoting import context
from sdgcount.workspace.evidence import MENTIONS, Evidence
from sdgcount.workspace.records import Extracted
from sdgcount.workspace.results import Results

Pack = Callable[[Any], Any]
"""Applied to each large part of the data once it is made, so that only its result is kept."""

USUAL_LIMIT = 15_000
"""Of sentences. Forty typical sustainability statements have about 10,000."""
HIGHEST_LIMIT = 20_000
"""Where one for each report and goal takes more. At 400 bytes each, the page can be mailed."""
_MOST_HELD = 200_000  # mentions of one report, beyond which they are thinned as they are read


def sentences(results: Results, pack: Pack) -> dict[str, Any]:
    """For each report, its sentences and the pages on which it shows icons."""
    total = int(results.counts["count"].sum() + results.goals["references"].sum())
    counted = max(1, int(results.companies["mentions"].count()))
    reports: list[dict[str, Any] | None] = [None] * len(results.companies)
    places = np.flatnonzero(results.companies["mentions"].notna()).tolist()
    shown = np.zeros(len(results.terms), bool)
    kept = 0
    limits = USUAL_LIMIT // counted, HIGHEST_LIMIT // counted
    for place, (report, blocks) in zip(places, results.mentions(), strict=True):
        found = np.empty(0, MENTIONS)
        for block in blocks:
            if len(found) > _MOST_HELD:
                found = found[_sample(found, np.zeros_like(shown), *limits)]
            found = np.append(found, block)
        found = np.append(found, references(report))
        if total > USUAL_LIMIT:
            found = found[_sample(found, shown, *limits)]
        kept += len(found)
        reports[place] = pack(_entry(results, report, found))
    return {"total": total, "kept": kept, "reports": reports}


def _sample(found: Evidence, shown: NDArray[np.bool_], usual: int, most: int) -> NDArray[np.intp]:
    """Which rows of one report to keep. Notes in `shown` the terms that now have a sentence."""
    terms, is_reference = found["term"], found["term"] == REFERENCE
    # Each goal's references are treated as a term, and a cell, of their own.
    subjects = np.where(is_reference, -found["goal"], terms)
    cells = np.where(is_reference, -found["goal"], found["goal"])
    _, firsts, inverse, sizes = np.unique(
        subjects, return_index=True, return_inverse=True, return_counts=True
    )
    firsts = firsts[np.argsort(-sizes, kind="stable")]
    of_cells = firsts[np.unique(cells[firsts], return_index=True)[1]]
    of_cells = of_cells[np.argsort(is_reference[of_cells], kind="stable")][:most]

    # Every term's first sentence comes before any term's second.
    by_subject = np.argsort(inverse, kind="stable")
    turn = np.empty(len(found), np.intp)
    turn[by_subject] = np.arange(len(found)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    turn[of_cells] = -1
    chosen = np.lexsort((-sizes[inverse], turn))[: max(usual, len(of_cells))]

    mentions = firsts[~is_reference[firsts]]
    new = mentions[~shown[terms[mentions]]]
    shown[terms[new]] = True
    return np.union1d(chosen, new)


def _entry(results: Results, report: Extracted, found: Evidence) -> dict[str, Any]:
    """A page is told once, by its place in the text, however many sentences it has."""
    icons = report.claiming_icons
    with results.source.current(report.text_file).open("rb") as text:
        rows = [
            (term, goal, place, *context(text, start, end))
            for term, goal, place, start, end in found.tolist()
        ]
    places = sorted({*found["page"].tolist(), *(place for _, place in icons)})
    pages = {place: report.page_at(place) for place in places}
    files = list(dict.fromkeys(file for file, _ in pages.values()))
    return {
        "files": files,
        "pages": {place: (files.index(file), page) for place, (file, page) in pages.items()},
        "tablePages": [place for place, note in report.notes.items() if note.prescribed],
        "sentences": rows,
        "icons": sorted(set(icons)),
    }
