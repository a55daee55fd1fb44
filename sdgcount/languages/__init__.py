"""The words of each language, as data: one TOML file each, with the same keys.

A language that lacks a key adds nothing there. To add a language, add its file.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def words(*key: str) -> list[str]:
    """What all languages list under a table's key, English first."""
    found: list[Any] = _languages()
    for part in key:
        found = [table[part] for table in found if part in table]
    if not found:
        raise KeyError(f"no language has {'.'.join(key)}")
    return [word for own in found for word in ([own] if isinstance(own, str) else own)]


def any_of(*key: str) -> str:
    """The same as one regular expression, for a key whose words are regular expressions."""
    return f"(?:{'|'.join(words(*key))})"


@cache
def _languages() -> list[dict[str, Any]]:
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda f: (f.stem != "english", f))
    return [tomllib.loads(file.read_text("utf-8")) for file in files]
