"""A pair's log-odds taken apart. The parts add up to the whole, and most are owed to one reported pair each."""

from collections import defaultdict

import numpy as np

from mirgraph.ml.models.ensemble import Ensemble
from mirgraph.ml.models.ensemble.direction import Observed, leanings, solve
from mirgraph.ml.models.ensemble.features import MIRNA
from mirgraph.ml.models.ensemble.rehearsals import View
from mirgraph.ml.similarity import dense

REASONS = {
    "sibling": "sibling loci in this disease",
    "number": "its family in this disease",
    "family": "its family in this disease",
    "seed": "its family in this disease",
    "cluster": "its genomic cluster in this disease",
    "targets": "miRNAs with shared targets in this disease",
    "similar miRNAs": "miRNAs with similar diseases in this disease",
    "same papers": "miRNAs from the same papers in this disease",
    "related diseases": "this miRNA in diseases near in MeSH",
    "similar diseases": "this miRNA in diseases with similar miRNAs",
}
BASELINE = "an average pair"

Parts = dict[str, dict[tuple[int, int] | None, float]]
"""By reason, then by the reported pair that it is owed to, if any."""


class Explainer:
    def __init__(self, model: Ensemble) -> None:
        self.model, self.view = model, View(model.data)

    def link(self, mirna: int, disease: int) -> Parts:
        """The reference is a pair of average popularity for which no relative votes.

        A vote's part is shared among the pairs that cast it, in proportion to their weights.
        """
        features, network = self.view.features, self.model.trained("link")
        row, usual = features.of_pairs(np.array([[mirna, disease]]))[0], self.model.weights["usual"]
        reference = np.pad(usual, (0, len(row) - len(usual)))
        own, other, votes = np.split(
            network.contributions(row, reference), [features.popularity[0].shape[1], len(usual)]
        )
        parts: Parts = defaultdict(lambda: defaultdict(float))
        parts[BASELINE][None] = float(network(reference[None])[0])
        parts["how much the miRNA is studied"][None], parts["how much the disease is studied"][None] = (
            own.sum(),
            other.sum(),
        )
        for vote, part in zip(features.sources, votes, strict=True):
            if vote.side == MIRNA:
                weights = (dense(vote.relation[:, [mirna]]) * dense(vote.cells[:, [disease]])).ravel()
            else:
                weights = vote.relation[:, disease] * dense(vote.cells[[mirna]]).ravel()
            total = weights.sum(dtype=float)
            for at in np.flatnonzero(weights).tolist() if total else ():
                cell = (at, disease) if vote.side == MIRNA else (mirna, at)
                parts[REASONS[vote.reason]][cell] += part * weights[at] / total
        return parts

    def direction(self, mirna: int, disease: int) -> Parts:
        """Towards up. The process's answer is a weighted sum of the observed signs, and each term is a part."""
        weights, observed = self.model.weights, Observed.of(self.model.data)
        (Km, Kd), (slope, lean, offset) = self.view.kernels().mixed(weights["kernels"]), weights["line"]
        covariances = Km[mirna, observed.pairs[:, 0]] * Kd[disease, observed.pairs[:, 1]]
        shares = slope * observed.signs * solve(Km, Kd, weights["kernels"], observed._replace(signs=covariances), 0.002)
        remainder = slope * covariances @ weights["alpha"] - shares.sum()
        shares += lean * leanings(self.model.data.signs)[*observed.pairs.T] * (observed.pairs[:, 0] == mirna)
        parts: Parts = defaultdict(dict, {BASELINE: {None: offset}, "the solver's rounding": {None: remainder}})
        for (i, j), share in zip(observed.pairs.tolist(), shares.tolist(), strict=True):
            who = "this miRNA" if i == mirna else "other miRNAs"
            parts[f"{who} in {'this disease' if j == disease else 'other diseases'}"][i, j] = share
        return parts
