"""WeightTDAIGN: weighted CP decomposition of the miRNA x disease x type tensor, guided by similarities.

Ouyang et al. (2022), Frontiers in Bioengineering and Biotechnology, doi:10.3389/fbioe.2022.911769.

It minimises, over factors M, D, T and for each similarity view S an embedding A and a projection Q,

    sum W (X - [[M, D, T]])^2 + lam (|M|^2 + |D|^2 + |T|^2)
        + sum over views of a (|S - A A'|^2 + |A Q - U|^2 + |Q|_21 + tr(A' L A))

where (U, a) is (M, alpha) or (D, beta), and L is the Laplacian of S. After each episode, the known triples that
still score below `threshold` get the weight `weight`.

Departures from the authors' code:
- Q's row norms have a floor and its update is an ordinary solve. Without that, Q collapses to zero and the
  similarities stop mattering.
- Similarities are symmetric, as the update of F requires.
- Only known triples are re-weighted, as the paper says; the code also re-weights a few zeros.
- Pairs that are known without a type, which the paper's data lacks, get a slice of their own and are not zeros.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mirgraph.ml import similarity
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Model, Settings, one_thread, setting
from mirgraph.ml.tensor import WeightedTensor, relative_change, values_at, with_unclassed

MU_START, MU_GROWTH, MU_LIMIT = 1e-6, 1.15, 1e6
NORM_FLOOR = 1e-8
CHUNK = 50_000


@dataclass(frozen=True)
class WeightTDAIGNSettings(Settings):
    """The defaults are the paper's."""

    rank: int = setting(8, low=1, high=128)
    embedding: int = setting(20, low=1, high=512)
    alpha: float = setting(0.02, high=1000)
    beta: float = setting(0.02, high=1000)
    lam: float = setting(0.001, low=1e-9, high=1000)
    weight: float = setting(1.5, low=1, high=1000)
    threshold: float = setting(0.3, high=1)
    episodes: int = setting(4, low=1)
    tolerance: float = setting(1e-3)
    max_sweeps: int = setting(500, low=1)


class Views:
    """The similarity views of one side, stacked, with copies C = A and F = A and their multipliers Y and H.

    Each view is kept in the eigenbasis of its Laplacian, where the update of F is a division. The two square
    matrices of a view take most of the time, so they alone are in single precision.
    """

    def __init__(self, matrices: list[np.ndarray], strength: float, rank: int, width: int, seed: int) -> None:
        S = np.stack(matrices)
        size = S.shape[1]
        eigenvalues, basis = np.linalg.eigh(S.sum(axis=2)[..., None] * np.eye(size) - S)
        shapes = [(size, width), (width, rank), (size, width), (size, width)]
        generators = [np.random.RandomState(seed + view) for view in range(len(S))]
        A, self.Q, C, F = (np.stack([rng.rand(*shape) for rng in generators]) for shape in shapes)
        self.A, self.C, self.F = basis.mT @ A, basis.mT @ C, basis.mT @ F
        self.Y, self.H = np.zeros_like(A), np.zeros_like(A)
        self.a = strength
        self.basis = basis.astype(np.float32)
        self.S = (2 * strength * basis.mT @ S @ basis).astype(np.float32)
        self.L = 2 * strength * np.maximum(eigenvalues, 0)[..., None]

    def pull(self) -> np.ndarray:
        """a sum(A Q): where the views draw their side's factor."""
        return self.a * times(self.basis, self.A @ self.Q).sum(axis=0)

    def update(self, factor: np.ndarray, mu: float) -> None:
        """One round of the alternating direction method. S and L already carry their factor 2a."""
        a, S, C, F, Q, Y, H = self.a, self.S, self.C, self.F, self.Q, self.Y, self.H
        inv, eye = np.linalg.inv, np.eye(Q.shape[1])
        U = times(self.basis.mT, factor)
        right = times(S, C) + U @ (2 * a * Q.mT) + mu * (C + F) + Y + H
        A = right @ inv(2 * a * (C.mT @ C + Q @ Q.mT) + 2 * mu * eye)
        gram = A.mT @ A
        C = (times(S, A) + mu * A - Y) @ inv(2 * a * gram + mu * eye)
        F = (mu * A - H) / (self.L + mu)
        norms = np.maximum(np.linalg.norm(Q, axis=2, keepdims=True), NORM_FLOOR)
        self.Q = np.linalg.solve(gram + eye / (2 * norms), A.mT @ U)
        Y += mu * (C - A)
        H += mu * (F - A)
        self.A, self.C, self.F = A, C, F


def times(square: np.ndarray, tall: np.ndarray) -> np.ndarray:
    return (square @ tall.astype(np.float32)).astype(float)


class Decomposition:
    """One fit in progress. With seed 0 it starts from the same draws as the authors' code."""

    def __init__(
        self,
        typed: np.ndarray,
        mirna_views: list[np.ndarray],
        disease_views: list[np.ndarray],
        settings: WeightTDAIGNSettings,
        seed: int,
        side: type[Views] = Views,
    ) -> None:
        rng = np.random.RandomState(seed)
        self.factors = [rng.rand(size, settings.rank) for size in typed.shape]
        shape = settings.rank, settings.embedding
        self.sides = [
            side(mirna_views, settings.alpha, *shape, seed + 1),
            side(disease_views, settings.beta, *shape, seed + 1 + len(mirna_views)),
        ]
        self.tensor = WeightedTensor(typed)
        self.settings = settings
        self.mu = MU_START

    def sweep(self) -> float:
        """Update everything once, and give the relative change of the reconstructed tensor."""
        before, lam = list(self.factors), self.settings.lam
        for mode, side in enumerate(self.sides):
            self.factors[mode] = self.tensor.solve(mode, self.factors, len(side.A) * side.a + lam, side.pull())
        self.factors[2] = self.tensor.solve(2, self.factors, lam)
        for factor, side in zip(self.factors, self.sides, strict=False):
            side.update(factor, self.mu)
        self.mu = min(MU_GROWTH * self.mu, MU_LIMIT)
        return relative_change(before, self.factors)

    def run(self) -> list[np.ndarray]:
        """The factors after all episodes. Nothing is reset between them."""
        for _ in range(self.settings.episodes):
            for _ in range(self.settings.max_sweeps):
                if self.sweep() < self.settings.tolerance:
                    break
            poorly_fitted = values_at(self.factors, self.tensor.cells) < self.settings.threshold
            self.tensor.reweigh(np.where(poorly_fitted, self.settings.weight, 1.0))
        return self.factors


def views(data: Dataset) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The paper's views of the miRNAs and of the diseases. The sequence view is used if the data has it."""
    semantic = similarity.disease_semantic(data)
    sequence = [data.given["mirna_sequence"]] if "mirna_sequence" in data.given else []
    mirna_views = [similarity.functional(data.known, semantic), *sequence, similarity.gaussian(data.known)]
    return mirna_views, [semantic, similarity.gaussian(data.known.T)]


class WeightTDAIGN(Model):
    """A type's score is the reconstructed tensor's value, unclipped; the link score is the pair's highest value."""

    tasks = ("link", "type")
    defaults = WeightTDAIGNSettings()
    optional_views = ("disease_semantic", "mirna_sequence")
    side: ClassVar[type[Views]] = Views

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        self.data = data
        tensor = with_unclassed(data.typed, data.known)
        with one_thread():
            factors = Decomposition(tensor, *views(data), self.settings, self.seed, self.side).run()
        self.weights = dict(zip(("mirna", "disease", "type"), factors, strict=True))

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        M, D, T = (self.weights[name] for name in ("mirna", "disease", "type"))
        scores = np.empty((len(pairs), len(T)))
        for low in range(0, len(pairs), CHUNK):
            mirna, disease = pairs[low : low + CHUNK].T
            scores[low : low + CHUNK] = (M[mirna] * D[disease]) @ T.T
        by_type = {"type": scores[:, : len(self.data.types)]} if self.data.types else {}
        return {"link": scores.max(axis=1), **by_type}

    def score_triples(self, pairs: Pairs) -> np.ndarray:
        return self.score(pairs)["type"] if self.data.types else super().score_triples(pairs)
