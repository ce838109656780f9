"""The making of a run: train on the graph's exports, save the files, and record it in the graph."""

import logging
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

from mirgraph.errors import InputError
from mirgraph.graphdb import export, writeback
from mirgraph.graphdb.database import Database
from mirgraph.ml.accuracy import held_out
from mirgraph.ml.models import DEFAULT, model_class
from mirgraph.ml.models.base import Model, NothingToLearn, one_thread
from mirgraph.ml.runs import Run, RunFiles

VIEWS = {
    "disease_semantic": "diseases' semantic similarity, which needs mesh",
    "biology": "miRNAs' families, clusters, seeds and targets, which need mirbase and mirtarbase",
    "mirna_sequence": "miRNAs' sequence similarity, which needs mirbase",
    "mirna_genes": "miRNAs' gene-based similarity, which needs mirtarbase and humannet",
}

log = logging.getLogger(__name__)


def prepare(names: Sequence[str], settings: Mapping[str, Any], seed: int, device: str) -> dict[str, Model]:
    """The models to train, with their settings checked."""
    for name in names:
        if "link" not in model_class(name).tasks:
            raise InputError(f"{name} gives no score to rank pairs by, so it serves only in `mirgraph evaluate`.")
    return {name: model_class(name)(settings, seed=seed, device=device) for name in names}


def train(database: Database, models: Mapping[str, Model], folder: Path) -> pd.DataFrame:
    """A run appears in the graph only once its files are whole. Of several models, one that cannot learn is skipped."""
    sources = [row["sha256"] for row in database.read("sources")]
    data = export.read_dataset(database)
    rows, skipped = [], []
    for name, model in models.items():
        log.info("Training %s on %s miRNAs and %s diseases", name, f"{len(data.mirnas):,}", f"{len(data.diseases):,}")
        for view in model.optional_views:
            if view not in data.given and not {"disease_semantic": data.tree, "biology": data.biology}.get(view):
                log.info("It lacks the %s.", VIEWS[view])
        start = time.perf_counter()
        with one_thread(), ThreadPoolExecutor(1) as beside:
            accuracy = beside.submit(held_out, model, data) if name == DEFAULT else None
            try:
                model.fit(data)
            except NothingToLearn as error:
                skipped.append(error)
                continue
            run = Run.of(name, model, sources)
            RunFiles(folder, run).save(model, accuracy.result() if accuracy else None)
        writeback.add_run(database, run)
        rows.append((run.id, name, run.seed, round(time.perf_counter() - start, 1)))
    if not rows:
        raise skipped[0]
    for reason in skipped:
        log.warning("Skipped: %s", reason)
    return pd.DataFrame(rows, columns=["run", "model", "seed", "seconds"])
