"""Signed graph networks built on balance theory, from the library torch-geometric-signed-directed.

SGCN: Derr et al. (2018), "Signed graph convolutional networks". SNEA: Li et al. (2020), "Learning signed network
embedding via graph attention". Both have the library's sizes and losses, and start from the signed adjacency's
singular vectors. Departure: the probability of up is taken between the two signs, without the class "no edge".
"""

import warnings
from collections.abc import Collection
from typing import ClassVar

import numpy as np
import torch
from scipy import linalg
from scipy.special import expit

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Embedding, need_signs
from mirgraph.ml.models.neural import AdamSettings, computing_on, minimise, seeded

INPUTS = 64


class SGCN(Embedding):
    tasks = ("direction",)
    defaults = AdamSettings(decay=5e-4)
    architecture: ClassVar[str] = "SGCN"

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            from torch_geometric_signed_directed.nn import signed

        need_signs(self.architecture, data)
        self.data, count = data, len(data.mirnas)
        mirna, disease = np.nonzero(data.signs)
        edges = np.column_stack([mirna, disease + count, data.signs[mirna, disease]])
        left, _, right = linalg.svd(data.signs, full_matrices=False)
        inputs = np.vstack([left[:, :INPUTS], right[:INPUTS].T]).astype(np.float32)
        with computing_on(self.device) as device, seeded(self.seed):
            both_ways = torch.as_tensor(np.vstack([edges, edges[:, [1, 0, 2]]]), device=device)
            build = getattr(signed, self.architecture)
            network = build(len(inputs), both_ways, inputs.shape[1], init_emb=torch.as_tensor(inputs)).to(device)
            minimise(network, network.loss, self.settings)
            decoder = network.lsp_loss.lin
            nodes, weight, bias = (part.cpu().numpy() for part in (network(), decoder.weight, decoder.bias))
        up = np.append(weight[0] - weight[1], bias[0] - bias[1])
        self.weights = {"mirna": nodes[:count], "disease": nodes[count:], "up": up}

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        return {"direction": expit(self.embed(pairs) @ self.weights["up"][:-1] + self.weights["up"][-1])}


class SNEA(SGCN):
    architecture = "SNEA"
