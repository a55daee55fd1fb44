"""One verdict, with its reason, for a text of any length."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise, starmap
from typing import NamedTuple

import numpy as np

from sdgcount.substance.cues import are
from sdgcount.substance.parsing import Parse
from sdgcount.substance.phrasing import Mask
from sdgcount.substance.rulings import Rulings, Stance
from sdgcount.substance.weights import COLUMNS, SCALE
from sdgcount.text.arrays import Indexes
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise

_BATCH_CHARACTERS = 2 << 20
_HIGHEST_BAR = 2.0
_SHOWN = 3  # words or figures in a reason
_AS_ROW = "it ends in figures, as a row does"


class Judgement(NamedTuple):
    stance: str
    """`done`, `planned` or `general`."""
    specific: bool
    quantified: bool
    dated_target: bool
    reason: str


_NO_WORDS = Judgement(str(Stance.GENERAL), False, False, False, "general: no words")


def judge_texts(texts: Sequence[str]) -> list[Judgement]:
    """A text has the stance of its most decided sentence, and is as specific as its most specific.

    Each further sentence is a further chance of a stray verdict. So the best of several
    sentences must win by a margin, which is wider for stance, where there are two ways to win.
    """
    batches = (size // _BATCH_CHARACTERS for size in accumulate(map(len, texts)))
    grouped = groupby(texts, lambda _: next(batches))
    return [judgement for _, batch in grouped for judgement in _judge_batch(list(batch))]


def _judge_batch(texts: Sequence[str]) -> list[Judgement]:
    tokens = tokenise([text.encode(errors="replace") for text in texts])
    if not len(tokens):
        return [_NO_WORDS] * len(texts)
    bounds = split_sentences(tokens)
    sentences = _Sentences(Rulings(Parse(tokens, bounds[:-1], bounds[1:])))
    spans = pairwise(np.searchsorted(bounds, tokens.bounds).tolist())
    return [sentences.judge(own) if own else _NO_WORDS for own in starmap(range, spans)]


class _Sentences:
    """By how much each sentence is done or planned, and specific, and why."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings
        self._parse = parse = rulings.parse
        general, done, planned, heading, specific = rulings.scores.totals.T / SCALE
        leads = np.stack([np.maximum(done, planned) - np.maximum(general, heading), specific])
        # What a rule decided wins at least narrowly, whatever the weights say.
        is_found = np.stack([rulings.stance != Stance.GENERAL, rulings.specific])
        leads = np.where(is_found, leads.clip(1 / SCALE), leads.clip(max=0))
        leads[:, rulings.dated_target] = np.inf
        leads[:, ~rulings.is_statement] = -np.inf
        self._commitment, self._detail = leads.tolist()
        self._stance_rules = {
            "the UN's wording": parse.is_official,
            "an index line": parse.is_index_line,
            "a heading or label": rulings.is_heading,
            "a measure with a deadline": rulings.aims.is_pledge,
            "a figure to reach": rulings.aims.is_order,
            _AS_ROW: parse.is_row & (rulings.stance == Stance.DONE),
        }
        self._specific_rules = {"a dated target": rulings.dated_target, _AS_ROW: parse.is_row}
        self._is_filler = are(parse.kinds, "link", "to", "number")
        self._has_unit, ends = np.zeros(len(parse.kinds), np.intp), parse.figure_ends
        self._has_unit[ends] = parse.has_role(ends, 1, "unit", "counted")

    def judge(self, sentences: range) -> Judgement:
        rulings = self._rulings
        statements = int(rulings.is_statement[sentences.start : sentences.stop].sum())
        leading = max(sentences, key=self._commitment.__getitem__)
        detailed = max(sentences, key=self._detail.__getitem__)
        quantified = [sentence for sentence in sentences if rulings.quantified[sentence]]

        stance = Stance(rulings.stance[leading])
        why = self._why(leading, self._stance_rules, str(stance))
        if stance and self._commitment[leading] <= _bar(2 * statements - 1):
            stance, why = Stance.GENERAL, "no sentence is clearly done or planned"
        bar = _bar(statements)
        specific, dated = self._detail[detailed] > bar, bool(rulings.dated_target[leading])
        parts = [f"{stance!s}: {why}"]
        if specific:
            parts.append(f"specific: {self._why(detailed, self._specific_rules, 'specific')}")
        elif statements:
            parts.append(f"not specific: {self._detail[detailed]:g} is not over {bar:.2g}")
        if quantified:
            figures = self._within(self._parse.figures, quantified[0])[:_SHOWN]
            parts.append(f"quantified: {', '.join(map(self._quoted, figures))}")
        if dated:
            parts.append(f"dated target: {self._target(leading)}")
        return Judgement(str(stance), specific, bool(quantified), dated, "; ".join(parts))

    def _why(self, sentence: int, rules: dict[str, Mask], column: str) -> str:
        """The first rule that holds, or else the words that add most to a column."""
        if rule := next((rule for rule, holds in rules.items() if holds[sentence]), None):
            return rule
        first, last = self._parse.bounds[sentence : sentence + 2]
        weights = self._rulings.scores.by_word[first:last, COLUMNS.index(column)]
        weights = weights * ~self._is_filler[first:last]  # such as "the" would explain nothing
        heaviest = np.argsort(-weights, kind="stable")[: min(_SHOWN, np.count_nonzero(weights > 0))]
        parts = [f"{self._quoted(first + place)} {weights[place] / SCALE:+g}" for place in heaviest]
        return ", ".join(parts) or "no word points elsewhere"

    def _target(self, sentence: int) -> str:
        parse = self._parse
        firm = self._within(parse.firm_deadlines, sentence)
        date = [*firm, *self._within(parse.deadlines, sentence)][0]
        measures = self._within(self._rulings.aims.dated_measures, sentence)
        measure = measures[np.abs(measures - date).argmin()]
        lead_in = max(date - 1, parse.bounds[sentence])
        return f'{self._quoted(measure)} and "{parse.quote(lead_in, date)}"'

    def _within(self, words: Indexes, sentence: int) -> Indexes:
        return words[slice(*np.searchsorted(words, self._parse.bounds[sentence : sentence + 2]))]

    def _quoted(self, word: int) -> str:
        """A word, or the whole number that starts at it, with its unit."""
        last = self._parse.numbers.end_of(word)
        return f'"{self._parse.quote(word, last + self._has_unit[last])}"'


def _bar(chances: int) -> float:
    """The weights are log odds, so n chances of a stray verdict ask for a margin of ln n."""
    return min(math.log(max(chances, 1)), _HIGHEST_BAR)
