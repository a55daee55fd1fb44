"""A partition of blocks, tokenised together, and how its results fall to each block."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.counting.blocks import Block
from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.passages import GOAL_COLUMNS
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import measure, tokenise
from sdgcount.text.words import BLOCK_END
from sdgcount.workspace.evidence import Evidence

Sums = dict[str, Indexes]
"""For each measure, a row for each block: its total at 0, then each goal's, if it has such."""


class Partition:
    """Its pages are whole ones, or their parts where a block ends within one."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks, self._texts = blocks, [block.read() for block in blocks]
        self.tokens = tokens = tokenise(self._texts)
        starts = np.sort(np.append(tokens.text_starts, tokens.places_after("\f")))
        self.page_starts = np.searchsorted(tokens.starts, starts)
        """The first word of each page."""
        self._pages = np.append(np.searchsorted(starts, tokens.text_starts), len(starts))
        """Block `i` has the pages from `_pages[i]` up to `_pages[i + 1]`."""
        shifts = np.array([block.page for block in blocks]) - self._pages[:-1]
        self._places = np.arange(len(starts)) + np.repeat(shifts, np.diff(self._pages))
        self._is_table = np.zeros(len(starts), np.bool_)
        for block, shift in zip(blocks, shifts.tolist(), strict=True):
            self._is_table[[place - shift for place in block.prescribed]] = True

    @cached_property
    def sentences(self) -> Indexes:
        return split_sentences(self.tokens, self.page_starts)

    def block_of(self, words: Indexes) -> Indexes:
        return np.searchsorted(self.tokens.bounds, words, "right") - 1

    def in_table(self, words: Indexes) -> NDArray[np.bool_]:
        return self._is_table[self._page_of(words)]

    def sizes(self) -> Sums:
        is_number = arrays.to_numpy(pc.utf8_is_decimal(self.tokens.vocabulary))
        numbers = np.flatnonzero(is_number.take(self.tokens.ids))
        edges = np.append(self.page_starts, len(self.tokens))
        words = np.diff(edges - np.searchsorted(numbers, edges))
        characters, lines = np.array(list(map(measure, self._texts))).T
        # Form feeds and the ends of blocks are our marks, and no characters of the report.
        ends = np.searchsorted(self.tokens.text_starts, self.tokens.places_after(BLOCK_END)) - 1
        marks = np.diff(self._pages) - 1 + np.bincount(ends, minlength=len(self.blocks))
        sizes = {
            "lines": lines,
            "chars": characters - marks,
            "words": np.add.reduceat(words, self._pages[:-1]),
            "words_excl_tables": np.add.reduceat(words * ~self._is_table, self._pages[:-1]),
        }
        return {name: values[:, None] for name, values in sizes.items()}

    def total(self, words: Indexes, weights: Indexes | None = None) -> Indexes:
        """How many of the things that start at `words` each block has, as a column."""
        sums = np.bincount(self.block_of(words), weights, len(self.blocks))
        return sums.astype(np.intp)[:, None]

    def by_goal(self, words: Indexes, goals: Indexes, totals: Indexes) -> Indexes:
        """The same for each goal, after a column of `totals`."""
        cells = GOAL_COLUMNS * self.block_of(words) + goals
        sums = np.bincount(cells, minlength=len(self.blocks) * GOAL_COLUMNS)
        return np.hstack([totals, sums.reshape(-1, GOAL_COLUMNS)[:, 1:]])

    def evidence(self, kind: np.dtype[Any], first: Indexes, end: Indexes, **cells: Any) -> Evidence:
        """Rows for the words from each `first` up to `end`, placed in their report's text."""
        shifts = np.array([block.offset for block in self.blocks]) - self.tokens.text_starts
        shifts = shifts[self.block_of(first)]
        rows = np.zeros(len(first), kind)
        rows["page"] = self._places[self._page_of(first)]
        rows["start"] = self.tokens.starts[first] + shifts
        rows["end"] = self.tokens.ends[end - 1] + shifts
        for name, values in cells.items():
            rows[name] = values
        return rows

    def shared_out(self, rows: NDArray[Any], words: Indexes) -> list[NDArray[Any]]:
        """Each block's rows, for rows that start at the sorted `words`."""
        bounds = np.searchsorted(words, self.tokens.bounds).tolist()
        return [rows[first:last] for first, last in pairwise(bounds)]

    def _page_of(self, words: Indexes) -> Indexes:
        return np.searchsorted(self.page_starts, words, "right") - 1
