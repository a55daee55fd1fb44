"""What locating knows of a file. Findings cross between processes, so they hold plain values."""

from dataclasses import dataclass, field, replace

from sdgcount.locating.filenames import FileName, Identity
from sdgcount.locating.votes import Votes
from sdgcount.sections.found import Confidence, Doubts, FoundSection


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
    printed: range = range(1, 1)
    """Roughly, the number on each page. It starts at 1 unless the file is a later part."""
    fingerprint: str = ""
    """Of the text read, so that a copy saved by another program is still known as a copy."""
    page_prints: frozenset[str] = frozenset()
    """One for each page that was read, by which it is known again in another file."""


@dataclass(frozen=True, eq=False)
class FolderFile:
    """A PDF with what its pages, its path and the user say."""

    path: str
    found: Finding
    name: FileName
    recorded: Identity | None = None
    """The user's row."""
    is_counted: bool = False
    """That row has pages."""
    given: Identity | None = None
    """By `--names`. Empty if the path does not fit the pattern."""


@dataclass(frozen=True)
class Decision:
    """A company or a year, as settled over the whole folder."""

    value: str
    grounds: str = ""
    doubts: Doubts = field(default_factory=dict)

    def doubting(self, reason: str, confidence: Confidence = "medium") -> "Decision":
        return replace(self, doubts=self.doubts | {reason: confidence}) if reason else self
