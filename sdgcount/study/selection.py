"""What `--only` picks."""

import unicodedata
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from sdgcount.errors import UsageError

Item = TypeVar("Item")


def select(
    items: Sequence[Item], patterns: Sequence[str], names: Callable[[Item], Sequence[str]]
) -> list[Item]:
    """Items with a name that equals a pattern or, where none does, holds or matches it."""
    if not patterns:
        return list(items)
    folded = [[fold(name) for name in names(item)] for item in items]
    chosen: set[int] = set()
    for typed in patterns:
        pattern = fold(typed)
        found = [i for i, own in enumerate(folded) if pattern in own] or [
            i
            for i, own in enumerate(folded)
            if any(pattern in name or fnmatchcase(name, pattern) for name in own)
        ]
        if not found:
            raise UsageError(f"--only {typed!r} matches no company or file: check the spelling")
        chosen.update(found)
    return [items[i] for i in sorted(chosen)]


def fold(name: str) -> str:
    """A name without what people and file systems vary: case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
