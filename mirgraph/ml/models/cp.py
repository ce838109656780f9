"""CP decomposition by alternating least squares, with no similarities: minimise |X - [[M, D, T]]|^2.

As a baseline of Ouyang et al. (2022), doi:10.3389/fbioe.2022.911769, it has WeightTDAIGN's rank and stopping rule.
"""

from dataclasses import dataclass

import numpy as np

from mirgraph.ml.models.base import Settings, setting
from mirgraph.ml.models.completion import Completion
from mirgraph.ml.tensor import Factors, WeightedTensor, decompose


@dataclass(frozen=True)
class CPSettings(Settings):
    rank: int = setting(8, low=1, high=128)
    tolerance: float = setting(1e-3)
    max_sweeps: int = setting(500, low=1)


class CP(Completion):
    tasks = ("link", "type")
    defaults = CPSettings()

    def complete(self, tensor: np.ndarray) -> np.ndarray:
        X = WeightedTensor(tensor)

        def sweep(factors: Factors) -> None:
            for mode in range(3):
                XK, KK = X.moments(mode, factors)
                factors[mode] = XK @ np.linalg.pinv(KK, hermitian=True)

        return decompose(sweep, tensor.shape, self.settings, self.seed)
