"""Training, predicting and the runs that they leave."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from mirgraph.api.connection import Connection, PairList, pair_list
from mirgraph.errors import InputError
from mirgraph.ml.models import DEFAULT

if TYPE_CHECKING:
    from mirgraph.ml.models.base import Model


class Models(Connection):
    def train(
        self, model: str | None = None, settings: Mapping[str, Any] | None = None, *, seed: int = 0, device: str = "cpu"
    ) -> pd.DataFrame:
        """Train a model, by default the ensemble, and list the new run."""
        return self._train([model or DEFAULT], settings or {}, seed, device)

    def predict(
        self,
        *,
        model: str | None = None,
        disease: str | None = None,
        mirna: str | None = None,
        pairs: PairList | None = None,
        top: int = 20,
        per_disease: bool = False,
        by: str = "score",
        novel: bool = False,
        write: bool = False,
        device: str | None = None,
    ) -> pd.DataFrame:
        """The `top` pairs that are not yet known, best first; or with `pairs`, a row for each of those.

        `model` is a model's name, for its newest run, or a run's id. Without one, each column comes from the newest
        run of the first model that answers it. `write` stores the new pairs in the graph; with no disease, miRNA or
        pairs it implies `per_disease`. The score ranks pairs by how much they resemble those already reported. It is
        not the probability that a pair is true: the literature has no negatives. `by="lift"` ranks by what is
        specific to the disease, and `novel` leaves out pairs that are known for a sibling or a related disease.
        """
        from mirgraph.lookup import Lookup
        from mirgraph.prediction import Questions

        if pairs is not None and (disease or mirna):
            raise InputError("Give either --pairs, or --disease and --mirna, not both.")
        wanted = None if pairs is None else pair_list(pairs)
        questions = Questions(Lookup(self.database), self.workspace.path / "runs", model, device)
        if wanted is None:
            table = questions.rank(mirna, disease, top, per_disease or (write and not disease and not mirna), by, novel)
        else:
            table = questions.score(wanted)
        questions.describe()
        if write:
            questions.write(table)
        return table

    def runs(self) -> pd.DataFrame:
        """The trained models, newest first. `stale` marks those whose data has changed since."""
        from mirgraph import inventory

        return inventory.list_runs(self.database)

    def drop_run(self, run: str) -> None:
        """Remove a run: its predictions, its node and its files."""
        from mirgraph import inventory

        inventory.drop(self.database, run, self.workspace.path / "runs")

    def model(self, model: str, *, device: str = "cpu") -> "Model":
        """A trained model, by run id or by name, with the data that it was trained on."""
        from mirgraph.graphdb.writeback import read_runs
        from mirgraph.inventory import choose_runs
        from mirgraph.ml.runs import RunFiles

        (run,) = choose_runs(read_runs(self.database), model)
        return RunFiles(self.workspace.path / "runs", run).model(device)

    def _train(self, names: Sequence[str], settings: Mapping[str, Any], seed: int, device: str) -> pd.DataFrame:
        from mirgraph import training

        models = training.prepare(names, settings, seed, device)
        return training.train(self.database, models, self.workspace.folder("runs"))
