"""One report's tally, as rows of counts.csv, goals.csv and companies.csv."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from sdgcount.counting.bags import csv_prefix
from sdgcount.counting.tally import Tally
from sdgcount.goals import NAMES
from sdgcount.text.arrays import Indexes
from sdgcount.text.english import is_word
from sdgcount.text.passages import passages_needed
from sdgcount.text.terms import Kind, TermList
from sdgcount.workspace.columns import GOALS, density
from sdgcount.workspace.records import NO_TEXT, NOT_COUNTED, OTHER_LANGUAGE, Extracted

ByGoal = dict[str, list[Any]]
"""Columns of goals.csv, each with a value for every goal."""
_UNKNOWN = [""] * len(NAMES)


@dataclass(frozen=True)
class Rows:
    status: str
    figures: dict[str, Any]
    """Of companies.csv. One that is missing is empty there, so that nobody takes it for zero."""
    counts: bytes = b""
    goals: bytes = b""


class RowMaker:
    def __init__(self, terms: TermList, min_share: float) -> None:
        self._terms, self._min_share = terms, min_share
        rows = terms.rows
        self._order = np.array(
            sorted(range(len(rows)), key=lambda i: (rows[i].goal or 99, rows[i].name))
        )
        self._has_goals = any(term.goal for term in rows)
        self._cells = cache(lambda row: csv_prefix(rows[row].goal, rows[row].name))

    def without_text(self, report: Extracted, why: str = NOT_COUNTED) -> Rows:
        if not report.text_file:
            return Rows(report.status(), {})
        return Rows(
            report.status(why), {"pages": report.page_count, "unread_pages": report.unread_pages}
        )

    def from_tally(self, report: Extracted, tally: Tally) -> Rows:
        lines, chars, words, table_words = tally.sizes.tolist()
        if not words:
            return self.without_text(report, NO_TEXT)
        (total, *goals_total), (total_outside, *goals_outside), in_passages = tally.by_goal.tolist()
        passages, passage_figures = self._passages(*in_passages)
        claims, claim_figures = _claims(report)
        by_goal = {"mentions": goals_total, "mentions_excl_tables": goals_outside}
        by_goal = (by_goal if self._has_goals else {}) | passages | claims
        figures = {
            "pages": report.page_count,
            "lines": lines,
            "words": words,
            "chars": chars,
            "mentions": total,
            "per_10k": density(total, words),
            "words_excl_tables": words - table_words,
            "mentions_excl_tables": total_outside,
            "per_10k_excl_tables": density(total_outside, words - table_words),
            "table_pages": sum(note.prescribed for note in report.notes.values()),
            "ocr_pages": report.ocr_pages,
            "unread_pages": report.unread_pages,
        }
        status = report.status(OTHER_LANGUAGE * self._is_foreign(tally))
        prefix = csv_prefix(*report.key)
        goals = zip(NAMES, *(by_goal.get(name, _UNKNOWN) for name in GOALS[3:]), strict=True)
        return Rows(
            status,
            figures | passage_figures | claim_figures,
            self._counts(prefix, *tally.terms),
            "".join([f"{prefix}{','.join(map(str, row))}\n" for row in goals]).encode(),
        )

    def _passages(self, total: int, *of_goals: int) -> tuple[ByGoal, dict[str, Any]]:
        if not self._terms.weighted:
            return {}, {}
        needed = passages_needed(total, self._min_share)
        addressed = [int(passages >= needed) for passages in of_goals]
        by_goal = {"passages": list(of_goals), "addressed": addressed}
        return by_goal, {"passages": total, "goals_addressed": sum(addressed)}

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


def _claims(report: Extracted) -> tuple[ByGoal, dict[str, Any]]:
    notes = report.notes.values()
    cited = [citation.goal for citation in report.citations if not citation.poster]
    shown = [goal for note in notes for goal in note.icons]
    poster = len(cited) < len(report.citations) or any(note.poster for note in notes)
    # A no from the text alone is not a no while icons are unread.
    no = 0 if report.icons_read else ""
    by_goal: ByGoal = {
        "references": list(map(cited.count, NAMES)),
        "claimed": [1 if goal in cited or goal in shown else no for goal in NAMES],
    }
    figures = {
        "mentions_sdgs": 1 if report.names_sdgs or shown or poster else no,
        "goals_referenced": len(set(cited)),
        "poster": 1 if poster else no,
    }
    if report.icons_read:
        by_goal["icons"] = list(map(shown.count, NAMES))
        figures["goals_claimed"] = len({*cited, *shown})
    return by_goal, figures
