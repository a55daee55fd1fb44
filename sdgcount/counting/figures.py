"""One report's tally, as its measures and its rows of counts.csv and goals.csv."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from sdgcount.counting.tally import Tally, csv_prefix
from sdgcount.goals import NAMES
from sdgcount.text.arrays import Indexes
from sdgcount.text.english import is_word
from sdgcount.text.passages import addresses_goal
from sdgcount.text.terms import Kind, TermList
from sdgcount.workspace.extracted import NO_TEXT, NOT_COUNTED, OTHER_LANGUAGE, Extracted
from sdgcount.workspace.measures import OF_GOALS, OF_REPORTS, SENTENCE_KINDS, Counted

_UNKNOWN = [None] * len(NAMES)


@dataclass(frozen=True)
class Rows:
    cells: dict[str, Any]
    """Of companies.csv. One that is missing is empty there, so that nobody takes it for zero."""
    counts: bytes = b""
    goals: bytes = b""


class RowMaker:
    """Takes the reports in order."""

    def __init__(self, terms: TermList, min_share: float) -> None:
        self._terms, self._min_share = terms, min_share
        rows = terms.rows
        self._order = np.array(
            sorted(range(len(rows)), key=lambda i: (rows[i].goal or 99, rows[i].name))
        )
        self._has_goals = any(term.goal for term in rows)
        self._cells = cache(lambda row: csv_prefix(rows[row].goal, rows[row].name))
        self._last_unread = -1
        """The number of the last report that had no words, or none in the list's language."""

    def without_text(self, report: Extracted, why: str = NOT_COUNTED) -> Rows:
        if not report.text_file:
            return Rows({"status": report.status()})
        pages = {"pages": report.page_count, "unread_pages": report.unread_pages}
        return Rows({"status": report.status(why), **pages})

    def from_tally(self, report: Extracted, tally: Tally) -> Rows:
        counted = self._counted(report, tally)
        is_foreign = self._is_foreign(tally)
        if is_foreign or not counted.totals["words"]:
            self._last_unread = tally.owner.number
        if not counted.totals["words"]:
            return self.without_text(report, NO_TEXT)
        cells = {
            m.name: m.formula(counted) if m.formula else counted.totals.get(m.name)
            for m in OF_REPORTS
        }
        cells["status"] = report.status(OTHER_LANGUAGE * is_foreign)
        columns = (
            (m.formula(counted) if m.formula else counted.goals.get(m.name)) or _UNKNOWN
            for m in OF_GOALS
        )
        prefix = csv_prefix(*report.key)
        rows = (
            ",".join(map(str, row)).replace("None", "") for row in zip(NAMES, *columns, strict=True)
        )
        goals = "".join([f"{prefix}{row}\n" for row in rows]).encode()
        return Rows(cells, self._counts(prefix, *tally.terms.T), goals)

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

    def _counts(self, prefix: str, terms: Indexes, mentions: Indexes) -> bytes:
        counts = np.zeros(len(self._order), np.intp)
        np.add.at(counts, terms, mentions)
        used = self._order[counts[self._order] > 0]
        pairs = zip(used.tolist(), counts[used].tolist(), strict=True)
        return "".join([f"{prefix}{self._cells(row)}{count}\n" for row, count in pairs]).encode()

    def _is_foreign(self, tally: Tally) -> bool:
        """Two languages that are not English are taken to differ if no term occurs."""
        if tally.is_english is None:
            return False
        has_mentions = bool(tally.terms.size)
        if tally.is_english:
            return not has_mentions and not self._list_is_english
        return not has_mentions or self._list_is_english

    @cached_property
    def _list_is_english(self) -> bool:
        """Most words are English, or are abbreviations and stems, which belong to no language."""
        names = (term.name for term in self._terms.rows[:200] if term.kind is Kind.MENTION)
        words = [
            word for name in names for word in name.split() if word.isalpha() and not word.isupper()
        ]
        return 2 * sum(map(is_word, words)) >= len(words)
