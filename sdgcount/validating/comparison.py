"""The `compare` command: how far two output folders agree on the reports that both have."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd
from statsmodels.stats.proportion import proportion_confint

from sdgcount.errors import UsageError
from sdgcount.files.paths import Address
from sdgcount.goals import NAMES
from sdgcount.validating.agreement import Estimate, Floats, kappa, rank_correlation
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.measures import DEEPEST, OF_GOALS, OF_REPORTS
from sdgcount.workspace.results import KEY, Results

log = logging.getLogger(__name__)
COLUMNS = ["measure", "goal", "statistic", "value", "low", "high", "n", "first", "second"]
_LEVELS = {"addressed": 2, "claimed": 2, "unsupported": 2, "depth": DEEPEST + 1}
"""The measures of a goal that are verdicts. The others are counts."""


class Comparison:
    def __init__(self, first: Address, second: Address) -> None:
        folders = [Results(Workspace(address)) for address in (first, second)]
        for results in folders:
            results.check_whole()
        one, other = (own.companies[own.usable].set_index(KEY) for own in folders)
        shared = one.index.intersection(other.index)
        if shared.empty:
            raise UsageError(
                f"{first} and {second} have no counted report in common: "
                "reports are paired by company and year, so give both the same pages file"
            )
        for address, own in ((first, one), (second, other)):
            if alone := len(own) - len(shared):
                log.warning("Reports that only %s has figures for are left out: %d", address, alone)
        self.reports = one.loc[shared], other.loc[shared]
        self._goals = [shared.to_frame(index=False).merge(own.goals, "left") for own in folders]

    @property
    def measures(self) -> list[str]:
        """Those of reports that both folders have."""
        return [measure.name for measure in OF_REPORTS if len(self._values(measure.name))]

    def differs(self, measure: str) -> bool:
        values = self._values(measure)
        return bool((values["first"] != values["second"]).any())

    def agreement(self) -> pd.DataFrame:
        """A measure that either folder lacks has no row."""
        rows = [
            (measure, goal, statistic, *found, len(values), *(values[:, n].mean() for n in (0, 1)))
            for measure, goal, statistic, found, values in self._statistics()
        ]
        return pd.DataFrame(rows, columns=COLUMNS).round(4).astype({"n": "Int64"})

    def movers(self, measure: str) -> pd.DataFrame:
        """The reports that change, by how many places. Rank 1 is the highest; ties share a mean."""
        if measure not in self.measures:
            raise UsageError(f"--movers {measure!r} is not one of: {', '.join(self.measures)}")
        table = self._values(measure)
        table[["first_rank", "second_rank"]] = table.rank(ascending=False).to_numpy(float)
        table["moved"] = table["first_rank"] - table["second_rank"]
        one, other = self._of_goal("addressed").swapaxes(0, 1)
        for name, changed in (("gained", other - one == 1), ("lost", one - other == 1)):
            listed = [" ".join(map(str, np.flatnonzero(row) + 1)) for row in changed]
            table[f"goals_{name}"] = pd.Series(listed, self.reports[0].index)
        order = pd.DataFrame({"places": table["moved"], "by": table["second"] - table["first"]})
        ranked = order.abs().sort_values(["places", "by"], ascending=False, kind="stable")
        return table.loc[ranked.index[ranked.any(axis=1)]].reset_index()

    def _values(self, measure: str) -> pd.DataFrame:
        first, second = (own[measure] for own in self.reports)
        return pd.DataFrame({"first": first, "second": second}).dropna()

    def _of_goal(self, measure: str) -> Floats:
        """By report, folder and goal."""
        sides = [own[measure].to_numpy(float, na_value=np.nan) for own in self._goals]
        return np.stack([side.reshape(-1, len(NAMES)) for side in sides], axis=1)

    def _statistics(self) -> Iterator[tuple[str, str | None, str, Estimate, Floats]]:
        for measure in self.measures:
            values = self._values(measure).to_numpy(float)
            yield measure, None, "spearman", rank_correlation(*values.T), values
        scopes = {"all": slice(None), **{str(goal): slice(goal - 1, goal) for goal in NAMES}}
        for name in (measure.name for measure in OF_GOALS):
            every = self._of_goal(name)
            for goal, own in scopes.items():
                values = every[..., own][~np.isnan(every[..., own]).any(axis=(1, 2))]
                if not len(values):
                    continue
                if name in _LEVELS:
                    yield name, goal, "agreement", _share_same(values), values
                    yield name, goal, "kappa", kappa(values, _LEVELS[name]), values
                elif goal != "all":
                    yield name, goal, "spearman", rank_correlation(*values[..., 0].T), values


def _share_same(values: Floats) -> Estimate:
    """No interval for all goals together, as those of one report are not independent."""
    same = values[:, 0] == values[:, 1]
    bounds = proportion_confint(same.sum(), same.size, method="wilson")
    return Estimate(same.mean(), *bounds) if same.shape[1] == 1 else Estimate(same.mean())
