"""The one place where evidence on a company or a year is weighed.

Each kind of evidence is a voter. Its weight goes to the value that it names most often, and in
proportion to the others. So a value wins by the agreement of voters, never by repetition in one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum


class Voter(Enum):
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
PLAUSIBLE = 2.0
"""The score of a year to which a report may be moved."""
MOST_GROUNDS = 3

Votes = Mapping[Voter, Mapping[str, int]]
"""How often each voter names each value."""


@dataclass(frozen=True)
class Candidate:
    value: str
    score: float
    voters: tuple[Voter, ...]
    """Those that name nothing else more often."""


def weigh(votes: Votes, backs: Callable[[str, str], bool] = str.__eq__) -> list[Candidate]:
    """The values, likeliest first. A vote for one value counts also for each that it `backs`."""
    values = sorted({value for counts in votes.values() for value in counts})
    scores: dict[str, float] = defaultdict(float)
    voters: dict[str, list[Voter]] = defaultdict(list)
    for voter in filter(votes.get, Voter):
        counts = votes[voter].items()
        support = {value: sum(n for v, n in counts if backs(v, value)) for value in values}
        most = max(support.values())
        for value, count in support.items():
            scores[value] += voter.weight * count / max(most, voter.enough)
            voters[value] += [voter] * (count == most)
    ranking = (Candidate(value, scores[value], tuple(voters[value])) for value in values)
    return sorted(ranking, key=lambda candidate: -candidate.score)


def is_firm(ranking: list[Candidate], agree: Callable[[str, str], object] = str.__eq__) -> bool:
    """Whether the first is well ahead of every value that contradicts it."""
    if not ranking:
        return False
    best = ranking[0]
    rival = next((other.score for other in ranking if not agree(best.value, other.value)), 0.0)
    return best.score >= FIRM and best.score - rival >= LEAD


def pooled(several: Iterable[Votes]) -> dict[Voter, Counter[str]]:
    total: dict[Voter, Counter[str]] = defaultdict(Counter)
    for votes in several:
        for voter, counts in votes.items():
            total[voter].update(counts)
    return total


def grounds(voters: Iterable[Voter]) -> str:
    """The weightiest, for the pages file."""
    weightiest = sorted(voters, key=lambda voter: -voter.weight)[:MOST_GROUNDS]
    return ", ".join(voter.shown for voter in weightiest)
