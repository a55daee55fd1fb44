"""The year of each of a company's reports."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sdgcount.locating.filings import Filing
from sdgcount.locating.findings import Decision
from sdgcount.locating.votes import Candidate, Source, Votes, grounds, is_firm, weigh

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
        ranking = rankings[filing]
        if _is_fixed(filing):
            decision = _fixed(filing)
        elif not ranking or ranking[0].score <= Source.CREATION.weight:
            decision = Decision("", doubts=("no year found",), is_guess=True)
        else:
            first = ranking[0]
            chosen = first
            if (filing.genre, first.value) in taken:
                wanted = {r[0].value for f, r in rankings.items() if r and f.genre == filing.genre}
                free = (c for c in ranking if c.value not in wanted and c.score >= PLAUSIBLE)
                chosen = next((c for c in free if (filing.genre, c.value) not in taken), first)
            doubts = list(_doubts(filing, ranking, chosen, lag))
            if chosen is not first:
                holder = taken[filing.genre, first.value].files[0]
                doubts = [f"the year seems {first.value}, but {holder} has that"]
            decision = Decision(chosen.value, grounds(chosen.sources), tuple(doubts))
        decisions[filing] = decision
        taken.setdefault((filing.genre, decision.value), filing)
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
    doubts = [f"the report itself says {printed}"] * (printed not in ("", year))
    return Decision(year, "--names", tuple(doubts))


def _lead(ranking: list[Candidate]) -> float:
    return sum(sign * c.score for sign, c in zip((1, -1), ranking, strict=False))


def _named(filing: Filing) -> list[int]:
    return [int(name.year) for name in filing.names if name.year]


def _usual_lag(filings: Sequence[Filing]) -> int:
    """People name files after the year in which the period begins, or that of publication."""
    printed = ((printed_year(f.clues.years), named) for f in filings for named in _named(f)[:1])
    lags = Counter(int(year) - named for year, named in printed if year)
    usual = (lag for lag in (1, -1) if lags[lag] >= 2 and lags[lag] > lags.total() / 2)
    return next(usual, 0)


def _votes(filing: Filing, lag: int) -> Votes:
    named = Counter(str(year + lag) for year in _named(filing))
    return _by_year_end({**filing.clues.years, Source.PATH: named})


def _by_year_end(votes: Votes) -> Votes:
    """A report may be called "2024" when its year ended in January 2025, or in 2023."""
    labels = (Source.TITLE, Source.PATH, Source.METADATA)
    titles = weigh({Source.TITLE: votes.get(Source.TITLE, {})})
    ends = weigh({source: votes.get(source, {}) for source in (Source.PERIOD, Source.YEAR_END)})
    if not titles or not ends or ends[0].score < PLAUSIBLE:
        return votes
    title, end = titles[0].value, ends[0].value
    prose = votes.get(Source.PROSE, {})
    is_comparative = end < title and prose.get(title, 0) >= prose.get(end, 0)
    if abs(int(title) - int(end)) != 1 or is_comparative or any(c.value == title for c in ends):
        return votes
    moved = {s: {end if y == title else y: n for y, n in votes[s].items()} for s in votes}
    return {source: (moved if source in labels else votes)[source] for source in votes}


def _doubts(filing: Filing, ranking: list[Candidate], chosen: Candidate, lag: int) -> Iterator[str]:
    named = _named(filing)
    if named and Source.PATH not in chosen.sources and int(chosen.value) not in named:
        yield f"the file's name says {named[0]}"
    elif not is_firm(ranking):
        rival = f", or {ranking[1].value}" if len(ranking) > 1 else ""
        yield f"the year is uncertain: {chosen.value}{rival}"
    elif chosen.sources == (Source.PATH,):
        yield "year taken from the file's name"
