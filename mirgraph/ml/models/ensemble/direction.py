"""Direction by a Gaussian process over pairs, fitted to each pair's mean reported sign.

    cov[(m, d), (m', d')] = Km[m, m'] Kd[d, d'] + paper x (share of their papers in common) + noise x (same pair)

Km and Kd are weighted sums of kernels. The paper term matters: one screen reports dozens of miRNAs the same way, and
that says little about what the next study will find. It counts as noise, and no prediction is made from it.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.ensemble.relations import Relation
from mirgraph.ml.similarity import cosine, dense

BLOCK, MOST_BLOCKS = 300, 40
LEAST_NOISE = 0.05
HINT = 0.5
"""What a direction that keywords suggest counts for, beside a curated one."""


class Kernels(NamedTuple):
    """Each a stack of square matrices."""

    mirna: np.ndarray
    disease: np.ndarray

    @classmethod
    def of(cls, data: Dataset, kinship: dict[str, Relation], semantic: np.ndarray) -> "Kernels":
        """A similarity need not be a valid kernel, but the cosine between its rows is.

        Each side starts with a constant and the identity. miRNAs that are studied as much are alike too.
        """
        network = data.given.get("mirna_genes", np.zeros((len(data.mirnas),) * 2, dtype=np.float32))
        sides = []
        for axis, own, similarity, powers in (
            (1, list(kinship.values()), network, [4]),
            (0, [], semantic, [0.5, 1, 2, 4]),
        ):
            degree = np.log1p(data.known.sum(axis=axis), dtype=np.float32)
            columns = similarity[:, degree > 0].astype(np.float32)
            alike = np.exp(-((degree[:, None] - degree) ** 2) / 2)
            stack = np.zeros((3 + len(own) + len(powers), *alike.shape), dtype=np.float32)
            kernels = chain([1, 0, alike * axis], map(dense, own), (cosine(columns**power) for power in powers))
            for at, kernel in enumerate(kernels):
                stack[at] = kernel
                np.fill_diagonal(stack[at], 1)
            sides.append(stack)
        return cls(*sides)

    def mixed(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Km and Kd. The weights are the miRNA kernels', the disease kernels', the paper's and the noise's."""
        count = len(self.mirna)
        return np.tensordot(weights[:count], self.mirna, 1), np.tensordot(weights[count:-2], self.disease, 1)


class Observed(NamedTuple):
    """The pairs with any direction or hint of one, conflicting ones included, in order."""

    pairs: Pairs
    signs: np.ndarray
    """From -1 to 1."""
    papers: sparse.csr_array
    """Pairs x papers: each paper's share of the pair's reports. A report without a PMID is a paper of its own."""

    @classmethod
    def of(cls, data: Dataset) -> "Observed":
        reports = data.reports[data.reports["sign"] + data.reports["hint"] != 0]
        if not len(reports):
            pairs = np.argwhere(data.signs)
            return cls(pairs, data.signs[*pairs.T].astype(np.float32), sparse.csr_array((len(pairs), 0), dtype="f"))
        cells = np.ravel_multi_index((reports["mirna"], reports["disease"]), data.known.shape)
        cells, pair, counts = np.unique(cells, return_inverse=True, return_counts=True)
        paper = np.unique(np.where(reports["pmid"], reports["pmid"], -np.arange(len(reports))), return_inverse=True)[1]
        papers = sparse.csr_array(((1 / counts[pair]).astype(np.float32), (pair, paper)))
        signs = (np.bincount(pair, reports["sign"] + HINT * reports["hint"]) / counts).astype(np.float32)
        return cls(np.column_stack(np.unravel_index(cells, data.known.shape)), signs, papers)


def fit_weights(kernels: Kernels, observed: Observed, rng: np.random.Generator) -> np.ndarray:
    """Maximise the marginal likelihood, summed over blocks of related pairs: the whole would take cubic time."""
    from scipy.optimize import minimize

    blocks = []
    for rows in _blocks(kernels, observed.pairs, rng):
        sides = zip(kernels, observed.pairs[rows].T, strict=True)
        stacks = [np.array([kernel[np.ix_(at, at)].ravel() for kernel in stack]) for stack, at in sides]
        errors = (observed.papers[rows] @ observed.papers[rows].T).toarray(), np.eye(len(rows), dtype=np.float32)
        blocks.append((*stacks, np.reshape(errors, (2, -1)), observed.signs[rows]))
    sizes = len(kernels.mirna), len(kernels.disease)

    def weights(roots: np.ndarray) -> np.ndarray:
        return (roots**2 + LEAST_NOISE * (np.arange(len(roots)) == len(roots) - 1)).astype(np.float32)

    def loss(roots: np.ndarray) -> tuple[float, np.ndarray]:
        u, v, w = np.split(weights(roots), np.cumsum(sizes))
        total, gradient = 0.0, np.zeros(len(roots))
        for mirna, disease, errors, y in blocks:
            Km, Kd = u @ mirna, v @ disease
            K = (Km * Kd + w @ errors).reshape(len(y), -1)
            root = linalg.cholesky(K, lower=True, check_finite=False)
            inverse = linalg.lapack.spotri(root, lower=True)[0]
            inverse += np.tril(inverse, -1).T
            alpha = inverse @ y
            total += y @ alpha / 2 + np.log(root.diagonal()).sum()
            W = (inverse - np.outer(alpha, alpha)).ravel()
            gradient += np.concatenate([mirna @ (Kd * W), disease @ (Km * W), errors @ W])
        return total, gradient * roots

    start = np.sqrt(np.repeat([0.7 / sizes[0], 0.7 / sizes[1], 0.3], [*sizes, 2]))
    limits = {"bounds": [(-2, 2)] * len(start), "options": {"maxfun": 20, "maxiter": 20}}
    return weights(minimize(loss, start, jac=True, method="L-BFGS-B", **limits).x)


def solve(
    Km: np.ndarray, Kd: np.ndarray, weights: np.ndarray, observed: Observed, tolerance: float = 0.02
) -> np.ndarray:
    """Each observed pair's coefficient, by conjugate gradients. The covariance between pairs is never formed."""
    from scipy.sparse.linalg import LinearOperator, cg

    (mirnas, i), (diseases, j) = (np.unique(side, return_inverse=True) for side in observed.pairs.T)
    Km, Kd, papers = Km[np.ix_(mirnas, mirnas)], Kd[np.ix_(diseases, diseases)], observed.papers
    groups = [(rows, i[rows]) for rows in np.split(np.argsort(j, kind="stable"), np.cumsum(np.bincount(j))[:-1])]

    def times(x: np.ndarray) -> np.ndarray:
        by_disease = np.ascontiguousarray((sparse.csr_array((x, (i, j)), shape=(len(Km), len(Kd))) @ Kd).T)
        signal = np.empty_like(x)
        for (rows, at), column in zip(groups, by_disease, strict=True):
            signal[rows] = Km.take(at, axis=0) @ column
        return signal + weights[-2] * (papers @ (papers.T @ x)) + weights[-1] * x

    return cg(LinearOperator((len(i),) * 2, times, dtype=np.float32), observed.signs, rtol=tolerance, maxiter=150)[0]


def spread(Km: np.ndarray, Kd: np.ndarray, pairs: Pairs, coefficients: np.ndarray) -> np.ndarray:
    """miRNA x disease: the expected sign of every pair."""
    return Km @ (sparse.csr_array((coefficients, pairs.T), shape=(len(Km), len(Kd))) @ Kd)


def leanings(signs: np.ndarray) -> np.ndarray:
    """miRNA x disease: each curated sign's part in its miRNA's mean, as if that also had two signs each way.

    The process learns mostly within diseases, and so undervalues this mean where a disease has few reports or none.
    """
    return signs / (np.count_nonzero(signs, axis=1, keepdims=True) + np.float32(4))


def calibrate(expected: np.ndarray, leaning: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """log-odds of up = a x expected sign + b x the miRNA's leaning + c. This gives (a, b, c) from hidden pairs.

    With few such pairs they stay near (2, 0, 0), which suits a process that is right as it stands.
    """
    from scipy.optimize import minimize

    def loss(line: np.ndarray) -> float:
        misses = np.logaddexp(0, -signs * (line[0] * expected + line[1] * leaning + line[2]))
        return misses.sum() + (line - [2, 0, 0]) ** 2 @ [2, 2, 200]

    return minimize(loss, [2, 0, 0], bounds=[(0.1, 4), (0, 4), (-1, 1)]).x


def _blocks(kernels: Kernels, pairs: Pairs, rng: np.random.Generator) -> list[np.ndarray]:
    """Every pair is in two blocks: one of related miRNAs, and one of related diseases."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform

    if len(pairs) <= BLOCK:
        return [np.arange(len(pairs))]
    ranks = []
    for stack, at in zip(kernels, pairs.T, strict=True):
        distance = squareform(np.maximum(1 - stack[3:].mean(axis=0), 0), checks=False)
        ranks.append(np.argsort(leaves_list(linkage(distance, "average")))[at] if len(distance) else at)
    orders = np.lexsort(ranks), np.lexsort(ranks[::-1])
    blocks = [block for order in orders for block in np.array_split(order, round(len(pairs) / BLOCK))]
    return [blocks[at] for at in rng.permutation(len(blocks))[:MOST_BLOCKS]]
