"""SGNNMD: a graph neural network over the signed subgraph that encloses a pair.

Zhang et al. (2022), Briefings in Bioinformatics, doi:10.1093/bib/bbab464.

The direction comes from the paper's network with two classes, up and down. That says nothing of whether a pair is
linked at all, so the link score comes from a second network with a third class, trained on sampled unknown pairs.

Departures from the authors' code:
- A pair's own edge is removed before its neighbours are gathered. Otherwise the node labels spell out its sign.
- Layers and pooling follow the paper: tanh, both layers' outputs stacked, nodes sorted by label.
- Without a gene-based miRNA similarity in the data, Wang's functional similarity takes its place.
- Time grows with the square of the signed graph's density. Beyond `max_edges` a seeded sample of it is used, in which
  edges between hubs are the likeliest to be left out.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from scipy import linalg

from mirgraph.ml import similarity
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Embedding, Settings, in_threads, need_signs, one_thread, setting
from mirgraph.ml.models.neural import computing_on
from mirgraph.ml.models.sgnnmd_network import Network, train
from mirgraph.ml.pooling import Pooled
from mirgraph.ml.subgraphs import MAX_HOPS, Extractor, Subgraphs

UP, DOWN, UNKNOWN = range(3)
CLASSES = {"direction": 2, "link": 3}


@dataclass(frozen=True)
class SGNNMDSettings(Settings):
    """The defaults are the paper's. For either limit, 0 means none."""

    hops: int = setting(1, low=1, high=MAX_HOPS)
    max_nodes_per_hop: int = setting(0)
    max_edges: int = setting(20_000)
    k: int = setting(25, low=2, high=1000)
    features: int = setting(128, low=1, high=4096)
    epochs: int = setting(20, low=1)
    batch_size: int = setting(50, low=1)
    rate: float = setting(1e-4, low=1e-9, high=1)
    decay: float = setting(5e-4, high=1)


class SGNNMD(Embedding):
    tasks = ("link", "direction")
    defaults = SGNNMDSettings()
    optional_views: ClassVar[tuple[str, ...]] = ("disease_semantic", "mirna_genes")
    relations: ClassVar[int] = 1
    """How many adjacency matrices the convolution has."""

    @property
    def scores_quickly(self) -> bool:
        """Beyond one hop, most subgraphs hold most of the graph."""
        return self.settings.hops == 1

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        need_signs("SGNNMD", data)
        self.data = data
        with computing_on(self.device) as device, one_thread():
            self.weights = {"features": self._features()}
            if 0 < self.settings.max_edges < np.count_nonzero(data.signs):
                self.weights["signs"] = self._thinned()
            extract = ("signs" not in self.weights and data.extractor) or Extractor(self._signs).batches
            features = torch.as_tensor(self.weights["features"], device=device)
            for task in (task for task in self.tasks if task in tasks):
                rng = np.random.default_rng(self.seed)
                pairs, classes = self._examples(task, rng)
                batches = extract(pairs, self.settings.hops)
                pooled = Pooled.joined([self._pooled(batch, self.settings.k) for batch in batches])
                network = self._network(task).to(device)
                train(network, pooled, classes, features, self.settings, rng)
                self.weights |= {f"{task}.{name}": value.cpu().numpy() for name, value in network.state_dict().items()}

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        extract, signed = Extractor(self._signs), self._signs != 0
        # Subgraphs of like size go together, so that little of a batch is padding.
        order = np.argsort(signed.sum(axis=1)[pairs[:, 0]] + signed.sum(axis=0)[pairs[:, 1]], kind="stable")
        size = 512 if self.scores_quickly else 64
        chances = {
            task: np.empty((len(pairs), CLASSES[task]), dtype=np.float32)
            for task in self.tasks
            if f"{task}.output" in self.weights
        }
        with computing_on(self.device) as device:
            features = torch.as_tensor(self.weights["features"], device=device)
            networks = {task: self._trained(task).to(device).requires_grad_(False) for task in chances}

            def score_batch(chosen: np.ndarray) -> None:
                subgraphs = extract(pairs[chosen], self.settings.hops)
                batch = self._pooled(subgraphs, min(self.settings.k, np.bincount(subgraphs.graph).max())).whole()
                for task, network in networks.items():
                    chances[task][chosen] = network(batch, features).softmax(dim=1).cpu().numpy()

            batches = [order[low : low + size] for low in range(0, len(pairs), size)]
            list(in_threads(score_batch, batches))
        return {task: 1 - found[:, UNKNOWN] if task == "link" else found[:, UP] for task, found in chances.items()}

    def embed(self, pairs: Pairs) -> np.ndarray:
        """The hidden layer of the direction's network."""
        network, features = self._trained("direction").requires_grad_(False), torch.as_tensor(self.weights["features"])
        batches = Extractor(self._signs).batches(pairs, self.settings.hops)
        return np.vstack([network.embed(self._pooled(batch, self.settings.k).whole(), features) for batch in batches])

    @property
    def _signs(self) -> np.ndarray:
        return self.weights.get("signs", self.data.signs)

    def _thinned(self) -> np.ndarray:
        signs, (mirna, disease) = self.data.signs.copy(), np.nonzero(self.data.signs)
        crowding = np.sqrt(np.bincount(mirna)[mirna] * np.bincount(disease)[disease])
        dropped = np.argsort(np.random.default_rng(self.seed).random(len(mirna)) * crowding)[self.settings.max_edges :]
        signs[mirna[dropped], disease[dropped]] = 0
        return signs

    def _features(self) -> np.ndarray:
        """A row of zeros for padding, then each miRNA's and each disease's principal components of similarity."""
        data = self.data
        of_diseases = similarity.disease_semantic(data, similarity.semantic_by_distance)
        of_mirnas = data.given.get("mirna_genes")
        if of_mirnas is None:
            of_mirnas = similarity.functional(data.known, of_diseases)
        width = min(self.settings.features, len(of_mirnas), len(of_diseases))
        parts = [np.zeros((1, width)), principal_components(of_mirnas, width), principal_components(of_diseases, width)]
        return np.ascontiguousarray(np.concatenate(parts), dtype=np.float32)

    def _examples(self, task: str, rng: np.random.Generator) -> tuple[Pairs, np.ndarray]:
        pairs = np.argwhere(self._signs)
        classes = np.where(self.data.signs[tuple(pairs.T)] > 0, UP, DOWN)
        if task == "direction":
            return pairs, classes
        unknown = np.argwhere(~self.data.known)
        unknown = unknown[rng.choice(len(unknown), min(len(pairs), len(unknown)), replace=False)]
        return np.concatenate([pairs, unknown]), np.concatenate([classes, np.full(len(unknown), UNKNOWN)])

    def _pooled(self, subgraphs: Subgraphs, k: int) -> Pooled:
        if self.settings.max_nodes_per_hop:
            priority = np.random.default_rng(self.seed).permutation(sum(self.data.known.shape))
            subgraphs = subgraphs.capped(self.settings.max_nodes_per_hop, priority)
        return Pooled.of(self._labelled(subgraphs), k, labels=6 * self.settings.hops, by_sign=self.relations > 1)

    def _labelled(self, subgraphs: Subgraphs) -> Subgraphs:
        return subgraphs

    def _network(self, task: str) -> Network:
        features = self.weights["features"].shape[1]
        return Network(6 * self.settings.hops, self.settings.k, features, CLASSES[task], self.seed, self.relations)

    def _trained(self, task: str) -> Network:
        network = self._network(task)
        network.load_state_dict(
            {name: torch.as_tensor(self.weights[f"{task}.{name}"]) for name in network.state_dict()}
        )
        return network


def principal_components(rows: np.ndarray, count: int) -> np.ndarray:
    """The rows' scores on their leading components, each with its largest score positive."""
    centred = rows - rows.mean(axis=0)
    variances, scores = linalg.eigh(centred @ centred.T, subset_by_index=(len(rows) - count, len(rows) - 1))
    signs = np.sign(scores[np.abs(scores).argmax(axis=0), np.arange(count)])
    return (scores * signs * np.sqrt(np.maximum(variances, 0)))[:, ::-1]
