"""TFAI: tensor factorisation using auxiliary information (Narita et al. 2012), as Huang et al. (2021) apply it.

    |X - [[M, D, T]]|^2 + alpha tr(M' Lm M) + beta tr(D' Ld D) + lam (|M|^2 + |D|^2 + |T|^2)

Lm and Ld are the Laplacians of the functional and the semantic similarity. The defaults are those of TDRC's
repository. Departure: each Sylvester equation is solved in the eigenbases of its two matrices.
"""

from dataclasses import dataclass

import numpy as np

from mirgraph.ml import similarity
from mirgraph.ml.models.base import Settings, setting
from mirgraph.ml.models.completion import Completion
from mirgraph.ml.tensor import Factors, WeightedTensor, decompose


@dataclass(frozen=True)
class TFAISettings(Settings):
    rank: int = setting(3, low=1, high=128)
    alpha: float = setting(0.25, high=1000)
    beta: float = setting(1.0, high=1000)
    lam: float = setting(0.1, low=1e-9, high=1000)
    tolerance: float = setting(1e-7)
    max_sweeps: int = setting(500, low=1)


class TFAI(Completion):
    tasks = ("link", "type")
    defaults = TFAISettings()
    optional_views = ("disease_semantic",)

    def complete(self, tensor: np.ndarray) -> np.ndarray:
        X, lam = WeightedTensor(tensor), self.settings.lam
        sides = zip(similarity.of_both(self.data), (self.settings.alpha, self.settings.beta), strict=True)
        laplacians = [np.linalg.eigh(strength * (np.diag(S.sum(axis=1)) - S)) for S, strength in sides]

        def sweep(factors: Factors) -> None:
            for mode, (left, U) in enumerate(laplacians):
                XK, KK = X.moments(mode, factors)
                right, V = np.linalg.eigh(KK)
                factors[mode] = U @ (U.T @ XK @ V / (left[:, None] + right + lam)) @ V.T
            factors[2] = X.solve(2, factors, lam)

        return decompose(sweep, tensor.shape, self.settings, self.seed)
