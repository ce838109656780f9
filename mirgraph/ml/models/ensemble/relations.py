"""How miRNAs are related, and how diseases are. A miRNA or disease without associations changes no other's entries."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
from scipy import linalg, sparse

from mirgraph.ingest.biology import Biology
from mirgraph.ingest.mirna_names import NUMBER, sibling_group
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.similarity import unit_rows

NO_BIOLOGY = Biology([], [], [], [], [], None)
DENSE = 0.05
"""From this share of related pairs, products are quicker with a dense matrix."""

Relation: TypeAlias = np.ndarray | sparse.csr_array


def biology(data: Dataset) -> list[Biology]:
    return [data.biology.get(name, NO_BIOLOGY) for name in data.mirnas]


def kinship(data: Dataset) -> dict[str, Relation]:
    """Similarities between different miRNAs that owe nothing to associations. The first two need only the names."""
    found = biology(data)
    return {
        "sibling": shared([[sibling_group(name)] for name in data.mirnas]),
        "number": shared([NUMBER.findall(name) or [name] for name in data.mirnas]),
        "family": shared([each.families for each in found]),
        "cluster": shared([each.clusters for each in found]),
        "seed": shared([each.seeds for each in found]),
        "targets": shared([each.targets for each in found]),
    }


def shared(sets: Sequence[Iterable[Hashable]]) -> Relation:
    """The cosine between different sets."""
    column: dict[Hashable, int] = {}
    cells = [(row, column.setdefault(item, len(column))) for row, items in enumerate(sets) for item in items]
    ends = np.array(cells, dtype=int).reshape(-1, 2).T
    unit = unit_rows(sparse.csr_array((np.ones(len(cells)), ends), shape=(len(sets), len(column))))
    relation = sparse.csr_array(unit @ unit.T)
    relation -= sparse.diags_array(relation.diagonal())
    return relation.toarray() if relation.nnz > DENSE * len(sets) ** 2 else relation


def regression(rows: sparse.sparray, ridge: float) -> np.ndarray:
    """Column i has the weights that best predict row i from the other rows: EASE (Steck 2019, arXiv:1905.03375)."""
    used = np.flatnonzero(rows.sum(axis=1))
    kept = sparse.csr_array(rows)[used]
    inverse = linalg.inv((kept @ kept.T).toarray() + ridge * np.eye(len(used), dtype=np.float32), assume_a="pos")
    weights = np.zeros((rows.shape[0],) * 2, dtype=np.float32)
    weights[np.ix_(used, used)] = inverse / -inverse.diagonal()
    return others(weights)


def others(relation: np.ndarray) -> np.ndarray:
    """The relation, changed so that nothing is related to itself."""
    np.fill_diagonal(relation, 0)
    return relation
