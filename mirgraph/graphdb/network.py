"""Reading and changing the gene network, whose millions of edges are arrays and not dictionaries."""

from collections.abc import Iterator

import numpy as np

from mirgraph import cypher
from mirgraph.graphdb.database import Database
from mirgraph.graphdb.journal import Step
from mirgraph.ingest.records import INTERACTION


def read_network(database: Database) -> np.ndarray:
    rows = database.read("internal/read_network")
    edges = np.empty(sum(len(row["others"]) for row in rows), INTERACTION)
    start = 0
    for gene, others, scores in rows:
        part = edges[start : (start := start + len(others))]
        part["gene"], part["other"], part["lls"] = gene, others, scores
    return edges


def network_steps(old: np.ndarray, new: np.ndarray) -> Iterator[Step]:
    """An edge whose score has changed is deleted and created anew."""
    both = np.concatenate([old, new])
    order = np.lexsort((both["lls"], both["other"], both["gene"]))
    edges, is_new = both[order], order >= len(old)
    twins = (edges[1:] == edges[:-1]) & (is_new[1:] != is_new[:-1])
    unchanged = np.zeros(len(edges), dtype=bool)
    unchanged[1:] |= twins
    unchanged[:-1] |= twins
    yield _step("delete_interactions", edges[~unchanged & ~is_new], ["other"])
    yield _step("create_interactions", edges[~unchanged & is_new], ["other", "lls"])


def _step(query: str, edges: np.ndarray, fields: list[str]) -> Step:
    by_gene = np.split(edges, np.flatnonzero(np.diff(edges["gene"])) + 1) if len(edges) else []
    rows = [[int(own["gene"][0]), *(own[field].tolist() for field in fields)] for own in by_gene]
    return Step(cypher.text(f"internal/{query}"), rows, sizes=list(map(len, by_gene)))
