"""What the readers give: a source's checked records, and an account of every row."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

GENERATED = "demo"
"""How generated miRNA names and MeSH ids begin."""


class Evidence(NamedTuple):
    """One row of a source. The code, the names and the sentence are as written there."""

    source: str
    release: str
    pmid: int
    code: str | None
    type: str | None
    direction: str | None
    sentence: str
    mirna_name: str
    disease_name: str

    @property
    def key(self) -> str:
        written = (self.source, self.release, self.pmid, self.code, self.sentence, self.mirna_name, self.disease_name)
        return hashlib.blake2b("\t".join(map(str, written)).encode(), digest_size=10).hexdigest()


class Descriptor(NamedTuple):
    """A MeSH disease. A tree file gives neither ids nor entry terms."""

    name: str
    mesh_id: str | None
    tree_numbers: list[str]
    terms: list[str]


class Source(NamedTuple):
    """A release of a source, as it was loaded."""

    name: str
    release: str
    sha256: str
    rows: int
    file: str


@dataclass
class Reading:
    """The records in one file, and what became of its other rows."""

    name: str
    release: str
    path: Path
    evidence: list[Evidence] = field(default_factory=list)
    descriptors: list[Descriptor] = field(default_factory=list)
    set_aside: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Line numbers, by reason."""
    counts: dict[str, int] = field(default_factory=dict)
    """Anything else worth telling, by what was counted."""

    @property
    def kept(self) -> int:
        return len(self.evidence) + len(self.descriptors)

    @property
    def read(self) -> int:
        return self.kept + sum(map(len, self.set_aside.values()))

    @property
    def is_generated(self) -> bool:
        names = [row.mirna_name for row in self.evidence] + [disease.mesh_id or "" for disease in self.descriptors]
        return any(name.lower().startswith(GENERATED) for name in names)
