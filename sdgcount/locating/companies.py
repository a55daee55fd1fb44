"""One name for each company, by the agreement of its files' names and of its reports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from sdgcount.locating.filings import Filing, linked
from sdgcount.locating.findings import Decision
from sdgcount.locating.path_labels import Labels, Printed, read_printed
from sdgcount.locating.ranking import PROMINENT
from sdgcount.locating.spellings import (
    Fit,
    either_fit,
    first_word,
    fit,
    is_formal,
    name_key,
    shared_words,
)
from sdgcount.locating.votes import LEAD, Voter, grounds
from sdgcount.sections.found import doubted

RENAMED = 3
"""Words that two names share, if one company's reports end where the other's begin.

One fewer will do if the later report mentions the earlier name.
"""
_BY_PATH = "company taken from the file's name"


@dataclass(frozen=True)
class Company:
    name: str
    filings: dict[Filing, Decision]
    """Each with the grounds on which it is the company's."""
    other_names: frozenset[str]
    stock_code: str


def settle_companies(filings: Sequence[Filing], known: Collection[str] = ()) -> list[Company]:
    """`known` names, such as those of the user's list, are looked for in reports that give none."""
    printed = read_printed(filings, known)
    labels = Labels(printed)
    decisions = {filing: _decide(filing, printed[filing], labels) for filing in filings}
    fuller = _fuller_names(decisions, printed)
    marks = {f: set(_marks(f, decisions[f].value, fuller, labels)) for f in filings}
    companies = []
    unlabelled = {f for f in filings if not (f.recorded or f.given.company or labels.is_name(f))}
    for earlier, later, shared in _successions(linked(marks), decisions, printed, unlabelled):
        old = decisions[earlier[0]].value
        if shared >= RENAMED:
            marks[later[0]].add(name_key(old))
        doubt = f'{"taken as" if shared >= RENAMED else "it may be"} the later name of "{old}"'
        first = decisions[later[0]]
        decisions[later[0]] = replace(first, doubts=first.doubts | doubted(doubt))
    for group in linked(marks):
        name = _chosen_name(group, decisions, printed)
        others = {decisions[f].value for f in group} | {labels.of.get(f, name) for f in group}
        codes = [f.recorded.stock_code for f in group if f.recorded]
        codes += [f.given.stock_code or f.clues.stock_code for f in group]
        own = {filing: decisions[filing] for filing in group}
        companies.append(Company(name, own, frozenset(others), next(filter(None, codes), "")))
    return companies


def _decide(filing: Filing, own: Printed, labels: Labels) -> Decision:
    if filing.recorded and filing.recorded.company:
        return Decision(filing.recorded.company, "your row")
    label = labels.of.get(filing, "")
    best = own.ranking[0] if own.ranking else None
    agrees = bool(label) and labels.bears_out(filing, label)
    # A parent or a partner may fill the text, but not the cover or the margins.
    is_titled = own.firm and set(own.ranking[0].voters) & set(PROMINENT)
    is_foreign = is_titled and not agrees and first_word(own.firm) != first_word(label)
    says_other = doubted(f'the report itself says "{own.firm}"') if is_foreign else {}
    if filing.given.company:
        return Decision(filing.given.company, "--names", says_other)
    if labels.is_name(filing):
        name = labels.name(filing)
        fitting = (c.voters for c in own.ranking if either_fit(c.value, name))
        reasons = grounds((Voter.PATH, *next(fitting, ())))
        if not is_foreign or either_fit(own.firm, name):
            is_bare = not (labels.standing(label) or own.ranking or filing.clues.phrases)
            return Decision(name, reasons, doubted(_BY_PATH) if is_bare else {})
        if best and name_key(own.firm) in labels.taken:
            return Decision(
                own.firm, grounds(best.voters), doubted(f'the file\'s name says "{label}"')
            )
        return Decision(name, reasons, {} if labels.is_usual(filing) else says_other)
    if best and own.firm:
        return Decision(own.firm, grounds(best.voters))
    if label and (name := labels.name(filing)) != label:
        return Decision(
            name, "the files named like it", doubted("company taken from its namesakes")
        )
    if best and not (label and labels.are_names):
        doubt = f"the company is uncertain: it rests on {grounds(best.voters) or 'little'}"
        return Decision(
            best.value,
            grounds(best.voters),
            doubted(doubt, "low" if best.score < LEAD else "medium"),
        )
    name = label or filing.files[0].name.stem
    return Decision(name, Voter.PATH.shown, doubted(_BY_PATH, "medium" if label else "low"))


def _fuller_names(
    decisions: Mapping[Filing, Decision], printed: Mapping[Filing, Printed]
) -> dict[str, str]:
    """For each short name, such as "Acme", the one company that it can stand for."""
    years, by_initial = defaultdict(set), defaultdict(set)
    for filing, decision in decisions.items():
        years[name_key(decision.value)].add((filing.genre, printed[filing].year))
        by_initial[name_key(decision.value)[:1]].add(decision.value)
    fuller = {}
    for filing, decision in decisions.items():
        short = decision.value
        if filing.recorded or filing.given.company:
            continue
        fits = defaultdict(set)
        for name in by_initial[name_key(short)[:1]]:
            if not years[name_key(name)] & years[name_key(short)]:
                fits[fit(short, name)].add(name_key(name))
        found = fits[Fit.SHORTENED] or fits[Fit.START]
        if len(found) == 1 and not is_formal(short):
            (fuller[short],) = found
    return fuller


def _successions(
    groups: list[list[Filing]],
    decisions: Mapping[Filing, Decision],
    printed: Mapping[Filing, Printed],
    unlabelled: Collection[Filing],
) -> Iterator[tuple[list[Filing], list[Filing], int]]:
    """Companies with like names that follow each other in time, if only their text names them."""
    kin = defaultdict(list)
    for group in groups:
        if all(printed[f].year and f in unlabelled for f in group):
            by_year = sorted(group, key=lambda filing: printed[filing].year)
            kin[first_word(decisions[group[0]].value)].append(by_year)
    for earlier, later in (pair for own in kin.values() for pair in permutations(own, 2)):
        gap = int(printed[later[0]].year) - int(printed[earlier[-1]].year)
        shared = shared_words(decisions[earlier[0]].value, decisions[later[0]].value)
        said = map(name_key, later[0].clues.names.get(Voter.MENTION, ()))
        if gap in (1, 2) and shared > 1:
            yield earlier, later, shared + (name_key(decisions[earlier[0]].value) in said)


def _marks(filing: Filing, name: str, fuller: Mapping[str, str], labels: Labels) -> Iterator[str]:
    yield name_key(name)
    if filing.given.company:
        return
    yield fuller.get(name, name_key(name))
    if filing.recorded and filing in labels.of:  # the user's own name for it
        yield name_key(labels.name(filing))
    if filing.clues.registration:  # it survives a change of name
        yield f"registered as {filing.clues.registration}"
    for code in {filing.clues.stock_code, filing.recorded and filing.recorded.stock_code}:
        if code:  # two exchanges may use one code
            yield f"listed as {code} {first_word(name)}"
    for present, former in filing.clues.renamings:
        if name_key(present) == name_key(name):
            yield name_key(former)


def _chosen_name(
    group: list[Filing], decisions: Mapping[Filing, Decision], printed: Mapping[Filing, Printed]
) -> str:
    """The user's name, else the latest of the full ones, in its usual spelling."""

    def claim(filing: Filing) -> tuple[object, ...]:
        name = decisions[filing].value
        year = filing.recorded.year if filing.recorded else printed[filing].year
        standing = bool(filing.recorded), bool(filing.given.company), is_formal(name)
        return *standing, 0 if any(standing) else len(name), year, len(name)

    first = max(group, key=claim)
    key = name_key(decisions[first].value)
    peers = (decisions[f].value for f in group if claim(f)[:3] == claim(first)[:3])
    spellings = Counter(name for name in peers if name_key(name) == key)
    return max(spellings, key=lambda name: (not name.isupper(), spellings[name]))
