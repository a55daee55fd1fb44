"""Add up the weights of `weights.csv` for each sentence."""

import csv
from collections.abc import Iterator
from functools import cache, cached_property, reduce
from operator import iadd
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.substance import features
from sdgcount.substance.main_clause import MainClauses
from sdgcount.substance.parsing import Parse
from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes

WEIGHTS = Path(__file__).with_name("weights.csv")
COLUMNS = ("general", "done", "planned", "heading", "specific")
SCALE = 100
"""Weights are added as whole hundredths, so that no order of adding can change a verdict."""
_WIDTH = 8  # NumPy copies rows of 16 bytes far faster than rows of 10


class Weights:
    """Row 0 stands for every feature that has no weight."""

    def __init__(self, weights: dict[str, list[float]]) -> None:
        names = ["", *weights]
        self.table = np.zeros((len(names), _WIDTH), np.int16)
        self.table[1:, : len(COLUMNS)] = np.rint(SCALE * np.array([*weights.values()]))
        self._rows = {name: row for row, name in enumerate(names)}
        places = {name: place for place, name in enumerate(features.KIND_TAGS)}
        named = (next((places[p] for p in name.split() if p in places), -1) for name in names)
        self.kinds = np.fromiter(named, np.intp)
        """The first kind of word that each feature names, or -1."""
        self._rows_of = cache(self._look_up)
        bare = (name.removeprefix(features.OPENING).removeprefix(features.VERB) for name in weights)
        plain = [name.split() for name in bare if ":" not in name and "<" not in name]
        words = ["", *sorted({word for name in plain for word in name})]
        symbols = {word: symbol for symbol, word in enumerate(words)}
        self._words, self._word_rows = arrays.strings(words), self._rows_of(tuple(words))
        self._opening_rows = self._look_up(tuple(features.OPENING + word for word in words))
        self._verb_rows = self._look_up(tuple(features.VERB + word for word in words))
        self._pair_rows = np.zeros((len(words), len(words)), np.int16)
        for first, second in (name for name in plain if len(name) == 2):
            self._pair_rows[symbols[first], symbols[second]] = self._rows[f"{first} {second}"]

    def _look_up(self, names: tuple[str, ...]) -> Indexes:
        return np.array([self._rows.get(name, 0) for name in names], np.intp)

    def of_words(self, parse: Parse) -> Iterator[tuple[Indexes | slice, list[Indexes]]]:
        """All the words and their rows, then some words and theirs. A pair is its last word's."""
        places = pc.index_in(parse.vocabulary, value_set=self._words)
        symbols = np.zeros(len(places), np.intp)
        symbols[arrays.to_numpy(places.is_valid())] = arrays.to_numpy(places.drop_null())
        symbols = symbols.take(parse.ids)
        before = np.roll(symbols, 1)
        before[parse.bounds[:-1]] = 0
        pairs = self._pair_rows.take(before * len(self._words) + symbols).astype(np.intp)
        kind_pairs = self._rows_of(features.KIND_PAIRS).take(features.kind_pairs(parse))
        yield slice(None), [self._word_rows.take(symbols), pairs, kind_pairs]
        clauses = MainClauses(parse)
        for words, as_words, facts in (
            (clauses.opening, self._opening_rows, features.opening_facts(parse, clauses)),
            (clauses.verbs, self._verb_rows, features.verb_facts(parse, clauses)),
        ):
            yield words, [as_words.take(symbols.take(words)), *self._rows_for(facts)]

    def of_sentences(self, parse: Parse) -> list[Indexes]:
        return self._rows_for(features.facts(parse))

    def _rows_for(self, facts: Iterator[features.Fact]) -> list[Indexes]:
        return [self._rows_of(names).take(chosen) for names, chosen in facts]

    def sum_of(self, rows: list[Indexes]) -> NDArray[np.int16]:
        return reduce(iadd, (self.table.take(own, 0) for own in rows))


class Scores:
    """`totals` has a row for each sentence and the `COLUMNS`, in hundredths."""

    def __init__(self, parse: Parse, weights: Weights) -> None:
        self._parse, self._weights = parse, weights
        self._of_sentences = weights.of_sentences(parse)
        (_, of_all), *of_some = weights.of_words(parse)
        self._of_words = weights.sum_of(of_all)
        for words, rows in of_some:
            self._of_words[words] += weights.sum_of(rows)
        used = np.s_[:, : len(COLUMNS)]
        self.totals = np.add.reduceat(self._of_words[used], parse.bounds[:-1], dtype=np.int32)
        self.totals += weights.sum_of(self._of_sentences)[used]

    @cached_property
    def by_word(self) -> NDArray[np.int16]:
        """The same for each word. A fact about a kind of word goes to the first of that kind."""
        parse = self._parse
        shares: NDArray[np.int16] = self._of_words.copy()
        firsts = np.full((len(parse), len(features.KIND_TAGS)), len(shares))
        np.minimum.at(firsts, (parse.sentence, parse.kinds), np.arange(len(shares)))
        for rows in self._of_sentences:
            sentences = np.flatnonzero(self._weights.kinds[rows] >= 0)
            words = firsts[sentences, self._weights.kinds[rows[sentences]]]
            shares[words] += self._weights.table[rows[sentences]]
        return shares


@cache
def built_in() -> Weights:
    with WEIGHTS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return Weights({row["feature"]: [float(row[name] or 0) for name in COLUMNS] for row in rows})
