"""What the graph says about a pair, as numbers: how studied its two ends are, and how their relatives vote."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.ml.models.ensemble.relations import Relation, biology, others, regression
from mirgraph.ml.similarity import cosine, dense

MIRNA, DISEASE = 0, 1
HALF_LIVES = (0.1, 0.4, 9)
"""Of a paper's weight, as shares of all papers in order of PMID."""
RECENT = 3
"""Which of the shares of the literature stands for recent work."""
RIDGE = 50


class Vote(NamedTuple):
    """A sum over the pairs that differ from the one in question on one side."""

    reason: str
    side: int
    relation: Relation
    """Column i has the weight of each of i's relatives."""
    cells: sparse.csr_array
    """miRNA x disease: what each pair counts for."""


class Features:
    """The features of any pairs, from one view of the data."""

    def __init__(self, data: Dataset, kinship: dict[str, Relation], semantic: np.ndarray) -> None:
        self.data = data
        self.known = known = sparse.csr_array(data.known, dtype=np.float32)
        self.degrees = known.sum(axis=1), known.sum(axis=0)
        self.by_type = [sparse.csr_array(cells, dtype=np.float32) for cells in np.moveaxis(data.typed, 2, 0)]
        self.close = close = others(semantic**2)
        self.votes = [
            *(Vote(name, MIRNA, relation, known) for name, relation in kinship.items()),
            Vote("similar miRNAs", MIRNA, _cubed(others(cosine(known))), known),
            Vote("related diseases", DISEASE, close, known),
            Vote("related diseases", DISEASE, _cubed(close), known),
            Vote("similar diseases", DISEASE, _cubed(others(cosine(known.T))), known),
        ]
        self.typed_votes = len(self.votes)
        dated, paper, shares = _shares(data)
        cells = dated["mirna"], dated["disease"]
        self.activity = [sparse.csr_array((weights, cells), shape=known.shape) for weights in shares]
        recent = self.activity[RECENT]
        papers = sparse.csr_array((np.ones(len(paper)), (cells[0], paper)), shape=(known.shape[0], len(paper))).sign()
        self.votes += [
            Vote("same papers", MIRNA, others(cosine(papers)), known),
            Vote("number", MIRNA, self.votes[1].relation, recent),
            Vote("related diseases", DISEASE, close, recent),
            Vote("similar diseases", DISEASE, self.votes[self.typed_votes - 1].relation, recent),
        ]
        self.sizes = [_weighted(vote, self.degrees[vote.side] > 0) + 0.05 for vote in self.votes]
        self.regressions = [
            Vote("similar miRNAs", MIRNA, regression(known, RIDGE), known),
            Vote("similar diseases", DISEASE, regression(known.T, RIDGE), known),
        ]

    @cached_property
    def popularity(self) -> list[np.ndarray]:
        """A row for each miRNA, and one for each disease: how much it and its relatives have been studied."""
        numbers = [min([*map(float, re.findall(r"-(\d+)", name)[:1]), 1e4]) for name in self.data.mirnas]
        found = biology(self.data)
        own: tuple[list, list] = (
            [numbers, [len(each.targets) for each in found], [len(each.seeds) for each in found]],
            [],
        )
        sides = []
        for side, degree in enumerate(self.degrees):
            partners = (self.known.T if side else self.known) @ np.log1p(self.degrees[1 - side])
            columns = [degree, degree == 0, partners / np.maximum(degree, 1), *own[side]]
            columns += [cells.sum(axis=1 - side) for cells in self.activity]
            columns += [
                _weighted(vote, vote.cells.sum(axis=1 - side)) / size
                for vote, size in zip(self.votes, self.sizes, strict=True)
                if vote.side == side
            ]
            sides.append(np.log1p(np.column_stack(columns), dtype=np.float32))
        return sides

    @property
    def sources(self) -> list[Vote]:
        """The vote behind each of the last columns of `of_pairs`. The columns before them are popularity."""
        return [*(vote for vote in self.votes for _ in range(2)), *self.regressions]

    def of_pairs(self, pairs: Pairs) -> np.ndarray:
        """A row for each pair. A column that comes from a vote is 0 where no relative has voted."""
        tally, columns = _Tally(pairs), []
        for vote, size in zip(self.votes, self.sizes, strict=True):
            total = tally(vote)
            columns += [np.log1p(3 * total), np.sqrt(total / size[pairs[:, vote.side]])]
        columns += map(tally, self.regressions)
        ends = (rows[pairs[:, side]] for side, rows in enumerate(self.popularity))
        return np.hstack([*ends, np.array(columns, dtype=np.float32).T])

    def of_types(self, pairs: Pairs) -> np.ndarray:
        """Pairs x types x columns: which type it is, and how much commoner than usual it is among the relatives."""
        columns = [*self._type_columns(pairs), *np.eye(len(self.by_type))[..., None].repeat(len(pairs), axis=2)]
        return np.array(columns, dtype=np.float32).T

    def _type_columns(self, pairs: Pairs) -> Iterator[np.ndarray]:
        tally = _Tally(pairs)
        usual = np.array([[cells.nnz + 1] for cells in self.by_type], dtype=np.float32) / (self.known.nnz + 1)

        def excess(counts: list[np.ndarray], total: np.ndarray, doubt: float) -> np.ndarray:
            return np.log((np.array(counts) / usual + doubt) / (total + doubt))

        for side, degree in enumerate(self.degrees):
            counts = [cells.sum(axis=1 - side) for cells in self.by_type]
            yield excess(counts, degree, 3)[:, pairs[:, side]]
        for vote in self.votes[: self.typed_votes]:
            yield excess([tally(vote._replace(cells=cells)) for cells in self.by_type], tally(vote), 0.5)
        for counts in self._near_types:
            yield excess(counts[1:], counts[0], 0.5)[:, pairs[:, DISEASE]]
        for vote in self._typed_regressions:
            yield np.array([tally(vote._replace(cells=cells)) for cells in self.by_type])
        for vote, counts in self._relatives_types:
            yield excess(counts[1:], counts[0], 3)[:, pairs[:, vote.side]]

    @cached_property
    def _near_types(self) -> list[list[np.ndarray]]:
        """The same as `_relatives_types`, over a wide and a narrow circle in MeSH, with large diseases toned down."""
        weights = 1 / np.sqrt(np.maximum(self.degrees[DISEASE], 1))
        counts = np.array([cells.sum(axis=0) * weights for cells in (self.known, *self.by_type)])
        return [list(counts @ relation) for relation in (np.sqrt(self.close), self.close * self.close)]

    @cached_property
    def _typed_regressions(self) -> list[Vote]:
        """Relatives by which types they share with which partners."""
        rows = sparse.hstack(self.by_type), sparse.vstack(self.by_type).T
        return [vote._replace(relation=regression(rows[vote.side], 2 * RIDGE)) for vote in self.regressions]

    @cached_property
    def _relatives_types(self) -> list[tuple[Vote, list[np.ndarray]]]:
        """The pairs, and those of each type, that each entity's relatives have with any partner."""
        return [
            (vote, [_weighted(vote, cells.sum(axis=1 - vote.side)) for cells in (self.known, *self.by_type)])
            for vote in self.votes[: self.typed_votes]
            if vote.reason in ("number", "cluster", "related diseases")
        ]


class _Tally:
    """Counts votes for some pairs. The work grows with the number of their diseases."""

    def __init__(self, pairs: Pairs) -> None:
        self.mirna = pairs[:, MIRNA]
        self.diseases, self.disease = np.unique(pairs[:, DISEASE], return_inverse=True)

    def __call__(self, vote: Vote) -> np.ndarray:
        if vote.side == MIRNA:
            totals = dense(vote.cells[:, self.diseases].T @ vote.relation)
            return totals.take(self.disease * totals.shape[1] + self.mirna)
        totals = vote.cells @ vote.relation.take(self.diseases, axis=1)
        return totals.take(self.mirna * totals.shape[1] + self.disease)


def _weighted(vote: Vote, values: np.ndarray) -> np.ndarray:
    return values.astype(np.float32) @ vote.relation


def _cubed(relation: np.ndarray) -> np.ndarray:
    """Only close relatives keep much weight."""
    return relation * relation * relation


def _shares(data: Dataset) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """The dated reports, their papers' numbers in order of time, and their shares of the literature.

    There are two shares for each half-life. In the second, a paper that reports a hundred pairs weighs as one.
    """
    dated = data.reports[data.reports["pmid"] > 0]
    _, paper, sizes = np.unique(dated["pmid"], return_inverse=True, return_counts=True)
    recencies = [0.5 ** ((1 - paper / max(len(sizes), 1)) / half_life) for half_life in HALF_LIVES]
    shares = [weights for recency in recencies for weights in (recency, recency / sizes[paper])]
    return dated, paper, [(15_000 * weights / (weights.sum() or 1)).astype(np.float32) for weights in shares]
