"""The model-written vocabulary in `vocabulary/`, as terms with prior weights.

A file has one entry per line, continued on indented lines: `mention 13.2:`, `cue strong:` or
`exclude:`, then terms separated by `;`. `|` separates the forms of a term, and a final `+` adds
the plural. American spellings are added here.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from sdgcount.text.patterns import parse_patterns
from sdgcount.text.terms import Kind, Term

FOLDER = Path(__file__).parent / "vocabulary"
PRIORS = {
    "mention": 1.0,
    "strong": 0.6,
    "medium": 0.3,
    "weak": 0.1,
    "against": -0.2,
    "business": -0.05,
}

_AMERICAN = [
    (r"(?<=[a-z]{3})(?<!exerc)(?<!enterpr)(?<!surpr)is(ation|ed\b|ing\b|e\b)", r"iz\1"),
    (r"(lab|neighb|behavi)our", r"\1or"),
    (r"programme", "program"),
    (r"(cent|met|lit|fib)re(s?)\b", r"\1er\2"),
    (r"fertiliser", "fertilizer"),
    (r"offence", "offense"),
    (r"(label|counsel)ling", r"\1ing"),
]


@dataclass(frozen=True)
class Entry:
    term: Term
    tier: str
    """A key of `PRIORS`, or `exclude`."""


def read_vocabulary() -> list[Entry]:
    """Within a goal, a spelling belongs to its first mention, or else to its first term."""
    entries = []
    for path in sorted(FOLDER.glob("*.txt")):
        goal = int(path.stem[-2:]) if path.stem.startswith("goal") else None
        seen: set[object] = set()
        lines = re.sub(r"\n +", " ", path.read_text(encoding="utf-8")).splitlines()
        lines.sort(key=lambda line: not line.startswith("mention"))
        for entry in (entry for line in lines for entry in _entries(line, goal)):
            spellings = []
            for spelling in (entry.term.name, *entry.term.forms):
                if (pattern := parse_patterns(spelling)[0]) not in seen:
                    seen.add(pattern)
                    spellings.append(spelling)
            if spellings:
                term = replace(entry.term, name=spellings[0], forms=tuple(spellings[1:]))
                entries.append(Entry(term, entry.tier))
    return entries


def _entries(line: str, goal: int | None) -> list[Entry]:
    head, body = line.split(":", 1)
    word, _, detail = head.partition(" ")
    kind = Kind(word)
    tier, target = (detail, "") if kind is Kind.CUE else (word, detail)
    entries = []
    for item in filter(None, map(str.strip, body.split(";"))):
        name, *forms = [form for written in item.split("|") for form in _spellings(written)]
        entries.append(Entry(Term(name, goal, PRIORS.get(tier), kind, target, tuple(forms)), tier))
    return entries


def _spellings(written: str) -> list[str]:
    word = written.removesuffix("+")
    british = [word, _plural(word)] if written.endswith("+") else [word]
    return british + [_american(spelling) for spelling in british]


def _plural(word: str) -> str:
    if re.search(r"[^aeiouA-Z]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def _american(spelling: str) -> str:
    for british, american in _AMERICAN:
        spelling = re.sub(british, american, spelling)
    return spelling
