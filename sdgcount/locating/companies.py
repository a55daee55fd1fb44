"""One name for each company, by the agreement of its files' names and of its reports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from sdgcount.locating.filings import Filing, linked
from sdgcount.locating.findings import Decision
from sdgcount.locating.path_labels import PathLabel, bears_out, choose_labels
from sdgcount.locating.spellings import (
    Fit,
    either_fit,
    first_word,
    fit,
    is_formal,
    name_key,
    shared_words,
)
from sdgcount.locating.votes import LEAD, PROMINENT, Voter, grounds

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


def settle_companies(filings: Sequence[Filing], known: Collection[str]) -> list[Company]:
    """`known` names, such as those of the user's list, are looked for in reports that give none."""
    _share_names(filings, known)
    labels = choose_labels(filings)
    taken = {name_key(label.name) for label in labels.values() if label.supporters}
    decisions = {filing: _decide(filing, labels.get(filing), taken) for filing in filings}
    names = {filing: decision.value for filing, decision in decisions.items()}
    marks = {filing: set(_marks(filing, names[filing], labels.get(filing))) for filing in filings}
    for filing, fuller in _fuller_names(names):
        marks[filing].add(fuller)
    told = {f for f in filings if f.is_told or (f in labels and labels[f].is_name)}
    for later, old, is_sure in _successions(filter(told.isdisjoint, linked(marks)), names):
        if is_sure:
            marks[later].add(name_key(old))
        doubt = f'{"taken as" if is_sure else "it may be"} the later name of "{old}"'
        decisions[later] = decisions[later].doubting(doubt)
    companies = []
    for group in linked(marks):
        others = frozenset(names[f] for f in group) | {labels[f].text for f in group if f in labels}
        codes = (
            code for f in sorted(group, key=lambda f: not f.recorded) for code in f.stock_codes
        )
        own = {filing: decisions[filing] for filing in group}
        companies.append(Company(_chosen_name(group, names), own, others, next(codes, "")))
    return companies


def _share_names(filings: Sequence[Filing], known: Collection[str]) -> None:
    """A report that hardly names its company may mention one that others have established."""
    best = [(filing, filing.ranking[0]) for filing in filings if filing.ranking]
    # A slogan beside the title changes every year, and a name does not.
    beside = Counter(name_key(c.value) for _, c in best if Voter.BESIDE_TITLE in c.voters)
    sure = (c.value for filing, c in best if filing.firm or beside[name_key(c.value)] > 1)
    established = {name_key(name): name for name in (*known, *sure)}
    for filing in (filing for filing in filings if not filing.firm):
        found = Counter[str]()
        for phrase, count in ({c.value: 1 for c in filing.ranking} | filing.clues.phrases).items():
            if meant := established.get(name_key(phrase)):
                found[meant] += count
        for phrase, count in Counter(filing.clues.names.get(Voter.VOICE)).most_common(1):
            if len(stood_for := [x for x in established.values() if fit(phrase, x)]) == 1:
                found[stood_for[0]] += count
        filing.rank_names(found)


def _decide(filing: Filing, label: PathLabel | None, taken: Collection[str]) -> Decision:
    """`taken` are the companies that the labels of the folder name."""
    if filing.recorded and filing.recorded.company:
        return Decision(filing.recorded.company, "your row")
    if name := filing.given.company:
        return Decision(name, "--names").doubting(_denial(filing, name))
    best = filing.ranking[0] if filing.ranking else None
    printed = Decision(best.value, grounds(best.voters)) if best else Decision("")
    if label and label.is_name:
        fitting = (c.voters for c in filing.ranking if either_fit(c.value, label.name))
        decision = Decision(label.name, grounds((Voter.PATH, *next(fitting, ()))))
        denial = _denial(filing, label.text)
        if not denial or either_fit(filing.firm, label.name):
            is_bare = not (label.supporters or best or filing.clues.phrases)
            return decision.doubting(_BY_PATH) if is_bare else decision
        if name_key(filing.firm) in taken:
            return printed.doubting(f'the file\'s name says "{label.text}"')
        # After a change of name, several reports of the label print the same other one.
        is_usual = any(fit(filing.firm, f.firm) for f in label.members if f is not filing)
        return decision if is_usual else decision.doubting(denial)
    if filing.firm:
        return printed
    if label and label.name != label.text:
        doubt = "company taken from its namesakes"
        return Decision(label.name, "the files named like it").doubting(doubt)
    if best and not (label and label.is_likely):
        doubt = f"the company is uncertain: it rests on {printed.grounds or 'little'}"
        return printed.doubting(doubt, "low" if best.score < LEAD else "medium")
    name = label.text if label else filing.files[0].name.stem
    return Decision(name, Voter.PATH.shown).doubting(_BY_PATH, "medium" if label else "low")


def _denial(filing: Filing, label: str) -> str:
    """A parent or a partner may fill the text, but not the cover or the margins."""
    is_titled = filing.firm and set(filing.ranking[0].voters) & set(PROMINENT)
    agrees = bears_out(filing, label) or first_word(filing.firm) == first_word(label)
    return f'the report itself says "{filing.firm}"' if is_titled and not agrees else ""


def _marks(filing: Filing, name: str, label: PathLabel | None) -> Iterator[str]:
    """What it may have in common with the other reports of its company."""
    yield name_key(name)
    if filing.given.company:
        return
    if filing.recorded and label:  # the user's own name for it
        yield name_key(label.name)
    for number in filing.registrations:  # it survives a change of name
        yield f"registered as {number}"
    for code in filing.stock_codes:
        yield f"listed as {code} {first_word(name)}"  # two exchanges may use one code
    for present, former in filing.clues.renamings:
        if name_key(present) == name_key(name):
            yield name_key(former)


def _fuller_names(names: Mapping[Filing, str]) -> Iterator[tuple[Filing, str]]:
    """For each short name, such as "Acme", the key of the one company that it can stand for."""
    years, by_initial = defaultdict(set), defaultdict(set)
    for filing, name in names.items():
        years[name_key(name)].add((filing.genre, filing.year))
        by_initial[name_key(name)[:1]].add(name)
    for filing, short in names.items():
        fits = defaultdict(set)
        for name in () if filing.is_told or is_formal(short) else by_initial[name_key(short)[:1]]:
            if not years[name_key(name)] & years[name_key(short)]:
                fits[fit(short, name)].add(name_key(name))
        if len(found := fits[Fit.SHORTENED] or fits[Fit.START]) == 1:
            yield filing, found.pop()


def _successions(
    groups: Iterable[list[Filing]], names: Mapping[Filing, str]
) -> Iterator[tuple[Filing, str, bool]]:
    """Where like names follow each other in time: the first report, the old name, and if sure."""
    kin = defaultdict(list)
    for group in (group for group in groups if all(filing.year for filing in group)):
        kin[first_word(names[group[0]])].append(sorted(group, key=lambda filing: filing.year))
    for earlier, (first, *_) in (pair for own in kin.values() for pair in permutations(own, 2)):
        old = names[earlier[0]]
        shared = shared_words(old, names[first])
        is_said = name_key(old) in map(name_key, first.clues.names.get(Voter.MENTION, ()))
        if int(first.year) - int(earlier[-1].year) in (1, 2) and shared > 1:
            yield first, old, shared + is_said >= RENAMED


def _chosen_name(group: list[Filing], names: Mapping[Filing, str]) -> str:
    """The user's name, else the latest of the full ones, in its usual spelling."""

    def standing(filing: Filing) -> tuple[bool, ...]:
        return bool(filing.recorded), bool(filing.given.company), is_formal(names[filing])

    def claim(filing: Filing) -> tuple[object, ...]:
        year = filing.recorded.year if filing.recorded else filing.year
        return 0 if any(best) else len(names[filing]), year, len(names[filing])

    best = max(map(standing, group))
    peers = [filing for filing in group if standing(filing) == best]
    key = name_key(names[max(peers, key=claim)])
    spellings = Counter(names[filing] for filing in peers if name_key(names[filing]) == key)
    return max(spellings, key=lambda name: (not name.isupper(), spellings[name]))
