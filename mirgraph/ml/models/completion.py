"""What the baselines that complete a miRNA x disease x class tensor have in common."""

from abc import abstractmethod
from collections.abc import Collection
from typing import ClassVar

import numpy as np
from scipy.special import expit

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, Model, one_thread
from mirgraph.ml.tensor import with_unclassed


class Completion(Model):
    """For the direction, down and up are the two classes. The link score is a pair's highest value."""

    tasks: ClassVar[tuple[str, ...]] = TASKS

    @abstractmethod
    def complete(self, tensor: np.ndarray) -> np.ndarray:
        """A value for every cell of a 0/1 tensor."""

    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        self.data, self.weights = data, {}
        wanted = set(tasks) & set(self.tasks)
        with one_thread():
            if wanted & {"link", "type"}:
                self.weights["classes"] = self.complete(with_unclassed(data.triples, data.known)).astype(np.float32)
            if "direction" in wanted and data.signs.any():
                self.weights["signs"] = self.complete(data.by_sign).astype(np.float32)

    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        found = {}
        if "classes" in self.weights:
            found["link"] = self.weights["classes"][*pairs.T].max(axis=1)
        if "classes" in self.weights and self.data.types:
            found["type"] = self.score_triples(pairs)
        if "signs" in self.weights:
            found["direction"] = expit(self.weights["signs"][*pairs.T] @ [-1.0, 1.0])
        return {task: values for task, values in found.items() if task in self.tasks}

    def score_triples(self, pairs: Pairs) -> np.ndarray:
        return self.weights["classes"][*pairs.T, : len(self.data.classes)]
