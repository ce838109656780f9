from itertools import product
from math import exp, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.ingest.mesh import read_mesh
from mirgraph.ml import similarity
from tests.samples import random_dataset

TREE = {"root": ["C01"], "left": ["C01.1"], "right": ["C01.2", "C02.1"], "leaf": ["C01.2.1"], "other": ["C02"]}


def test_ancestors_are_prefixes_and_not_the_parents_ancestors():
    assert similarity.ancestors(TREE, TREE)["leaf"] == {"leaf": 0, "right": 1, "root": 2}


def test_both_semantic_variants_by_hand():
    names = ["left", "leaf", "other", "not in MeSH"]
    by_distance = similarity.semantic_by_distance(names, TREE)
    assert by_distance[0] == pytest.approx([1, (0.5 + 0.25) / (1.5 + 1.75), 0, 0])
    root, one, two = -log(4 / 5), -log(1 / 5), -log(2 / 5)
    by_rarity = similarity.semantic_by_rarity(names, TREE)
    assert by_rarity[0] == pytest.approx([1, 2 * root / (one + root + one + two + root), 0, 0])
    assert by_rarity[3].tolist() == [0, 0, 0, 1]
    assert similarity.semantic(names, TREE) == pytest.approx((by_distance + by_rarity) / 2)


@given(st.integers(0, 999))
def test_functional_and_gaussian_equal_their_plain_formulas(seed):
    data = random_dataset(7, 6, density=0.2, seed=seed)
    semantic = similarity.disease_semantic(data)
    functional, gaussian = similarity.functional(data.known, semantic), similarity.gaussian(data.known)
    sets = [set(np.flatnonzero(row)) for row in data.known]
    for (i, one), (k, other) in product(enumerate(sets), repeat=2):
        best = [max(semantic[d, e] for e in b) for a, b in ((one, other), (other, one)) if b for d in a]
        assert functional[i, k] == pytest.approx(1 if i == k else sum(best) / (len(one) + len(other) or 1))
        assert gaussian[i, k] == pytest.approx(exp(-len(one ^ other) / np.mean([len(each) for each in sets])))


def test_semantic_similarity_agrees_with_the_authors_matrix(real):
    descriptors = read_mesh(real / "sources/desc2024.gz").records
    tree = {found.mesh_id: found.tree_numbers for found in descriptors}
    ids = (real / "benchmarks/sgnnmd/d_id.txt").read_text().split()
    theirs = np.loadtxt(real / "benchmarks/sgnnmd/d_d.csv", delimiter=",")
    off_diagonal = np.triu_indices(len(ids), 1)
    ours = similarity.semantic_by_distance(ids, tree)
    assert np.corrcoef(ours[off_diagonal], theirs[off_diagonal])[0, 1] >= 0.96
