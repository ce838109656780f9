"""In the style of MISIM v2.0 (Li et al. 2019, Nucleic Acids Research): a vote of miRNAs that are regulated alike.

A miRNA is a vector over diseases: +DV(d) where it is up and -DV(d) where it is down, with DV the sum of the disease's
semantic contributions. A pair's vote is the other miRNAs' signs in the disease, weighted by cosine, over DV(d).

Departures: the published formula could not be consulted. The similarity is made from the training data, because the
published matrix contains the labels. DV is 1 for a disease without a place in MeSH, as in the benchmark sets.
"""

from collections.abc import Collection

import numpy as np
from scipy.special import expit

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Model, need_signs
from mirgraph.ml.similarity import DECAY, ancestors, cosine


class MISIM(Model):
    """The vote's size is the link score, and its sign the direction."""

    tasks = ("link", "direction")
    optional_views = ("disease_semantic",)

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        need_signs("MISIM", data)
        self.data, above = data, ancestors(data.tree, data.diseases)
        values = np.array([sum(DECAY**up for up in above.get(name, {name: 0}).values()) for name in data.diseases])
        alike = cosine(data.signs * values)
        np.fill_diagonal(alike, 0)
        self.weights = {"votes": alike @ data.signs / values}

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        votes = self.weights["votes"][*pairs.T]
        return {"link": abs(votes), "direction": expit(votes)}
