"""The two leaks behind the papers' headline figures, put back in on purpose. The product has no such option."""

import numpy as np
from harness import data_folder, report

from mirgraph import Mirgraph
from mirgraph.ml import metrics
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.models import model_class
from mirgraph.ml.models.sgnnmd import SGNNMD
from mirgraph.ml.splits import Split
from mirgraph.ml.subgraphs import Subgraphs


class LeakySGNNMD(SGNNMD):
    """Gathers neighbours while the pair's own edge is there, so each end comes back as the other's neighbour."""

    truth: np.ndarray

    def _labelled(self, subgraphs: Subgraphs) -> Subgraphs:
        graph, entity, label, edges, sign = vars(subgraphs).values()
        ends = np.flatnonzero(label < 2)
        down = self.truth[entity[label == 0], entity[label == 1] - len(self.truth)] < 0
        twin = np.arange(len(label))
        twin[ends] = len(label) + np.arange(len(ends))
        copied = (label[edges] < 2).any(axis=0)
        graph = np.append(graph, graph[ends])
        order = np.argsort(graph, kind="stable")
        return Subgraphs(
            graph[order],
            np.append(entity, entity[ends])[order],
            np.append(label, 2 + 2 * label[ends] + down[graph[ends]])[order],
            np.argsort(order)[np.hstack([edges, twin[edges[:, copied]]])],
            np.append(sign, sign[copied]),
        )


def own_edge(data: Dataset) -> dict[str, float]:
    """SGNNMD's AUC over five folds: with the leak, and for the same trained models once it is closed."""
    figures = []
    for number in range(5):
        seen, _, hidden = Split("pairs").fold(data, number, 0)
        pairs = np.argwhere(hidden & data.known)
        leaky, closed, up = LeakySGNNMD(), SGNNMD(), data.signs[*pairs.T] > 0
        leaky.truth = data.signs
        leaky.fit(seen, ["direction"])
        closed.data, closed.weights = seen, leaky.weights
        scores = leaky.score(pairs)["direction"]
        kinds = scores, (scores >= 0.5) * 1.0, closed.score(pairs)["direction"]
        figures.append([metrics.ranking(up, each)["auc"] for each in kinds])
    return dict(zip(("leaky", "leaky, from 0/1 calls", "closed"), np.mean(figures, axis=0), strict=True))


def training_positives(data: Dataset, name: str) -> dict[str, float]:
    """A tensor model's figures when the positives that it is scored on are those that it was trained on."""
    figures = []
    for number in range(5):
        seen, model = Split("pairs").fold(data, number, 0).seen, model_class(name)()
        model.fit(seen, ["type"])
        scores = model.score_triples(np.argwhere(np.ones_like(data.known))).reshape(data.typed.shape)
        cells = seen.typed | ~data.typed
        found = metrics.ranking(data.typed[cells], scores[cells], balanced=True)
        figures.append([found["auc"], found["aupr"], np.mean((1 - scores[seen.typed]) ** 2)])
    return dict(zip(("auc", "aupr", "mse"), np.mean(figures, axis=0), strict=True))


if __name__ == "__main__":
    data_folder()
    for what, figure in own_edge(Mirgraph().dataset("sgnnmd")).items():
        report(f"SGNNMD, AUC: {what}", [figure], digits=3)
    for what, figure in training_positives(Mirgraph().dataset("mda-v2.0-4"), "weighttdaign").items():
        report(f"WeightTDAIGN on its training positives: {what}", [figure], digits=3)
