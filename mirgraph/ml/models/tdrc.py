"""TDRC: tensor decomposition with relational constraints. Huang et al. (2021), Briefings in Bioinformatics.

    |X - [[M, D, T]]|^2 + alpha |Sm - M Rm M'|^2 + beta |Sd - D Rd D'|^2 + lam (|Rm|^2 + |Rd|^2 + |T|^2)

Sm and Sd are the functional and the semantic similarity without their diagonals.

Departures from the authors' code: R is solved exactly and not by conjugate gradients, and Sm is made from the
training data alone.
"""

from dataclasses import dataclass

import numpy as np

from mirgraph.ml import similarity
from mirgraph.ml.models.base import Settings, setting
from mirgraph.ml.models.completion import Completion
from mirgraph.ml.tensor import Factors, WeightedTensor, decompose

RHO_GROWTH, RHO_LIMIT = 1.1, 1e30


@dataclass(frozen=True)
class TDRCSettings(Settings):
    rank: int = setting(4, low=1, high=128)
    alpha: float = setting(0.125, high=1000)
    beta: float = setting(0.25, high=1000)
    lam: float = setting(0.001, low=1e-9, high=1000)
    tolerance: float = setting(1e-6)
    max_sweeps: int = setting(500, low=1)


class Side:
    """One similarity S, tied to a factor U through a copy J = U with the multiplier Y and the penalty rho."""

    def __init__(self, S: np.ndarray, strength: float, lam: float) -> None:
        self.S, self.a, self.lam = S - np.diag(S.diagonal()), strength, lam
        self.Y: np.ndarray | float = 0.0
        self.rho = 1.0

    def updated(self, U: np.ndarray, XK: np.ndarray, KK: np.ndarray) -> np.ndarray:
        S, a, Y, rho, eye = self.S, self.a, self.Y, self.rho, np.eye(len(KK))
        SU, (e, V) = S @ U, np.linalg.eigh(U.T @ U)
        R = V @ (a * V.T @ (U.T @ SU) @ V / (a * np.outer(e, e) + self.lam)) @ V.T
        E = U @ R
        J = (a * SU @ R + rho * U + Y) @ np.linalg.inv(a * E.T @ E + rho * eye)
        G = J @ R.T
        U = (XK + a * (S @ G) + rho * J - Y) @ np.linalg.inv(KK + a * G.T @ G + rho * eye)
        self.Y, self.rho = Y + rho * (U - J), min(RHO_GROWTH * rho, RHO_LIMIT)
        return U


class TDRC(Completion):
    defaults = TDRCSettings()
    optional_views = ("disease_semantic",)

    def complete(self, tensor: np.ndarray) -> np.ndarray:
        X, lam = WeightedTensor(tensor), self.settings.lam
        Sm, Sd = similarity.of_both(self.data)
        sides = Side(Sm, self.settings.alpha, lam), Side(Sd, self.settings.beta, lam)

        def sweep(factors: Factors) -> None:
            for mode, side in enumerate(sides):
                factors[mode] = side.updated(factors[mode], *X.moments(mode, factors))
            factors[2] = X.solve(2, factors, lam)

        return decompose(sweep, tensor.shape, self.settings, self.seed)
