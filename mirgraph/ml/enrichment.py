"""Tests of enrichment whose null is a set of other miRNAs, and not of random genes.

Well-studied miRNAs have many known targets and diseases, and the known targets of nearly all miRNAs lean towards
cancer. Both tests expect that of any miRNA, and look for what goes beyond it.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc


class Null(NamedTuple):
    """miRNA x category: what was counted, and its mean and variance for a miRNA that is studied as much."""

    counts: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @classmethod
    def of_targets(cls, counts: np.ndarray, totals: np.ndarray) -> "Null":
        """Beta-binomial: a pathway's share of a miRNA's targets varies between miRNAs, as much as is seen."""
        n = totals[:, None].astype(float)
        share = counts.sum(axis=0) / n.sum()
        binomial = n * share * (1 - share)
        excess = (((counts - n * share) ** 2) / np.maximum(binomial, 1e-12) - 1).sum(axis=0)
        correlation = np.clip(excess / max((n - 1).sum(), 1), 0, 1)
        return cls(counts, n * share, binomial * (1 + (n - 1) * correlation))

    @classmethod
    def of_links(cls, known: np.ndarray) -> "Null":
        """Independent pairs, whose chances give every miRNA and every disease its number of associations."""
        (rows, row, per_row), (columns, column, per_column) = (
            np.unique(known.sum(axis=axis), return_inverse=True, return_counts=True) for axis in (1, 0)
        )
        x, y = rows / np.sqrt(known.sum()), columns / np.sqrt(known.sum())
        for _ in range(200):
            x = rows / ((y / (1 + np.outer(x, y))) @ per_column)
            y = columns / (per_row @ (x[:, None] / (1 + np.outer(x, y))))
        chances = (1 - 1 / (1 + np.outer(x, y)))[np.ix_(row, column)]
        return cls(known, chances, chances * (1 - chances))

    def test(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each category: the count of these miRNAs, its expectation, and the p-value."""
        observed, mean, variance = (values[chosen].sum(axis=0) for values in self)
        return observed, mean, tail(observed, mean, variance)


def tail(observed: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """The chance of so many or more, for the binomial or negative binomial count with this mean and variance."""
    count, mean = np.maximum(observed, 1), np.maximum(mean, 1e-12)
    ratio = np.maximum(variance / mean, 1e-9)
    ratio = np.where(abs(ratio - 1) < 1e-6, 1 + 1e-6, ratio)
    size = mean / abs(ratio - 1)
    narrow = betainc(count, np.maximum(size - count + 1, 1), np.clip(1 - ratio, 0, 1))
    return np.where(observed > 0, np.where(ratio > 1, betainc(count, size, np.clip(1 - 1 / ratio, 0, 1)), narrow), 1)


def fdr(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's."""
    from scipy.stats import false_discovery_control

    return false_discovery_control(p_values) if len(p_values) else p_values
