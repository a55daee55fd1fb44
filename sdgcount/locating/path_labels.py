"""What each report prints as its company, and which piece of its path names that company."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from sdgcount.locating.filings import Filing
from sdgcount.locating.ranking import rank_names
from sdgcount.locating.spellings import (
    Fit,
    either_fit,
    first_word,
    fit,
    is_formal,
    name_key,
)
from sdgcount.locating.votes import LEAD, Candidate, Voter, is_firm
from sdgcount.locating.years import printed_year

CROWDED = 0.25
"""Of a label's reports. If more share their year with another company's, it names no company."""


@dataclass(frozen=True)
class Printed:
    """What one report says."""

    ranking: list[Candidate]
    firm: str
    """Its company, if it leaves no doubt."""
    year: str


def read_printed(filings: Sequence[Filing], known: Collection[str]) -> dict[Filing, Printed]:
    """A report that hardly names its company may mention one that others have established."""

    def read(filing: Filing, elsewhere: Mapping[str, int]) -> Printed:
        ranking = rank_names({**filing.clues.names, Voter.OTHER_REPORTS: elsewhere})
        firm = ranking[0].value if is_firm(ranking, either_fit) else ""
        return Printed(ranking, firm, printed_year(filing.clues.years))

    printed = {filing: read(filing, {}) for filing in filings}
    established = {name_key(name): name for name in known}
    # A slogan beside the title changes every year, and a name does not.
    beside = Counter(
        name_key(own.ranking[0].value)
        for own in printed.values()
        if own.ranking and Voter.BESIDE_TITLE in own.ranking[0].voters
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
        for phrase, count in Counter(filing.clues.names.get(Voter.VOICE)).most_common(1):
            if len(stood_for := [x for x in established.values() if fit(phrase, x)]) == 1:
                found[stood_for[0]] += count
        printed[filing] = read(filing, found)
    return printed


class Labels:
    """Which piece of each path names the company, and what the reports call that company."""

    def __init__(self, printed: Mapping[Filing, Printed]) -> None:
        self._printed = printed
        holders = defaultdict(list)
        for filing in printed:
            for label in {name_key(x): x for x in filing.labels}:
                holders[label].append(filing)
        self._holders = holders
        self._standing: dict[str, int | None] = {}
        firsts = [(f, f.labels[0]) for f in printed if printed[f].firm and f.labels]
        telling = [label for filing, label in firsts if self.bears_out(filing, label)]
        self.are_names = 2 * len(telling) >= len(firsts)
        """Whether this folder's files are, as a rule, named after their companies."""
        is_pattern = self.are_names and len(set(map(name_key, telling))) > 1
        self._by_pattern = {name_key(x) for f in printed for x in f.labels[:1] if is_pattern}
        self._printed_names: dict[str, str] = {}
        self.of: dict[Filing, str] = {}
        for filing in printed:
            usable = [x for x in filing.labels if self.standing(x) is not None]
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

    def is_name(self, filing: Filing) -> bool:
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
