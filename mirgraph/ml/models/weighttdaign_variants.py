"""WeightTDAIGN's ablations, from Ouyang et al. (2022), doi:10.3389/fbioe.2022.911769.

The authors released no code for them, so the update rules are inferred from the paper.
"""

import numpy as np

from mirgraph.ml.models.weighttdaign import Views, WeightTDAIGN, WeightTDAIGNSettings, times


class TDAIGN(WeightTDAIGN):
    """No weights: one episode."""

    defaults = WeightTDAIGNSettings(episodes=1)


class PlainViews(Views):
    """Without the graph term and the L2,1 norm, so without the copy F."""

    def update(self, factor: np.ndarray, mu: float) -> None:
        a, S, C, Q, Y = self.a, self.S, self.C, self.Q, self.Y
        inv, eye = np.linalg.inv, np.eye(Q.shape[1])
        U = times(self.basis.mT, factor)
        A = (times(S, C) + U @ (2 * a * Q.mT) + mu * C + Y) @ inv(2 * a * (C.mT @ C + Q @ Q.mT) + mu * eye)
        gram = A.mT @ A
        self.C = (times(S, A) + mu * A - Y) @ inv(2 * a * gram + mu * eye)
        self.A, self.Q, self.Y = A, np.linalg.pinv(gram, hermitian=True) @ A.mT @ U, Y + mu * (self.C - A)


class TDAI(TDAIGN):
    """No weights, no graph term and no L2,1 norm."""

    side = PlainViews
