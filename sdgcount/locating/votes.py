"""The one place where evidence on a company or a year is weighed.

Each source of evidence has a weight, which goes to the value that it names most often and in
proportion to the others. So a value wins by the agreement of sources, never by repetition in one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum


class Source(Enum):
    """Its name in the pages file, its weight, and the count at which it has its whole weight."""

    # Of the company.
    COVER = "the cover", 3.0, 1
    RUNNING_TITLE = "the running title", 3.0, 2
    INTRODUCTION = "how it introduces itself", 3.0, 1
    BESIDE_TITLE = "the words beside its title", 2.0, 1
    VOICE = "whom the text speaks for", 2.0, 3
    MENTION = "names in the text", 1.0, 3
    # Of the year.
    TITLE = "its title", 4.0, 1
    PERIOD = "the period that it covers", 4.0, 1
    YEAR_END = "year ends in the text", 2.0, 2
    PROSE = "the years in the text", 2.0, 3
    CREATION = "the date of the file", 0.5, 1
    # Of both.
    PATH = "the file's name", 3.0, 1
    METADATA = "the metadata", 0.5, 1
    OTHER_REPORTS = "the other reports", 2.0, 2

    def __init__(self, shown: str, weight: float, enough: int) -> None:
        self.shown, self.weight, self.enough = shown, weight, enough


FIRM = 3.0
"""The score of a value that can be relied on, if it has the lead too."""
LEAD = 1.5
MOST_GROUNDS = 3

Votes = Mapping[Source, Mapping[str, int]]
"""How often each source names each value."""


@dataclass(frozen=True)
class Candidate:
    value: str
    score: float
    sources: tuple[Source, ...]
    """Those that name nothing else more often."""


def weigh(votes: Votes, backs: Callable[[str, str], bool] = str.__eq__) -> list[Candidate]:
    """The values, likeliest first. A vote for one value counts also for each that it `backs`."""
    values = sorted({value for counts in votes.values() for value in counts})
    scores: dict[str, float] = defaultdict(float)
    sources: dict[str, list[Source]] = defaultdict(list)
    for source in filter(votes.get, Source):
        counts = votes[source].items()
        support = {value: sum(n for v, n in counts if backs(v, value)) for value in values}
        most = max(support.values())
        for value, count in support.items():
            scores[value] += source.weight * count / max(most, source.enough)
            sources[value] += [source] * (count == most)
    ranking = (Candidate(value, scores[value], tuple(sources[value])) for value in values)
    return sorted(ranking, key=lambda candidate: -candidate.score)


def is_firm(ranking: list[Candidate], agree: Callable[[str, str], object] = str.__eq__) -> bool:
    """Whether the first is well ahead of every value that contradicts it."""
    if not ranking:
        return False
    best = ranking[0]
    rival = next((other.score for other in ranking if not agree(best.value, other.value)), 0.0)
    return best.score >= FIRM and best.score - rival >= LEAD


def pooled(several: Iterable[Votes]) -> dict[Source, Counter[str]]:
    total: dict[Source, Counter[str]] = defaultdict(Counter)
    for votes in several:
        for source, counts in votes.items():
            total[source].update(counts)
    return total


def grounds(sources: Iterable[Source]) -> str:
    """The weightiest, for the pages file."""
    weightiest = sorted(sources, key=lambda source: -source.weight)[:MOST_GROUNDS]
    return ", ".join(source.shown for source in weightiest)
