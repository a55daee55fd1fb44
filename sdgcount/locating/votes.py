"""The one place where evidence on a company or a year is weighed.

Each kind of evidence is a voter. Its weight goes to the value that it names most often, and in
proportion to the others. So a value wins by the agreement of voters, never by repetition in one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum

from sdgcount.locating.spellings import Fit, fit, is_formal, name_key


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


PROMINENT = (Voter.COVER, Voter.RUNNING_TITLE, Voter.INTRODUCTION, Voter.BESIDE_TITLE)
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


def rank_names(votes: Votes) -> list[Candidate]:
    """Each name once, in its best spelling. A short form backs the names that it stands for."""
    voters = (*PROMINENT, Voter.OTHER_REPORTS)
    prominent = {name_key(name) for voter in voters for name in votes.get(voter, ())}

    def backs(short: str, name: str) -> bool:
        # "Acme" begins the names of all its subsidiaries too.
        return fit(short, name) >= (Fit.START if name_key(name) in prominent else Fit.SHORTENED)

    counts = sum(map(Counter, votes.values()), Counter[str]())
    # Capitals throughout hide how the company spells itself.
    order = sorted(counts, key=lambda name: (is_formal(name), not name.isupper(), counts[name]))
    spelling = {name_key(name): name for name in order}
    ranking = [c for c in weigh(votes, backs) if spelling[name_key(c.value)] == c.value]
    return sorted(ranking, key=lambda c: (-c.score, not is_formal(c.value), -len(c.value)))


def likeliest_name(votes: Votes) -> str:
    return next((candidate.value for candidate in rank_names(votes)), "")


def printed_year(years: Votes) -> str:
    """Empty if the report leaves doubt."""
    ranking = weigh(by_year_end(years))
    return ranking[0].value if is_firm(ranking) else ""


def by_year_end(votes: Votes) -> Votes:
    """A report may be called "2024" when its year ended in January 2025, or in 2023."""
    labels = (Voter.TITLE, Voter.PATH, Voter.METADATA)
    titles = weigh({Voter.TITLE: votes.get(Voter.TITLE, {})})
    ends = weigh({voter: votes.get(voter, {}) for voter in (Voter.PERIOD, Voter.YEAR_END)})
    if not titles or not ends or ends[0].score < PLAUSIBLE:
        return votes
    title, end = titles[0].value, ends[0].value
    prose = votes.get(Voter.PROSE, {})
    is_comparative = end < title and prose.get(title, 0) >= prose.get(end, 0)
    if abs(int(title) - int(end)) != 1 or is_comparative or any(c.value == title for c in ends):
        return votes
    moved = {s: {end if y == title else y: n for y, n in votes[s].items()} for s in votes}
    return {voter: (moved if voter in labels else votes)[voter] for voter in votes}
