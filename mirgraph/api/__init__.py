"""The Python API. The command line is a thin layer over it."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from mirgraph.api.evaluation import Evaluating
from mirgraph.api.models import Models
from mirgraph.api.questions import Asking
from mirgraph.ml.models import BUILT


class Mirgraph(Asking, Models, Evaluating):
    """A workspace and its graph. Methods import what they need when called, so that questions stay quick.

    The workspace defaults to `MIRGRAPH_WORKSPACE`, then to a folder in the user's data folder. The graph is in the
    workspace's own Neo4j, started on first need, unless `NEO4J_URI` names a server.
    """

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

    def backup(self, path: str | Path) -> None:
        """Write the whole graph, the user's own data included, and the runs into one zip file."""
        from mirgraph.graphdb import backup

        backup.write(self.database, self.workspace, Path(path))

    def restore(self, path: str | Path) -> None:
        """Fill an empty graph, on any version of Neo4j, from a backup: all of it or nothing."""
        from mirgraph.graphdb import backup

        backup.restore(self.database, self.workspace, Path(path), own_server=bool(self.own_server))

    def demo(self, *, seed: int = 0, device: str = "cpu") -> "Mirgraph":
        """Build generated data in a workspace of its own, inside this one, and give that."""
        from mirgraph.demo import generate

        demo = Mirgraph(self.workspace.demo().path)
        generate(demo.workspace.folder("generated"), seed=seed)
        demo.build(demo.workspace.folder("generated"), seed=seed, device=device)
        return demo
