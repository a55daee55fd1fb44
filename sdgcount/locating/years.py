"""The year of each of a company's reports."""

from collections import Counter
from collections.abc import Sequence

from sdgcount.locating.filings import Filing
from sdgcount.locating.findings import Decision
from sdgcount.locating.votes import (
    PLAUSIBLE,
    Candidate,
    Voter,
    by_year_end,
    grounds,
    is_firm,
    weigh,
)


def settle_years(filings: Sequence[Filing]) -> dict[Filing, Decision]:
    """`filings` are all of one company."""
    lag = _usual_lag(filings)
    rankings, decisions = {}, {}
    for filing in filings:
        named = Counter(str(year + lag) for year in filing.named_years)
        rankings[filing] = weigh(by_year_end({**filing.clues.years, Voter.PATH: named}))
        if filing.recorded:  # even if it is blank, or the parts would be two reports
            decisions[filing] = Decision(filing.recorded.year, "your row")
        elif year := filing.given.year:
            doubt = "" if filing.year in ("", year) else f"the report itself says {filing.year}"
            decisions[filing] = Decision(year, "--names").doubting(doubt)
        elif not rankings[filing] or rankings[filing][0].score <= Voter.CREATION.weight:
            decisions[filing] = Decision("").doubting("no year found", "low")
    taken = {(filing.genre, decision.value): filing for filing, decision in decisions.items()}
    wanted = {(filing.genre, own[0].value) for filing, own in rankings.items() if own}
    open_ones = [filing for filing in filings if filing not in decisions]
    # The surest choose first, as two documents of one kind cannot have one year.
    for filing in sorted(open_ones, key=lambda filing: -_lead(rankings[filing])):
        ranking, genre = rankings[filing], filing.genre
        chosen, doubt = ranking[0], _doubt(filing, ranking)
        free = [c for c in ranking if (genre, c.value) not in {*wanted, *taken}]
        if (holder := taken.get((genre, chosen.value))) and free and free[0].score >= PLAUSIBLE:
            doubt = f"the year seems {chosen.value}, but {holder.files[0].path} has that"
            chosen = free[0]
        decisions[filing] = Decision(chosen.value, grounds(chosen.voters)).doubting(doubt)
        taken.setdefault((genre, chosen.value), filing)
    return decisions


def _lead(ranking: list[Candidate]) -> float:
    return sum(sign * c.score for sign, c in zip((1, -1), ranking, strict=False))


def _usual_lag(filings: Sequence[Filing]) -> int:
    """People name files after the year in which the period begins, or that of publication."""
    lags = Counter(int(f.year) - named for f in filings if f.year for named in f.named_years[:1])
    usual = (lag for lag in (1, -1) if lags[lag] >= 2 and lags[lag] > lags.total() / 2)
    return next(usual, 0)


def _doubt(filing: Filing, ranking: list[Candidate]) -> str:
    named, first = filing.named_years, ranking[0]
    if named and Voter.PATH not in first.voters and int(first.value) not in named:
        return f"the file's name says {named[0]}"
    if not is_firm(ranking):
        return f"the year is uncertain: {', or '.join(c.value for c in ranking[:2])}"
    return "year taken from the file's name" if first.voters == (Voter.PATH,) else ""
