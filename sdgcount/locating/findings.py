"""What locating returns. These records cross between processes, so they hold plain values."""

from dataclasses import dataclass, field

from sdgcount.sections.found import FoundSection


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
    section: FoundSection
    identity: Identity = field(default_factory=Identity)
    page_count: int = 0
    pages_read: int = 0
    fingerprint: str = ""
    """Of the text read, so that a copy saved by another program is still known as a copy."""
    first_printed: int | None = None
    """The printed number of the first page, if the file carries on from an earlier part."""
    printed_per_page: int = 1
