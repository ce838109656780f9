"""One model on one fold: fit it on what may be seen, score what was held out, and measure."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mirgraph.errors import InputError
from mirgraph.ml import metrics
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TRIPLES, Model, one_thread
from mirgraph.ml.splits import Fold, Split


class Candidate(NamedTuple):
    name: str
    model: type[Model]
    settings: Mapping[str, Any]


class Answers(NamedTuple):
    """A row for each held-out pair; for the type, a column for each type too."""

    pairs: Pairs
    labels: np.ndarray
    scores: np.ndarray
    classes: np.ndarray | None = None
    """Where the rows are triples, their classes."""


class Outcome(NamedTuple):
    figures: dict[str, float]
    seconds: float
    reliability: pd.DataFrame | None
    scores: pd.DataFrame | None


@dataclass(frozen=True)
class Protocol:
    """How a model is put to the test."""

    task: str
    split: Split
    k: int = 20
    device: str = "cpu"

    @property
    def headline(self) -> str:
        """The metric by which models and settings are compared."""
        if self.task == "link" and self.split.name != "triples":
            return "average_precision"
        return "top1_precision" if self.task == "type" else "auc"

    def run(self, candidate: Candidate, data: Dataset, number: int, seed: int, keep: bool) -> Outcome | None:
        """None if the fold has nothing to score. One thread, so that no figure depends on the number of jobs."""
        fold = self.split.fold(data, number, seed)
        with one_thread():
            start = time.perf_counter()
            if (answers := self.answer(candidate, fold, seed)) is None:
                return None
            seconds = time.perf_counter() - start
            figures = self.measure(answers)
            if self.task == "link":
                called = answers.scores >= self._threshold(candidate, fold.seen, seed)
                figures |= metrics.calls(answers.labels, called, balanced=True)
        reliability = None if self.task == "link" else metrics.reliability(answers.labels, answers.scores)
        return Outcome(figures, seconds, reliability, self._table(answers, fold.truth) if keep else None)

    def rehearse(self, candidate: Candidate, data: Dataset, number: int, inner: int, seed: int) -> float:
        """The headline figure on one fold of an outer fold's training data."""
        with one_thread():
            answers = self._inner_answers(candidate, self.split.fold(data, number, seed).seen, inner, seed)
            return np.nan if answers is None else self.measure(answers)[self.headline]

    def answer(self, candidate: Candidate, fold: Fold, seed: int) -> Answers | None:
        """The model gets `fold.seen` and the pairs in order of name. No label comes near it."""
        truth, model = fold.truth, candidate.model(candidate.settings, seed=seed, device=self.device)
        if fold.held_out.ndim == 3:
            pairs = np.argwhere(fold.held_out.any(axis=2))
            if not truth.triples[fold.held_out].any():
                return None
            model.fit(fold.seen, [TRIPLES, "link", "type" if truth.types else "direction"])
            scores = _checked(model.score_triples(pairs), (len(pairs), len(truth.classes)), candidate)
            cells = np.argwhere(fold.held_out)
            return Answers(cells[:, :2], truth.triples[*cells.T], scores[fold.held_out[*pairs.T]], cells[:, 2])
        labels = {"link": truth.known, "direction": truth.signs > 0, "type": truth.typed}[self.task]
        labelled = {"link": True, "direction": truth.signs != 0, "type": truth.typed.any(axis=2)}[self.task]
        pairs = np.argwhere(fold.held_out & labelled)
        if not truth.known[*pairs.T].any():
            return None
        model.fit(fold.seen, [self.task])
        labels = labels[*pairs.T]
        return Answers(pairs, labels, _checked(model.score(pairs).get(self.task), labels.shape, candidate))

    def measure(self, answers: Answers) -> dict[str, float]:
        pairs, labels, scores, _ = answers
        sides = {"mirna": pairs[:, 0], "disease": pairs[:, 1]}
        if self.task == "type":
            hits = pd.Series(metrics.top_hits(labels, scores))
            figures = metrics.top_one(labels, scores) | metrics.ranking(labels.ravel(), scores.ravel())
            return figures | {
                f"top1_precision_per_{name}": hits.groupby(at).mean().mean() for name, at in sides.items()
            }
        figures = metrics.ranking(labels, scores, balanced=self.task == "link")
        if self.task == "direction":
            figures |= metrics.calls(labels, scores >= 0.5) | {"mse": np.mean((labels - scores) ** 2)}
        else:
            figures["average_precision"] = metrics.ranking(labels, scores)["aupr"]
            figures[f"recall_at_{self.k}"] = metrics.recall_at(self.k, sides["disease"], labels, scores)
            figures["mse"] = np.mean((1 - scores[labels]) ** 2)
        return figures | {f"auc_per_{name}": metrics.auc_by(at, labels, scores) for name, at in sides.items()}

    def _threshold(self, candidate: Candidate, seen: Dataset, seed: int) -> float:
        """A link score has no natural threshold, so a second fit inside the training data finds one."""
        answers = self._inner_answers(candidate, seen, 0, seed)
        return 0.5 if answers is None else metrics.best_threshold(answers.labels, answers.scores)

    def _inner_answers(self, candidate: Candidate, seen: Dataset, number: int, seed: int) -> Answers | None:
        try:
            return self.answer(candidate, self.split._replace(cutoff=None).checked(seen).fold(seen, number, seed), seed)
        except InputError:
            return None  # Too little is left to split again.

    def _table(self, answers: Answers, truth: Dataset) -> pd.DataFrame:
        pairs, labels, scores, classes = answers
        if self.task == "type":
            pairs, classes = pairs.repeat(len(truth.types), axis=0), np.tile(np.arange(len(truth.types)), len(pairs))
        named = [("mirna", pairs[:, 0], truth.mirnas), ("disease", pairs[:, 1], truth.diseases)]
        named += [] if classes is None else [("type", classes, truth.classes)]
        columns = {column: np.array(names, dtype=object)[at] for column, at, names in named}
        return pd.DataFrame({**columns, "label": labels.ravel().astype(int), "score": scores.ravel()}, copy=False)


def _checked(scores: Any, shape: tuple[int, ...], candidate: Candidate) -> np.ndarray:
    values = np.asarray(scores, dtype=float)
    if values.shape != shape or not np.isfinite(values).all():
        raise InputError(f"{candidate.name} must give the task finite scores in an array of shape {shape}.")
    return values
