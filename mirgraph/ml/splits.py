"""Ways to hold data out. What a model may see and what it is scored on are different objects."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mirgraph.errors import InputError, check_choice
from mirgraph.ingest.mirna_names import sibling_group
from mirgraph.ml.dataset import Dataset

SPLITS = ("siblings", "pairs", "triples", "new-mirna", "new-disease", "time")
PAST_SHARE = 0.75
"""By default, a split by time trains on this share of the dated pairs."""


class Fold(NamedTuple):
    seen: Dataset
    """All that a model gets."""
    truth: Dataset
    """The labels, on the same miRNAs and diseases."""
    held_out: np.ndarray
    """Marks the pairs to score, known or not; or the triples, if it has a third axis."""


class Split(NamedTuple):
    """Every pair, known or unknown, is in exactly one of the folds. A split by time has one fold."""

    name: str = "siblings"
    folds: int = 5
    cutoff: int | None = None
    """The last PMID of the past."""

    def checked(self, data: Dataset) -> "Split":
        """Itself with the defaults that depend on the data, unless it cannot be made."""
        check_choice("split", self.name, SPLITS)
        if self.name != "time":
            if self.cutoff is not None:
                raise InputError("--cutoff belongs to --split time.")
            if self.folds < 2:
                raise InputError(f"--folds must be at least 2, not {self.folds}.")
            return self
        first = first_reports(data)
        if not len(first):
            raise InputError("A split by time needs PMIDs, and this data has none. Use the graph, or an export of it.")
        cutoff = int(np.quantile(first, PAST_SHARE, method="lower")) if self.cutoff is None else self.cutoff
        if not first.min() <= cutoff < first.max():
            raise InputError(f"--cutoff must leave pairs on both sides: from {first.min()} to {first.max() - 1}.")
        return self._replace(folds=1, cutoff=cutoff)

    def fold(self, data: Dataset, number: int, seed: int) -> Fold:
        if self.cutoff is not None:
            past = data.until(self.cutoff)
            studied = past.known.any(axis=1), past.known.any(axis=0)
            seen = past.where(*studied)
            return Fold(seen, replace(data, given={}).until(data.reports["pmid"].max()).where(*studied), ~seen.known)
        held_out = self._numbers(data, np.random.default_rng(seed)) == number
        remove = data.without_triples if self.name == "triples" else data.without
        return Fold(remove(np.argwhere(held_out)), data, held_out)

    def _numbers(self, data: Dataset, rng: np.random.Generator) -> np.ndarray:
        """Each pair's or triple's fold. The loci of one miRNA are never new apart."""
        if self.name in ("pairs", "triples"):
            return self._dealt(data.triples if self.name == "triples" else data.known, rng)
        group = sibling_groups(data.mirnas)
        merged = np.zeros((group.max() + 1, len(data.diseases)), dtype=bool)
        mirna, disease = np.nonzero(data.known)
        merged[group[mirna], disease] = True
        if self.name != "siblings":
            merged = merged.max(axis=1 if self.name == "new-mirna" else 0, keepdims=True)
        return np.broadcast_to(self._dealt(merged, rng), (group.max() + 1, len(data.diseases)))[group]

    def _dealt(self, known: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """The known units are dealt out in turn, so that the folds get equally many. The rest fall at random."""
        numbers = rng.integers(self.folds, size=known.shape, dtype=np.int32)
        numbers[known] = rng.permutation(np.count_nonzero(known)) % self.folds
        return numbers


def sibling_groups(mirnas: list[str]) -> np.ndarray:
    """A number for each miRNA that it shares with its sibling loci."""
    return np.unique([sibling_group(name) for name in mirnas], return_inverse=True)[1]


def first_reports(data: Dataset) -> np.ndarray:
    """The lowest PMID of each pair that has one."""
    dated = data.reports[data.reports["pmid"] > 0]
    return dated["pmid"][np.unique(dated["mirna"] * len(data.diseases) + dated["disease"], return_index=True)[1]]
