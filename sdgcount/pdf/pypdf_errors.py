"""The boundary between pypdf's exceptions and ours."""

from collections.abc import Iterator
from contextlib import contextmanager

from pypdf.errors import DependencyError, DeprecationError

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.damage.faults import DAMAGED, damaged_at

_NOT_THE_FILE = (ImportError, DependencyError, DeprecationError)


@contextmanager
def parsing(page: int = 0) -> Iterator[None]:
    """Around calls of pypdf alone, which a damaged file can make raise anything."""
    try:
        yield
    except (UnreadableFileError, *_NOT_THE_FILE):
        raise
    except Exception as error:
        raise UnreadableFileError(damaged_at(page) if page else DAMAGED) from error
