"""What the readers give: a source's checked records, and an account of every row."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mirgraph.errors import InputError

GENERATED = "demo"
"""How generated miRNA names, MeSH ids and gene symbols begin."""
GENERATED_ID = 900_000_000
"""Where generated PMIDs and Entrez ids begin, far beyond any real one."""

INTERACTION = np.dtype([("gene", int), ("other", int), ("lls", float)])
"""An edge of the gene network, from the lower Entrez id to the higher. There are millions, so they are an array."""


class Evidence(NamedTuple):
    """One row of a source. The code, the names and the sentence are as written there."""

    source: str
    release: str
    pmid: int | None
    code: str | None
    type: str | None
    direction: str | None
    sentence: str | None
    mirna_name: str
    disease_name: str
    title: str | None = None
    """Of the paper, where a source gives that in place of a PMID."""
    causal: bool | None = None

    @property
    def key(self) -> str:
        return hashlib.blake2b("\t".join(map(str, self)).encode(), digest_size=10).hexdigest()


class Descriptor(NamedTuple):
    """A MeSH disease. A tree file gives neither ids nor entry terms."""

    name: str
    mesh_id: str | None
    tree_numbers: list[str]
    terms: list[str]


class NameMapping(NamedTuple):
    """A disease name that is the same as a descriptor, or narrower than it, whatever the rules would say."""

    name: str
    target: str
    narrower: bool


class Precursor(NamedTuple):
    """A miRBase hairpin. One that was withdrawn has only its name and accession."""

    name: str
    accession: str
    aliases: list[str]
    matures: list[str]
    """Their accessions."""
    sequence: str | None = None
    family: str | None = None
    cluster: str | None = None
    chromosome: str | None = None
    start: int | None = None
    end: int | None = None
    strand: str | None = None
    withdrawn: bool | None = None


class Mature(NamedTuple):
    name: str
    accession: str
    aliases: list[str]
    sequence: str


class TargetEvidence(NamedTuple):
    """The papers that found a miRNA, named as in the source, to act on a gene."""

    mirna_name: str
    entrez_id: int
    symbol: str
    pmids: list[int]


class Gene(NamedTuple):
    entrez_id: int
    symbol: str
    synonyms: list[str]
    description: str


class Pathway(NamedTuple):
    source: str
    release: str
    name: str
    pathway_id: str
    symbols: list[str]


class Source(NamedTuple):
    """A release of a source, as it was loaded."""

    name: str
    release: str
    sha256: str
    rows: int
    file: str


@dataclass
class Reading:
    """The records in one file, or in one set of files, and what became of the other rows."""

    name: str
    release: str
    paths: list[Path]
    records: list[Any] = field(default_factory=list)
    network: np.ndarray | None = None
    kept: int = 0
    set_aside: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Line numbers, by reason."""
    counts: Counter[str] = field(default_factory=Counter)
    """Anything else worth telling, by what was counted."""
    _seen: set[Any] = field(default_factory=set)

    @property
    def read(self) -> int:
        return self.kept + sum(map(len, self.set_aside.values()))

    @property
    def is_generated(self) -> bool:
        """No real miRNA, MeSH id, gene or pathway id starts as generated ones do."""
        fields = ("mirna_name", "mesh_id", "accession", "symbol", "pathway_id")
        marks = ((getattr(record, name, "") for record in self.records) for name in fields)
        return any(str(mark).lower().startswith(GENERATED) for found in marks for mark in set(found)) or (
            self.network is not None and bool((self.network["gene"] >= GENERATED_ID).any())
        )

    def take(self, line: int, row: Any, key: Any = None) -> None:
        """Keep a record, or set its line aside: `row` is then the reason. A key seen before makes a duplicate."""
        key = row if key is None else key
        if isinstance(row, str) or key in self._seen:
            self.set_aside[row if isinstance(row, str) else "duplicate of an earlier row"].append(line)
        else:
            self._seen.add(key)
            self.records.append(row)
            self.kept += 1

    def checked(self) -> "Reading":
        """Itself, unless nothing in it could be used."""
        if not self.kept:
            faults = "".join(f"; line {lines[0]}: {reason}" for reason, lines in self.set_aside.items())
            raise InputError(f"{self.paths[0]} has no usable rows{faults}. Check that it is the right file, and whole.")
        return self


def count_papers(papers: set[int | str]) -> int:
    """Of PMIDs and titles. A paper known only by its title may be among those with PMIDs, so the larger count wins."""
    pmids = sum(isinstance(paper, int) for paper in papers)
    return max(pmids, len(papers - {""}) - pmids)
