from itertools import product

import numpy as np
import pandas as pd
import pytest
from Bio.Align import PairwiseAligner
from hypothesis import given
from hypothesis import strategies as st

from mirgraph.ingest.mirbase import read_mirbase
from mirgraph.ingest.sources import find_files
from mirgraph.ml.molecular import Recipe, alignment_scores, by_genes, by_sequence, scaled_by_column


@given(st.lists(st.text("ACGUN", min_size=1, max_size=180), min_size=1, max_size=6))
def test_alignment_scores_are_biopythons(sequences):
    aligner = PairwiseAligner(mode="global", match_score=1, mismatch_score=0, open_gap_score=-10, extend_gap_score=-8)
    assert alignment_scores(sequences).tolist() == [
        [aligner.score(one, other) for other in sequences] for one in sequences
    ]


def test_sequence_similarity_is_symmetric_and_leaves_out_missing_sequences():
    similarity = by_sequence(["ACGUACGU", None, "ACGUACGA", "UUUU"])
    assert (similarity == similarity.T).all()
    assert similarity[1].tolist() == [0, 1, 0, 0]
    assert 1 == similarity[0, 0] > similarity[0, 2] > similarity[0, 3] >= 0


def test_sequence_similarity_is_the_authors(real):
    theirs = pd.read_csv(real / "benchmarks/mda-v2.0-4/miRNA_seq_sim.csv", index_col=0)
    hairpins = {row.name: row.sequence for row in read_mirbase(find_files("mirbase", real)).records}
    ours = scaled_by_column(alignment_scores([hairpins[name] for name in theirs.index]))
    assert ours == pytest.approx(theirs.to_numpy(), abs=1e-6)


@given(
    st.lists(st.lists(st.integers(1, 8), unique=True, max_size=4), min_size=1, max_size=5).filter(any),
    st.dictionaries(
        st.tuples(st.integers(1, 8), st.integers(1, 8)).filter(lambda pair: pair[0] < pair[1]), st.floats(1, 5)
    ),
)
def test_gene_based_similarity_equals_the_papers_equations(targets, network):
    def match(gene, other):
        return 1 if gene == other else network.get((min(gene, other), max(gene, other)), 0) / 6

    genes = {gene for found in targets for gene in found}
    similarity = by_genes(targets, [[*pair, score] for pair, score in network.items() if set(pair) <= genes], 6)
    for (i, one), (k, other) in product(enumerate(targets), repeat=2):
        best = [max(match(gene, each) for each in b) for a, b in ((one, other), (other, one)) if b for gene in a]
        assert similarity[i, k] == pytest.approx(1 if i == k else sum(best) / (len(one) + len(other) or 1))


def test_a_similarity_is_computed_once_for_each_input(tmp_path):
    calls = []

    def identity(size):
        calls.append(size)
        return np.eye(size)

    assert [len(Recipe(identity, (size,)).result(tmp_path)) for size in (2, 2, 3, 2)] == [2, 2, 3, 2]
    for path in tmp_path.iterdir():
        path.write_bytes(b"damaged")
    assert Recipe(identity, (2,)).result(tmp_path).tolist() == [[1, 0], [0, 1]]
    assert calls == [2, 3, 2]
