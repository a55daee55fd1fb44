"""Count what company reports say about the UN Sustainable Development Goals.

Each command is a function here, which returns a pandas frame and prints nothing.
"""

import logging
from typing import TYPE_CHECKING, Any

from sdgcount.errors import SdgcountError
from sdgcount.version import __version__

if TYPE_CHECKING:
    from sdgcount.api import (
        compare,
        count,
        extract,
        label,
        locate,
        panel,
        report,
        run,
        sample,
        show,
        terms,
        validate,
        words,
    )

__all__ = [
    "SdgcountError",
    "__version__",
    "compare",
    "count",
    "extract",
    "label",
    "locate",
    "panel",
    "report",
    "run",
    "sample",
    "show",
    "terms",
    "validate",
    "words",
]

logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> Any:
    """The API is imported on first use, as workers and `--help` should not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sdgcount import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
