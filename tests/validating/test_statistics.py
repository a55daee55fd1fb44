"""The statistics, against other libraries, published values and a known truth."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats import inter_rater
from statsmodels.stats.proportion import proportion_confint

from sdgcount.validating.accuracy import Sample
from sdgcount.validating.agreement import kappa, rank_correlation
from sdgcount.validating.design import Stratum
from sdgcount.validating.pooling import weights_of
from sdgcount.validating.stratified import allocate, merged_strata


def ratings(texts, raters, questions=1, levels=2, seed=0):
    chance = np.random.default_rng(seed)
    true = chance.integers(levels, size=(texts, 1, questions))
    noise = chance.integers(levels, size=(texts, raters, questions))
    return np.where(chance.random(noise.shape) < 0.3, noise, true).astype(float)


def test_cohens_kappa_and_its_interval_equal_a_case_worked_by_hand():
    # Agreement is 0.7 and chance 0.5. The variance of Fleiss, Cohen and Everitt is 0.016128.
    pairs = np.repeat([[1.0, 1], [1, 0], [0, 1], [0, 0]], [20, 5, 10, 15], axis=0)
    margin = 1.959964 * 0.016128**0.5
    assert kappa(pairs[..., None]) == pytest.approx((0.4, 0.4 - margin, 0.4 + margin))


@pytest.mark.parametrize(("questions", "levels"), [(1, 2), (1, 5), (17, 2), (17, 5)])
def test_cohens_kappa_equals_scikit_learns(questions, levels):
    rated = ratings(80, 2, questions, levels)
    expected = metrics.cohen_kappa_score(rated[:, 0].ravel(), rated[:, 1].ravel(), weights="linear")
    assert kappa(rated, levels).value == pytest.approx(expected)


def test_fleiss_kappa_and_its_jackknife_equal_those_made_with_statsmodels():
    rated = ratings(40, 4, questions=3)

    def reference(own):
        table, _ = inter_rater.aggregate_raters(own.transpose(0, 2, 1).reshape(-1, 4))
        return inter_rater.fleiss_kappa(table)

    left_out = [reference(np.delete(rated, text, axis=0)) for text in range(40)]
    value, margin = reference(rated), stats.norm.ppf(0.975) * np.sqrt(39 * np.var(left_out))
    assert kappa(rated) == pytest.approx((value, value - margin, value + margin))


def test_fleiss_kappa_uses_texts_that_not_every_coder_has_coded():
    pairs = ratings(60, 2)
    teams = np.full((60, 4, 1), np.nan)
    teams[:30, :2], teams[30:, 2:] = pairs[:30], pairs[30:]
    expected = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(pairs[..., 0])[0])
    assert kappa(teams).value == pytest.approx(expected)


def test_kappa_is_unknown_where_all_say_the_same_and_never_a_certain_zero():
    assert np.isnan(kappa(np.zeros((9, 2, 1)))).all()
    value, low, high = kappa(np.array([[0.0, 0]] * 8 + [[0, 1]])[..., None])
    assert value == 0 and np.isnan([low, high]).all()
    for pairs in ([[0.0, 0]] * 9 + [[0, 1]] * 9, [[0.0, 0]] * 20 + [[1, 1], [1, 0]]):
        assert np.isnan(kappa(np.array(pairs)[..., None]).low)


def test_rank_correlation_is_that_of_the_ranks():
    found = rank_correlation(np.arange(7.0), np.array([1.0, 0, 3, 2, 5, 4, 60]))
    assert found.value == pytest.approx(1 - 6 * 6 / (7 * 48))
    margin = 1.959964 * np.sqrt((1 + found.value**2 / 2) / 4)
    assert np.arctanh(found[1:]) - np.arctanh(found.value) == pytest.approx([-margin, margin])
    assert np.isnan(rank_correlation(np.arange(7.0), np.ones(7))).all()


def test_weighted_figures_equal_scikit_learns():
    given, true = ratings(200, 2, questions=17).transpose(1, 0, 2)
    strata = np.arange(200) % 4
    sample = Sample(weights := np.array([1.0, 3, 10, 50])[strata], strata)
    found = [f(given > 0, true).value for f in (sample.precision, sample.recall, sample.f1)]
    expected = metrics.precision_recall_fscore_support(
        true, given, average="micro", sample_weight=weights
    )
    assert found == pytest.approx(expected[:3])


@pytest.mark.parametrize(("hits", "texts"), [(81, 263), (15, 148), (1, 29), (45, 50)])
def test_with_equal_weights_the_interval_is_jeffreys(hits, texts):
    true = (np.arange(texts) < hits).astype(float)[:, None]
    # A stratum for each, which leaves out the correction n / (n - 1) that Jeffreys's lacks.
    alone = Sample(np.full(texts, 7.0), np.arange(texts)).precision(true > -1, true)
    expected = (hits / texts, *proportion_confint(hits, texts, method="jeffreys"))
    assert alone == pytest.approx(expected)
    together = Sample(np.full(texts, 7.0), np.zeros(texts, int)).precision(true > -1, true)
    assert together == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("size", [1, 2, 7, 8, 9, 10, 25, 60, 67, 300, 10_000])
def test_every_stratum_is_drawn_from_whatever_the_size(size):
    sizes = np.array([0, 1, 2, *range(5, 155, 10), 400, 3000])
    groups = merged_strata(sizes, size)
    strata = [Stratum("", sizes[group].sum(), min(group) < 18) for group in groups]
    numbers = allocate(strata, size)
    assert sorted(part for group in groups for part in group) == list(range(1, 20))
    assert numbers.sum() == min(size, sizes.sum())
    assert all(min(2, size, s.size) <= n <= s.size for s, n in zip(strata, numbers, strict=True))
    coded = np.repeat(np.arange(len(strata)), numbers)
    assert weights_of(strata, coded).sum() == pytest.approx(sizes.sum())


def test_strata_of_the_same_kind_stand_for_one_that_nobody_has_coded():
    strata = [Stratum("a", 10, True), Stratum("b", 30, True), Stratum("c", 500, False)]
    assert weights_of(strata, np.array([1, 1, 2])).tolist() == [20, 20, 500]


def simulated(coded_share, runs):
    """For each measure and for all goals, a common one and a rare one: errors and coverage."""
    chance = np.random.default_rng(1)
    texts, shares = 40_000, np.geomspace(0.004, 0.15, 17)
    true = chance.random((texts, 17)) < shares
    given = chance.random(true.shape) < np.where(true, 0.7, shares / 4)
    is_near = chance.random(texts) < np.where(true.any(axis=1), 0.5, 0.1)
    classes = np.where(given.any(axis=1), given.argmax(axis=1) + 1, np.where(is_near, 18, 19))
    members = [np.flatnonzero(classes == stratum) for stratum in range(1, 20)]
    strata = [Stratum("", len(own), index < 17) for index, own in enumerate(members)]
    numbers, scopes = allocate(strata, 300), [slice(None), slice(16, 17), slice(2, 3)]
    truths = [
        metrics.precision_recall_fscore_support(
            true[:, own].ravel(), given[:, own].ravel(), average="binary"
        )[:3]
        for own in scopes
    ]
    found = []
    for _ in range(runs):
        drawn = [chance.choice(own, n, False) for own, n in zip(members, numbers, strict=True)]
        rows = chance.permutation(np.concatenate(drawn))[: int(300 * coded_share)]
        sample = Sample(weights_of(strata, classes[rows] - 1), classes[rows])
        measures = sample.precision, sample.recall, sample.f1
        pairs = ((given[rows, own], true[rows, own] * 1.0) for own in scopes)
        found.append([[measure(*pair) for measure in measures] for pair in pairs])
    value, low, high = np.moveaxis(np.array(found), -1, 0)
    is_covered = np.where(np.isnan(low), np.nan, (low <= truths) & (truths <= high))
    errors = np.ma.masked_invalid(value - truths)
    return errors.mean(axis=0).filled(np.nan), np.nanmean(is_covered, axis=0)


@pytest.mark.parametrize("coded_share", [1, 0.5])
def test_estimates_are_unbiased_and_their_intervals_cover_the_truth(coded_share):
    bias, coverage = simulated(coded_share, runs=600)
    assert np.abs(bias[0]).max() < 0.006 and np.abs(bias[1]).max() < 0.02
    assert coverage[0] == pytest.approx([0.95] * 3, abs=0.02)
    # Most samples hold none of a rare goal's misses, so its recall has only an interval.
    assert np.isnan(bias[2, 1]) and np.abs(bias[2, [0, 2]]).max() < 0.03
    assert coverage[1:] == pytest.approx(np.full((2, 3), 0.95), abs=0.04)


@pytest.mark.parametrize("misses", [0, 1, 3])
@pytest.mark.parametrize(("weight", "has_value"), [(1, True), (4, True), (6, False)])
def test_the_weights_alone_decide_whether_recall_has_a_value(weight, has_value, misses):
    given = np.arange(60) < 40
    sample = Sample(np.where(given, 1.0, weight), given.astype(int))
    value, low, high = sample.recall(given[:, None], (np.arange(60) < 40 + misses)[:, None] * 1.0)
    expected = 40 / (40 + weight * misses)
    assert low < expected <= high
    assert value == pytest.approx(expected if has_value else np.nan, nan_ok=True)
