"""miRNA similarities from sequences and from target genes. Neither depends on associations, so both are cached."""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mirgraph.atomic import replacing

BASES = "ACGU"


class Recipe(NamedTuple):
    """A similarity that is yet to be computed: a function and its arguments, which are plain lists."""

    function: Callable[..., np.ndarray]
    inputs: tuple[Any, ...]

    def digest(self) -> str:
        """Stands for the result, and is much quicker to get."""
        return hashlib.sha256(json.dumps([self.function.__name__, self.inputs]).encode()).hexdigest()[:24]

    def result(self, cache: Path) -> np.ndarray:
        path = cache / f"{self.digest()}.npy"
        with suppress(OSError, ValueError, EOFError):
            return np.load(path, allow_pickle=False)
        values = self.function(*self.inputs)
        with replacing(path) as draft:
            np.save(draft, values)
        return values


def by_genes(targets: Sequence[Sequence[int]], edges: Sequence[Sequence[float]], strongest: float) -> np.ndarray:
    """SGNNMD's equations 3 to 5: the mean, over both miRNAs' targets, of the best match among the other's.

    Two genes match by their edge's score as a share of the network's strongest, and a gene matches itself by 1.
    `edges` has rows of (gene, gene, score) between targets.
    """
    from scipy import sparse

    from mirgraph.ml.similarity import best_match_average

    genes = np.unique([gene for found in targets for gene in found])
    *ends, scores = np.array(edges).reshape(-1, 3).T
    network = sparse.csr_array((scores / strongest, np.searchsorted(genes, ends)), shape=(len(genes),) * 2)
    network = network + network.T + sparse.eye_array(len(genes))
    members, best = np.zeros((2, len(targets), len(genes)))
    for row, found in enumerate(targets):
        own = np.searchsorted(genes, found)
        members[row, own] = 1
        neighbours = network[own]
        np.maximum.at(best[row], neighbours.indices, neighbours.data)
    return best_match_average(sparse.csr_array(members), best)


def by_sequence(hairpins: Sequence[str | None]) -> np.ndarray:
    """WeightTDAIGN's hairpin similarity, made symmetric. A miRNA without a sequence is similar only to itself."""
    present = np.flatnonzero([bool(hairpin) for hairpin in hairpins])
    one_way = scaled_by_column(alignment_scores([hairpin for hairpin in hairpins if hairpin]))
    similarity = np.eye(len(hairpins))
    similarity[np.ix_(present, present)] = (one_way + one_way.T) / 2
    return similarity


def alignment_scores(sequences: Sequence[str]) -> np.ndarray:
    """Global alignment with end gaps charged: a match scores 1, a mismatch 0, and a gap of length L costs 2 + 8L."""
    import pyopal
    from scoring_matrices import ScoringMatrix

    alphabet = "".join(sorted(set(BASES).union(*sequences)))
    aligner = pyopal.Aligner(ScoringMatrix(np.eye(len(alphabet)).tolist(), alphabet), gap_open=10, gap_extend=8)
    database = pyopal.Database(sequences, alphabet=aligner.alphabet)
    scores = np.zeros((len(sequences),) * 2)
    for row, sequence in enumerate(sequences):
        found = aligner.align(sequence, database, algorithm="nw", start=row)
        scores[row, row:] = scores[row:, row] = [result.score for result in found]
    return scores


def scaled_by_column(scores: np.ndarray) -> np.ndarray:
    """Each column from 0 at its lowest score to 1 at its highest, as in the authors' matrix."""
    spread = np.ptp(scores, axis=0)
    return np.divide(scores - scores.min(axis=0), spread, out=np.ones_like(scores), where=spread > 0)
