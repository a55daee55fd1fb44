"""One verdict, with its reason, for a text of any length."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise, starmap
from typing import NamedTuple

import numpy as np

from sdgcount.substance.parsing import Parse
from sdgcount.substance.reasons import Reasons
from sdgcount.substance.rulings import Rulings, Stance
from sdgcount.substance.weights import SCALE
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise

_BATCH_CHARACTERS = 2 << 20
_HIGHEST_BAR = 2.0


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
    """By how much each sentence is done or planned, and specific."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings, self._reasons = rulings, Reasons(rulings)
        general, done, planned, heading, specific = rulings.scores.totals.T / SCALE
        leads = np.stack([np.maximum(done, planned) - np.maximum(general, heading), specific])
        # What a rule decided wins at least narrowly, whatever the weights say.
        is_found = np.stack([rulings.stance != Stance.GENERAL, rulings.specific])
        leads = np.where(is_found, leads.clip(1 / SCALE), leads.clip(max=0))
        leads[:, rulings.dated_target] = np.inf
        leads[:, ~rulings.is_statement] = -np.inf
        self._commitment, self._detail = leads.tolist()

    def judge(self, sentences: range) -> Judgement:
        rulings, reasons = self._rulings, self._reasons
        statements = int(rulings.is_statement[sentences.start : sentences.stop].sum())
        leading = max(sentences, key=self._commitment.__getitem__)
        detailed = max(sentences, key=self._detail.__getitem__)
        quantified = [sentence for sentence in sentences if rulings.quantified[sentence]]

        stance, why = Stance(rulings.stance[leading]), reasons.for_stance(leading)
        if stance and self._commitment[leading] <= _bar(2 * statements - 1):
            stance, why = Stance.GENERAL, "no sentence is clearly done or planned"
        bar = _bar(statements)
        specific, dated = self._detail[detailed] > bar, bool(rulings.dated_target[leading])
        parts = [f"{stance!s}: {why}"]
        if specific:
            parts.append(f"specific: {reasons.for_specific(detailed)}")
        elif statements:
            parts.append(f"not specific: {self._detail[detailed]:g} is not over {bar:.2g}")
        if quantified:
            parts.append(f"quantified: {reasons.figures(quantified[0])}")
        if dated:
            parts.append(f"dated target: {reasons.target(leading)}")
        return Judgement(str(stance), specific, bool(quantified), dated, "; ".join(parts))


def _bar(chances: int) -> float:
    """The weights are log odds, so n chances of a stray verdict ask for a margin of ln n."""
    return min(math.log(max(chances, 1)), _HIGHEST_BAR)
