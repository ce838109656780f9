"""Enclosing subgraphs with SGNNMD's node labels, extracted in memory for many pairs at once.

`cypher/subgraphs.cypher` defines the same subgraphs and explains the labels. A property test holds the two equal.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mirgraph.ml.dataset import Pairs

MAX_HOPS = 3
BATCH = 512
UP, DOWN = 1, 2
"""Bits for the signs met on a node's shortest paths. Both together mean mixed."""


def is_disease_label(label: int) -> bool:
    return label in (1, 4, 5) if label < 6 else label % 6 >= 3


def hop_of(labels: np.ndarray) -> np.ndarray:
    return np.where(labels < 2, 0, labels // 6 + 1)


@dataclass(frozen=True)
class Subgraphs:
    """The nodes of all subgraphs in one list, and their edges in another, both in order of subgraph."""

    graph: np.ndarray
    """Each node's subgraph."""
    entity: np.ndarray
    """Each node's miRNA index, or the number of miRNAs plus its disease index."""
    label: np.ndarray
    edges: np.ndarray
    """Two rows of positions in the list of nodes: the miRNAs, and the diseases."""
    sign: np.ndarray

    def __len__(self) -> int:
        return int(self.graph[-1]) + 1 if len(self.graph) else 0

    def capped(self, nodes_per_hop: int, priority: np.ndarray) -> "Subgraphs":
        """With only so many nodes of each hop: those whose entities have the lowest priority values."""
        hop = hop_of(self.label)
        group = self.graph * (MAX_HOPS + 1) + hop
        order = np.lexsort((priority[self.entity], group))
        rank = np.empty_like(order)
        rank[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
        nodes = (hop == 0) | (rank < nodes_per_hop)
        edges = nodes[self.edges].all(axis=0)
        position = np.cumsum(nodes) - 1
        return Subgraphs(
            self.graph[nodes], self.entity[nodes], self.label[nodes], position[self.edges[:, edges]], self.sign[edges]
        )

    def split(self) -> list[dict[str, Any]]:
        """Each subgraph alone, its nodes ordered by label and then entity, and its edges by their ends."""
        node_starts = np.searchsorted(self.graph, np.arange(len(self) + 1))
        edge_starts = np.searchsorted(self.graph[self.edges[0]], np.arange(len(self) + 1))
        parts = []
        for graph in range(len(self)):
            nodes, edges = slice(*node_starts[graph : graph + 2]), slice(*edge_starts[graph : graph + 2])
            order = np.lexsort((self.entity[nodes], self.label[nodes]))
            ends = np.argsort(order)[self.edges[:, edges] - nodes.start]
            by_ends = np.lexsort(ends[::-1])
            parts.append(
                {
                    "entity": self.entity[nodes][order],
                    "label": self.label[nodes][order],
                    "edges": ends[:, by_ends],
                    "sign": self.sign[edges][by_ends],
                }
            )
        return parts


class Extractor:
    """Extracts subgraphs from a miRNA x disease matrix of signs."""

    def __init__(self, signs: np.ndarray) -> None:
        from scipy import sparse

        links = sparse.csr_array(signs)
        self.mirnas = signs.shape[0]
        self.adjacency = sparse.block_array([[None, links], [links.T, None]], format="csr")

    def batches(self, pairs: Pairs, hops: int) -> Iterator[Subgraphs]:
        return (self(pairs[low : low + BATCH], hops) for low in range(0, len(pairs), BATCH))

    def __call__(self, pairs: Pairs, hops: int) -> Subgraphs:
        """Both ends of a pair start at distance 0, so its own edge is on no shortest path and sways no label."""
        size = self.adjacency.shape[0]
        # A node is known by its cell in a table of subgraphs x entities, which holds its label, or -1.
        labels = np.full(len(pairs) * size, -1, dtype=np.int8)
        frontier = (np.arange(len(pairs))[:, None] * size + pairs + [0, self.mirnas]).ravel()
        labels[frontier] = np.tile([0, 1], len(pairs))
        met = np.zeros(len(frontier), dtype=np.int8)
        found = [frontier]
        for hop in range(1, hops + 1):
            parent, cell, sign = self._neighbours(frontier)
            new = labels[cell] < 0
            frontier, child = np.unique(cell[new], return_inverse=True)
            paths = (met[parent] | np.where(sign > 0, UP, DOWN).astype(np.int8))[new]
            met = np.zeros(len(frontier), dtype=np.int8)
            np.bitwise_or.at(met, child, paths)
            first, kinds = (2, 2) if hop == 1 else (6 * (hop - 1), 3)
            labels[frontier] = first + kinds * (frontier % size >= self.mirnas) + met - 1
            found.append(frontier)

        cells = np.sort(np.concatenate(found))
        graph, entity = np.divmod(cells, size)
        mirnas = np.flatnonzero(entity < self.mirnas)
        parent, cell, sign = self._neighbours(cells[mirnas])
        inside = np.flatnonzero(labels[cell] >= 0)
        start, end = mirnas[parent[inside]], np.searchsorted(cells, cell[inside])
        label = labels[cells].astype(np.int64)
        other = (label[start] != 0) | (label[end] != 1)
        return Subgraphs(graph, entity, label, np.stack([start[other], end[other]]), sign[inside][other])

    def _neighbours(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For every edge of these nodes: the node's position in `cells`, the other end's cell, and the sign."""
        entity = cells % self.adjacency.shape[0]
        rows = self.adjacency[entity]
        counts = np.diff(rows.indptr)
        return np.repeat(np.arange(len(cells)), counts), np.repeat(cells - entity, counts) + rows.indices, rows.data
