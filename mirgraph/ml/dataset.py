"""What a model learns from."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from mirgraph.errors import InputError
from mirgraph.ingest.biology import Biology

if TYPE_CHECKING:
    from mirgraph.ml.subgraphs import Subgraphs

Pairs = np.ndarray
"""Rows of (miRNA index, disease index)."""

COLUMNS = {
    "associations": ["mirna", "disease"],
    "signed_edges": ["mirna", "disease", "sign"],
    "typed_triples": ["mirna", "disease", "type"],
    "disease_tree": ["disease", "tree_number"],
    "reports": ["mirna", "disease", "pmid", "type", "sign", "hint"],
}
"""The tables that make a data set. Each is the result of the Cypher query of that name."""

REPORT = np.dtype([(name, int) for name in COLUMNS["reports"]])
"""A finding on a pair. Without a PMID it has 0, without a type -1, and without a direction or a hint of one 0."""
SIGNS = {"down": -1, "up": 1}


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
    reports: np.ndarray = field(default_factory=lambda: np.empty(0, REPORT))
    """The findings that the three arrays sum up, sorted. A published matrix comes without them."""
    biology: dict[str, Biology] = field(default_factory=dict)
    """By name, for every miRNA in miRBase, with evidence or not."""
    extractor: "Callable[[Pairs, int], Iterable[Subgraphs]] | None" = None
    """Extracts subgraphs, in batches, where the data lives. Without one, they come from `signs`."""

    @classmethod
    def from_tables(
        cls, tables: Mapping[str, Sequence[Sequence[Any]]], mirnas: Iterable[str] = (), diseases: Iterable[str] = ()
    ) -> "Dataset":
        """From the rows of the tables in `COLUMNS`, and the names of any entities that have no association."""
        tables = {name: tables.get(name, ()) for name in COLUMNS}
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
        rows = [
            (mirna_at[mirna], disease_at[disease], int(pmid), type_at[kind] if kind else -1, int(sign), int(hint))
            for mirna, disease, pmid, kind, sign, hint in tables["reports"]
        ]
        reports = np.array(sorted(rows), REPORT)
        return cls(list(mirna_at), list(disease_at), list(type_at), known, signs, typed, tree, reports=reports)

    def tables(self) -> dict[str, list[tuple[Any, ...]]]:
        """The rows that `from_tables` takes."""
        mirnas, diseases, types = self.mirnas, self.diseases, [*self.types, ""]
        return {
            "associations": self.names(np.argwhere(self.known)),
            "signed_edges": [(mirnas[i], diseases[j], int(self.signs[i, j])) for i, j in np.argwhere(self.signs)],
            "typed_triples": [(mirnas[i], diseases[j], types[k]) for i, j, k in np.argwhere(self.typed)],
            "disease_tree": [(disease, number) for disease, numbers in self.tree.items() for number in numbers],
            "reports": [
                (mirnas[i], diseases[j], pmid, types[k], *rest) for i, j, pmid, k, *rest in self.reports.tolist()
            ],
        }

    def indices(self, pairs: Iterable[tuple[str, str]]) -> Pairs:
        """The indices of pairs of names."""
        try:
            return index_pairs(pairs, positions(self.mirnas), positions(self.diseases))
        except KeyError as error:
            raise InputError(f"{error.args[0]} has no associations, so it is not in the data set.") from None

    def names(self, pairs: Pairs) -> list[tuple[str, str]]:
        return [(self.mirnas[mirna], self.diseases[disease]) for mirna, disease in pairs.tolist()]

    @property
    def classes(self) -> list[str]:
        """What a triple's third part can be: the types, or down and up in data that has only signs."""
        return self.types or list(SIGNS) * bool(self.signs.any())

    @property
    def triples(self) -> np.ndarray:
        """miRNA x disease x class."""
        return self.typed if self.classes == self.types else self.by_sign

    @property
    def by_sign(self) -> np.ndarray:
        """miRNA x disease x (down, up)."""
        return self.signs[..., None] == list(SIGNS.values())

    def without(self, pairs: Pairs) -> "Dataset":
        """The data with all that is known of these pairs removed. Whatever a model derives, it derives from this."""
        kept = np.ones_like(self.known)
        kept[tuple(pairs.T)] = False
        return replace(
            self,
            known=self.known & kept,
            signs=self.signs * kept,
            typed=self.typed & kept[..., None],
            reports=self.reports[kept[self.reports["mirna"], self.reports["disease"]]],
            extractor=None,
        )

    def without_triples(self, triples: np.ndarray) -> "Dataset":
        """Without these rows of (miRNA, disease, class). A pair stays known only through its other reports."""
        kept = np.ones_like(self.triples)
        kept[tuple(triples.T)] = False
        if len(self.reports) and self.types:
            mirna, disease, kind = (self.reports[name] for name in ("mirna", "disease", "type"))
            return self._from(self.reports[(kind < 0) | kept[mirna, disease, kind]])
        emptied = self.triples.any(axis=2) & ~(self.triples & kept).any(axis=2)
        return replace(self, typed=self.typed & kept if self.types else self.typed).without(np.argwhere(emptied))

    def until(self, pmid: int) -> "Dataset":
        """What had been published by this PMID. Undated reports go, as does the similarity made from all targets."""
        return replace(
            self._from(self.reports[(self.reports["pmid"] > 0) & (self.reports["pmid"] <= pmid)]),
            biology={name: found.until(pmid) for name, found in self.biology.items()},
            given={name: values for name, values in self.given.items() if name != "mirna_genes"},
        )

    def over(self, mirnas: Iterable[str], diseases: Iterable[str]) -> "Dataset":
        """The data on these names alone. One that it lacked has no associations, and is similar only to itself."""
        names = {"mirna": sorted(set(mirnas)), "disease": sorted(set(diseases))}
        old = {"mirna": self.mirnas, "disease": self.diseases}
        if names == old:
            return self
        origin = {kind: locate(names[kind], old[kind]) for kind in names}

        def moved(array: np.ndarray, rows: str = "mirna", columns: str = "disease") -> np.ndarray:
            padded = np.pad(array, [(0, 1), (0, 1)] + [(0, 0)] * (array.ndim - 2))
            return padded.take(origin[rows], axis=0).take(origin[columns], axis=1)

        given = {name: moved(values, *[name.split("_")[0]] * 2) for name, values in self.given.items()}
        for name, values in given.items():
            new = np.flatnonzero(origin[name.split("_")[0]] < 0)
            values[new, new] = 1
        reports = self.reports.copy()
        for kind in names:
            reports[kind] = locate(old[kind], names[kind])[reports[kind]]
        return replace(
            self,
            mirnas=names["mirna"],
            diseases=names["disease"],
            known=moved(self.known),
            signs=moved(self.signs),
            typed=moved(self.typed),
            given=given,
            reports=reports[(reports["mirna"] >= 0) & (reports["disease"] >= 0)],
            extractor=None,
        )

    def where(self, mirnas: Any, diseases: Any) -> "Dataset":
        """The data on the names that these two masks pick."""
        return self.over(compress(self.mirnas, mirnas), compress(self.diseases, diseases))

    def studied(self) -> "Dataset":
        """Without the miRNAs and diseases that have no association."""
        return self.where(self.known.any(axis=1), self.known.any(axis=0))

    def with_unstudied(self, diseases: Iterable[str] = ()) -> "Dataset":
        """With all of miRBase's miRNAs, and with these diseases."""
        return self.over([*self.mirnas, *self.biology], [*self.diseases, *diseases])

    def _from(self, reports: np.ndarray) -> "Dataset":
        """The data that these reports alone make. A pair reported both ways has no sign."""
        known, up, down, typed = (np.zeros_like(array) for array in (*[self.known] * 3, self.typed))
        mirna, disease, kind, sign = (reports[name] for name in ("mirna", "disease", "type", "sign"))
        for array, chosen in ((known, slice(None)), (up, sign > 0), (down, sign < 0)):
            array[mirna[chosen], disease[chosen]] = True
        typed[mirna[kind >= 0], disease[kind >= 0], kind[kind >= 0]] = True
        return replace(self, known=known, signs=up.astype(np.int8) - down, typed=typed, reports=reports, extractor=None)

    def fingerprint(self) -> str:
        """Changes when, and only when, anything that a model can see changes."""
        described = [self.mirnas, self.diseases, self.types, self.tree, self.digests, *filter(None, [self.biology])]
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
        as_given = [self.given[name] for name in sorted(self.given.keys() - self.digests.keys())]
        for array in (self.known, self.signs, self.typed, self.reports, *as_given):
            digest.update(array.tobytes())
        return digest.hexdigest()[:16]


def positions(names: Iterable[str], start: int = 0) -> dict[str, int]:
    """Each name's index."""
    return {name: position for position, name in enumerate(names, start)}


def locate(names: Iterable[str], among: Iterable[str]) -> np.ndarray:
    """Each name's index among the others, or -1."""
    at = positions(among)
    return np.array([at.get(name, -1) for name in names], dtype=int)


def index_pairs(pairs: Iterable[tuple[str, str]], mirna_at: Mapping[str, int], disease_at: Mapping[str, int]) -> Pairs:
    """Pairs of names as pairs of indices."""
    return np.array([(mirna_at[mirna], disease_at[disease]) for mirna, disease in pairs], int).reshape(-1, 2)
