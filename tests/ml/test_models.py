"""What must hold for every model."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from mirgraph.demo import generate
from mirgraph.errors import InputError
from mirgraph.ml.models import MODELS, model_class
from mirgraph.ml.runs import Run, RunFiles
from tests.samples import random_dataset

pytestmark = pytest.mark.parametrize("name", MODELS)


def fitted(name, data, seed=0):
    model = model_class(name)(seed=seed)
    model.fit(data)
    return model


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[task], other[task]) for task in one)


def test_held_out_labels_change_no_score(name):
    data = random_dataset()
    held_out = np.argwhere(data.known)[::4]
    known, signs, typed = data.known.copy(), data.signs.copy(), data.typed.copy()
    for array, other in ((known, False), (signs, 1), (typed, [True, False, True])):
        array[tuple(held_out.T)] = other
    altered = replace(data, known=known, signs=signs, typed=typed)
    assert same(*(fitted(name, each.without(held_out)).score(held_out) for each in (data, altered)))
    assert not same(*(fitted(name, each).score(held_out) for each in (data, altered)))


def test_the_seed_decides_the_scores(name):
    data = random_dataset()
    first, again, other = (fitted(name, data, seed).score(np.argwhere(~data.known)) for seed in (1, 1, 2))
    assert same(first, again)
    assert not same(first, other)


def test_a_saved_model_scores_as_it_did(name, tmp_path):
    model = fitted(name, random_dataset())
    files, pairs = RunFiles(tmp_path, Run.of(name, model, [])), np.argwhere(~model.data.known)
    files.save(model)
    assert {path.suffix for path in files.folder.rglob("*.*")} <= {".json", ".tsv", ".npz", ".npy"}
    assert same(files.model().score(pairs), model.score(pairs))
    for task, stored in files.answers(pairs).items():
        assert stored == pytest.approx(files.answers(pairs, "cpu")[task], abs=1e-5)

    (files.folder / "weights.npz").write_bytes(b"PK\x03\x04 damaged")
    with pytest.raises(InputError, match="damaged"):
        files.model()


def test_the_smallest_data_gives_finite_scores(name):
    tiny = replace(
        random_dataset(2, 2),
        known=np.eye(2, dtype=bool),
        signs=np.array([[1, 0], [0, -1]], dtype=np.int8),
        typed=np.eye(2, dtype=bool)[..., None].repeat(3, axis=2),
    )
    assert all(np.isfinite(scores).all() for scores in fitted(name, tiny).score(np.array([[0, 1], [1, 0]])).values())


def test_wrong_settings_are_refused(name):
    first = next(iter(vars(model_class(name).defaults)))
    for settings in ({"colour": 1}, {first: "many"}, {first: -1}, {first: 1.5}):
        with pytest.raises(InputError, match=first):
            model_class(name)(settings)


def test_the_planted_structure_is_found(name, graph, tmp_path):
    generate(tmp_path)
    graph.ingest("hmdd", tmp_path / "alldata.txt")
    graph.ingest("mesh", tmp_path / "desc2000.gz")
    data, rng = graph.dataset(), np.random.default_rng(0)
    held_out, unknown = (rng.permutation(np.argwhere(cells))[:200] for cells in (data.signs, ~data.known))
    scores = fitted(name, data.without(held_out)).score(np.concatenate([held_out, unknown]))
    assert roc_auc_score(np.arange(400) < 200, scores["link"]) > 0.7
    if "direction" in scores:
        assert roc_auc_score(data.signs[tuple(held_out.T)] > 0, scores["direction"][:200]) > 0.6
