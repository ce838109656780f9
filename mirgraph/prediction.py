"""The steps of a prediction: choose the runs, resolve the user's names, rank or score, and write back."""

import logging
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

import pandas as pd

from mirgraph.errors import InputError, NotTrained, check_choice
from mirgraph.graphdb import writeback
from mirgraph.inventory import choose_runs, stale
from mirgraph.known import Known
from mirgraph.lookup import Lookup
from mirgraph.ml.predictions import Names, Predictor
from mirgraph.ml.runs import Run, RunFiles

COLUMNS = [
    "mirna",
    "disease",
    "score",
    "direction",
    "p_up",
    "type",
    "known_as",
    "known_in",
    "unstudied",
    "p_type",
    "lift",
]

log = logging.getLogger(__name__)


class Questions:
    """Puts a user's question, in their own names, to trained runs. What is known comes from today's graph."""

    def __init__(self, lookup: Lookup, folder: Path, model: str | None = None, device: str | None = None) -> None:
        self.lookup = lookup
        self.database = database = lookup.database
        runs = choose_runs(writeback.read_runs(database), model)
        self.predictor = Predictor([RunFiles(folder, run) for run in runs], device)
        self.known = Known(database)

    def rank(
        self, mirna: str | None, disease: str | None, top: int, per_disease: bool, by: str, novel: bool
    ) -> pd.DataFrame:
        """For names as the user wrote them. A miRNA or a disease without associations takes part only if named."""
        mirnas = self.known.mirnas if mirna is None else self.covered("mirna", self.lookup.mirnas(mirna))
        diseases = self.known.diseases if disease is None else self.covered("disease", [self.lookup.disease(disease)])
        for written, meant in ((mirna, mirnas), (disease, diseases)):
            if written is not None and {written} != meant:
                log.info("%r is %s.", written, ", ".join(sorted(meant)))
        return self.best(mirnas, diseases, top, per_disease, by, novel)

    def best(
        self,
        mirnas: set[str],
        diseases: set[str],
        top: int,
        per_disease: bool = False,
        by: str = "score",
        novel: bool = False,
    ) -> pd.DataFrame:
        """The best pairs that are not known."""
        if top < 1:
            raise InputError(f"--top must be at least 1, not {top}.")
        check_choice("order", by, ("score", "lift"))
        known = (self.known.no_discoveries if novel else self.known.among)(mirnas, diseases)
        table = self.predictor.rank(mirnas, diseases, known, top, per_disease, by)
        if table.empty:
            log.info("Every such pair is already known, so none is offered as new.")
        return self.known.marked(table)[COLUMNS]

    def score(self, pairs: Iterable[Names]) -> pd.DataFrame:
        """A row for each pair. One that cannot be answered keeps its row, with the reason in `note`."""
        resolve = cache(self._resolved)
        found = [(resolve("mirna", mirna), resolve("disease", disease)) for mirna, disease in pairs]
        resolved = [(one[0], other[0]) for one, other in found]
        notes = [f"{one[1]} {other[1]}".strip() for one, other in found]
        if all(notes):
            raise InputError(f"None of the pairs can be scored. {''.join(notes[:1])}")
        if any(notes):
            log.warning("%s of %s pairs cannot be scored: see the column `note`.", sum(map(bool, notes)), len(notes))
        table = self.known.marked(self.predictor.score(resolved)).assign(note=notes)
        table.loc[table["score"].isna(), "unstudied"] = ""
        return table[[*COLUMNS[:7], "known", "note", *COLUMNS[7:]]]

    def covered(self, kind: str, names: list[str]) -> set[str]:
        """Those of the miRNAs or diseases that the runs can answer for; an error if there are none."""
        if covered := (self.predictor.mirnas if kind == "mirna" else self.predictor.diseases).intersection(names):
            return covered
        if names[0] in self.known.mirnas | self.known.diseases:
            raise NotTrained(f"{names[0]} was loaded after the model was trained. Run `mirgraph train` again.")
        raise NotTrained(
            f"{names[0]} has no associations, so this run cannot predict for it. The ensemble can, if "
            f"{'miRBase' if kind == 'mirna' else 'MeSH'} had it at the time of training."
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
        for files in self.predictor.runs:
            tasks = [task for task in files.run.tasks if self.predictor.by_task[task] is files]
            log.info(
                "Run %s gives the %s.",
                files.run.id,
                " and ".join(tasks).replace("link", "score").replace(" and", ",", len(tasks) - 2),
            )
        self.warn_if_stale()

    def warn_if_stale(self) -> None:
        for run in self.stale:
            log.warning("The data has changed since run %s. `mirgraph train %s` catches up.", run.id, run.model)

    @cached_property
    def stale(self) -> list[Run]:
        return stale(self.database, [files.run for files in self.predictor.runs])

    def _resolved(self, kind: str, name: str) -> tuple[str, str]:
        """The name as far as it can be resolved, and why the runs cannot answer for it, if they cannot."""
        try:
            name = self.lookup.mirna(name) if kind == "mirna" else self.lookup.disease(name)
            self.covered(kind, [name])
        except InputError as error:
            return name, str(error)
        return name, ""
