"""How far two sets of labels agree."""

import numpy as np
from numpy.typing import ArrayLike


def precision_and_recall(truth: ArrayLike, found: ArrayLike) -> tuple[float, float]:
    both = np.logical_and(truth, found).sum()
    return both / max(np.sum(found), 1), both / max(np.sum(truth), 1)


def macro_f1(truth: ArrayLike, found: ArrayLike) -> float:
    """The mean F1 of the classes."""
    classes = np.unique(truth)[:, None]
    wanted, given = np.asarray(truth) == classes, np.asarray(found) == classes
    return float(np.mean(2 * (wanted & given).sum(1) / (wanted.sum(1) + given.sum(1))))


def weighted_kappa(first: ArrayLike, second: ArrayLike, power: int) -> float:
    """Cohen's kappa with linear (power 1) or quadratic (power 2) weights."""
    distances = np.abs(np.subtract.outer(first, second)) ** power
    return float(1 - distances.diagonal().mean() / distances.mean())
