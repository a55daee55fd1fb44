"""The terms in one cell of a keyword table."""

import re

from sdgcount import languages

_QUOTED = r'"[^"]*"|“[^”]*”'
_ITEM = re.compile(rf"(?:{_QUOTED}|[^;；\r\n])+")
_PART = re.compile(rf"(?:{_QUOTED}|(?<=\d),(?=\d)|[^,，、])+")
_CONJUNCTION = re.compile(rf"(?i)\b{languages.any_of('references', 'and')}\b|&")
_ENDING = re.compile(r"(?<=[^\W\d_])\(([a-z]{1,4})\)")
_PHRASE_PARTS = 3


def terms_in(cell: str, *, keep_commas: bool = False) -> list[str]:
    """Semicolons and line breaks part terms. So do commas, except in "a, b and c" or in quotes."""
    items = _ITEM.findall(cell)
    if not keep_commas:
        items = [part for item in items for part in _comma_parts(item)]
    tidy = (" ".join(item.split()).rstrip(",") for item in items)
    return [term[1:-1] if re.fullmatch(_QUOTED, term) else term for term in tidy if term]


def _comma_parts(item: str) -> list[str]:
    parts = [part for part in _PART.findall(item) if part.strip()]
    if len(parts) < 2 or not _CONJUNCTION.search(re.sub(_QUOTED, "", parts[-1])):
        return parts
    if len(parts) > _PHRASE_PARTS:
        raise ValueError(
            f"{item.strip()[:80]!r} could be one phrase or several terms: "
            "put ; between terms, or quotes around a phrase"
        )
    return [item]


def spellings(term: str) -> list[str]:
    """`emission(s)` is emission and emissions, and `policy(ies)` is policy and policies."""
    head, *rest = _ENDING.split(term, maxsplit=1)
    if not rest:
        return [term]
    if len(_ENDING.findall(term)) > 4:
        raise ValueError(f"{term[:80]!r} has over 4 endings in brackets: list its forms")
    ending, tail = rest
    longer = (head.removesuffix("y") if ending in ("ies", "ied") else head) + ending
    return [start + end for start in (head, longer) for end in spellings(tail)]
