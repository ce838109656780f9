"""The Python API. The command line is a thin layer over it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np
import pandas as pd

from mirgraph import cypher
from mirgraph.errors import InputError, check_choice
from mirgraph.graphdb import journal
from mirgraph.graphdb.address import Address
from mirgraph.graphdb.database import Database, plain
from mirgraph.graphdb.server import Server
from mirgraph.ml.models import BUILT, DEFAULT
from mirgraph.workspace import Workspace

if TYPE_CHECKING:
    from mirgraph.ml.dataset import Dataset
    from mirgraph.ml.models.base import Model

PairList: TypeAlias = str | Path | pd.DataFrame | Iterable[tuple[str, str]]
"""A file or a table with the columns mirna and disease, or the pairs of names themselves."""


class Mirgraph:
    """A workspace and its graph. Methods import what they need when called, so that questions stay quick.

    The workspace defaults to `MIRGRAPH_WORKSPACE`, then to a folder in the user's data folder. The graph is in the
    workspace's own Neo4j, started on first need, unless `NEO4J_URI` names a server.
    """

    def __init__(self, workspace: str | Path | None = None) -> None:
        self.workspace = Workspace.locate(workspace)
        self.server = Server(self.workspace)
        self.own_server = None if self.workspace.is_demo else Address.from_environment()
        self._database: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The server stays up."""
        if self._database:
            self._database.close()
        self._database = None

    @property
    def database(self) -> Database:
        """The connection, to a graph that no load has left half done."""
        address = self.own_server or self.server.start()
        if self._database is None or self._database.address != address:
            self.close()
            self._database = Database(address)
        journal.settle(self._database)
        return self._database

    def start(self) -> Address:
        """Start the server if need be, and give its address and credentials."""
        database = self.database
        if not self.own_server:
            journal.prepare(database)
        return database.address

    def stop(self) -> bool:
        """Stop the workspace's server, never the one at `NEO4J_URI`. False if it was not running."""
        self.close()
        return self.server.stop()

    def ingest(self, source: str, *files: str | Path, columns: Mapping[str, str] | None = None) -> pd.DataFrame:
        """Load a source's files, all or nothing, and give the account of their rows.

        With no file, the source is found in `MIRGRAPH_DATA` or else downloaded. A release that is already loaded is
        replaced. For a `table`, `columns` names any columns whose headings are unusual: `{"mirna": "Probe"}`.
        """
        from mirgraph import ingestion

        options = {"named": columns} if columns else {}
        readings = ingestion.read(source, list(map(Path, files)), self.workspace, None, **options)
        return ingestion.ingest(self.database, readings)

    def remove(self, source: str, release: str | None = None) -> None:
        """Take a source out of the graph. Name the release if several are loaded."""
        from mirgraph import ingestion

        ingestion.remove(self.database, source, release)

    def build(self, folder: str | Path | None = None, *, seed: int = 0, device: str = "cpu") -> pd.DataFrame:
        """Load every source that can be had, train the ensemble and both papers' models, and write back.

        The sources are those in the folder, or else in `MIRGRAPH_DATA`, or else they are downloaded.
        """
        from mirgraph import ingestion

        readings = ingestion.read_all(self.workspace, folder)
        ingestion.ingest(self.database, readings)
        del readings
        for run in self._train(BUILT, {}, seed, device)["run"]:
            self.predict(model=run, write=True)
        return self.runs()

    def demo(self, *, seed: int = 0, device: str = "cpu") -> "Mirgraph":
        """Build generated data in a workspace of its own, inside this one, and give that."""
        from mirgraph.demo import generate

        demo = Mirgraph(self.workspace.demo().path)
        generate(demo.workspace.folder("generated"), seed=seed)
        demo.build(demo.workspace.folder("generated"), seed=seed, device=device)
        return demo

    def status(self) -> pd.DataFrame:
        """The sources that are loaded, with their terms of use."""
        from mirgraph.ingest.sources import SOURCES

        sources = self.query("sources")
        return sources.assign(terms=[SOURCES[name].terms for name in sources["name"]])

    def query(self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> pd.DataFrame:
        """Run Cypher, or one of mirgraph's queries by name. It cannot change the graph unless `write` is set."""
        parameters = dict(parameters or {})
        if query.isidentifier():
            check_choice("query", query, cypher.names())
            defaults = cypher.defaults(query)
            if unknown := parameters.keys() - defaults.keys():
                raise InputError(
                    f"{query} has no parameter {min(unknown)!r}. It takes: {', '.join(defaults) or 'none'}."
                )
            query, parameters = cypher.text(query), defaults | parameters
        columns, rows = self.database.run(query, parameters, write=write)
        return pd.DataFrame([list(map(plain, row)) for row in rows], columns=columns, dtype=object).infer_objects()

    def dataset(self, name: str | Path = "graph", *, biology: bool = True) -> "Dataset":
        """What the models train on, as arrays: the curated graph, a benchmark by name, or an exported folder."""
        from mirgraph import datasets

        has_graph = bool(self.own_server) or self.server.password_file.exists()
        return datasets.load(name, lambda: self.database, has_graph, biology)

    def similarities(self) -> dict[str, pd.DataFrame]:
        """Every similarity that the graph allows, by name, as a square table."""
        from mirgraph.ml.similarity import all_similarities

        data = self.dataset()
        names = {"mirna": data.mirnas, "disease": data.diseases}
        found = all_similarities(data).items()
        return {name: pd.DataFrame(values, *[names[name.split("_")[0]]] * 2) for name, values in found}

    def subgraphs(self, pairs: PairList | None = None, *, hops: int = 1, held_out: PairList | None = None) -> list[Any]:
        """Enclosing subgraphs as PyTorch Geometric `Data`; by default those of all pairs that have a sign."""
        from mirgraph.ml.formats import to_pyg

        return [to_pyg(record, hops) for record in self._subgraphs(pairs, hops, held_out)]

    def export_subgraphs(
        self, path: str | Path, pairs: PairList | None = None, *, hops: int = 1, held_out: PairList | None = None
    ) -> None:
        """Write enclosing subgraphs as JSON Lines."""
        from mirgraph.ml.formats import write_subgraphs

        write_subgraphs(self._subgraphs(pairs, hops, held_out), Path(path))

    def export_similarity(self, folder: str | Path) -> None:
        """Write each similarity as a TSV matrix."""
        from mirgraph.ml.formats import write_similarity

        for name, table in self.similarities().items():
            write_similarity(table.to_numpy(), list(table.index), Path(folder, f"{name}.tsv"))

    def export_dataset(self, folder: str | Path) -> None:
        """Write the tables that the models train on."""
        from mirgraph.ml.formats import write_dataset

        write_dataset(self.dataset(), Path(folder))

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

        if top < 1:
            raise InputError(f"--top must be at least 1, not {top}.")
        if pairs is not None and (disease or mirna):
            raise InputError("Give either --pairs, or --disease and --mirna, not both.")
        wanted = None if pairs is None else _pair_list(pairs)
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

    def evaluate(
        self,
        *models: "str | type[Model]",
        task: str,
        split: str = "siblings",
        dataset: "str | Path | Dataset" = "graph",
        folds: int = 5,
        repeats: int = 1,
        seed: int = 0,
        cutoff: int | None = None,
        k: int = 20,
        settings: Mapping[str, Any] | None = None,
        grid: Mapping[str, Sequence[Any]] | None = None,
        both_signs: bool = False,
        min_types: int = 0,
        biology: bool = True,
        scores: str | Path | None = None,
        plot: str | Path | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
        device: str = "cpu",
    ) -> pd.DataFrame:
        """Held-out figures: a row for each model, by name or as a class, and for each plain baseline.

        `grid` gives values to choose from inside each training fold. `scores` is a file for every held-out prediction,
        and `plot` one for their curves. docs/evaluation.md defines the splits and the columns.
        """
        from mirgraph import assessment
        from mirgraph.datasets import filtered
        from mirgraph.ml import evaluation
        from mirgraph.ml.splits import Split
        from mirgraph.ml.trial import Protocol

        chosen = evaluation.candidates(models or [DEFAULT], task, settings or {}, grid or {})
        outputs = assessment.Outputs(scores, plot)
        data = self.dataset(dataset, biology=biology) if isinstance(dataset, str | Path) else dataset
        data, protocol = filtered(data, both_signs, min_types), Protocol(task, Split(split, folds, cutoff), k, device)
        with evaluation.in_parallel(jobs, cluster):
            found = evaluation.evaluate(data, chosen, protocol, repeats=repeats, seed=seed, keep=bool(scores or plot))
        outputs.write(found, protocol)
        return found.table

    def experiment(
        self,
        name: str,
        folder: str | Path,
        *,
        dataset: str | Path | None = None,
        repeats: int = 1,
        seed: int = 0,
        cutoff: int | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
    ) -> pd.DataFrame:
        """Run one of the papers' experiments. Its table and its picture also go into the folder, under its name."""
        from mirgraph import experiments
        from mirgraph.ml.evaluation import in_parallel

        check_choice("experiment", name, experiments.EXPERIMENTS)
        data = self.dataset(dataset or experiments.EXPERIMENTS[name][1])
        with in_parallel(jobs, cluster):
            return experiments.run(name, experiments.Lab(data, Path(folder, f"{name}.png"), repeats, seed, cutoff))

    def _train(self, names: Sequence[str], settings: Mapping[str, Any], seed: int, device: str) -> pd.DataFrame:
        from mirgraph import training

        models = training.prepare(names, settings, seed, device)
        return training.train(self.database, models, self.workspace.folder("runs"))

    def _subgraphs(self, pairs: PairList | None, hops: int, held_out: PairList | None) -> Iterator[dict[str, Any]]:
        from mirgraph.graphdb.export import read_subgraphs
        from mirgraph.lookup import Lookup
        from mirgraph.ml.formats import subgraph_records

        data, lookup = self.dataset(), Lookup(self.database)
        wanted = np.argwhere(data.signs) if pairs is None else data.indices(map(lookup.pair, _pair_list(pairs)))
        hidden = None if held_out is None else data.indices(map(lookup.pair, _pair_list(held_out)))
        return subgraph_records(read_subgraphs(self.database, data, wanted, hops, hidden), data)


def _pair_list(pairs: PairList) -> list[tuple[str, str]]:
    from mirgraph.ingest.user_tables import read_pairs

    if isinstance(pairs, str | Path):
        return read_pairs(Path(pairs))
    if isinstance(pairs, pd.DataFrame):
        if not {"mirna", "disease"} <= set(pairs.columns):
            raise InputError("The table of pairs needs the columns mirna and disease.")
        pairs = zip(pairs["mirna"], pairs["disease"], strict=True)
    return [(str(mirna), str(disease)) for mirna, disease in pairs]
