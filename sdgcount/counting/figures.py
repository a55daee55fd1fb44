"""The tables of `count`: each report's tally as its measures and rows."""

from functools import cache
from typing import Any

import numpy as np

from sdgcount.counting.tally import Tally, csv_prefix
from sdgcount.goals import NAMES
from sdgcount.text.passages import addresses_goal
from sdgcount.text.terms import COLUMNS, TermList
from sdgcount.workspace import columns, layout
from sdgcount.workspace.extracted import NO_TEXT, NOT_COUNTED, OTHER_LANGUAGE, Extracted
from sdgcount.workspace.measures import OF_GOALS, OF_REPORTS, SENTENCE_KINDS, Counted
from sdgcount.workspace.publishing import Replacement

_UNKNOWN = [None] * len(NAMES)


class CountTables:
    """Takes the reports in order."""

    def __init__(
        self, files: Replacement, terms: TermList, min_share: float, carried: list[str]
    ) -> None:
        rows, self._min_share = terms.rows, min_share
        self._order = np.array(
            sorted(range(len(rows)), key=lambda i: (rows[i].goal or 99, rows[i].name))
        )
        self._has_goals = any(term.goal for term in rows)
        self._cells = cache(lambda row: csv_prefix(rows[row].goal, rows[row].name))
        self._last_unread = -1
        """The number of the last report that had no words, or none in the list's language."""
        self._carried = dict(zip(columns.carried_names(carried), carried, strict=True))
        self._header = columns.companies(list(self._carried))
        self.totals = {"reports": 0, "words": 0, "mentions": 0, "failed": 0}

        files.table(layout.TERMS, COLUMNS)(term.cells() for term in rows)
        self._add_companies = files.table(layout.COMPANIES, self._header)
        self._counts = files.open(layout.COUNTS, columns.COUNTS)
        self._goals = files.open(layout.GOALS, columns.GOALS)
        self._words = files.open(layout.WORDS, columns.WORDS)

    def add(self, report: Extracted, tally: Tally | None) -> None:
        """A figure that is missing is empty in companies.csv, so that nobody takes it for zero."""
        cells: dict[str, Any] = {name: report.carried.get(it) for name, it in self._carried.items()}
        if report.text_file:
            cells |= {"pages": report.page_count, "unread_pages": report.unread_pages}
        if tally:
            self._words.write(tally.word_rows)
        if tally and tally.words:
            cells |= self._figures(report, tally)
            why = OTHER_LANGUAGE if tally.is_foreign else ""
        else:
            why = NO_TEXT if tally else NOT_COUNTED if report.text_file else ""
        if tally and why:
            self._last_unread = tally.owner.number
        cells |= {"company": report.company, "year": report.year}
        cells |= {"status": report.status(why), "message": report.message}
        self._add_companies([list(map(cells.get, self._header))])
        self.totals["reports"] += "words" in cells
        self.totals["failed"] += bool(report.error)
        for name in ("words", "mentions"):
            self.totals[name] += cells.get(name, 0)

    def _figures(self, report: Extracted, tally: Tally) -> dict[str, Any]:
        """Write the report's rows of counts.csv and goals.csv, and return its own figures."""
        counted, prefix = self._counted(report, tally), csv_prefix(*report.key)
        by_goal = (measure.of(counted, counted.goals) or _UNKNOWN for measure in OF_GOALS)
        rows = (",".join(map(str, row)) for row in zip(NAMES, *by_goal, strict=True))
        self._goals.write("".join(f"{prefix}{row.replace('None', '')}\n" for row in rows).encode())

        counts = np.zeros(len(self._order), np.intp)
        np.add.at(counts, *tally.terms.T)
        used = self._order[counts[self._order] > 0]
        pairs = zip(used.tolist(), counts[used].tolist(), strict=True)
        self._counts.write("".join(f"{prefix}{self._cells(i)}{n}\n" for i, n in pairs).encode())
        return {measure.name: measure.of(counted, counted.totals) for measure in OF_REPORTS}

    def _counted(self, report: Extracted, tally: Tally) -> Counted:
        sums = {name: row.tolist() for name, row in tally.sums.items()}
        totals = {name: row[0] for name, row in sums.items()}
        goals = {name: row[1:] for name, row in sums.items() if row[1:] and self._has_goals}
        if "passages" in goals:
            goals["addressed"] = [
                int(addresses_goal(totals["passages"], passages, mentions, self._min_share))
                for passages, mentions in zip(goals["passages"], goals["own_mentions"], strict=True)
            ]
        if not self._has_goals:  # then nothing says which sentences are about a goal
            totals = {name: total for name, total in totals.items() if name not in SENTENCE_KINDS}
        if not tally.owner.has_earlier or tally.owner.number == self._last_unread + 1:
            totals.pop("reused_words", None)
        return Counted(report, totals, goals)
