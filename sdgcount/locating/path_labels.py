"""Which piece of each path names the company, and what the reports call that company."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from sdgcount.locating.filings import Filing
from sdgcount.locating.spellings import Fit, either_fit, first_word, fit, is_formal, name_key
from sdgcount.locating.votes import LEAD

CROWDED = 0.25
"""Of a label's reports. If more share their year with another company's, it names no company."""


@dataclass(eq=False)
class PathLabel:
    """A piece of a path, which may as well be a sector, a country or "download"."""

    text: str
    holders: list[Filing]
    """Those whose paths have it."""
    is_likely: bool
    """This folder's files are, as a rule, named after their companies."""
    by_pattern: bool
    """It stands where the names of several companies stand in other paths."""
    members: list[Filing] = field(default_factory=list)
    """The holders for which it is the best label."""

    @cached_property
    def supporters(self) -> set[Filing]:
        return {filing for filing in self.holders if bears_out(filing, self.text)}

    @cached_property
    def may_be_name(self) -> bool:
        firm = {filing: name_key(filing.firm) for filing in self.holders if filing.firm}
        if is_formal(self.text) or len(set(firm.values())) <= 1:
            return True
        others = firm.keys() - self.supporters
        against = sum(first_word(filing.firm) != first_word(self.text) for filing in others)
        slots = {(filing.genre, filing.year, name) for filing, name in firm.items()}
        is_crowded = len(slots) - len({slot[:2] for slot in slots}) > CROWDED * len(self.holders)
        return not is_crowded and (self.by_pattern or 2 * len(self.supporters) >= against)

    @property
    def is_name(self) -> bool:
        return bool(
            self.supporters or is_formal(self.text) or (self.by_pattern and self.members[1:])
        )

    @cached_property
    def name(self) -> str:
        """As its reports print it, unless the label says more."""
        label, scores = self.text, Counter[str]()
        for candidate in (c for member in self.members for c in member.ranking):
            scores[candidate.value] += round(10 * candidate.score)
        ranked = [name for name, _ in scores.most_common()]
        firm = [name for name in ranked if any(member.firm == name for member in self.members)]
        spelt_out = [name for name in ranked if fit(label, name) >= Fit.SHORTENED]
        if is_formal(label):
            return next(iter(spelt_out), label)
        akin = [name for name in (*filter(is_formal, ranked[:1]), *firm) if either_fit(label, name)]
        full = [name for name in spelt_out if is_formal(name)]
        longer = {name_key(x): x for x in reversed(ranked) if is_formal(x) and fit(label, x)}
        # One word may be a brand or a ticker, and is better replaced by the report's own name.
        for_one_word = [*longer.values()] if len(longer) == 1 and not firm else firm
        others = for_one_word if " " not in label or not spelt_out else []
        return next(chain((x for x in full if x in firm), akin, full, others, spelt_out), label)


def choose_labels(filings: Sequence[Filing]) -> dict[Filing, PathLabel]:
    """For each filing that has one."""
    holders: dict[str, dict[Filing, str]] = defaultdict(dict)
    for filing in filings:
        for text in filing.labels:
            holders[name_key(text)].setdefault(filing, text)
    firm = [filing for filing in filings if filing.firm and filing.labels]
    telling = [name_key(f.labels[0]) for f in firm if bears_out(f, f.labels[0])]
    are_names = 2 * len(telling) >= len(firm)
    firsts = {name_key(text) for filing in filings for text in filing.labels[:1]}
    by_pattern = firsts if are_names and len(set(telling)) > 1 else set()
    labels = {
        key: PathLabel(max(own.values(), key=len), list(own), are_names, key in by_pattern)
        for key, own in holders.items()
    }
    chosen = {}
    for filing in filings:
        if usable := [x for text in filing.labels if (x := labels[name_key(text)]).may_be_name]:
            chosen[filing] = next(
                (x for x in usable if x.supporters or is_formal(x.text)), usable[0]
            )
            chosen[filing].members.append(filing)
    return chosen


def bears_out(filing: Filing, label: str) -> bool:
    likely = [c.value for c in filing.ranking if c.score >= min(LEAD, filing.ranking[0].score)]
    phrases = () if filing.firm else filing.clues.phrases
    in_text = (either_fit(label, phrase) >= Fit.SHORTENED for phrase in phrases)
    return any(either_fit(label, name) for name in likely) or any(in_text)
