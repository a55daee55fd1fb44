"""What the search of one PDF yields. Plain values, as they cross between processes."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from sdgcount.study.pages_file import Coverage

Confidence = Literal["high", "medium", "low"]
LEVELS: tuple[Confidence, ...] = ("low", "medium", "high")
Doubts = dict[str, Confidence]
"""Each reason for a person to check, with the confidence that it leaves."""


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
    doubts: Doubts = field(default_factory=dict)
    coverage: Coverage = Coverage.COMPLETE
    genre: Genre = Genre.ANNUAL
    missing: tuple[int, int] | None = None
    """The printed pages that the contents give to the section and that the file lacks."""
    opens_midway: bool = False

    @property
    def confidence(self) -> Confidence:
        return confidence_despite(self.doubts)


def confidence_despite(doubts: Doubts) -> Confidence:
    return min(doubts.values(), key=LEVELS.index, default="high")


def no_pages(
    evidence: str, coverage: Coverage, confidence: Confidence = "high", heading: str = ""
) -> FoundSection:
    doubts: Doubts = {} if confidence == "high" else {evidence: confidence}
    return FoundSection(None, None, heading, evidence, doubts, coverage)
