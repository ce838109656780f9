"""What a model learns from."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mirgraph.errors import InputError

if TYPE_CHECKING:
    from mirgraph.ml.subgraphs import Subgraphs

Pairs = np.ndarray
"""Rows of (miRNA index, disease index)."""

COLUMNS = {
    "associations": ["mirna", "disease"],
    "signed_edges": ["mirna", "disease", "sign"],
    "typed_triples": ["mirna", "disease", "type"],
    "disease_tree": ["disease", "tree_number"],
}
"""The tables that make a data set. Each is the result of the Cypher query of that name."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Associations as miRNA x disease arrays. Names are sorted, so no result depends on the order of storage."""

    mirnas: list[str]
    diseases: list[str]
    types: list[str]
    known: np.ndarray
    """True for a pair with any evidence."""
    signs: np.ndarray
    """1 for up, -1 for down, and 0 where there is no direction or both."""
    typed: np.ndarray
    """miRNA x disease x type."""
    tree: dict[str, list[str]] = field(default_factory=dict)
    """The tree numbers of every disease in MeSH, with evidence or not."""
    given: dict[str, np.ndarray] = field(default_factory=dict)
    """Similarities that come with the data, by name. None of them is made from associations."""
    digests: dict[str, str] = field(default_factory=dict)
    """Hashes of the inputs of those similarities, where they were computed and not given as they are."""
    extractor: "Callable[[Pairs, int], Iterable[Subgraphs]] | None" = None
    """Extracts subgraphs, in batches, where the data lives. Without one, they come from `signs`."""

    @classmethod
    def from_tables(
        cls, tables: Mapping[str, Sequence[Sequence[Any]]], mirnas: Iterable[str] = (), diseases: Iterable[str] = ()
    ) -> "Dataset":
        """From the rows of the tables in `COLUMNS`, and the names of any entities that have no association."""
        mirna_at = positions(sorted({*mirnas, *(row[0] for row in tables["associations"])}))
        disease_at = positions(sorted({*diseases, *(row[1] for row in tables["associations"])}))
        type_at = positions(sorted({row[2] for row in tables["typed_triples"]}))
        known = np.zeros((len(mirna_at), len(disease_at)), dtype=bool)
        signs = np.zeros(known.shape, dtype=np.int8)
        typed = np.zeros((*known.shape, len(type_at)), dtype=bool)
        tree: dict[str, list[str]] = {}
        for mirna, disease, *_ in tables["associations"]:
            known[mirna_at[mirna], disease_at[disease]] = True
        for mirna, disease, sign in tables["signed_edges"]:
            signs[mirna_at[mirna], disease_at[disease]] = int(sign)
        for mirna, disease, kind in tables["typed_triples"]:
            typed[mirna_at[mirna], disease_at[disease], type_at[kind]] = True
        for disease, number in tables["disease_tree"]:
            tree.setdefault(disease, []).append(number)
        return cls(list(mirna_at), list(disease_at), list(type_at), known, signs, typed, tree)

    def tables(self) -> dict[str, list[tuple[Any, ...]]]:
        """The rows that `from_tables` takes."""
        mirnas, diseases = self.mirnas, self.diseases
        return {
            "associations": self.names(np.argwhere(self.known)),
            "signed_edges": [(mirnas[i], diseases[j], int(self.signs[i, j])) for i, j in np.argwhere(self.signs)],
            "typed_triples": [(mirnas[i], diseases[j], self.types[k]) for i, j, k in np.argwhere(self.typed)],
            "disease_tree": [(disease, number) for disease, numbers in self.tree.items() for number in numbers],
        }

    def indices(self, pairs: Iterable[tuple[str, str]]) -> Pairs:
        """The indices of pairs of names."""
        try:
            return index_pairs(pairs, positions(self.mirnas), positions(self.diseases))
        except KeyError as error:
            raise InputError(f"{error.args[0]} has no associations, so it is not in the data set.") from None

    def names(self, pairs: Pairs) -> list[tuple[str, str]]:
        return [(self.mirnas[mirna], self.diseases[disease]) for mirna, disease in pairs.tolist()]

    def without(self, pairs: Pairs) -> "Dataset":
        """The data with all that is known of these pairs removed. Whatever a model derives, it derives from this."""
        kept = np.ones_like(self.known)
        kept[tuple(pairs.T)] = False
        return replace(
            self, known=self.known & kept, signs=self.signs * kept, typed=self.typed & kept[..., None], extractor=None
        )

    def fingerprint(self) -> str:
        """Changes when, and only when, anything that a model can see changes."""
        digest = hashlib.sha256(
            json.dumps([self.mirnas, self.diseases, self.types, self.tree, self.digests], sort_keys=True).encode()
        )
        as_given = [self.given[name] for name in sorted(self.given.keys() - self.digests.keys())]
        for array in (self.known, self.signs, self.typed, *as_given):
            digest.update(array.tobytes())
        return digest.hexdigest()[:16]


def positions(names: Iterable[str], start: int = 0) -> dict[str, int]:
    """Each name's index."""
    return {name: position for position, name in enumerate(names, start)}


def index_pairs(pairs: Iterable[tuple[str, str]], mirna_at: Mapping[str, int], disease_at: Mapping[str, int]) -> Pairs:
    """Pairs of names as pairs of indices."""
    return np.array([(mirna_at[mirna], disease_at[disease]) for mirna, disease in pairs], int).reshape(-1, 2)
