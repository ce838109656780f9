"""Similarities between miRNAs and between diseases. Those made from associations use only the data set given."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log

import numpy as np
from scipy import sparse

from mirgraph.ml.dataset import Dataset, positions

DECAY = 0.5
Tree = Mapping[str, Sequence[str]]


def ancestors(tree: Tree, diseases: Iterable[str]) -> dict[str, dict[str, int]]:
    """For each disease: itself and those at the prefixes of its tree numbers, with the fewest steps up to each."""
    at = {number: disease for disease, numbers in tree.items() for number in numbers}
    found: dict[str, dict[str, int]] = {disease: {} for disease in diseases if disease in tree}
    for disease, above in found.items():
        for prefix in tree[disease]:
            for steps in range(prefix.count(".") + 1):
                ancestor = at.get(prefix, prefix)
                if above.setdefault(ancestor, steps) > steps:
                    above[ancestor] = steps
                prefix = prefix.rpartition(".")[0]
    return found


def semantic_by_distance(diseases: Sequence[str], tree: Tree) -> np.ndarray:
    """Variant 1 (Wang et al. 2010): an ancestor contributes 0.5 to the power of its distance."""
    return _semantic(diseases, ancestors(tree, diseases), lambda _, steps: DECAY**steps)


def semantic_by_rarity(diseases: Sequence[str], tree: Tree) -> np.ndarray:
    """Variant 2: an ancestor contributes -log of the share of all diseases in the tree that lie under it."""
    above = ancestors(tree, tree)
    under = Counter(ancestor for found in above.values() for ancestor in found)
    return _semantic(diseases, above, lambda ancestor, _: -log(under[ancestor] / len(above)))


def semantic(diseases: Sequence[str], tree: Tree) -> np.ndarray:
    """The mean of both variants."""
    return (semantic_by_distance(diseases, tree) + semantic_by_rarity(diseases, tree)) / 2


def functional(known: np.ndarray, disease_similarity: np.ndarray) -> np.ndarray:
    """Wang's miRNA similarity: the mean, over both miRNAs' diseases, of the best match among the other's."""
    best = np.array([disease_similarity[row].max(axis=0, initial=0) for row in known])
    return best_match_average(sparse.csr_array(known, dtype=float), best)


def best_match_average(members: sparse.csr_array, best: np.ndarray) -> np.ndarray:
    """Similarity of sets, given each set's members and how well each possible member matches each set."""
    return _overlap(members @ best.T, members.sum(axis=1))


def gaussian(profiles: np.ndarray) -> np.ndarray:
    """The Gaussian interaction-profile kernel between rows, with the mean squared norm as its width."""
    rows = sparse.csr_array(profiles, dtype=float)
    shared = (rows @ rows.T).toarray()
    sizes = shared.diagonal()
    return np.exp(-(sizes[:, None] + sizes - 2 * shared) / (sizes.mean() or 1))


def cosine(rows: np.ndarray | sparse.sparray) -> np.ndarray:
    """Between rows. An empty row is like no other, nor itself."""
    unit = unit_rows(rows)
    return dense(unit @ unit.T)


def dense(values: np.ndarray | sparse.sparray) -> np.ndarray:
    return values if isinstance(values, np.ndarray) else values.toarray(order="C")


def unit_rows(rows: np.ndarray | sparse.sparray) -> np.ndarray | sparse.sparray:
    rows = rows.astype(np.float32)
    return sparse.diags_array(1 / np.sqrt((rows * rows).sum(axis=1) + np.float32(1e-12))) @ rows


def disease_semantic(data: Dataset, compute: Callable[[Sequence[str], Tree], np.ndarray] = semantic) -> np.ndarray:
    """The semantic similarity that comes with the data, or else one computed from its tree."""
    return data.given["disease_semantic"] if "disease_semantic" in data.given else compute(data.diseases, data.tree)


def of_both(data: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """The miRNAs' functional similarity and the diseases' semantic one."""
    of_diseases = disease_semantic(data)
    return functional(data.known, of_diseases), of_diseases


def all_similarities(data: Dataset) -> dict[str, np.ndarray]:
    """Every similarity that the data allows, by name. A name starts with the kind of entity compared."""
    mean = disease_semantic(data)
    return {
        "disease_semantic_distance": semantic_by_distance(data.diseases, data.tree),
        "disease_semantic_rarity": semantic_by_rarity(data.diseases, data.tree),
        "disease_semantic": mean,
        "disease_gaussian": gaussian(data.known.T),
        "mirna_functional": functional(data.known, mean),
        "mirna_gaussian": gaussian(data.known),
    } | data.given


def _semantic(
    diseases: Sequence[str], above: dict[str, dict[str, int]], contribution: Callable[[str, int], float]
) -> np.ndarray:
    """Both diseases' contributions from shared ancestors, as a share of all their contributions."""
    columns = positions(sorted({ancestor for disease in diseases for ancestor in above.get(disease, ())}))
    entries = [
        (row, columns[ancestor], contribution(ancestor, steps))
        for row, disease in enumerate(diseases)
        for ancestor, steps in above.get(disease, {}).items()
    ]
    *cells, weights = np.reshape(entries, (-1, 3)).T
    values = sparse.csr_array((weights, np.array(cells, dtype=int)), shape=(len(diseases), len(columns) or 1))
    return _overlap((values @ values.sign().T).toarray(), values.sum(axis=1))


def _overlap(one_way: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """(x[i,l] + x[l,i]) / (total[i] + total[l]): 0 where both totals are, and 1 on the diagonal."""
    both = totals[:, None] + totals
    similarity = np.divide(one_way + one_way.T, both, out=np.zeros(both.shape), where=both > 0)
    np.fill_diagonal(similarity, 1)
    return similarity
