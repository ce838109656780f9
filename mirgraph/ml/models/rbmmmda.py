"""RBMMMDA: a conditional restricted Boltzmann machine. Chen et al. (2015), Scientific Reports.

Each miRNA is a case. Its visible units v are its (disease, type) cells, and z marks its diseases:

    P(h | v, z) = sigmoid(b + v W + z D),   P(v | h) = sigmoid(a + h W')

The paper could not be consulted and has no code, so the form and the defaults are unverified. Our choices: one step
of mean-field contrastive divergence, batches of ten, and every disease reconstructed.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from mirgraph.ml.models.base import Settings, setting
from mirgraph.ml.models.completion import Completion


@dataclass(frozen=True)
class RBMMMDASettings(Settings):
    hidden: int = setting(100, low=1, high=4096)
    epochs: int = setting(100, low=1)
    batch_size: int = setting(10, low=1)
    rate: float = setting(0.01, low=1e-9, high=1)


class RBMMMDA(Completion):
    tasks = ("link", "type")
    defaults = RBMMMDASettings()

    def complete(self, tensor: np.ndarray) -> np.ndarray:
        rng, settings = np.random.default_rng(self.seed), self.settings
        visible, marked = tensor.reshape(len(tensor), -1).astype("f"), tensor.any(axis=2).astype("f")
        W, D = (rng.normal(0, 0.1, (units.shape[1], settings.hidden)).astype("f") for units in (visible, marked))
        a, b = np.zeros(len(W), "f"), np.zeros(settings.hidden, "f")
        for _ in range(settings.epochs):
            for batch in np.array_split(rng.permutation(len(tensor)), -(-len(tensor) // settings.batch_size)):
                v0, z, rate = visible[batch], marked[batch], settings.rate / len(batch)
                h0 = expit(b + v0 @ W + z @ D)
                v1 = expit(a + h0 @ W.T)
                h1 = expit(b + v1 @ W + z @ D)
                W += np.vstack([v0, v1]).T @ (rate * np.vstack([h0, -h1]))
                D += z.T @ (rate * (h0 - h1))
                a += rate * (v0 - v1).sum(axis=0)
                b += rate * (h0 - h1).sum(axis=0)
        return expit(a + expit(b + visible @ W + marked @ D) @ W.T).reshape(tensor.shape)
