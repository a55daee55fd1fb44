"""One spelling of a term, as the words and gaps that a text must have to match it."""

import re
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from sdgcount.text.words import AMPERSAND, PAUSE, STOP, normalise, stand_in

MAX_WORDS = 20
_OPERATOR = re.compile(r"\w\?\w|\||[a-z*] OR [a-z]")


class Step(NamedTuple):
    """A word of a pattern, and the gap flags that must and may come before it."""

    word: str
    required: int = 0
    optional: int = 0


Pattern = tuple[Step, ...]


@lru_cache(maxsize=1 << 14)  # a list is parsed to be checked, and again to be compiled
def parse_patterns(spelling: str) -> tuple[Pattern, ...]:
    """Every way to write a term, as `and` may be `&`. Raises ValueError with the fix."""
    if _OPERATOR.search(spelling):
        raise ValueError("holds ?, | or OR, which mean nothing here: give each spelling a line")
    steps = _steps(spelling)
    if not steps:
        raise ValueError("has no letters or digits")
    if len(steps) > MAX_WORDS:
        raise ValueError(f"is longer than {MAX_WORDS} words")
    inner_ands = [i for i in range(1, len(steps) - 1) if steps[i].word == "and"]
    if not inner_ands:
        return (tuple(steps),)
    patterns = []
    for as_sign in product((False, True), repeat=len(inner_ands[:6])):
        variant: list[Step | None] = list(steps)
        for i in (i for i, chosen in zip(inner_ands, as_sign, strict=False) if chosen):
            optional = steps[i].optional | steps[i + 1].optional
            variant[i : i + 2] = None, Step(steps[i + 1].word, AMPERSAND, optional)
        patterns.append(tuple(step for step in variant if step))
    return tuple(patterns)


def _steps(spelling: str) -> list[Step]:
    if spelling.isascii() and spelling.replace(" ", "").isalnum():  # most terms, and quick
        return list(map(Step, spelling.lower().split()))
    steps: list[Step] = []
    optional = 0
    for kind, chars in groupby(spelling, lambda char: "a" if char == "*" else stand_in(char)):
        run = "".join(chars)
        if kind == "a":
            stem = normalise(run)
            if "*" in run[:-1] or (run == "*"):
                raise ValueError("may have * only at the end of a word, as in sustainab*")
            if stem:
                steps.append(Step(stem + "*" * run.endswith("*"), 0, optional))
                optional = 0
        elif kind == "&":
            steps.append(Step("and", 0, optional))
            optional = 0
        elif kind != " ":
            optional |= PAUSE | STOP if kind == "." else PAUSE
    return steps
