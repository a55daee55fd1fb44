"""What locating returns. These records cross between processes, so they hold plain values."""

from dataclasses import dataclass, field

from sdgcount.locating.votes import Votes
from sdgcount.sections.found import FoundSection


@dataclass(frozen=True)
class Identity:
    """Whose report a file is. Whatever is not known is empty."""

    company: str = ""
    year: str = ""
    """That in which the financial year ends."""
    stock_code: str = ""


@dataclass(frozen=True)
class Clues:
    """What a file says about whose report it is."""

    names: Votes = field(default_factory=dict)
    years: Votes = field(default_factory=dict)
    phrases: dict[str, int] = field(default_factory=dict)
    """The commonest runs of capitalised words, among which a name from elsewhere may be found."""
    renamings: tuple[tuple[str, str], ...] = ()
    """Each name with its former one."""
    stock_code: str = ""
    registration: str = ""


@dataclass(frozen=True)
class Finding:
    section: FoundSection
    clues: Clues = field(default_factory=Clues)
    page_count: int = 0
    pages_read: int = 0
    fingerprint: str = ""
    """Of the text read, so that a copy saved by another program is still known as a copy."""
    first_printed: int | None = None
    """The printed number of the first page, if the file carries on from an earlier part."""
    printed_per_page: int = 1
    page_prints: frozenset[str] = frozenset()
    """One for each page that was read, by which it is known again in another file."""


@dataclass(frozen=True)
class Decision:
    """A company or a year, as settled over the whole folder."""

    value: str
    grounds: str = ""
    doubts: tuple[str, ...] = ()
    is_guess: bool = False
