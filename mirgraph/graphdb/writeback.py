"""Runs and their predictions in the graph."""

from collections import defaultdict
from typing import Any

from mirgraph import cypher
from mirgraph.errors import InputError
from mirgraph.graphdb import journal, load
from mirgraph.graphdb.database import Database
from mirgraph.graphdb.journal import Step
from mirgraph.ingest.graph import NODES
from mirgraph.ml.runs import Run
from mirgraph.tables import missing

SIGNED = {"up": "PREDICTED_UPREGULATED_IN", "down": "PREDICTED_DOWNREGULATED_IN"}
COLUMNS = {"score": "link", "lift": "link", "p_up": "direction", "type": "type", "p_type": "type"}
"""Each with the task that gives it."""


def read_runs(database: Database) -> list[Run]:
    """Newest first."""
    return [Run(*map(row["run"].get, Run._fields)) for row in database.read("internal/runs")]


def add_run(database: Database, run: Run) -> None:
    with journal.exclusive(database):
        journal.apply(database, [Step(cypher.text("internal/add_run"), [run._asdict()])])


def write_predictions(database: Database, by_task: dict[str, Run], rows: list[dict[str, Any]]) -> None:
    """Add rows of a prediction table to those that the runs already have in the graph, all or none of them.

    The score of a signed relationship is the probability of its direction. An unclear direction gets none.
    """
    link, direction = by_task["link"], by_task.get("direction")
    by_type = defaultdict(list)
    for row in rows:
        marks = {mark: row[mark] or None for mark in ("known_as", "known_in", "unstudied")}
        own = [column for column, task in COLUMNS.items() if by_task.get(task) == link and not missing(row[column])]
        values = {"run": link.id, "model": link.model, **marks, **{column: row[column] for column in own}}
        by_type["PREDICTED_ASSOCIATED_WITH"].append((row["mirna"], row["disease"], values))
        if direction and row["direction"] in SIGNED:
            sureness = round(max(row["p_up"], 1 - row["p_up"]), 4)
            values = {"run": direction.id, "model": direction.model, "score": sureness, "p_up": row["p_up"], **marks}
            by_type[SIGNED[row["direction"]]].append((row["mirna"], row["disease"], values))
    steps = [Step(cypher.text("internal/add_predictions", LINK=kind), found) for kind, found in by_type.items()]
    with journal.exclusive(database):
        if dropped := {run.id for run in by_task.values()} - {run.id for run in read_runs(database)}:
            raise InputError(f"Run {dropped.pop()} was dropped meanwhile. Train it again.")
        journal.apply(database, steps)


def drop_run(database: Database, run: Run) -> None:
    """Remove a run, its predictions, and any retired nodes that only they kept in the graph."""
    with journal.exclusive(database):
        steps = [
            Step(cypher.text("internal/delete_predictions"), [run.id]),
            load.retire("Run", Run._fields, [(run.id, {"retired": True})]),
        ]
        for label, keys in load.retired(database).items():
            steps.append(load.retire(label, NODES[label], [(key, {}) for key in keys]))
        journal.apply(database, steps)
