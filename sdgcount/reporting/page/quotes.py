"""The sentences that the page carries: all of them, or in a large study as many as fit."""

from collections.abc import Callable, Iterator
from itertools import repeat
from operator import itemgetter
from typing import IO, Any

import numpy as np

from sdgcount.reporting.excerpts import open_text
from sdgcount.reporting.likeness import earlier_wordings
from sdgcount.reporting.page.priority import Ranked, Role, ranked
from sdgcount.text.quoting import place_in_quote, quote, sentences_around
from sdgcount.workspace.evidence import Evidence
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.results import Results

Pack = Callable[[Any], Any]
"""Applied to each large part of the data once it is made, so that only its result is kept."""

_DATA_BYTES = 9_000_000  # beside the chart library, so that a page of 1,000 reports can be mailed
_COUNT_BYTES, _GOAL_BYTES = 10, 56  # for a row of counts.csv and of goals.csv
_EQUAL_SHARE = 0.8  # of the room in a large study: every report needs a sentence for each cell
_ENOUGH_FOR_CELLS = 8000
_ROW_BYTES = 24  # what a place takes without its sentence
_LEAST_BYTES = 80  # and seldom less on average with it, so that one search finds all that fit
_MOST_AT_ONCE = 2000
_MARKED = Role.MENTION, Role.REFERENCE  # words within a sentence
_LONGEST_QUOTE = 2000  # characters, which only text without spaces reaches


def room_for_quotes(results: Results) -> float:
    """In bytes: what the figures leave, but never so little that none could be checked."""
    figures = _COUNT_BYTES * len(results.counts) + _GOAL_BYTES * len(results.goals)
    return max(_DATA_BYTES - figures, _DATA_BYTES / 4)


def quotes(results: Results, pack: Pack) -> dict[str, Any]:
    """For each counted report, its sentences and the pages on which it shows icons."""
    lengths = enumerate(results.companies["words"].fillna(0).tolist())
    words = {place: length for place, length in lengths if length}
    reports: list[Any] = [None] * len(results.companies)
    whole = room_for_quotes(results)
    least = min(_ENOUGH_FOR_CELLS, _EQUAL_SHARE * whole / max(1, len(words)))
    spare, words_left = whole - least * len(words), sum(words.values())
    verdicts = map(itemgetter(1), results.verdicts()) if results.has_verdicts else repeat(())
    quoted_terms: set[int] = set()
    kept = total = 0
    for (place, length), (report, mentions), judged in zip(
        words.items(), results.mentions(), verdicts, strict=False
    ):
        found = ranked(report, mentions, judged)
        room = least + max(0, spare) * length / words_left
        with open_text(results, report) as text:
            own = _Quotes(text)
            own.fill(found.places, room, quoted_terms)
        reports[place] = pack(_entry(results, report, found, own))
        spare, words_left = spare + least - own.size, words_left - length
        kept, total = kept + sum(map(len, own.rows.values())), total + found.totals.total()
    return {"total": total, "kept": kept, "reports": reports}


class _Quotes:
    """One report's. A sentence is held once, however many figures it stands behind."""

    def __init__(self, text: IO[bytes]) -> None:
        self._text = text
        self._numbers: dict[tuple[int, int], int] = {}
        self.texts: list[str] = []
        self.rows: dict[int, list[list[int]]] = {role: [] for role in Role}
        """Each begins with its page's place and its number in `texts`."""
        self.size = 0

    def fill(self, places: Evidence, room: float, quoted_terms: set[int]) -> None:
        """Terms that are not yet in `quoted_terms` come first, and whatever the room."""
        mentions = np.flatnonzero(places["role"] == Role.MENTION)
        terms, firsts = np.unique(places["term"][mentions], return_index=True)
        new = mentions[firsts[[term not in quoted_terms for term in terms.tolist()]]]
        quoted_terms.update(terms.tolist())
        places = np.concatenate([places[new], np.delete(places, new)])
        stored = places[~np.isin(places["role"], _MARKED)]
        stored = stored[np.argsort(stored["start"])]
        at_once = min(_MOST_AT_ONCE, len(new) + 1 + int(room // _LEAST_BYTES))
        for start in range(0, len(places), at_once):
            some = self._with_sentences(places[start : start + at_once], stored)
            for number, (place, first, last) in enumerate(some, start + 1):
                self._add(place, first, last)
                if self.size > room and number >= len(new):
                    return

    def _with_sentences(self, places: Evidence, stored: Evidence) -> Iterator[tuple[Any, int, int]]:
        """Each place with the span of its sentence. Most lie in one that `count` has stored."""
        firsts, lasts = places["start"].copy(), places["end"].copy()
        own = np.isin(places["role"], _MARKED)
        if len(stored):
            near = stored[np.searchsorted(stored["start"], firsts, "right") - 1]
            is_inside = own & (near["start"] <= firsts) & (lasts <= near["end"])
            firsts[is_inside], lasts[is_inside] = near["start"][is_inside], near["end"][is_inside]
            own &= ~is_inside
        firsts[own], lasts[own] = sentences_around(self._text, firsts[own], lasts[own])
        return zip(places.tolist(), firsts.tolist(), lasts.tolist(), strict=True)

    def _add(self, place: tuple[int, ...], first: int, last: int) -> None:
        role, term, goal, *verdict, page, start, end = place
        number = self._numbers.setdefault((first, last), len(self.texts))
        if number == len(self.texts):
            self.texts.append(_bounded(quote(self._text, first, last)))
            self.size += len(self.texts[-1].encode())
        row = [page, number]
        if role in _MARKED:
            row += goal, *place_in_quote(self._text, first, start, end), term
        elif role == Role.GOAL_SENTENCE:
            row += goal, *verdict
        elif role == Role.REUSED:  # the earlier wording will be about as long
            self.size += len(self.texts[number].encode())
        self.rows[role].append(row)
        self.size += _ROW_BYTES


def _bounded(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _entry(results: Results, report: Extracted, found: Ranked, own: _Quotes) -> dict[str, Any]:
    icons = sorted(set(report.claiming_icons))
    reused = {number: own.texts[number] for _, number in own.rows[Role.REUSED]}
    earlier = earlier_wordings(results, report, list(reused.values())) if reused else []
    # Format 1 could take a glyph for a page break. No page number is better than a wrong one.
    is_miscounted = (found.places["page"] >= report.page_count).any()
    return {
        "stretches": [] if is_miscounted else report.stretches,
        "tablePages": [place for place, note in report.notes.items() if note.prescribed],
        "inTables": sorted(found.in_tables.items()),
        "icons": icons,
        "texts": own.texts,
        "earlier": dict(zip(reused, map(_bounded, earlier), strict=True)),
        "rows": {role.name.lower(): own.rows[role] for role in Role},
        "totals": {role.name.lower(): found.totals[role] for role in Role},
    }
