"""Subgraphs made ready for a two-layer GCN with sort pooling.

Two things never change during training, so they are computed once here: the first layer's aggregated input, and
which nodes sort pooling keeps. The second layer is then needed for the kept nodes only.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mirgraph.ml.subgraphs import Subgraphs


class Rows(NamedTuple):
    """A sparse matrix in compressed rows."""

    columns: np.ndarray
    starts: np.ndarray
    values: np.ndarray


class Batch(NamedTuple):
    first: np.ndarray
    pool: Rows
    entities: np.ndarray
    pool_transposed: Rows | None = None


@dataclass(frozen=True)
class Pooled:
    """With A the signed adjacency plus self-loops, normalised by the unsigned degrees, and X the one-hot labels."""

    first: np.ndarray
    """A X, a row for each node."""
    pool: sparse.csr_array
    """For each subgraph, k rows that pick its kept nodes, then their k rows of each A. Padding is empty rows."""
    entities: np.ndarray
    """Subgraphs x k: the kept nodes' entities, padded with -1."""
    node_starts: np.ndarray

    @classmethod
    def of(cls, subgraphs: Subgraphs, k: int, labels: int, by_sign: bool = False) -> "Pooled":
        """Nodes are sorted by label; ties go to the higher degree in the subgraph, then to the earlier name.

        With `by_sign` there are three matrices A, which average over the node itself, its up and its down neighbours.
        """
        graph, label, count = subgraphs.graph, subgraphs.label, len(subgraphs.graph)
        nodes = np.arange(count)
        start = np.concatenate([*subgraphs.edges, nodes])
        end = np.concatenate([*subgraphs.edges[::-1], nodes])
        degree = np.bincount(start)
        if by_sign:
            relations, relation = 3, np.concatenate([subgraphs.sign, subgraphs.sign, np.zeros(count, np.int8)]) % 3
            value = 1 / np.bincount(3 * start + relation)[3 * start + relation]
        else:
            relations, relation, scale = 1, np.zeros(len(start), np.int8), degree**-0.5
            value = np.concatenate([subgraphs.sign, subgraphs.sign, np.ones(count)]) * scale[start] * scale[end]
        width, height = relations * labels, (1 + relations) * k
        first = np.bincount(start * width + relation * labels + label[end], value, count * width).reshape(count, width)

        node_starts = np.searchsorted(graph, np.arange(len(subgraphs) + 1))
        keys = graph, label, degree.max() - degree, subgraphs.entity
        order = np.argsort(np.ravel_multi_index(keys, [key.max() + 1 for key in keys]))
        slot = np.empty_like(order)
        slot[order] = nodes - node_starts[graph]
        kept, from_kept = np.flatnonzero(slot < k), np.flatnonzero(slot[start] < k)
        row = graph * height + slot
        values = np.concatenate([np.ones(len(kept)), value[from_kept]], dtype=np.float32)
        rows, columns = (
            [row[kept], row[start[from_kept]] + k * (1 + relation[from_kept].astype(int))],
            [kept, end[from_kept]],
        )
        cells = np.concatenate(rows, dtype=np.int32), np.concatenate(columns, dtype=np.int32)
        pool = sparse.csr_array((values, cells), shape=(len(subgraphs) * height, count))
        entities = np.full((len(subgraphs), k), -1)
        entities[graph[kept], slot[kept]] = subgraphs.entity[kept]
        return cls(first.astype(np.float32), pool, entities, node_starts)

    @classmethod
    def joined(cls, parts: Sequence["Pooled"]) -> "Pooled":
        """Subgraphs are prepared a batch at a time, because their edges take far more memory than the result."""
        node_starts = np.concatenate([[0], np.cumsum(np.concatenate([np.diff(part.node_starts) for part in parts]))])
        pool = sparse.block_diag([part.pool for part in parts], format="csr")
        return cls(
            np.vstack([part.first for part in parts]), pool, np.vstack([part.entities for part in parts]), node_starts
        )

    def whole(self) -> Batch:
        """All subgraphs as one batch, for scoring."""
        return Batch(self.first, _block(self.pool, 0, self.pool.shape[0], 0), self.entities)

    def batches(self, order: np.ndarray, size: int) -> Iterator[Batch]:
        """The subgraphs in this order, for training. Reordering all at once leaves each batch a mere slice."""
        rows = self.pool.shape[0] // len(self.entities)
        sizes = np.diff(self.node_starts)[order]
        starts = np.concatenate([[0], np.cumsum(sizes)])
        nodes = np.repeat(self.node_starts[order] - starts[:-1], sizes) + np.arange(starts[-1])
        position = np.empty(len(nodes), dtype=self.pool.indices.dtype)
        position[nodes] = np.arange(len(nodes))
        pool = self.pool[(order[:, None] * rows + np.arange(rows)).ravel()]
        pool.indices = position[pool.indices]
        transposed, first, entities = pool.T.tocsr(), self.first.take(nodes, axis=0), self.entities[order]
        for low in range(0, len(order), size):
            high = min(low + size, len(order))
            yield Batch(
                first[starts[low] : starts[high]],
                _block(pool, low * rows, high * rows, starts[low]),
                entities[low:high],
                _block(transposed, starts[low], starts[high], low * rows),
            )


def _block(matrix: sparse.csr_array, low: int, high: int, first_column: int) -> Rows:
    """Some rows of a block-diagonal matrix, as a matrix of their own."""
    entries = slice(matrix.indptr[low], matrix.indptr[high])
    return Rows(
        matrix.indices[entries] - int(first_column), matrix.indptr[low:high] - entries.start, matrix.data[entries]
    )
