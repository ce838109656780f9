"""The life of a run: train on the graph's exports, save, record, list and drop."""

import json
import logging
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from mirgraph.errors import InputError
from mirgraph.graphdb import export, writeback
from mirgraph.graphdb.database import Database
from mirgraph.ml.models import MODELS, model_class
from mirgraph.ml.models.base import Model, NothingToLearn
from mirgraph.ml.runs import Run, RunFiles

VIEWS = {
    "disease_semantic": "diseases' semantic similarity, which needs mesh",
    "mirna_sequence": "miRNAs' sequence similarity, which needs mirbase",
    "mirna_genes": "miRNAs' gene-based similarity, which needs mirtarbase and humannet",
}

log = logging.getLogger(__name__)


def prepare(name: str | None, settings: Mapping[str, Any], seed: int, device: str) -> dict[str, Model]:
    """The models to train, with their settings checked."""
    if settings and name is None:
        raise InputError(f"Settings belong to one model. Name it: {', '.join(MODELS)}.")
    return {each: model_class(each)(settings, seed=seed, device=device) for each in ([name] if name else MODELS)}


def train(database: Database, models: Mapping[str, Model], folder: Path) -> pd.DataFrame:
    """A run appears in the graph only once its files are whole. Of several models, one that cannot learn is skipped."""
    sources = [row["sha256"] for row in database.read("sources")]
    data = export.read_dataset(database)
    rows, skipped = [], []
    for name, model in models.items():
        log.info("Training %s on %s miRNAs and %s diseases", name, f"{len(data.mirnas):,}", f"{len(data.diseases):,}")
        for view in model.optional_views:
            if view not in data.given and not (view == "disease_semantic" and data.tree):
                log.info("It lacks the %s.", VIEWS[view])
        start = time.perf_counter()
        try:
            model.fit(data)
        except NothingToLearn as error:
            skipped.append(error)
            continue
        run = Run.of(name, model, sources)
        RunFiles(folder, run).save(model)
        writeback.add_run(database, run)
        rows.append((run.id, name, run.seed, round(time.perf_counter() - start, 1)))
    if not rows:
        raise skipped[0]
    for reason in skipped:
        log.warning("Skipped: %s", reason)
    return pd.DataFrame(rows, columns=["run", "model", "seed", "seconds"])


def list_runs(database: Database) -> pd.DataFrame:
    runs = writeback.read_runs(database)
    current = export.fingerprint(database) if runs else None
    written = {row["run"]: row["pairs"] for row in database.read("internal/prediction_counts")}
    rows = [
        (run.id, run.model, run.seed, run.created[:19] + "Z", written.get(run.id, 0), run.fingerprint != current)
        for run in runs
    ]
    table = pd.DataFrame(rows, columns=["id", "model", "seed", "created", "written", "stale"])
    return table.assign(settings=[json.loads(run.settings) for run in runs])


def drop(database: Database, run_id: str, folder: Path) -> None:
    run = next((run for run in writeback.read_runs(database) if run.id == run_id), None)
    if run is None:
        raise InputError(f"There is no run {run_id!r}. `mirgraph runs` lists them.")
    writeback.drop_run(database, run)
    RunFiles(folder, run).delete()
