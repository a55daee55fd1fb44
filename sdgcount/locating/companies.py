"""One name for each company, by the agreement of its files' names and of its reports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations

from sdgcount.locating.evidence import LEAD, Candidate, Source, grounds, is_firm
from sdgcount.locating.filings import Filing, linked
from sdgcount.locating.findings import Decision
from sdgcount.locating.names import (
    Fit,
    either_fit,
    first_word,
    fit,
    is_formal,
    name_key,
    shared_words,
)
from sdgcount.locating.ranking import PROMINENT, rank_names
from sdgcount.locating.years import printed_year

CROWDED = 0.25
"""Of a label's reports. If more share their year with another company's, it names no company."""
RENAMED = 3
"""Words that two names share, if one company's reports end where the other's begin.

One fewer will do if the later report mentions the earlier name.
"""


@dataclass(frozen=True)
class Company:
    name: str
    filings: dict[Filing, Decision]
    """Each with the grounds on which it is the company's."""
    other_names: frozenset[str]
    stock_code: str


@dataclass(frozen=True)
class _Printed:
    """What one report says."""

    ranking: list[Candidate]
    firm: str
    """Its company, if it leaves no doubt."""
    year: str


def settle_companies(filings: Sequence[Filing], known: Collection[str] = ()) -> list[Company]:
    """`known` names, such as those of the user's list, are looked for in reports that give none."""
    printed = _read_all(filings, known)
    labels = _Labels(printed)
    decisions = {filing: _decide(filing, printed[filing], labels) for filing in filings}
    fuller = _fuller_names(decisions, printed)
    marks = {f: set(_marks(f, decisions[f].value, fuller, labels)) for f in filings}
    companies = []
    unlabelled = {f for f in filings if not (f.recorded or f.given.company or labels.names(f))}
    for earlier, later, shared in _successions(linked(marks), decisions, printed, unlabelled):
        old = decisions[earlier[0]].value
        if shared >= RENAMED:
            marks[later[0]].add(name_key(old))
        doubt = f'{"taken as" if shared >= RENAMED else "it may be"} the later name of "{old}"'
        first = decisions[later[0]]
        decisions[later[0]] = replace(first, doubts=(*first.doubts, doubt))
    for group in linked(marks):
        name = _chosen_name(group, decisions, printed)
        others = {decisions[f].value for f in group} | {labels.of.get(f, name) for f in group}
        codes = [f.recorded.stock_code for f in group if f.recorded]
        codes += [f.given.stock_code or f.clues.stock_code for f in group]
        own = {filing: decisions[filing] for filing in group}
        companies.append(Company(name, own, frozenset(others), next(filter(None, codes), "")))
    return companies


def _read_all(filings: Sequence[Filing], known: Collection[str]) -> dict[Filing, _Printed]:
    """A report that hardly names its company may mention one that others have established."""

    def read(filing: Filing, elsewhere: Mapping[str, int]) -> _Printed:
        ranking = rank_names({**filing.clues.names, Source.OTHER_REPORTS: elsewhere})
        firm = ranking[0].value if is_firm(ranking, either_fit) else ""
        return _Printed(ranking, firm, printed_year(filing.clues.years))

    printed = {filing: read(filing, {}) for filing in filings}
    established = {name_key(name): name for name in known}
    # A slogan beside the title changes every year, and a name does not.
    beside = Counter(
        name_key(own.ranking[0].value)
        for own in printed.values()
        if own.ranking and Source.BESIDE_TITLE in own.ranking[0].sources
    )
    for own in printed.values():
        name = own.ranking[0].value if own.ranking else ""
        if own.firm or beside[name_key(name)] > 1:
            established[name_key(name)] = name
    for filing in (filing for filing, own in printed.items() if not own.firm):
        said = {c.value: 1 for c in printed[filing].ranking} | filing.clues.phrases
        found = Counter[str]()
        for phrase, count in said.items():
            if meant := established.get(name_key(phrase)):
                found[meant] += count
        for phrase, count in Counter(filing.clues.names.get(Source.VOICE)).most_common(1):
            if len(stood_for := [x for x in established.values() if fit(phrase, x)]) == 1:
                found[stood_for[0]] += count
        printed[filing] = read(filing, found)
    return printed


class _Labels:
    """Which piece of each path names the company, and what the reports call that company."""

    def __init__(self, printed: Mapping[Filing, _Printed]) -> None:
        self._printed = printed
        holders = defaultdict(list)
        for filing in printed:
            for label in {name_key(x): x for x in _options(filing)}:
                holders[label].append(filing)
        self._holders = holders
        self._standing: dict[str, int | None] = {}
        firsts = [(f, _options(f)[0]) for f in printed if printed[f].firm and _options(f)]
        telling = [label for filing, label in firsts if self.bears_out(filing, label)]
        self.are_names = 2 * len(telling) >= len(firsts)
        """Whether this folder's files are, as a rule, named after their companies."""
        is_pattern = self.are_names and len(set(map(name_key, telling))) > 1
        self._by_pattern = {name_key(x) for f in printed for x in _options(f)[:1] if is_pattern}
        self._printed_names: dict[str, str] = {}
        self.of: dict[Filing, str] = {}
        for filing in printed:
            usable = [x for x in _options(filing) if self.standing(x) is not None]
            borne_out = [x for x in usable if self.standing(x) or is_formal(x)]
            if filing.given.company or usable:
                self.of[filing] = filing.given.company or (borne_out or usable)[0]
        self._members = defaultdict(list)
        for filing, label in self.of.items():
            self._members[name_key(label)].append(filing)
        self.taken = {name_key(self.name(f)) for f, x in self.of.items() if self.standing(x)}

    def standing(self, label: str) -> int | None:
        """How many of its reports bear it out. None for a sector, a country or "download"."""
        key = name_key(label)
        if key not in self._standing:
            filings = self._holders[key]
            support = sum(self.bears_out(filing, label) for filing in filings)
            firm = {f: name_key(self._printed[f].firm) for f in filings if self._printed[f].firm}
            kin = (f for f in firm if first_word(self._printed[f].firm) == first_word(label))
            against = {f for f in firm if not self.bears_out(f, label)}.difference(kin)
            slots = {(f.genre, self._printed[f].year, name) for f, name in firm.items()}
            clashes = len(slots) - len({slot[:2] for slot in slots})
            is_likely = 2 * support >= len(against) or key in self._by_pattern
            is_one = is_likely and clashes <= CROWDED * len(filings)
            is_one |= is_formal(label) or len(set(firm.values())) <= 1
            self._standing[key] = support if is_one else None
        return self._standing[key]

    def names(self, filing: Filing) -> bool:
        """Whether its label is the name of a company."""
        label = self.of.get(filing, "")
        is_shared = name_key(label) in self._by_pattern and self._members[name_key(label)][1:]
        return bool(label and (self.standing(label) or is_formal(label) or is_shared))

    def is_usual(self, filing: Filing) -> bool:
        """Whether another report with its label prints the same name, as after a change of name."""
        others = (f for f in self._members[name_key(self.of[filing])] if f is not filing)
        return any(fit(self._printed[filing].firm, self._printed[f].firm) for f in others)

    def bears_out(self, filing: Filing, label: str) -> bool:
        own = self._printed[filing]
        likely = [c.value for c in own.ranking if c.score >= min(LEAD, own.ranking[0].score)]
        if any(either_fit(label, name) for name in likely):
            return True
        if own.firm:
            return False
        return any(either_fit(label, phrase) >= Fit.SHORTENED for phrase in filing.clues.phrases)

    def name(self, filing: Filing) -> str:
        label = self.of[filing]
        if label not in self._printed_names:
            self._printed_names[label] = self._printed_name(label)
        return self._printed_names[label]

    def _printed_name(self, label: str) -> str:
        """As its reports print it, unless the label says more."""
        members = self._members[name_key(label)]
        scores = Counter[str]()
        for member in members:
            for candidate in self._printed[member].ranking:
                scores[candidate.value] += round(10 * candidate.score)
        ranked = [name for name, _ in scores.most_common()]
        firm = [name for name in ranked if any(self._printed[f].firm == name for f in members)]
        spelt_out = [name for name in ranked if fit(label, name) >= Fit.SHORTENED]
        if is_formal(label):
            return next(iter(spelt_out), label)
        akin = [name for name in (*ranked[:1], *firm) if either_fit(label, name)]
        akin = [name for name in akin if name in firm or is_formal(name)]
        full = [name for name in spelt_out if is_formal(name)]
        longer = {name_key(x): x for x in reversed(ranked) if is_formal(x) and fit(label, x)}
        # One word may be a brand or a ticker, and is better replaced by the report's own name.
        for_one_word = [*longer.values()] if len(longer) == 1 and not firm else firm
        others = for_one_word if " " not in label or not spelt_out else []
        return next(chain((x for x in full if x in firm), akin, full, others, spelt_out), label)


def _options(filing: Filing) -> list[str]:
    return [label for name in filing.names for label in name.labels]


def _decide(filing: Filing, own: _Printed, labels: _Labels) -> Decision:
    if filing.recorded:
        return Decision(filing.recorded.company, "your row")
    label = labels.of.get(filing, "")
    best = own.ranking[0] if own.ranking else None
    agrees = bool(label) and labels.bears_out(filing, label)
    # A parent or a partner may fill the text, but not the cover or the margins.
    is_titled = own.firm and set(own.ranking[0].sources) & set(PROMINENT)
    is_foreign = is_titled and not agrees and first_word(own.firm) != first_word(label)
    says_other = (f'the report itself says "{own.firm}"',) if is_foreign else ()
    if filing.given.company:
        return Decision(filing.given.company, "--names", says_other)
    if labels.names(filing):
        name = labels.name(filing)
        fitting = (c.sources for c in own.ranking if either_fit(c.value, name))
        reasons = grounds((Source.PATH, *next(fitting, ())))
        if not is_foreign or either_fit(own.firm, name):
            is_bare = not (labels.standing(label) or own.ranking or filing.clues.phrases)
            return Decision(name, reasons, ("company taken from the file's name",) * is_bare)
        if best and name_key(own.firm) in labels.taken:
            return Decision(own.firm, grounds(best.sources), (f'the file\'s name says "{label}"',))
        return Decision(name, reasons, () if labels.is_usual(filing) else says_other)
    if best and own.firm:
        return Decision(own.firm, grounds(best.sources))
    if label and (name := labels.name(filing)) != label:
        return Decision(name, "the files named like it", ("company taken from its namesakes",))
    if best and not (label and labels.are_names):
        doubt = f"the company is uncertain: it rests on {grounds(best.sources) or 'little'}"
        return Decision(best.value, grounds(best.sources), (doubt,), best.score < LEAD)
    name = label or filing.names[0].stem
    return Decision(name, Source.PATH.shown, ("company taken from the file's name",), not label)


def _fuller_names(
    decisions: Mapping[Filing, Decision], printed: Mapping[Filing, _Printed]
) -> dict[str, str]:
    """For each short name, such as "Acme", the one company that it can stand for."""
    years, by_initial = defaultdict(set), defaultdict(set)
    for filing, decision in decisions.items():
        years[name_key(decision.value)].add((filing.genre, printed[filing].year))
        by_initial[name_key(decision.value)[0]].add(decision.value)
    fuller = {}
    for filing, decision in decisions.items():
        short = decision.value
        if filing.recorded or filing.given.company:
            continue
        fits = defaultdict(set)
        for name in by_initial[name_key(short)[0]]:
            if not years[name_key(name)] & years[name_key(short)]:
                fits[fit(short, name)].add(name_key(name))
        found = fits[Fit.SHORTENED] or fits[Fit.START]
        if len(found) == 1 and not is_formal(short):
            (fuller[short],) = found
    return fuller


def _successions(
    groups: list[list[Filing]],
    decisions: Mapping[Filing, Decision],
    printed: Mapping[Filing, _Printed],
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
        said = map(name_key, later[0].clues.names.get(Source.MENTION, ()))
        if gap in (1, 2) and shared > 1:
            yield earlier, later, shared + (name_key(decisions[earlier[0]].value) in said)


def _marks(filing: Filing, name: str, fuller: Mapping[str, str], labels: _Labels) -> Iterator[str]:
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
    group: list[Filing], decisions: Mapping[Filing, Decision], printed: Mapping[Filing, _Printed]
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
