"""The steps of a prediction: choose the runs, resolve the user's names, rank or score, and write back."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

import pandas as pd

from mirgraph.errors import InputError, check_choice
from mirgraph.graphdb import export, writeback
from mirgraph.graphdb.database import Database
from mirgraph.lookup import Lookup
from mirgraph.ml.models import MODELS
from mirgraph.ml.predictions import Names, Predictor
from mirgraph.ml.runs import Run, RunFiles

log = logging.getLogger(__name__)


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
    raise InputError("No model is trained yet. Run `mirgraph train` first.")


class Questions:
    """Puts a user's question, in their own names, to trained runs. What is known comes from today's graph."""

    def __init__(self, database: Database, folder: Path, model: str | None, device: str | None) -> None:
        self.database = database
        self.lookup = Lookup(database)
        runs = choose_runs(writeback.read_runs(database), model)
        self.predictor = Predictor([RunFiles(folder, run) for run in runs], device)
        self.known = set(map(tuple, database.read_columns("associations", ["mirna", "disease"])))
        self.mirnas, self.diseases = ({pair[end] for pair in self.known} for end in (0, 1))

    def rank(self, mirna: str | None, disease: str | None, top: int, per_disease: bool) -> pd.DataFrame:
        """The best pairs that are not known."""
        mirnas, diseases = self.mirnas, self.diseases
        if mirna is not None:
            mirnas = set(self._trained(self.lookup.mirnas(mirna), self.predictor.mirnas))
        if disease is not None:
            diseases = set(self._trained([self.lookup.disease(disease)], self.predictor.diseases))
        for written, meant in ((mirna, mirnas), (disease, diseases)):
            if written is not None and {written} != meant:
                log.info("%r is %s.", written, ", ".join(sorted(meant)))
        table = self.predictor.rank(mirnas, diseases, self.known, top, per_disease)
        if table.empty:
            log.info("Every such pair is already known, so none is offered as new.")
        return self._marked(table)

    def score(self, pairs: Iterable[Names]) -> pd.DataFrame:
        """A row for each pair. One that cannot be answered keeps its row, with the reason in `note`."""
        mirna = cache(partial(self._resolved, self.lookup.mirna, self.predictor.mirnas))
        disease = cache(partial(self._resolved, self.lookup.disease, self.predictor.diseases))
        found = [(mirna(pair[0]), disease(pair[1])) for pair in pairs]
        resolved = [(one[0], other[0]) for one, other in found]
        notes = [f"{one[1]} {other[1]}".strip() for one, other in found]
        if all(notes):
            raise InputError(f"None of the pairs can be scored. {''.join(notes[:1])}")
        if any(notes):
            log.warning("%s of %s pairs cannot be scored: see the column `note`.", sum(map(bool, notes)), len(notes))
        return self._marked(self.predictor.score(resolved)).assign(
            known=[pair in self.known for pair in resolved], note=notes
        )

    def write(self, table: pd.DataFrame) -> None:
        """Store the table's new pairs. Each relationship names the run that answered for it."""
        if "known" in table:
            table = table[~table["known"] & (table["note"] == "")]
        by_task = {task: files.run for task, files in self.predictor.by_task.items()}
        writeback.write_predictions(self.database, by_task, table.to_dict("records"))
        log.info("Wrote %s predicted pairs to the graph.", f"{len(table):,}")

    def describe(self) -> None:
        """Say which run answers what, and warn of any that was trained on other data."""
        sources = [row["sha256"] for row in self.database.read("sources")]
        for files in self.predictor.runs:
            tasks = [task for task in files.run.tasks if self.predictor.by_task[task] is files]
            log.info("Run %s gives the %s.", files.run.id, " and ".join(tasks).replace("link", "score"))
            if files.run.sources != sources and files.run.fingerprint != self._fingerprint:
                log.warning("The data has changed since then. `mirgraph train %s` catches up.", files.run.model)

    def _marked(self, table: pd.DataFrame) -> pd.DataFrame:
        """`hsa-mir-16-1` is no discovery in a disease where `hsa-mir-16` is known, so `known_as` says so."""
        others = dict(self.database.read_columns("internal/other_names", ["mirna", "others"]))
        pairs = zip(table["mirna"], table["disease"], strict=True)
        known_as = [
            [name for name in others.get(mirna, ()) if (name, disease) in self.known] for mirna, disease in pairs
        ]
        return table.assign(known_as=[" ".join(names) for names in known_as])

    def _resolved(self, resolve: Callable[[str], str], trained: Collection[str], name: str) -> tuple[str, str]:
        """The name as far as it can be resolved, and why the runs cannot answer for it, if they cannot."""
        try:
            name = resolve(name)
            self._trained([name], trained)
        except InputError as error:
            return name, str(error)
        return name, ""

    def _trained(self, names: list[str], trained: Collection[str]) -> list[str]:
        """Those of the names that the runs can answer for; an error if there are none."""
        if covered := [name for name in names if name in trained]:
            return covered
        if names[0] in self.mirnas | self.diseases:
            raise InputError(f"{names[0]} was loaded after the model was trained. Run `mirgraph train` again.")
        listing = "mirnas" if trained is self.predictor.mirnas else "diseases"
        raise InputError(
            f"{names[0]} has no associations, so the models cannot predict for it. "
            f"`mirgraph query {listing}` lists those that have."
        )

    @cached_property
    def _fingerprint(self) -> str:
        return export.fingerprint(self.database)
