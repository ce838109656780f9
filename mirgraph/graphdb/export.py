"""From Cypher's results to the arrays that models take."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain

import neo4j
import numpy as np

from mirgraph.errors import DatabaseError, InputError
from mirgraph.graphdb import journal
from mirgraph.graphdb.database import Database
from mirgraph.ml.dataset import COLUMNS, Dataset, Pairs, positions
from mirgraph.ml.subgraphs import Subgraphs, is_disease_label
from mirgraph.progress import track

PAIRS_PER_QUERY = {1: 1400, 2: 200, 3: 100}
"""By the number of hops."""
QUERIES_AT_ONCE = 2


def read_dataset(database: Database) -> Dataset:
    """The curated graph as a data set whose subgraphs Cypher extracts. No prediction is part of it."""
    with journal.exclusive(database):
        data = _dataset(database)
    if not data.mirnas:
        raise InputError("The graph has no associations yet. Load some with `mirgraph ingest hmdd FILE`.")
    return replace(
        data, extractor=lambda pairs, hops: Subgraphs.joined(list(read_subgraphs(database, data, pairs, hops)))
    )


def fingerprint(database: Database) -> str:
    """The fingerprint that a model trained now would have."""
    with journal.exclusive(database):
        return _dataset(database).fingerprint()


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

    with journal.exclusive(database), ThreadPoolExecutor(QUERIES_AT_ONCE) as pool:
        if _dataset(database).fingerprint() != data.fingerprint():
            raise DatabaseError("The graph changed while this command was reading it. Run the command again.")
        yield from track(pool.map(extract, batches), "Extracting subgraphs", total=len(batches))


def _as_arrays(rows: list[neo4j.Record], data: Dataset) -> Subgraphs:
    mirna_at, disease_at = positions(data.mirnas), positions(data.diseases, start=len(data.mirnas))
    entities = len(mirna_at) + len(disease_at)

    def cells(lists: list[list[str]], index: dict[str, int]) -> np.ndarray:
        """A list of names for each subgraph, as cells of a table of subgraphs x entities."""
        found = np.fromiter(map(index.__getitem__, chain.from_iterable(lists)), dtype=int)
        return np.repeat(np.arange(len(lists)), list(map(len, lists))) * entities + found

    by_label = [
        cells(list(lists), disease_at if is_disease_label(label) else mirna_at)
        for label, lists in enumerate(zip(*(row["nodes"] for row in rows), strict=True))
    ]
    nodes = np.concatenate(by_label)
    order = np.argsort(nodes)
    label = np.repeat(np.arange(len(by_label)), list(map(len, by_label)))[order]
    starts = cells([row["up_mirnas"] + row["down_mirnas"] for row in rows], mirna_at)
    ends = cells([row["up_diseases"] + row["down_diseases"] for row in rows], disease_at)
    counts = [len(row[side]) for row in rows for side in ("up_mirnas", "down_mirnas")]
    sign = np.repeat(np.tile([1, -1], len(rows)), counts)
    return Subgraphs(*np.divmod(nodes[order], entities), label, np.searchsorted(nodes[order], [starts, ends]), sign)


def _dataset(database: Database) -> Dataset:
    return Dataset.from_tables({name: database.read_columns(name, columns) for name, columns in COLUMNS.items()})
