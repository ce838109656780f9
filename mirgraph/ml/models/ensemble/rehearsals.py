"""Views of the training data with a part hidden, and the examples drawn from them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mirgraph.ml import similarity
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.ensemble import direction
from mirgraph.ml.models.ensemble.features import Features
from mirgraph.ml.models.ensemble.relations import biology, kinship, shared
from mirgraph.ml.splits import Fold, Split, first_reports
from mirgraph.progress import track

REHEARSALS = [(Split("pairs", 8), 4), (Split("siblings", 8), 4), (Split("new-mirna"), 2), (Split("new-disease"), 5)]
"""Splits, and how many folds of each."""
PASTS = (0.55, 0.7, 0.85)
"""The shares of the dated pairs that the rehearsals by time have. Each looks ahead by `AHEAD` more."""
AHEAD = 0.3
MOST_POSITIVES, NEGATIVES = 6000, 5
"""In one rehearsal; and unknown pairs for each known one."""


class View:
    """What is derived from a data set, each part on first need."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.kinship = kinship(data)
        self.semantic = similarity.disease_semantic(data).astype(np.float32)

    def kernels(self) -> direction.Kernels:
        return direction.Kernels.of(self.data, self.kinship, self.semantic)

    @cached_property
    def features(self) -> Features:
        return self.features_of(self.data)

    def features_of(self, seen: Dataset) -> Features:
        """For the same miRNAs and diseases with fewer associations."""
        return Features(seen, self.kinship, self.semantic)


def rehearsals(view: View, seed: int) -> Iterator[tuple[Fold, Features, bool]]:
    """Those by time come last. They include miRBase's other miRNAs, to learn how seldom those turn up."""
    for split, number in track([(split, at) for split, count in REHEARSALS for at in range(count)], "Rehearsing"):
        fold = split.fold(view.data, number, seed)
        yield fold, view.features_of(fold.seen), False
    wider = view.data.with_unstudied()
    related = view.kinship if wider is view.data else kinship(wider)
    for fold in _futures(wider):
        targets = shared([each.targets for each in biology(fold.seen)])
        yield fold, Features(fold.seen, related | {"targets": targets}, view.semantic), True


def _futures(data: Dataset) -> Iterator[Fold]:
    first = first_reports(data)
    for past in PASTS if len(first) else ():
        now, later = np.quantile(first, [past, min(past + AHEAD, 1)]).astype(int)
        seen, truth = data.until(now), data.until(later)
        if later > now:
            yield Fold(seen, truth, ~seen.known)


def sample(held_out: np.ndarray, truth: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
    """Cells of both labels, their labels, and how far the sampling has raised the log-odds."""
    positives, negatives = np.flatnonzero(held_out & truth), np.flatnonzero(held_out & ~truth)
    kept = min(len(positives), MOST_POSITIVES)
    drawn = min(len(negatives), NEGATIVES * kept)
    cells = np.append(rng.choice(positives, kept, replace=False), rng.choice(negatives, drawn, replace=False))
    shift = np.log((kept + 1) / (drawn + 1) * (len(negatives) + 1) / (len(positives) + 1))
    return np.column_stack(np.unravel_index(cells, truth.shape)), np.arange(len(cells)) < kept, shift


def checking(pairs: Pairs) -> np.ndarray:
    """A sixth of the pairs, the same in every rehearsal."""
    return (pairs[:, 0] + pairs[:, 1]) % 6 == 0
