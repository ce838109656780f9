"""The steps of a prediction: choose the runs, resolve the user's names, rank or score, and write back."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property, partial
from pathlib import Path

import pandas as pd

from mirgraph.errors import InputError, check_choice
from mirgraph.graphdb import writeback
from mirgraph.inventory import choose_runs, stale
from mirgraph.lookup import Lookup
from mirgraph.ml.predictions import Names, Predictor
from mirgraph.ml.runs import RunFiles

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
        self.known = set(map(tuple, database.read_columns("associations", ["mirna", "disease"])))
        self.mirnas, self.diseases = ({pair[end] for pair in self.known} for end in (0, 1))

    def rank(
        self,
        mirna: str | None,
        disease: str | None,
        top: int,
        per_disease: bool = False,
        by: str = "score",
        novel: bool = False,
    ) -> pd.DataFrame:
        """The best pairs that are not known. A miRNA or a disease without associations takes part only if named."""
        check_choice("order", by, ("score", "lift"))
        mirnas, diseases = self.mirnas, self.diseases
        if mirna is not None:
            mirnas = set(self._trained(self.lookup.mirnas(mirna), self.predictor.mirnas))
        if disease is not None:
            diseases = set(self._trained([self.lookup.disease(disease)], self.predictor.diseases))
        for written, meant in ((mirna, mirnas), (disease, diseases)):
            if written is not None and {written} != meant:
                log.info("%r is %s.", written, ", ".join(sorted(meant)))
        table = self.predictor.rank(
            mirnas, diseases, self._no_discoveries(diseases) if novel else self.known, top, per_disease, by
        )
        if table.empty:
            log.info("Every such pair is already known, so none is offered as new.")
        return self._marked(table)[COLUMNS]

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
        table = self._marked(self.predictor.score(resolved)).assign(
            known=[pair in self.known for pair in resolved], note=notes
        )
        table.loc[table["score"].isna(), "unstudied"] = ""
        return table[[*COLUMNS[:7], "known", "note", *COLUMNS[7:]]]

    def write(self, table: pd.DataFrame) -> None:
        """Store the table's new pairs. Each relationship names the run that answered for it."""
        if "known" in table:
            table = table[~table["known"] & (table["note"] == "")]
        by_task = {task: files.run for task, files in self.predictor.by_task.items()}
        writeback.write_predictions(self.database, by_task, table.to_dict("records"))
        log.info("Wrote %s predicted pairs to the graph.", f"{len(table):,}")

    def describe(self) -> None:
        """Say which run answers what, and warn of any that was trained on other data."""
        outdated = stale(self.database, [files.run for files in self.predictor.runs])
        for files in self.predictor.runs:
            tasks = [task for task in files.run.tasks if self.predictor.by_task[task] is files]
            log.info(
                "Run %s gives the %s.",
                files.run.id,
                " and ".join(tasks).replace("link", "score").replace(" and", ",", len(tasks) - 2),
            )
            if files.run in outdated:
                log.warning("The data has changed since then. `mirgraph train %s` catches up.", files.run.model)

    def _marked(self, table: pd.DataFrame) -> pd.DataFrame:
        """Say where a pair is no discovery, and which of its two ends have no associations at all."""
        pairs = list(zip(table["mirna"], table["disease"], strict=True))
        relatives = self._relatives(set(table["disease"]))
        marks = {
            "known_as": [" ".join(self._known_as(*pair)) for pair in pairs],
            "known_in": ["; ".join(self._known_in(mirna, relatives.get(disease, ()))) for mirna, disease in pairs],
            "unstudied": [
                " ".join(["mirna"] * (mirna not in self.mirnas) + ["disease"] * (disease not in self.diseases))
                for mirna, disease in pairs
            ],
        }
        return table.assign(**marks)

    def _known_as(self, mirna: str, disease: str) -> list[str]:
        return [name for name in self._other_names.get(mirna, ()) if (name, disease) in self.known]

    def _known_in(self, mirna: str, relatives: Iterable[str]) -> list[str]:
        return [disease for disease in relatives if (mirna, disease) in self.known or self._known_as(mirna, disease)]

    def _no_discoveries(self, diseases: set[str]) -> set[Names]:
        """The pairs of these diseases that are known, or that would be marked."""
        reported, relatives = defaultdict(set), self._relatives(diseases)
        for mirna, disease in self.known:
            reported[disease].update([mirna, *self._other_names.get(mirna, ())])
        near = {disease: [disease, *relatives.get(disease, ())] for disease in diseases}
        return {(mirna, disease) for disease, others in near.items() for other in others for mirna in reported[other]}

    def _relatives(self, diseases: set[str]) -> dict[str, list[str]]:
        return dict(map(tuple, self.database.read("internal/relatives", diseases=sorted(diseases))))

    @cached_property
    def _other_names(self) -> dict[str, list[str]]:
        return dict(self.database.read_columns("internal/other_names", ["mirna", "others"]))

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
        vocabulary = "miRBase" if trained is self.predictor.mirnas else "MeSH"
        raise InputError(
            f"{names[0]} has no associations, so this run cannot predict for it. The ensemble can, if "
            f"{vocabulary} had it at the time of training."
        )
