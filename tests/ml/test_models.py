"""What must hold for every model."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from mirgraph.errors import InputError
from mirgraph.ml.models import MODELS, PLAIN, model_class
from mirgraph.ml.runs import Run, RunFiles
from mirgraph.ml.splits import SPLITS, Fold, Split
from mirgraph.ml.trial import Candidate, Protocol
from tests.samples import planted_dataset, random_dataset, reported

pytestmark = pytest.mark.parametrize("name", MODELS)
QUICK = {"epochs": 3, "max_sweeps": 5, "members": 1}


def quick(name):
    return {key: value for key, value in QUICK.items() if key in vars(model_class(name).defaults)}


def fitted(name, data, seed=0):
    model = model_class(name)(quick(name), seed=seed)
    model.fit(data)
    return model


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[task], other[task]) for task in one)


def relabelled(data, hidden, cutoff):
    """The same data, except that the hidden cells' reports are replaced by others."""
    rows, rng = data.reports, np.random.default_rng(1)
    if cutoff:
        gone = rows["pmid"] > cutoff
    else:
        gone = hidden[*[rows[column] for column in ("mirna", "disease", "type")[: hidden.ndim]]]
        gone &= (rows["type"] >= 0) | (hidden.ndim == 2)
    cells = rng.permutation(np.argwhere(hidden))[: hidden.sum() // 2].tolist()
    added = [(*cell[:2], (cutoff or 0) + 1 + at, [*cell, at % 3][2], (-1) ** at, 0) for at, cell in enumerate(cells)]
    return reported(data, [*rows[~gone].tolist(), *added])


@pytest.mark.parametrize("split", SPLITS)
def test_held_out_labels_change_no_score(name, split, monkeypatch):
    data = random_dataset()
    protocol = Split(split, folds=3).checked(data)
    fold = protocol.fold(data, 0, 0)
    altered = relabelled(data, fold.held_out, protocol.cutoff)
    # The dealing of folds looks at which pairs are known, so it is pinned. All that follows is the real path.
    monkeypatch.setattr(Split, "_numbers", lambda *_: 1 - fold.held_out)
    other = protocol.fold(altered, 0, 0)
    assert other.truth.fingerprint() != fold.truth.fingerprint()

    def scores(seen):
        if split == "triples" and "link" in model_class(name).tasks:
            candidate = Candidate(name, model_class(name), quick(name))
            return {"": Protocol("link", protocol).answer(candidate, Fold(seen, data, fold.held_out), 0).scores}
        return fitted(name, seen).score(np.argwhere(np.ones_like(seen.known)))

    assert same(honest := scores(fold.seen), scores(other.seen))
    assert not same(honest, scores(other.truth))


def test_the_seed_decides_the_scores(name):
    data = random_dataset()
    first, again, other = (fitted(name, data, seed).score(np.argwhere(~data.known)) for seed in (1, 1, 2))
    assert first.keys() - {"lift"} == set(model_class(name).tasks)
    assert same(first, again)
    assert same(first, other) == (name in (*PLAIN, "misim"))


def test_a_saved_model_scores_as_it_did(name, tmp_path):
    model = fitted(name, random_dataset())
    files, pairs = RunFiles(tmp_path, Run.of(name, model, [])), np.argwhere(~model.data.known)
    files.save(model)
    assert {path.suffix for path in files.folder.rglob("*.*")} <= {".json", ".tsv", ".npz", ".npy"}
    assert same(files.model().score(pairs), model.score(pairs))
    question = model.data.mirnas, model.data.diseases, pairs
    afresh = files.answers(*question, "cpu")
    for task, stored in files.answers(*question).items():
        assert stored == pytest.approx(afresh[task], abs=1e-5, rel=1e-4 * (task == "lift"))

    (files.folder / "weights.npz").write_bytes(b"PK\x03\x04 damaged")
    with pytest.raises(InputError, match="damaged"):
        files.model()


def test_the_smallest_data_gives_finite_scores(name):
    tiny = reported(random_dataset(2, 2), [(0, 0, 1, 0, 1, 0), (1, 1, 2, 1, -1, 0)])
    assert all(np.isfinite(scores).all() for scores in fitted(name, tiny).score(np.array([[0, 1], [1, 0]])).values())


def test_wrong_settings_are_refused(name):
    first = next(iter(vars(model_class(name).defaults)), "settings")
    for settings in ({"colour": 1}, {first: "many"}, {first: -1}, {first: 1.5}):
        with pytest.raises(InputError, match=first):
            model_class(name)(settings)


def test_the_planted_structure_is_found(name):
    data = planted_dataset()
    fold = Split("pairs").fold(data, 0, 0)
    model = model_class(name)({"rate": 0.0003} if name.startswith("sgnnmd") else {})
    model.fit(fold.seen)
    pairs = np.argwhere(fold.held_out)
    scores, known = model.score(pairs), data.known[*pairs.T]
    labels = {"link": known, "direction": data.signs[*pairs.T] > 0, "type": data.typed[*pairs.T]}
    for task in model.tasks:
        rows = slice(None) if task == "link" else known
        auc = roc_auc_score(labels[task][rows], scores[task][rows])
        assert auc == 0.5 if name == "commonest" else auc > 0.6, task
