from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.errors import InputError
from mirgraph.ml.splits import SPLITS, Split, sibling_groups
from tests.samples import random_dataset, reported

datasets = st.builds(random_dataset, st.integers(4, 20), st.integers(3, 12), st.floats(0.3, 0.9), st.integers(0, 999))


@given(datasets, st.sampled_from(SPLITS[:-1]), st.integers(2, 6), st.integers(0, 99), st.booleans())
def test_every_cell_is_held_out_once_and_is_then_gone(data, name, count, seed, as_matrix):
    data = replace(data, reports=data.reports[:0]) if as_matrix else data
    folds = [Split(name, count).fold(data, number, seed) for number in range(count)]
    assert (sum(fold.held_out.astype(int) for fold in folds) == 1).all()
    for seen, _, hidden in folds:
        rows = seen.reports
        if name == "triples":
            assert (seen.typed == data.typed & ~hidden).all()
            assert not hidden[rows["mirna"], rows["disease"], rows["type"]][rows["type"] >= 0].any()
        else:
            assert (seen.known == data.known & ~hidden).all()
            assert not (seen.signs[hidden].any() or seen.typed[hidden].any())
            assert not hidden[rows["mirna"], rows["disease"]].any()
    if name in ("pairs", "triples"):
        assert np.ptp([(fold.held_out & (data.known if name == "pairs" else data.typed)).sum() for fold in folds]) <= 1


@given(datasets, st.integers(0, 99))
def test_what_belongs_together_is_held_out_together(data, seed):
    first_sibling = np.searchsorted(group := sibling_groups(data.mirnas), group)
    siblings, mirnas, diseases = (
        Split(name).fold(data, 0, seed).held_out for name in ("siblings", "new-mirna", "new-disease")
    )
    assert (siblings == siblings[first_sibling]).all()
    assert (mirnas == mirnas[first_sibling, :1]).all()
    assert (diseases == diseases[0]).all()


def test_a_pair_does_not_stay_known_through_the_triple_that_was_held_out():
    data = reported(random_dataset(), [(0, 0, 1, 0, 1, 0), (1, 0, 2, 0, 1, 0), (1, 0, 3, 1, 0, 0)])
    for each in (data, replace(data, reports=data.reports[:0], signs=0 * data.signs)):
        seen = each.without_triples(np.array([[0, 0, 0], [1, 0, 0]]))
        assert (np.argwhere(seen.known).tolist(), seen.signs.any()) == ([[1, 0]], False)


def test_the_past_has_nothing_later_and_nothing_undated():
    rows = [(0, 0, 2, 0, 1, 0), (0, 0, 9, 1, -1, 0), (5, 1, 3, 0, 0, 0), (0, 1, 8, 2, 1, 0), (5, 0, 0, 0, 1, 0)]
    data = reported(random_dataset(), [*rows, (7, 0, 9, 0, 0, 0)])
    data = replace(data, given={"mirna_genes": np.eye(14), "mirna_sequence": np.eye(14)})
    seen, truth, hidden = Split("time", cutoff=5).checked(data).fold(data, 0, 0)
    assert seen.mirnas == truth.mirnas == [data.mirnas[0], data.mirnas[5]]
    assert (seen.signs.tolist(), seen.typed.sum(), seen.reports["pmid"].max()) == ([[1, 0], [0, 0]], 2, 3)
    assert (hidden.tolist(), truth.known[hidden].tolist()) == ([[False, True], [True, False]], [True, False])
    assert [seen.biology[name].targets for name in seen.mirnas] == [[0, 100], [0]]
    assert list(seen.given) == ["mirna_sequence"]
    for split, text in ((Split("time", cutoff=9), "both sides"), (Split(cutoff=5), "belongs"), (Split(folds=1), "2")):
        with pytest.raises(InputError, match=text):
            split.checked(data)
