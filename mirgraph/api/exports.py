"""The graph's data, in memory and in files."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from mirgraph.api.connection import Connection, PairList, pair_list

if TYPE_CHECKING:
    from mirgraph.ml.dataset import Dataset


class Exports(Connection):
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

    def hetero_data(self) -> Any:
        """The whole curated graph as PyTorch Geometric's `HeteroData`."""
        from mirgraph.interchange import hetero_data

        return hetero_data(self.database)

    def export_graphml(self, name: str, path: str | Path, *, kind: str | None = None) -> None:
        """Write the neighbourhood of a miRNA, disease or gene, stored predictions included."""
        from mirgraph.interchange import write_graphml
        from mirgraph.lookup import Lookup

        write_graphml(self.database, Lookup(self.database).entity(name, kind), Path(path))

    def _subgraphs(self, pairs: PairList | None, hops: int, held_out: PairList | None) -> Iterator[dict[str, Any]]:
        from mirgraph.graphdb.export import read_signs, read_subgraphs
        from mirgraph.lookup import Lookup
        from mirgraph.ml.formats import subgraph_records

        data, lookup = read_signs(self.database), Lookup(self.database)
        wanted = np.argwhere(data.signs) if pairs is None else data.indices(map(lookup.pair, pair_list(pairs)))
        hidden = None if held_out is None else data.indices(map(lookup.pair, pair_list(held_out)))
        return subgraph_records(read_subgraphs(self.database, data, wanted, hops, hidden), data)
