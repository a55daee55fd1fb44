"""The `label` command: the goals that each row of a table addresses, and why."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from sdgcount.errors import BadRowsError
from sdgcount.files.paths import resolve
from sdgcount.files.tables import read_table
from sdgcount.study.options import LabelOptions
from sdgcount.study.term_file import load_terms
from sdgcount.substance import judge_texts
from sdgcount.text.matching import Matcher, matcher_for
from sdgcount.text.passages import Reason, judge
from sdgcount.text.terms import TermList
from sdgcount.text.tokens import Tokens, tokenise

_OF_SUBSTANCE = ("stance", "specific", "quantified", "dated_target", "reason")
_BATCH_CHARACTERS = 2 << 20


def added_columns(options: LabelOptions) -> tuple[str, ...]:
    return "goals", "evidence", *_OF_SUBSTANCE * options.substance


def label_table(options: LabelOptions) -> tuple[list[str], list[list[str | int]]]:
    """The table's header and rows, with the added columns."""
    path, column = resolve(options.table), options.column
    table = read_table(
        path, {column: ()}, bool, f"{column!r} (--column names the text)", every_row=True
    )
    if problems := [(row.line, row.surplus_problem()) for row in table.rows if row.surplus]:
        raise BadRowsError(str(path), problems)
    width, added = len(table.columns), added_columns(options)
    labels = label_rows([row[column] for row in table.rows], options)
    rows: list[list[str | int]] = [
        [*row.values[:width], *[""] * (width - len(row.values)), *label]
        for row, label in zip(table.rows, labels, strict=True)
    ]
    return [*(kept_name(name, added) for name in table.columns), *added], rows


def kept_name(column: str, added: Sequence[str]) -> str:
    return f"input_{column}" if column in added else column


def label_rows(texts: Sequence[str], options: LabelOptions) -> Iterator[tuple[str | int, ...]]:
    """The added cells for each text."""
    labels = label_texts(texts, load_terms(options.terms))
    if not options.substance:
        return labels
    return (
        (*label, it.stance, int(it.specific), int(it.quantified), int(it.dated_target), it.reason)
        for label, it in zip(labels, judge_texts(texts), strict=True)
    )


def label_texts(texts: Sequence[str], terms: TermList) -> Iterator[tuple[str, str]]:
    """For each text, its goals and the evidence for them."""
    matcher, start, size = matcher_for(terms), 0, 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _BATCH_CHARACTERS or end == len(texts):
            tokens = tokenise([text.encode(errors="replace") for text in texts[start:end]])
            for reasons in (_by_weight if terms.weighted else _by_mention)(matcher, tokens):
                evidence = (f"goal {goal}{why}" for goal, why in reasons.items())
                yield " ".join(map(str, reasons)), "; ".join(evidence)
            start, size = end, 0


def _by_weight(matcher: Matcher, tokens: Tokens) -> Iterator[dict[int, str]]:
    verdicts = judge(matcher, matcher.candidates(tokens), tokens.bounds)
    for row, threshold in enumerate(verdicts.thresholds.tolist()):
        yield {
            goal: f" ({verdicts.scores[row, goal]:g} >= {threshold:g}): "
            + ", ".join(map(_spelled, verdicts.reasons(row, goal)))
            for goal in verdicts.goals(row)
        }


@lru_cache(maxsize=1 << 14)
def _spelled(reason: Reason) -> str:
    return f"{reason.term} {reason.weight:g}{f' x{reason.times}' * (reason.times > 1)}"


def _by_mention(matcher: Matcher, tokens: Tokens) -> Iterator[dict[int, str]]:
    """Without weights, any mention decides."""
    mentions = matcher.mentions(matcher.candidates(tokens))
    for first, last in pairwise(np.searchsorted(mentions.first, tokens.bounds)):
        found = [matcher.terms.rows[row] for row in np.unique(mentions.term[first:last])]
        goals = sorted({term.goal for term in found if term.goal})
        yield {goal: ": " + ", ".join(t.name for t in found if t.goal == goal) for goal in goals}
