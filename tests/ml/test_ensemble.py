from dataclasses import replace

import numpy as np
import pytest

from mirgraph import Mirgraph
from mirgraph.ml.models.ensemble import Ensemble, direction
from mirgraph.ml.models.ensemble.rehearsals import View
from tests.samples import planted_dataset, random_dataset, reported


def test_names_without_associations_get_scores_and_change_no_others():
    whole = planted_dataset()
    data = whole.over(whole.mirnas[1:], whole.diseases[:-1])
    model = Ensemble({"members": 1})
    model.fit(data)
    wider, pairs = model.with_unstudied(whole.diseases), np.argwhere(~data.known)
    assert (wider.data.mirnas, wider.data.diseases) == (whole.mirnas, whole.diseases)
    again = wider.score(wider.data.indices(data.names(pairs)))
    for name, values in model.score(pairs).items():
        assert again[name] == pytest.approx(values, rel=1e-3, abs=1e-4)
    # The new locus belongs to a family that leans up.
    assert wider.score(np.array([[0, disease] for disease in range(30)]))["direction"].mean() > 0.6


def test_conjugate_gradients_give_the_exact_process():
    data = random_dataset()
    kernels, observed = View(data).kernels(), direction.Observed.of(data)
    weights = direction.fit_weights(kernels, observed, np.random.default_rng(0))
    (Km, Kd), (i, j) = kernels.mixed(weights), observed.pairs.T
    errors = weights[-2] * (observed.papers @ observed.papers.T) + weights[-1] * np.eye(len(i))
    exact = np.linalg.solve(Km[np.ix_(i, i)] * Kd[np.ix_(j, j)] + errors, observed.signs)
    assert direction.solve(Km, Kd, weights, observed) == pytest.approx(exact, abs=0.1 * abs(exact).max())


def test_one_screen_counts_for_less_than_many_papers():
    data, rng = planted_dataset(), np.random.default_rng(0)
    ways = rng.choice([-1, 1], (29, 3))
    screens = [(i, j, 1 + 3 * j + i % 3, 0, ways[j, i % 3], 0) for i in range(60) for j in range(29)]
    found = []
    for papers in ([500] * 30, range(500, 530)):
        model = Ensemble()
        model.fit(reported(data, screens + [(i, 29, pmid, 0, 1, 0) for i, pmid in enumerate(papers)]), ["direction"])
        found.append(model.score(np.array([[45, 29]]))["direction"][0])
    assert found[0] < found[1] - 0.03


@pytest.mark.parametrize("task", ["direction", "link"])
def test_noise_is_not_learnt(task):
    data = replace(random_dataset(90, 60, 0.15), biology={})
    table = Mirgraph().evaluate("ensemble", task=task, dataset=data, jobs=1, folds=3, settings={"members": 1})
    assert table["auc"][0] == pytest.approx(0.5, abs=0.05)
