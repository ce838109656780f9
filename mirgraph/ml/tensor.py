"""CP decomposition of a sparse 0/1 tensor. No sweep forms the dense reconstruction."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

Factors = list[np.ndarray]


class WeightedTensor:
    """A miRNA x disease x type tensor as the coordinates of its ones. Ones may have weights; zeros have weight 1."""

    def __init__(self, tensor: np.ndarray) -> None:
        self.shape = tensor.shape
        self.cells = np.argwhere(tensor)
        self.reweigh(np.ones(len(self.cells)))

    def reweigh(self, weights: np.ndarray) -> None:
        """Give each of `cells` a weight."""
        self._weighted = [self._slices(weights, mode) for mode in (0, 1)]
        self._excess = [self._slices(weights - 1, mode) for mode in (0, 1)]

    def moments(self, mode: int, factors: Factors) -> tuple[np.ndarray, np.ndarray]:
        """(w * X) K and K'K, with X unfolded along the mode and K the other factors' Khatri-Rao product."""
        first, second = _others(factors, mode)
        return self._contract(self._weighted, mode, first, second), (first.T @ first) * (second.T @ second)

    def solve(self, mode: int, factors: Factors, ridge: float, pull: np.ndarray | float = 0) -> np.ndarray:
        """One factor's weighted least-squares update, given the others.

        A row is ((w * x) K + pull) (K' diag(w) K + ridge I)^-1. There
        K' diag(w) K is K'K, which all rows share, plus the outer products of the few rows of K with a weight above 1.
        """
        right, shared = self.moments(mode, factors)
        rank = len(shared)
        right, shared = right + pull, shared + ridge * np.eye(rank)
        if not self._excess[0].nnz:
            return right @ np.linalg.inv(shared)
        rows, columns, mirrored = _upper_triangle(rank)
        outer = (factor.take(rows, axis=1) * factor.take(columns, axis=1) for factor in _others(factors, mode))
        grams = shared + self._contract(self._excess, mode, *outer).take(mirrored, axis=1)
        return np.linalg.solve(grams, right[..., None])[..., 0]

    def _slices(self, values: np.ndarray, mode: int) -> sparse.csr_array:
        """A matrix with a row for each type and entity of this mode, and a column for each entity of the other."""
        rows = self.cells[:, 2] * self.shape[mode] + self.cells[:, mode]
        shape = self.shape[2] * self.shape[mode], self.shape[1 - mode]
        matrix = sparse.csr_array((values, (rows, self.cells[:, 1 - mode])), shape=shape)
        matrix.eliminate_zeros()
        return matrix

    def _contract(self, slices: list[sparse.csr_array], mode: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The tensor unfolded along a mode, times the Khatri-Rao product of two matrices for the other modes."""
        by_type = (slices[min(mode, 1)] @ first).reshape(self.shape[2], -1, first.shape[1])
        return np.einsum("kir,ir->kr" if mode == 2 else "kir,kr->ir", by_type, second)


def with_unclassed(tensor: np.ndarray, known: np.ndarray) -> np.ndarray:
    """With one more slice for any pairs that are known without a class, so that they are not taken for zeros."""
    unclassed = known & ~tensor.any(axis=2)
    return np.dstack([tensor, unclassed]) if unclassed.any() else tensor


def decompose(sweep: Callable[[Factors], None], shape: tuple[int, ...], settings: Any, seed: int) -> np.ndarray:
    """The reconstruction after sweeps from a uniform start, once a sweep changes it by less than the tolerance."""
    rng = np.random.RandomState(seed)
    factors = [rng.rand(size, settings.rank) for size in shape]
    for _ in range(settings.max_sweeps):
        before = list(factors)
        sweep(factors)
        if relative_change(before, factors) < settings.tolerance:
            break
    return (factors[0] * factors[2][:, None] @ factors[1].T).transpose(1, 2, 0)


def values_at(factors: Factors, cells: np.ndarray) -> np.ndarray:
    """The reconstruction at these coordinates."""
    return np.prod([factor[index] for factor, index in zip(factors, cells.T, strict=True)], axis=0).sum(axis=1)


def relative_change(old: Factors, new: Factors) -> float:
    """|new - old| / |old| of two reconstructions, from the factors' Gram matrices."""
    size = _inner(old, old)
    return float(np.sqrt(max(size + _inner(new, new) - 2 * _inner(old, new), 0) / size)) if size else 0.0


def _others(factors: Factors, mode: int) -> Factors:
    return factors[:mode] + factors[mode + 1 :]


def _inner(left: Factors, right: Factors) -> float:
    first, second, third = (one.T @ other for one, other in zip(left, right, strict=True))
    return float((first * second * third).sum())


@cache
def _upper_triangle(size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows and columns of a symmetric matrix's distinct entries, and which of them each cell holds."""
    rows, columns = np.triu_indices(size)
    mirrored = np.empty((size, size), dtype=int)
    mirrored[rows, columns] = mirrored[columns, rows] = np.arange(len(rows))
    return rows, columns, mirrored
