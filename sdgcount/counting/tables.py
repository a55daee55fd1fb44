"""One report's tally, as rows of counts.csv, goals.csv and companies.csv."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sdgcount.counting.tally import Tally
from sdgcount.goals import NAMES
from sdgcount.text.english import is_word
from sdgcount.text.passages import GOAL_COLUMNS, passages_needed
from sdgcount.text.terms import Kind, TermList
from sdgcount.workspace.columns import FIGURES, density
from sdgcount.workspace.evidence import EVIDENCE, LISTED, REFERENCE, Evidence
from sdgcount.workspace.records import NO_TEXT, NOT_COUNTED, OTHER_LANGUAGE, Extracted

Row = tuple[object, ...]


@dataclass(frozen=True)
class Rows:
    company: Row
    counts: list[Row]
    goals: list[Row]
    evidence: Evidence
    words: int = 0
    mentions: int = 0


class RowMaker:
    def __init__(self, terms: TermList, min_share: float) -> None:
        self._terms, self._min_share = terms, min_share
        order = sorted(
            range(len(terms.rows)), key=lambda i: (terms.rows[i].goal or 99, terms.rows[i].name)
        )
        self._rank = np.argsort(order)

    def without_text(self, report: Extracted, status: str = "") -> Rows:
        """Empty figures, which no one can take for zero mentions."""
        status = status or report.status(NOT_COUNTED if report.text_file else "")
        figures: dict[str, object] = {}
        if report.text_file:
            figures = {"pages": report.page_count, "unread_pages": report.unread_pages}
        row = (*report.key, status, *map(figures.get, FIGURES), report.message)
        return Rows(row, [], [], np.zeros(0, EVIDENCE))

    def from_tally(self, report: Extracted, tally: Tally) -> Rows:
        lines, chars, words, table_words = tally.sizes.tolist()
        if not words and report.unread_pages:
            return self.without_text(report, report.status(NO_TEXT))
        evidence = np.concatenate(tally.evidence)
        mentions = evidence[evidence["term"] >= 0]
        table_pages = [place for place, note in report.notes.items() if note.prescribed]
        outside = mentions[~np.isin(mentions["page"], table_pages)] if table_pages else mentions
        total, total_outside = _distinct(mentions), _distinct(outside)

        references = _per_goal(evidence[evidence["term"] == REFERENCE])
        shown = [goal for note in report.notes.values() for goal in note.icons]
        passages, weighted, looked = (
            tally.passages.tolist(),
            self._terms.weighted,
            report.icons_read,
        )
        needed = passages_needed(passages[0], self._min_share)
        all_mentions, mentions_outside = _per_goal(mentions), _per_goal(outside)
        goals: list[Row] = [
            (
                *report.key,
                goal,
                all_mentions[goal],
                passages[goal] if weighted else None,
                references[goal],
                shown.count(goal) if looked else None,
                mentions_outside[goal],
                int(passages[goal] >= needed) if weighted else None,
                _known(references[goal] > 0 or goal in shown, looked),
            )
            for goal in NAMES
        ]
        poster = (evidence["term"] == LISTED).any() or any(n.poster for n in report.notes.values())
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
            "table_pages": len(table_pages),
            "ocr_pages": report.ocr_pages,
            "unread_pages": report.unread_pages,
            "passages": passages[0] if weighted else None,
            "goals_addressed": sum(n >= needed for n in passages[1:]) if weighted else None,
            "mentions_sdgs": _known(tally.names_sdgs or bool(shown) or poster, looked),
            "goals_referenced": sum(n > 0 for n in references),
            "goals_claimed": sum(row[-1] == 1 for row in goals) if looked else None,
            "poster": _known(poster, looked),
        }
        status = report.status(
            "" if words else NO_TEXT, OTHER_LANGUAGE if self._is_foreign(tally) else ""
        )
        company = (*report.key, status, *(figures[name] for name in FIGURES), report.message)
        return Rows(company, list(self._counts(report, mentions)), goals, evidence, words, total)

    def _counts(self, report: Extracted, mentions: Evidence) -> Iterator[Row]:
        rows, counts = np.unique(mentions["term"], return_counts=True)
        order = np.argsort(self._rank[rows])
        for row, count in zip(rows[order].tolist(), counts[order].tolist(), strict=True):
            term = self._terms.rows[row]
            yield *report.key, term.goal, term.name, count

    def _is_foreign(self, tally: Tally) -> bool:
        """Two languages that are not English are taken to differ if no term occurs."""
        if tally.is_english is None:
            return False
        has_mentions = any((rows["term"] >= 0).any() for rows in tally.evidence)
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


def _known(found: bool, icons_read: bool) -> int | None:
    """A no from the text alone is not a no while icons are unread."""
    return 1 if found else 0 if icons_read else None


def _per_goal(rows: Evidence) -> list[int]:
    counts: list[int] = np.bincount(rows["goal"], minlength=GOAL_COLUMNS).tolist()
    return counts


def _distinct(mentions: Evidence) -> int:
    """A term that serves two goals is one mention. Its rows are neighbours."""
    repeats = (np.diff(mentions["start"]) == 0) & (np.diff(mentions["end"]) == 0)
    return len(mentions) - int(np.count_nonzero(repeats))
