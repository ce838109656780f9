"""Baselines that only count. A method that does not beat them has learnt nothing more."""

from collections.abc import Collection

import numpy as np
from scipy import sparse
from scipy.special import expit

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Model


class Commonest(Model):
    """Each class's share of all pairs."""

    tasks = ("direction", "type")

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        self.data = data
        for task, cells in (("direction", data.by_sign), ("type", data.typed)):
            if cells.any():
                self.weights[task] = self._shares(cells)

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        return _by_task({task: shares[pairs[:, 1]] for task, shares in self.weights.items()})

    def _shares(self, cells: np.ndarray) -> np.ndarray:
        """Disease x class."""
        return np.tile(cells.sum(axis=(0, 1)) / cells.any(axis=2).sum(), (cells.shape[1], 1))


class DiseaseCommonest(Commonest):
    """Each class's share of the disease's pairs, as if it had one more pair of the usual kind."""

    def _shares(self, cells: np.ndarray) -> np.ndarray:
        return (cells.sum(axis=0) + super()._shares(cells)) / (cells.any(axis=2).sum(axis=0) + 1)[:, None]


class Identity(Model):
    """Logistic regression on which miRNA and which disease it is, for each class against the rest."""

    tasks = ("direction", "type")

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        from sklearn.linear_model import LogisticRegression

        self.data = data
        for task, cells in (("direction", data.by_sign), ("type", data.typed)):
            if task in tasks and cells.any():
                pairs = np.argwhere(cells.any(axis=2))
                # A nameless pair of each label lets a class that is always or never there be fitted too.
                rows = sparse.vstack([self._rows(pairs), sparse.csr_array((2, sum(data.known.shape)))], format="csr")
                fits = [LogisticRegression(max_iter=500).fit(rows, [*y, False, True]) for y in cells[*pairs.T].T]
                self.weights[task] = np.column_stack([np.append(each.coef_, each.intercept_) for each in fits])

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        return _by_task({task: expit(self._rows(pairs) @ each[:-1] + each[-1]) for task, each in self.weights.items()})

    def _rows(self, pairs: Pairs) -> sparse.csr_array:
        sides = (
            sparse.eye_array(size, format="csr")[at] for size, at in zip(self.data.known.shape, pairs.T, strict=True)
        )
        return sparse.hstack(list(sides), format="csr")


class Degrees(Model):
    """Popularity: the product of the miRNA's and the disease's numbers of pairs. None counts as a half."""

    tasks = ("link",)

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        self.data = data

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        return {"link": _product(self.data.known, pairs)}

    def score_triples(self, pairs: Pairs) -> np.ndarray:
        """The product of all three counts of triples."""
        triples = self.data.triples
        return np.outer(_product(triples.sum(axis=2), pairs), triples.sum(axis=(0, 1))) / max(triples.sum(), 1)


def _product(counts: np.ndarray, pairs: Pairs) -> np.ndarray:
    """The count that each pair would have if its two ends were independent."""
    mirna, disease = (np.maximum(counts.sum(axis=axis), 0.5) for axis in (1, 0))
    return mirna[pairs[:, 0]] * disease[pairs[:, 1]] / max(counts.sum(), 1)


def _by_task(by_class: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {task: values[:, 1] if task == "direction" else values for task, values in by_class.items()}
