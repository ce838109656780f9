"""GCMC: graph convolutional matrix completion. van den Berg et al. (2017), arXiv:1706.02263.

    H = relu([A_down W_down, A_up W_up]),  Z = H V,  P(class) = softmax(z_m' Q_class z_d),  Q = a mix of two bases

Each A is one class's bipartite adjacency, normalised by the degrees; the inputs are one-hot. Departure: dropout acts
on the hidden units only, not on the nodes.
"""

from collections.abc import Collection

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor, nn

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Embedding, need_signs
from mirgraph.ml.models.neural import AdamSettings, computing_on, minimise, seeded

HIDDEN, OUTPUT, BASES, DROPOUT = 500, 75, 2, 0.7


class Network(nn.Module):
    def __init__(self, mirnas: int, diseases: int) -> None:
        super().__init__()

        def glorot(count: int, *shape: int) -> nn.Parameter:
            return nn.Parameter(torch.stack([nn.init.xavier_uniform_(torch.empty(shape)) for _ in range(count)]))

        self.mirna, self.disease = glorot(2, mirnas, HIDDEN // 2), glorot(2, diseases, HIDDEN // 2)
        self.dense = nn.Sequential(nn.ReLU(), nn.Dropout(DROPOUT), nn.Linear(HIDDEN, OUTPUT, bias=False))
        self.bases, self.mix = glorot(BASES, OUTPUT, OUTPUT), glorot(1, 2, BASES)

    def forward(self, A: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The miRNAs' and the diseases' embeddings, and Q_up - Q_down."""
        mirna, disease = (self.dense(torch.hstack(list(H))) for H in (A @ self.disease, A.mT @ self.mirna))
        return mirna, disease, torch.tensordot(self.mix[0, 1] - self.mix[0, 0], self.bases, 1)


class GCMC(Embedding):
    tasks = ("direction",)
    defaults = AdamSettings()

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        need_signs("GCMC", data)
        self.data, signed = data, data.signs != 0
        scale = np.sqrt(np.outer(signed.sum(axis=1), signed.sum(axis=0)).clip(1))
        with computing_on(self.device) as device, seeded(self.seed):
            A = torch.as_tensor(
                np.moveaxis(data.by_sign, 2, 0) / scale, dtype=torch.float32, device=device
            ).contiguous()
            cells = torch.as_tensor(np.flatnonzero(signed), device=device)
            up = torch.as_tensor(data.signs[signed] > 0, dtype=torch.float32, device=device)
            network = Network(*signed.shape).to(device)

            def loss() -> Tensor:
                mirna, disease, Q = network(A)
                return nn.functional.binary_cross_entropy_with_logits((mirna @ Q @ disease.T).take(cells), up)

            minimise(network, loss, self.settings)
            self.weights = {
                name: part.cpu().numpy() for name, part in zip(("mirna", "disease", "up"), network(A), strict=True)
            }

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        return {"direction": expit((self.weights["mirna"] @ self.weights["up"] @ self.weights["disease"].T)[*pairs.T])}
