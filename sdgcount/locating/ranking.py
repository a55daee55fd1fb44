"""The company and the year by one report's own pages."""

from collections import Counter

from sdgcount.locating.spellings import Fit, fit, is_formal, name_key
from sdgcount.locating.votes import PLAUSIBLE, Candidate, Voter, Votes, is_firm, weigh

PROMINENT = (Voter.COVER, Voter.RUNNING_TITLE, Voter.INTRODUCTION, Voter.BESIDE_TITLE)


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
