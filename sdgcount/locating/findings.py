"""What locating returns. These records cross between processes, so they hold plain values."""

from dataclasses import dataclass, field
from typing import Literal

from sdgcount.pages import Coverage

Confidence = Literal["high", "medium", "low"]


@dataclass(frozen=True)
class Section:
    start: int | None
    end: int | None
    """PDF positions, from 1, both included. None if the file has no section."""
    heading: str
    evidence: str
    confidence: Confidence
    coverage: Coverage = Coverage.COMPLETE
    missing: tuple[int, int] | None = None
    """The printed pages that the contents give to the section and that the file lacks."""
    opens_midway: bool = False
    doubts: tuple[str, ...] = ()
    """What keeps the confidence from being high."""


@dataclass(frozen=True)
class Identity:
    """Whose report a file says it is. Whatever it does not say is empty."""

    company: str = ""
    year: str = ""
    """That in which the financial year ends."""
    stock_code: str = ""
    registration: str = ""


@dataclass(frozen=True)
class Finding:
    section: Section
    identity: Identity = field(default_factory=Identity)
    page_count: int = 0
    pages_read: int = 0
    fingerprint: str = ""
    """Of the text read, so that a copy saved by another program is still known as a copy."""
    first_printed: int | None = None
    """The printed number of the first page, if the file carries on from an earlier part."""
    printed_per_page: int = 1


@dataclass(frozen=True)
class Positions:
    """PDF ranges for printed ranges, or the reason why there are none."""

    ranges: tuple[tuple[int, int], ...] = ()
    problem: str = ""
