"""From Cypher's results to the arrays that models take."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain

import neo4j
import numpy as np

from mirgraph.collector import seldom_collecting
from mirgraph.errors import DatabaseError, InputError
from mirgraph.graphdb import journal, load
from mirgraph.graphdb.database import Database
from mirgraph.ingest.biology import Biology, describe
from mirgraph.ingest.graph import Graph
from mirgraph.ingest.knowledge import Knowledge
from mirgraph.ingest.records import Mature, Precursor, TargetEvidence
from mirgraph.ml.dataset import COLUMNS, Dataset, Pairs, positions
from mirgraph.ml.molecular import Recipe, by_genes, by_sequence
from mirgraph.ml.subgraphs import Subgraphs, is_disease_label
from mirgraph.progress import track
from mirgraph.workspace import cache_folder

PAIRS_PER_QUERY = {1: 1400, 2: 200, 3: 100}
"""By the number of hops."""
QUERIES_AT_ONCE = 2


def read_dataset(database: Database) -> Dataset:
    """The curated graph as a data set whose subgraphs Cypher extracts. No prediction is part of it."""
    data, recipes = read_inputs(database)
    if not data.mirnas:
        raise InputError("The graph has no associations yet. Load some with `mirgraph ingest hmdd`.")

    given = {name: recipe.result(cache_folder() / "similarities") for name, recipe in recipes.items()}
    return replace(data, given=given, extractor=partial(read_subgraphs, database, data))


def fingerprint(database: Database) -> str:
    """The fingerprint that a model trained now would have."""
    return read_inputs(database)[0].fingerprint()


def read_subgraphs(
    database: Database, data: Dataset, pairs: Pairs, hops: int, held_out: Pairs | None = None
) -> Iterator[Subgraphs]:
    """The pairs' enclosing subgraphs in order, a batch at a time, from the graph that `data` was read from."""
    if hops not in PAIRS_PER_QUERY:
        raise InputError(f"--hops must be from 1 to {max(PAIRS_PER_QUERY)}, not {hops}.")
    size = PAIRS_PER_QUERY[hops]
    batches = [data.names(pairs[low : low + size]) for low in range(0, len(pairs), size)]
    hidden = [] if held_out is None else data.names(held_out)

    def extract(batch: list[tuple[str, str]]) -> Subgraphs:
        return _as_arrays(database.read("subgraphs", pairs=batch, hops=hops, held_out=hidden), data)

    with journal.exclusive(database), seldom_collecting(), ThreadPoolExecutor(QUERIES_AT_ONCE) as pool:
        if not _is_current(database, data):
            raise DatabaseError("The graph changed while this command was reading it. Run the command again.")
        yield from track(pool.map(extract, batches), "Extracting subgraphs", total=len(batches))


def _as_arrays(rows: list[neo4j.Record], data: Dataset) -> Subgraphs:
    """The query numbers the nodes in its own way. Here they get the data set's indices, and edges get positions."""
    indices = positions(data.mirnas), positions(data.diseases, start=len(data.mirnas))
    labels = len(rows[0]["nodes"])
    by_label = [indices[is_disease_label(label)].__getitem__ for label in range(labels)]
    groups = [map(index, names) for row in rows for index, names in zip(by_label, row["nodes"], strict=True)]
    entity = np.fromiter(chain.from_iterable(groups), dtype=int)
    number, group = _flattened([numbers for row in rows for numbers in row["numbers"]])
    graph, label = np.divmod(group, labels)

    position = np.empty((len(rows), number.max() + 1), dtype=np.int32)
    position[graph, number] = np.arange(len(number))
    ends, owner = _flattened(
        [ends for row in rows for both in zip(row["up"], row["down"], strict=True) for ends in both]
    )
    start = np.flatnonzero(entity < len(data.mirnas))[owner // 2]
    return Subgraphs(graph, entity, label, np.stack([start, position[graph[start], ends]]), 1 - 2 * (owner % 2))


def _flattened(lists: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """All items, and the list that each came from."""
    return np.fromiter(chain.from_iterable(lists), dtype=int), np.repeat(np.arange(len(lists)), list(map(len, lists)))


def read_inputs(database: Database) -> tuple[Dataset, dict[str, Recipe]]:
    """The data set, and how to compute the similarities that the loaded sources allow."""
    with journal.exclusive(database):
        data = Dataset.from_tables({name: database.read_columns(name, columns) for name, columns in COLUMNS.items()})
        data = replace(data, biology=read_biology(database, data.mirnas))
        recipes = {}
        if hairpins := dict(database.read_columns("sequences", ["mirna", "sequence"])):
            recipes["mirna_sequence"] = Recipe(by_sequence, ([hairpins.get(name) for name in data.mirnas],))
        targets = dict(database.read_columns("targets", ["mirna", "genes"]))
        if targets.keys() & set(data.mirnas) and (strongest := database.read("strongest_edge")[0]["lls"]):
            edges = database.read_columns("target_network", ["gene", "other", "lls"])
            recipes["mirna_genes"] = Recipe(
                by_genes, ([targets.get(name, []) for name in data.mirnas], edges, strongest)
            )
    return replace(data, digests={name: recipe.digest() for name, recipe in recipes.items()}), recipes


def read_biology(database: Database, mirnas: list[str]) -> dict[str, Biology]:
    """What the graph's miRBase and miRTarBase say of these names, which need not be the graph's own."""
    labels = "MiRNA", "MatureMiRNA", "TargetEvidence"
    knowledge = Knowledge(Graph({label: load.read_nodes(database, label) for label in labels}, {}))
    return describe(mirnas, [*knowledge[Precursor], *knowledge[Mature], *knowledge[TargetEvidence]])


def read_signs(database: Database) -> Dataset:
    """Only what subgraphs are made of."""
    return Dataset.from_tables(
        {name: database.read_columns(name, COLUMNS[name]) for name in ("associations", "signed_edges")}
    )


def _is_current(database: Database, data: Dataset) -> bool:
    """Whether the graph still has the data's signed edges, and all of its miRNAs and diseases."""
    now = read_signs(database)
    return (now.mirnas, now.diseases) == (data.mirnas, data.diseases) and np.array_equal(now.signs, data.signs)
