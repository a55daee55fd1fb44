"""What the search of one PDF yields. Plain values, as they cross between processes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from sdgcount.study.pages_file import Coverage

Confidence = Literal["high", "medium", "low"]


class Genre(StrEnum):
    """What kind of document holds the section."""

    ANNUAL = "an annual report"
    """Or a part of one, with other chapters too."""
    STAND_ALONE = "a stand-alone report"
    CHAPTER = "a chapter cut out of an annual report"


@dataclass(frozen=True)
class FoundSection:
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
    genre: Genre = Genre.ANNUAL


@dataclass(frozen=True)
class Positions:
    """PDF ranges for printed ranges, or the reason why there are none."""

    ranges: tuple[tuple[int, int], ...] = ()
    problem: str = ""
