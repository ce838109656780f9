"""NMCMDA: neural multicategory miRNA-disease association prediction. Wang et al. (2021), Briefings in Bioinformatics.

A relational GCN runs over one relation for each class and direction, and over both similarities. For each class and
side an MLP follows, then one that the side's classes share. A cell's value is a dot product, fitted by squared error
with weight 0.8 on the ones and 0.2 on the zeros.

The sizes follow a public copy of the code whose authorship is unconfirmed. Our choices: the inputs are the rows of the
similarities, which are made from the training data, and training lasts 100 epochs.
"""

import numpy as np
import torch
from torch import Tensor, nn

from mirgraph.ml import similarity
from mirgraph.ml.models.base import Embedding
from mirgraph.ml.models.completion import Completion
from mirgraph.ml.models.neural import AdamSettings, computing_on, minimise, seeded

LAYERS, WIDTH, OUTPUT = 4, 256, 64
KNOWN_WEIGHT = 0.8


class Side(nn.Module):
    """The weights that make one side's embeddings."""

    def __init__(self, size: int, classes: int) -> None:
        super().__init__()
        self.start = nn.Linear(size, WIDTH)
        self.layers = nn.ModuleList(nn.Linear((classes + 2) * WIDTH, WIDTH) for _ in range(LAYERS))
        self.by_class = nn.Linear(WIDTH, classes * OUTPUT)
        self.shared = nn.Linear(OUTPUT, OUTPUT)

    def convolve(self, layer: int, own: Tensor, other: Tensor, S: Tensor, A: Tensor) -> Tensor:
        """relu(h W0 + sum over relations of (the neighbours' mean h) Wr)"""
        return self.layers[layer](torch.hstack([own, S @ own, *(A @ other)])).relu()

    def decode(self, nodes: Tensor) -> Tensor:
        """Class x node x output."""
        return self.shared(self.by_class(nodes).relu().unflatten(1, (-1, OUTPUT))).transpose(0, 1)


class NMCMDA(Completion, Embedding):
    defaults = AdamSettings(rate=9e-4)
    optional_views = ("disease_semantic",)

    def complete(self, tensor: np.ndarray) -> np.ndarray:
        with computing_on(self.device) as device, seeded(self.seed):
            X, *inputs = (
                torch.as_tensor(array, dtype=torch.float32, device=device).contiguous()
                for array in (np.moveaxis(tensor, 2, 0), *similarity.of_both(self.data))
            )
            Sm, Sd, Am, Ad = (nn.functional.normalize(edges, p=1, dim=-1).contiguous() for edges in (*inputs, X, X.mT))
            mirna, disease = (Side(size, len(X)).to(device) for size in X.shape[1:])
            weights = torch.where(X > 0, KNOWN_WEIGHT, 1 - KNOWN_WEIGHT)

            def forward() -> tuple[Tensor, Tensor, Tensor]:
                M, D = mirna.start(inputs[0]), disease.start(inputs[1])
                for layer in range(LAYERS):
                    M, D = mirna.convolve(layer, M, D, Sm, Am), disease.convolve(layer, D, M, Sd, Ad)
                return M, D, mirna.decode(M) @ disease.decode(D).mT

            minimise(nn.ModuleList([mirna, disease]), lambda: (weights * (forward()[2] - X) ** 2).sum(), self.settings)
            self.weights["mirna"], self.weights["disease"], values = (part.cpu().numpy() for part in forward())
        return np.moveaxis(values, 0, 2)
