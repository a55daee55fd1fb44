"""How an option is declared, for the command line and the Python API alike."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import MISSING, Field, dataclass, field, fields
from enum import Enum
from typing import Any, NamedTuple, Self, dataclass_transform

from sdgcount.errors import UsageError

Address = str | os.PathLike[str]
Several = Sequence[Any]
"""Callers may also give one string or path. Once the options are made, it is a tuple."""
Check = Callable[[Any], str]
"""What to give instead, or nothing for a good value."""


class Spelling(NamedTuple):
    help: str
    metavar: str | None = None
    kind: Any = None
    """The type on the command line, where the default does not show it and it is not text."""
    check: Check | None = None
    flag: str | None = None
    """Where it is not the field's name. Empty for a positional argument."""
    variable: bool = True
    """Whether `SDGCOUNT_<FLAG>` stands in for the flag."""


def option(default: Any, text: str, metavar: str | None = None, **spelling: Any) -> Any:
    return field(default=default, metadata={Spelling: Spelling(text, metavar, **spelling)})


def argument(text: str, metavar: str | None = None, default: Any = MISSING, **spelling: Any) -> Any:
    return option(default, text, metavar, flag="", **spelling)


def spelling_of(declared: Field[Any]) -> Spelling:
    """With the flag filled in. What is on by default is turned off with `--no-`."""
    spelling: Spelling = declared.metadata[Spelling]
    flag = f"--{'no-' * (declared.default is True)}{declared.name.replace('_', '-')}"
    return spelling._replace(flag=flag) if spelling.flag is None else spelling


def between(least: float, most: float = math.inf, advice: str = "") -> Check:
    advice = advice or f"give a number from {least}{f' to {most}' * (most < math.inf)}"
    return lambda value: "" if least <= value <= most else advice


def ending(*endings: str) -> Check:
    """A slip such as `--html pages.csv` must not cost the user that file."""
    advice = f"give a file name that ends in {' or '.join(endings)}"
    return lambda path: "" if str(path).lower().endswith(endings) else advice


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True)
class Options:
    """Each subclass is a frozen dataclass, whose own fields are given by keyword unless it says."""

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        dataclass(frozen=True, kw_only=kw_only)(cls)

    def __post_init__(self) -> None:
        for declared in fields(self):
            value, spelling = getattr(self, declared.name), spelling_of(declared)
            if declared.type == Several:
                is_one = isinstance(value, str | os.PathLike)
                object.__setattr__(self, declared.name, (value,) if is_one else tuple(value or ()))
            elif isinstance(declared.default, Enum):
                if value not in (choices := list(map(str, type(declared.default)))):
                    raise UsageError(
                        f"{spelling.flag} {value!r} is not one of: {', '.join(choices)}"
                    )
            elif spelling.check and value is not None and (advice := spelling.check(value)):
                raise UsageError(f"{spelling.flag} is {value}: {advice}")

    @classmethod
    def of(cls, other: "Options", **changes: Any) -> Self:
        """Those of another command's options that this one has too."""
        shared = {f.name: getattr(other, f.name) for f in fields(cls) if hasattr(other, f.name)}
        return cls(**shared | changes)
