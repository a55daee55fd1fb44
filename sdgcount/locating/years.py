"""The year of each of a company's reports."""

from collections import Counter
from collections.abc import Sequence

from sdgcount.locating.filings import Filing
from sdgcount.locating.findings import Decision
from sdgcount.locating.votes import Candidate, Voter, Votes, grounds, is_firm, weigh
from sdgcount.sections.found import doubted

PLAUSIBLE = 2.0
"""The score of a year to which a report may be moved, when another has its first choice."""


def settle_years(filings: Sequence[Filing]) -> dict[Filing, Decision]:
    """`filings` are all of one company."""
    lag = _usual_lag(filings)
    rankings = {filing: weigh(_votes(filing, lag)) for filing in filings}
    decisions = {}
    taken: dict[tuple[object, str], Filing] = {}
    # The surest choose first, as two documents of one kind cannot have one year.
    for filing in sorted(filings, key=lambda f: (not _is_fixed(f), -_lead(rankings[f]))):
        ranking, genre = rankings[filing], filing.genre
        if _is_fixed(filing):
            decision = _fixed(filing)
        elif not ranking or ranking[0].score <= Voter.CREATION.weight:
            decision = Decision("", doubts={"no year found": "low"})
        else:
            chosen, doubt = ranking[0], _doubt(filing, ranking)
            if holder := taken.get((genre, chosen.value)):
                wanted = {(f.genre, r[0].value) for f, r in rankings.items() if r}.union(taken)
                free = [c for c in ranking if (genre, c.value) not in wanted]
                if free and free[0].score >= PLAUSIBLE:
                    doubt = f"the year seems {chosen.value}, but {holder.files[0].path} has that"
                    chosen = free[0]
            decision = Decision(chosen.value, grounds(chosen.voters), doubted(doubt))
        decisions[filing] = decision
        taken.setdefault((genre, decision.value), filing)
    return decisions


def printed_year(years: Votes) -> str:
    """That of the report alone, if it leaves no doubt."""
    ranking = weigh(_by_year_end(years))
    return ranking[0].value if is_firm(ranking) else ""


def _is_fixed(filing: Filing) -> bool:
    return filing.recorded is not None or bool(filing.given.year)


def _fixed(filing: Filing) -> Decision:
    if filing.recorded:  # even if it is blank, or the parts would be two reports
        return Decision(filing.recorded.year, "your row")
    year, printed = filing.given.year, printed_year(filing.clues.years)
    doubt = f"the report itself says {printed}" if printed not in ("", year) else ""
    return Decision(year, "--names", doubted(doubt))


def _lead(ranking: list[Candidate]) -> float:
    return sum(sign * c.score for sign, c in zip((1, -1), ranking, strict=False))


def _named(filing: Filing) -> list[int]:
    return [int(file.name.year) for file in filing.files if file.name.year]


def _usual_lag(filings: Sequence[Filing]) -> int:
    """People name files after the year in which the period begins, or that of publication."""
    printed = ((printed_year(f.clues.years), named) for f in filings for named in _named(f)[:1])
    lags = Counter(int(year) - named for year, named in printed if year)
    usual = (lag for lag in (1, -1) if lags[lag] >= 2 and lags[lag] > lags.total() / 2)
    return next(usual, 0)


def _votes(filing: Filing, lag: int) -> Votes:
    named = Counter(str(year + lag) for year in _named(filing))
    return _by_year_end({**filing.clues.years, Voter.PATH: named})


def _by_year_end(votes: Votes) -> Votes:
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


def _doubt(filing: Filing, ranking: list[Candidate]) -> str:
    named, first = _named(filing), ranking[0]
    if named and Voter.PATH not in first.voters and int(first.value) not in named:
        return f"the file's name says {named[0]}"
    if not is_firm(ranking):
        return f"the year is uncertain: {', or '.join(c.value for c in ranking[:2])}"
    return "year taken from the file's name" if first.voters == (Voter.PATH,) else ""
