"""Speed and held-out accuracy of the models: `python benchmarks/models.py [CASE...]`."""

import resource
from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

import numpy as np
from harness import data_folder, report, run_cases, scratch_graph, seconds
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from mirgraph import ingestion
from mirgraph.ingest.mesh import read_mesh
from mirgraph.ingest.mirna_names import sibling_group
from mirgraph.ml import similarity
from mirgraph.ml.benchmarks import read_signed, read_typed
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.sgnnmd import SGNNMD
from mirgraph.ml.models.weighttdaign import Decomposition, WeightTDAIGN, WeightTDAIGNSettings, views


def pair_folds(cells: np.ndarray) -> list[Pairs]:
    return np.array_split(np.random.default_rng(0).permutation(np.argwhere(cells)), 5)


def sibling_folds(data: Dataset) -> Iterator[Pairs]:
    """Known pairs in five folds, where a disease's pairs with the loci of one miRNA share a fold."""
    group = np.unique([sibling_group(name) for name in data.mirnas], return_inverse=True)[1]
    fold = np.random.default_rng(0).integers(5, size=data.known.shape)[group]
    return (np.argwhere(data.known & (fold == number)) for number in range(5))


def direction_auc(data: Dataset) -> float:
    aucs = []
    for fold in pair_folds(data.signs):
        model = SGNNMD()
        model.fit(data.without(fold), ["direction"])
        aucs.append(roc_auc_score(data.signs[tuple(fold.T)] > 0, model.score(fold)["direction"]))
    return float(np.mean(aucs))


def sgnnmd() -> None:
    data, aucs = read_signed(data_folder() / "benchmarks/sgnnmd"), []
    with patch("mirgraph.ml.models.sgnnmd.THREADS", 1):
        times = [seconds(lambda: aucs.append(direction_auc(data))) for _ in range(3)]
    report("SGNNMD, five folds of 20 epochs, one thread", times, "s", 1)
    report("  peak memory", [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9], "GB")
    report("  AUC", aucs[:1], digits=3)
    signs = data.signs.copy()
    signs[data.known] = np.random.default_rng(0).permutation(signs[data.known])
    report("  AUC on shuffled signs", [direction_auc(replace(data, signs=signs))], digits=3)


def weighttdaign() -> None:
    data = read_typed(data_folder() / "benchmarks/mda-v3.2-3")
    mirna_views, disease_views = views(data)
    # The set has no sequence view. A sweep's time does not depend on a view's values, so a stand-in makes it five.
    mirna_views.insert(1, np.mean(mirna_views, axis=0))
    times = []
    for _ in range(3):
        with threadpool_limits(1):
            fit = Decomposition(data.typed, mirna_views, disease_views, WeightTDAIGNSettings(), seed=0)
            with patch.object(fit, "sweep", wraps=fit.sweep) as sweep:
                times.append(1000 * seconds(fit.run) / sweep.call_count)
    report("WeightTDAIGN, a sweep with five views, one thread", times, "ms")
    hits = []
    for fold in pair_folds(data.known):
        model = WeightTDAIGN()
        model.fit(data.without(fold))
        hits.append(data.typed[*fold.T, model.score(fold)["type"].argmax(axis=1)].mean())
    report("  top-1 precision", [float(np.mean(hits))], digits=3)


def semantic() -> None:
    folder = data_folder()
    tree = {str(found.mesh_id): found.tree_numbers for found in read_mesh(folder / "sources/desc2024.gz").records}
    ids = (folder / "benchmarks/sgnnmd/d_id.txt").read_text().split()
    theirs, cells = np.loadtxt(folder / "benchmarks/sgnnmd/d_d.csv", delimiter=","), np.triu_indices(len(ids), 1)
    correlation = np.corrcoef(similarity.semantic_by_distance(ids, tree)[cells], theirs[cells])[0, 1]
    report("Semantic similarity against the authors' matrix, off the diagonal", [correlation], digits=3)


def graph() -> None:
    """What `predict` gives on the real graph, beside plain counting."""
    with scratch_graph() as scratch:
        ingestion.ingest(scratch.database, ingestion.read_all(scratch.workspace, data_folder()))
        data = scratch.dataset()
    figures: dict[str, list[float]] = {}
    for fold in sibling_folds(data):
        seen = data.without(fold)
        pairs = np.concatenate([fold, np.random.default_rng(0).permutation(np.argwhere(~data.known))[: len(fold)]])
        mirna, disease = pairs.T
        answers = {
            "counting": {
                "link": seen.known.sum(axis=1)[mirna] * seen.known.sum(axis=0)[disease],
                "direction": _lean(seen.signs)[mirna] + _lean(seen.signs.T)[disease],
                "type": seen.typed.sum(axis=0)[disease] + seen.typed.mean(axis=(0, 1)),
            }
        }
        for model in (SGNNMD(), WeightTDAIGN()):
            model.fit(seen)
            answers[type(model).__name__] = model.score(pairs)
        for name, scores in answers.items():
            for task, values in scores.items():
                figures.setdefault(f"{task}, {name}", []).append(_accuracy(data, pairs, task, values))
    for what, found in sorted(figures.items()):
        report(f"Real graph, held out: {what}", [float(np.mean(found))], digits=3)


def _lean(signs: np.ndarray) -> np.ndarray:
    """Each row's mean sign, as if it also had two of each."""
    return signs.sum(axis=1) / (np.count_nonzero(signs, axis=1) + 4)


def _accuracy(data: Dataset, pairs: Pairs, task: str, scores: np.ndarray) -> float:
    """AUC for the link and the direction, and top-1 precision for the type."""
    known, signs, typed = (array[tuple(pairs.T)] for array in (data.known, data.signs, data.typed))
    if task == "type":
        return typed[np.arange(len(pairs)), scores.argmax(axis=1)][typed.any(axis=1)].mean()
    return roc_auc_score(known, scores) if task == "link" else roc_auc_score(signs[signs != 0] > 0, scores[signs != 0])


if __name__ == "__main__":
    run_cases([sgnnmd, weighttdaign, semantic, graph])
