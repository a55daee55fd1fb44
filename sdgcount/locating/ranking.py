"""The names that a report prints, in the order of how likely each is to be its company's."""

from collections import Counter

from sdgcount.locating.spellings import Fit, fit, is_formal, name_key
from sdgcount.locating.votes import Candidate, Voter, Votes, weigh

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
