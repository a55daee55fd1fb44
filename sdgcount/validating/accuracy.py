"""Precision, recall and F1 in the whole study, estimated from a stratified sample."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from sdgcount.text.arrays import Indexes
from sdgcount.validating.agreement import LEVEL, Estimate, Floats

Mask = NDArray[np.bool_]
_FEWEST_STEPS = 10  # of one miss each, in all that was given: with fewer, recall is too coarse


@dataclass(frozen=True)
class Sample:
    """A row for each coded text. `given` and `true` have a column for each goal that is scored."""

    weights: Floats
    """How many texts of the study each stands for."""
    strata: Indexes

    def precision(self, given: Mask, true: Floats) -> Estimate:
        has_any = given.sum(1) > 0
        return self.share((given * true).sum(1), (given * (1 - true)).sum(1), has_any, has_any)

    def recall(self, given: Mask, true: Floats) -> Estimate:
        """Only its interval, where one missed text would stand for much of all that was given.

        Most samples then hold no miss and a few hold one that weighs far too much, so the ratio is
        too high on average. What the coders said must not decide, or that would bias the rest.
        """
        hits, misses, may_miss = (given * true).sum(1), (~given * true).sum(1), (~given).sum(1) > 0
        found = self.share(hits, misses, given.sum(1) > 0, may_miss)
        undrawn = self._typical_weight(may_miss) - 1
        is_coarse = self.weights @ given.sum(1) < _FEWEST_STEPS * undrawn
        return found._replace(value=np.nan) if is_coarse else found

    def f1(self, given: Mask, true: Floats) -> Estimate:
        """A rising function of the share of hits among hits and errors, so its bounds map too."""
        hits, errors = (given * true).sum(1), np.abs(given - true).sum(1)
        shares = self.share(hits, errors, given.sum(1) > 0, np.ones(len(given), np.bool_))
        return Estimate(*(2 * share / (1 + share) for share in shares))

    def share(self, hits: Floats, misses: Floats, may_hit: Mask, may_miss: Mask) -> Estimate:
        """The weighted share of hits, with Jeffreys's interval extended to weights.

        A sample often has no miss among the texts that weigh most, and its variance alone would
        then promise too much. So half a hit and half a miss are added, each with the weight that
        such a text would have, and the interval is that of the beta distribution with the
        resulting share and variance. With equal weights, that is Jeffreys's.
        """
        seen = np.array([self.weights @ hits, self.weights @ misses])
        if not seen.any():
            return Estimate()
        value = float(seen[0] / seen.sum())
        typical = np.array([self._typical_weight(may_hit), self._typical_weight(may_miss)])

        def bound(level: float, added: Floats) -> float:
            total = seen.sum() + added.sum() / 2
            mean = (seen[0] + added[0] / 2) / total
            residuals = self.weights * (hits - mean * (hits + misses))
            variance = self._variance(residuals) + np.square(added * [1 - mean, mean]).sum() / 2
            size = mean * (1 - mean) * total**2 / variance
            return float(stats.beta.ppf(level, mean * size, (1 - mean) * size))

        # A heavy miss that nobody saw must lower the lower bound, but not the upper one.
        low = bound((1 - LEVEL) / 2, np.minimum(typical, typical[1]))
        high = bound((1 + LEVEL) / 2, np.minimum(typical, typical[0]))
        return Estimate(value, min(low, value), max(high, value))

    def _typical_weight(self, texts: Mask) -> float:
        """The mean weight over the texts of the study for which these stand."""
        weights = self.weights[texts] if texts.any() else self.weights
        return float(np.average(weights, weights=weights))

    def _variance(self, values: Floats) -> float:
        """Of their sum. A stratum with one text has no mean of its own, and is measured from 0."""
        sizes = np.bincount(self.strata)[self.strata]
        means = np.bincount(self.strata, values)[self.strata] / sizes * (sizes > 1)
        return float((np.square(values - means) * sizes / np.maximum(sizes - 1, 1)).sum())
