"""One verdict, with its reason, for a text of any length."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sdgcount.substance.verdicts import Stance, Verdicts
from sdgcount.substance.wording import Wording
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise

_BATCH_CHARACTERS = 2 << 20
_FEATURES_SHOWN = 3


class Judgement(NamedTuple):
    stance: str
    """`done`, `planned` or `general`."""
    specific: bool
    quantified: bool
    dated_target: bool
    reason: str


_NO_WORDS = Judgement(str(Stance.GENERAL), False, False, False, "no words")


def judge_texts(texts: Sequence[str]) -> list[Judgement]:
    """A text is specific, quantified or a dated target if one of its sentences is."""
    judgements: list[Judgement] = []
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _BATCH_CHARACTERS or end == len(texts):
            judgements.extend(_judge_batch(texts[start:end]))
            start, size = end, 0
    return judgements


def _judge_batch(texts: Sequence[str]) -> Iterator[Judgement]:
    tokens = tokenise([text.encode(errors="replace") for text in texts])
    if not len(tokens):
        yield from [_NO_WORDS] * len(texts)
        return
    bounds = split_sentences(tokens)
    verdicts = Verdicts(Wording(tokens, bounds[:-1], bounds[1:]))
    for first, last in pairwise(np.searchsorted(bounds, tokens.bounds).tolist()):
        yield _judgement(verdicts, range(first, last)) if last > first else _NO_WORDS


def _judgement(verdicts: Verdicts, sentences: range) -> Judgement:
    totals = verdicts.scores.totals
    leading = max(
        sentences,
        key=lambda i: (
            verdicts.dated_target[i],
            verdicts.stance[i] > 0,
            verdicts.is_statement[i],
            totals[i, 1:3].max() - totals[i, 0],
        ),
    )
    detailed = max(sentences, key=lambda i: (verdicts.specific[i], totals[i, -1]))
    stance = Stance(verdicts.stance[leading])
    reason = f"{stance}: {_heaviest(verdicts, leading, str(stance))}"
    return Judgement(
        str(stance),
        bool(verdicts.specific[detailed]),
        bool(verdicts.quantified[sentences].any()),
        bool(verdicts.dated_target[leading]),
        reason,
    )


def _heaviest(verdicts: Verdicts, sentence: int, column: str) -> str:
    parts = verdicts.scores.parts(sentence, column)[:_FEATURES_SHOWN]
    return ", ".join(f"{name} {weight:+g}" for name, weight in parts)
