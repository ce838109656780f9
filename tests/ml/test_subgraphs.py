import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.ml.subgraphs import Extractor
from tests.samples import random_dataset


def as_lists(subgraphs):
    return [{key: values.tolist() for key, values in part.items()} for part in subgraphs.split()]


def test_labels_by_hand():
    # miRNAs are entities 0 to 4, and diseases 5 to 9.
    signs = np.array([[1, 1, -1, 0, 0], [1, 0, 0, 1, 1], [-1, 1, 0, 0, -1], [0, 0, -1, 0, 0], [0, 0, 0, -1, 0]])
    (part,) = as_lists(Extractor(signs)(np.array([[0, 0]]), 3))
    labels = {0: 0, 5: 1, 1: 2, 2: 3, 6: 4, 7: 5, 3: 7, 8: 9, 9: 11, 4: 14}
    assert dict(zip(part["entity"], part["label"], strict=True)) == labels
    assert len(part["sign"]) == np.count_nonzero(signs) - 1


def test_a_pair_without_neighbours_is_two_nodes():
    (part,) = as_lists(Extractor(np.eye(2, dtype=int))(np.array([[1, 1]]), 2))
    assert part == {"entity": [1, 3], "label": [0, 1], "edges": [[], []], "sign": []}


@given(st.integers(0, 999), st.integers(1, 3))
def test_a_pairs_own_sign_leaves_no_trace(seed, hops):
    signs, pair = random_dataset(seed=seed).signs, np.array([[3, 4]])
    found = []
    for sign in (-1, 0, 1):
        signs[3, 4] = sign
        found.append(as_lists(Extractor(signs)(pair, hops)))
    assert found[0] == found[1] == found[2]


def test_a_cap_keeps_the_pair_and_the_edges_among_the_kept():
    signs = np.ones((6, 6), dtype=int)
    (part,) = as_lists(
        Extractor(signs)(np.array([[0, 0]]), 1).capped(3, np.array([9, 1, 2, 9, 9, 9, 9, 9, 9, 9, 9, 0]))
    )
    assert part["entity"] == [0, 6, 1, 2, 11]
    assert len(part["sign"]) == 3 * 2 - 1
