"""The default model: a link score, a direction and a type for every pair, from everything in the graph.

The direction comes from a Gaussian process. The score and the type come from small networks over graph features.
Those learn from rehearsals: views of the training data with a part hidden, so that a training row's features lack its
own answer, as a new pair's do. Where there are PMIDs, some rehearsals hide all that was published after a date.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.base import TASKS, TRIPLES, Model, NothingToLearn, Settings, in_threads, one_thread, setting
from mirgraph.ml.models.ensemble import direction, network
from mirgraph.ml.models.ensemble.features import Features
from mirgraph.ml.models.ensemble.network import Examples
from mirgraph.ml.models.ensemble.rehearsals import View, checking, rehearsals, sample
from mirgraph.ml.splits import Split

STEPS = {"link": 800, "popularity": 800, "type": 2000, TRIPLES: 2000}
CALIBRATION = Split("siblings", 8), Split("new-disease", 6), Split("new-mirna", 12)
"""A fold of each is hidden, all at once, to calibrate the direction."""
CHUNK = 50_000


@dataclass(frozen=True)
class EnsembleSettings(Settings):
    """All else is fitted, or chosen on a part of the training data."""

    members: int = setting(3, low=1, high=100)
    future: float = setting(0.6, high=1)
    """The weight in the link score of the network that is fitted to the rehearsals by time alone."""
    sure: float = setting(0.65, low=0.5, high=1)
    """A direction that is less probable than this reads "unclear"."""


class Ensemble(Model):
    tasks = TASKS
    defaults = EnsembleSettings()
    optional_views = ("disease_semantic", "biology", "mirna_genes")
    covers_unstudied = True
    calibrated = True

    @property
    def learnt(self) -> list[str]:
        return [
            task for task, key in zip(TASKS, ("link.first", "alpha", "type.first"), strict=True) if key in self.weights
        ]

    @one_thread()
    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        if not data.known.any():
            raise NothingToLearn("The ensemble needs at least one association.")
        self.data, self.weights, view = data, {}, View(data)
        if "direction" in tasks and data.signs.any():
            self._fit_direction(view)
        if TRIPLES in tasks and data.types:
            self._fit_triples(view)
        elif "link" in tasks or "type" in tasks:
            self._fit_networks(view, tasks)

    @one_thread()
    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        """Besides the tasks' scores, `lift`: the link's odds over those that popularity alone gives."""
        view, found = View(self.data), {}
        if "kernels" in self.weights:
            observed = direction.Observed.of(self.data).pairs
            expected = direction.spread(*view.kernels().mixed(self.weights["kernels"]), observed, self.weights["alpha"])
            (a, b, c), leaning = self.weights["line"], direction.leanings(self.data.signs).sum(axis=1)
            found["direction"] = expit(a * expected[*pairs.T] + b * leaning[pairs[:, 0]] + c)
        if "link.first" in self.weights or "type.first" in self.weights:
            order = np.argsort(pairs[:, 1], kind="stable")
            chunks, features = np.array_split(order, len(order) // CHUNK + 1), view.features
            scored = in_threads(lambda chosen: self._score_networks(features, pairs[chosen]), chunks)
            for chosen, scores in zip(chunks, scored, strict=True):
                for name, values in scores.items():
                    if name not in found:
                        found[name] = np.empty((len(pairs), *values.shape[1:]), dtype=np.float32)
                    found[name][chosen] = values
        return found

    def score_triples(self, pairs: Pairs) -> np.ndarray:
        if not self.data.types:
            return super().score_triples(pairs)
        features, net = View(self.data).features, self.trained(TRIPLES)
        parts = np.array_split(pairs, len(pairs) // CHUNK + 1)
        return expit(np.vstack([net(*_with_own_types(features, part)) for part in parts]))

    def trained(self, name: str) -> network.Network:
        return network.Network(*(self.weights[f"{name}.{part}"] for part in network.Network._fields))

    def _score_networks(self, features: Features, pairs: Pairs) -> dict[str, np.ndarray]:
        rows, found = features.of_pairs(pairs), {}
        if "link.first" in self.weights:
            odds = self.trained("link")(rows)
            found["link"] = expit(odds)
            found["lift"] = np.exp(odds - self.trained("popularity")(rows[:, : -len(features.sources)]))
        if "type.first" in self.weights:
            found["type"] = expit(self.trained("type")(rows, features.of_types(pairs)))
        return found

    def _fit_direction(self, view: View) -> None:
        kernels, observed = view.kernels(), direction.Observed.of(self.data)
        weights = direction.fit_weights(kernels, observed, np.random.default_rng(self.seed))
        mixed = kernels.mixed(weights)
        del kernels
        held_out = np.any([split.fold(self.data, 0, self.seed).held_out for split in CALIBRATION], axis=0)
        seen, hidden = self.data.without(np.argwhere(held_out & self.data.known)), held_out & (self.data.signs != 0)
        rest, leaning = direction.Observed.of(seen), direction.leanings(seen.signs).sum(axis=1)
        expected = np.zeros(hidden.shape)
        if len(rest.pairs):
            expected = direction.spread(*mixed, rest.pairs, direction.solve(*mixed, weights, rest))
        line = direction.calibrate(expected[hidden], leaning[np.nonzero(hidden)[0]], self.data.signs[hidden])
        self.weights |= {"kernels": weights, "alpha": direction.solve(*mixed, weights, observed), "line": line}

    def _fit_networks(self, view: View, tasks: Collection[str]) -> None:
        rng = np.random.default_rng(self.seed)
        # By network, then by whether they are of the future. The type pools both kinds.
        examples: dict[str, dict[bool, list[Examples]]] = defaultdict(lambda: defaultdict(list))
        for fold, features, future in rehearsals(view, self.seed):
            pairs, labels, shift = sample(fold.held_out, fold.truth.known, rng)
            rows, typed = features.of_pairs(pairs), fold.truth.typed[*pairs.T]
            if "link" in tasks:
                popularity = rows[:, : -len(features.sources)]
                examples["link"][future].append(Examples(rows, labels, checking(pairs), shift))
                examples["popularity"][future].append(Examples(popularity, labels, checking(pairs), shift))
            if "type" in tasks and (has := typed.any(axis=1)).any():
                by_type, count = features.of_types(pairs[has]), typed.shape[1]
                rows = np.hstack([rows[has].repeat(count, axis=0), by_type.reshape(len(by_type) * count, -1)])
                examples["type"][False].append(Examples(rows, typed[has].ravel(), checking(pairs[has]).repeat(count)))
            del features  # Before the next is made: each holds a dozen square matrices.
        if "link" in tasks:
            self.weights["usual"] = np.vstack([part.rows for part in examples["popularity"][False]]).mean(axis=0)
        for name in list(examples):
            kinds = examples.pop(name)
            fitted = [network.fit(parts, self.settings.members, STEPS[name], self.seed) for parts in kinds.values()]
            shares = [1 - self.settings.future, self.settings.future] if fitted[1:] else [1]
            self._keep(name, network.blend(fitted, shares))

    def _fit_triples(self, view: View) -> None:
        """For evaluation on triples, where a pair's other types are known."""
        rng, parts = np.random.default_rng(self.seed), []
        for number in range(8):
            fold = Split("triples", 8).fold(self.data, number, self.seed)
            cells, labels, shift = sample(fold.held_out, fold.truth.typed, rng)
            rows, by_type = _with_own_types(view.features_of(fold.seen), cells[:, :2])
            rows = np.hstack([rows, by_type[np.arange(len(cells)), cells[:, 2]]])
            parts.append(Examples(rows, labels, checking(cells), shift))
        self._keep(TRIPLES, network.fit(parts, self.settings.members, STEPS[TRIPLES], self.seed))

    def _keep(self, name: str, fitted: network.Network) -> None:
        self.weights |= {f"{name}.{part}": array.astype(np.float32) for part, array in fitted._asdict().items()}


def _with_own_types(features: Features, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    own = features.data.typed[*pairs.T], features.data.known[*pairs.T]
    return np.column_stack([features.of_pairs(pairs), *own]), features.of_types(pairs)
