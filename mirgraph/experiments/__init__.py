"""Both papers' experiments, without their leaks. Each gives a table and draws a picture."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import joblib
import numpy as np
import pandas as pd

from mirgraph import plots
from mirgraph.errors import InputError
from mirgraph.experiments.case_study import case_study
from mirgraph.experiments.lab import Lab
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.models import model_class
from mirgraph.ml.splits import Split
from mirgraph.tables import write_table

SIGNED = ("sgnnmd", "sgcn", "snea", "gcmc", "tdrc", "nmcmda", "misim", "ensemble")
TYPED = ("weighttdaign", "tdaign", "tdai", "tdrc", "tfai", "cp", "rbmmmda", "nmcmda", "ensemble")


def sgnnmd_table(lab: Lab) -> pd.DataFrame:
    linked = [name for name in SIGNED if "link" in model_class(name).tasks]
    return lab.compare((SIGNED, "direction", "pairs"), (linked, "link", "triples"))


def weighttdaign_table(lab: Lab) -> pd.DataFrame:
    return lab.compare((TYPED, "type", "pairs"), (TYPED, "link", "triples"))


def ablation(lab: Lab) -> pd.DataFrame:
    return lab.compare((["sgnnmd", "sgnnmd-bio", "sgnnmd-topo", "sgnnmd-rgcn", "sgnnmd-sl"], "direction", "pairs"))


def hops(lab: Lab) -> pd.DataFrame:
    results = {
        count: lab.evaluate(["sgnnmd"], "direction", hidden=0.75, settings={"hops": count}) for count in (1, 2, 3)
    }
    return lab.sweep("hops", "Direction, on a quarter of the pairs", results)


def k(lab: Lab) -> pd.DataFrame:
    results = {kept: lab.evaluate(["sgnnmd"], "direction", settings={"k": kept}) for kept in (5, 15, 25, 35, 45)}
    return lab.sweep("k", "Direction, by the nodes that sort pooling keeps", results)


def masking(lab: Lab) -> pd.DataFrame:
    shares = (0, 0.1, 0.2, 0.3, 0.4, 0.5)
    results = {share: lab.evaluate(["sgnnmd", "ensemble"], "direction", hidden=share) for share in shares}
    return lab.sweep("masked", "Direction, with a share of the links removed", results)


def curves(lab: Lab) -> pd.DataFrame:
    task, models = ("direction", SIGNED) if lab.data.signs.any() else ("type", TYPED)
    found = lab.evaluate(models, task, keep=True)
    plots.curves(found.scores, f"{task}, pairs held out", lab.picture, probabilities=True)
    return found.table


def grid(lab: Lab) -> pd.DataFrame:
    found = lab.evaluate(["weighttdaign"], "type", grid={"rank": [2, 4, 8, 12], "alpha": [0.002, 0.02, 0.2, 2]})
    search = found.search.join(pd.DataFrame(map(json.loads, found.search["settings"])))
    title = "top1_precision inside the training folds"
    plots.heatmap(search.pivot_table("top1_precision", "rank", "alpha"), title, lab.picture)
    write_table(found.search, lab.picture.with_name("grid-search.tsv"))
    return found.table


def tsne(lab: Lab) -> pd.DataFrame:
    """Of one fold's held-out pairs: a model's training pairs would separate by memory alone."""
    fold, models = Split("pairs").fold(lab.data, 0, lab.seed), ("sgnnmd", "sgcn", "snea", "gcmc", "nmcmda")
    pairs = np.argwhere(fold.held_out & (lab.data.signs != 0))
    up = lab.data.signs[*pairs.T] > 0
    if min(up.sum(), (~up).sum()) < 2:
        raise InputError("This data has too few pairs that are up, or that are down.")
    found = joblib.Parallel()(joblib.delayed(_embedded)(name, fold.seen, pairs, up, lab.seed) for name in models)
    table = pd.DataFrame([row for row, _ in found], columns=["model", "silhouette", "silhouette_tsne"]).round(4)
    plots.embeddings({f"{row[0]}: silhouette {row[1]:.3f}": places for row, places in found}, up, lab.picture)
    return table


EXPERIMENTS: dict[str, tuple[Callable[[Lab], pd.DataFrame], str]] = {
    "sgnnmd-table": (sgnnmd_table, "sgnnmd"),
    "weighttdaign-table": (weighttdaign_table, "mda-v2.0-4"),
    "ablation": (ablation, "sgnnmd"),
    "hops": (hops, "sgnnmd"),
    "k": (k, "sgnnmd"),
    "masking": (masking, "sgnnmd"),
    "tsne": (tsne, "sgnnmd"),
    "curves": (curves, "sgnnmd"),
    "grid": (grid, "mda-v2.0-4"),
    "case-study": (case_study, "graph"),
}
"""Each with the data set that it runs on by default."""


def run(name: str, lab: Lab) -> pd.DataFrame:
    if lab.cutoff is not None and name != "case-study":
        raise InputError("--cutoff belongs to the case study.")
    lab.picture.parent.mkdir(parents=True, exist_ok=True)
    table = EXPERIMENTS[name][0](replace(lab, data=replace(lab.data, extractor=None)))
    write_table(table, lab.picture.with_suffix(".tsv"))
    return table


def _embedded(name: str, seen: Dataset, pairs: np.ndarray, up: np.ndarray, seed: int) -> tuple[tuple, np.ndarray]:
    from sklearn.manifold import TSNE
    from sklearn.metrics import silhouette_score

    model: Any = model_class(name)(seed=seed)
    model.fit(seen, ["direction"])
    vectors = model.embed(pairs)
    places = TSNE(perplexity=min(30, len(pairs) / 3), random_state=seed).fit_transform(vectors)
    return (name, float(silhouette_score(vectors, up)), float(silhouette_score(places, up))), places
