"""The runs that exist: choosing among them, listing them and dropping one."""

import json
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from mirgraph.errors import InputError, NotTrained, check_choice
from mirgraph.graphdb import export, writeback
from mirgraph.graphdb.database import Database
from mirgraph.ml.models import MODELS
from mirgraph.ml.runs import Run, RunFiles


def choose_runs(runs: Sequence[Run], wanted: str | None) -> list[Run]:
    """The run with that id, that model's newest, or with no wish each model's newest."""
    newest = {run.model: run for run in reversed(runs)}
    by_name = newest | {run.id: run for run in runs}
    if wanted is None and newest:
        return [newest[model] for model in MODELS if model in newest]
    if wanted is not None:
        check_choice("model or run", wanted, dict.fromkeys([*MODELS, *by_name]))
        if wanted in by_name:
            return [by_name[wanted]]
        raise InputError(f"{wanted} is not trained yet. Run `mirgraph train {wanted}` first.")
    raise NotTrained("No model is trained yet. Run `mirgraph train` first.")


def stale(database: Database, runs: Sequence[Run]) -> list[Run]:
    """Those for which a source has changed since, in a way that a model can see."""
    sources = [row["sha256"] for row in database.read("sources")]
    suspects = [run for run in runs if run.sources != sources]
    current = export.fingerprint(database) if suspects else None
    return [run for run in suspects if run.fingerprint != current]


def list_runs(database: Database) -> pd.DataFrame:
    runs = writeback.read_runs(database)
    outdated = stale(database, runs)
    written = {row["run"]: row["pairs"] for row in database.read("internal/prediction_counts")}
    rows = [
        (run.id, run.model, run.seed, run.created[:19] + "Z", written.get(run.id, 0), run in outdated) for run in runs
    ]
    table = pd.DataFrame(rows, columns=["id", "model", "seed", "created", "written", "stale"])
    return table.assign(settings=[json.loads(run.settings) for run in runs])


def drop(database: Database, run_id: str, folder: Path) -> None:
    run = next((run for run in writeback.read_runs(database) if run.id == run_id), None)
    if run is None:
        raise InputError(f"There is no run {run_id!r}. `mirgraph runs` lists them.")
    writeback.drop_run(database, run)
    RunFiles(folder, run).delete()
