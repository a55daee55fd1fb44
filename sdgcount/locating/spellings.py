"""When two spellings are the name of one company."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from sdgcount.languages import any_of, words

LEGAL_FORM = any_of("identity", "legal_forms")
TRUST = any_of("identity", "trusts")
MOST_WORDS = 12

_ENDING = re.compile(rf"(?i)(?:[ ,]+{LEGAL_FORM})+$")
_FORMAL = re.compile(
    rf"(?i)[\W\d]*[^\W\d].*[ ,](?:{LEGAL_FORM}|{TRUST})$|{any_of('identity', 'names')}"
)
_OPTIONAL = frozenset(words("identity", "optional_words"))
_JOINING = frozenset(words("identity", "joining_words"))


class Fit(IntEnum):
    """How well a name stands for another. The higher is surer."""

    NONE = 0
    START = 1
    """As "Acme" for "Acme Land" does."""
    SHORTENED = 2
    """As "ALH", "AcLand" or "Acme Ld" for "Acme Land Holdings" does."""
    SAME = 3


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for "ACME HOLDINGS BHD." and "Acme Holdings Berhad"."""
    return "".join(_words(_ENDING.sub("", name.strip()))) or name


def is_formal(name: str) -> bool:
    """Whether it ends as a registered name does."""
    return _FORMAL.match(name) is not None


def first_word(name: str) -> str:
    return next(iter(_words(name)), "")


@lru_cache(maxsize=1 << 16)
def fit(short: str, full: str) -> Fit:
    if name_key(short) == name_key(full):
        return Fit.SAME
    if name_key(short)[:1] != name_key(full)[:1]:
        return Fit.NONE
    own, bare = _words(_ENDING.sub("", short)), _words(_ENDING.sub("", full))
    if not (own and bare):
        return Fit.NONE
    needed = tuple(word for word in bare if word not in _OPTIONAL)
    if is_formal(full) and not is_formal(short) and own[:-1] == needed and own[-1] in _OPTIONAL:
        return Fit.SHORTENED  # "Acme Group" speaks for Acme Limited
    if len(needed) > 1 or own == needed:
        ending = _words(full)[len(bare) :]
        if _spells(own, bare + ending, _OPTIONAL.union(ending), len(own) > 1):
            return Fit.SHORTENED
    if short.isupper() and len(own) == 1 and len(needed) > 1 and _are_initials(own[0], needed):
        return Fit.START
    starts = ("".join(bare[:count]) for count in range(1, len(bare)))
    return Fit.START if "".join(own) in starts and not _ENDING.search(short) else Fit.NONE


def _are_initials(letters: str, full: tuple[str, ...]) -> bool:
    """Loosely, as "LMX" is made of "Lumut Exchange"."""
    head, tail = letters[: 1 - len(full)], letters[1 - len(full) :]
    in_order = iter(full[0])
    ends_alike = all(letter in word[:2] for letter, word in zip(tail, full[1:], strict=False))
    return bool(head) and ends_alike and all(letter in in_order for letter in head)


def shared_words(one: str, other: str) -> int:
    """Of two names that begin and end alike, as a company's may before and after a merger."""
    own, others = (_words(_ENDING.sub("", name)) for name in (one, other))
    is_alike = (own[:1], own[-1:]) == (others[:1], others[-1:])
    return len(set(own) & set(others) - _OPTIONAL) * is_alike


def either_fit(one: str, other: str) -> Fit:
    return max(fit(one, other), fit(other, one))


@lru_cache(maxsize=1 << 16)
def _words(name: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", name.casefold())
    found = re.findall(r"[^\W_]+", re.sub("['’.\u0300-\u036f]", "", plain))
    return tuple(word for word in found if word not in _JOINING)[:MOST_WORDS]


def _spells(
    short: tuple[str, ...], full: tuple[str, ...], optional: frozenset[str], contracts: bool
) -> bool:
    """Whether each word of `full` in turn gives its start, or a contraction such as "Hldgs"."""
    if not short or not full:
        return not short and optional.issuperset(full)
    (piece, *rest), word = short, full[0]
    readings = [short] * (word in optional)
    letters = iter(word)
    if piece[0] == word[0] and contracts and all(letter in letters for letter in piece):
        readings.append(tuple(rest))
    for cut in range(1, len(piece) + 1):
        if word.startswith(piece[:cut]):
            readings.append((*filter(None, [piece[cut:]]), *rest))
    return any(_spells(left, full[1:], optional, contracts) for left in set(readings))
