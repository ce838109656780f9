"""Generated data in the publishers' layouts, for the demo, the tests and scale benchmarks. None of it is real.

The planted structure: miRNAs come in families and diseases in branches of a tree. A family favours a few branches
and has a usual direction in each; a disease has a usual type of evidence. Some names are more studied than others.
"""

import gzip
from pathlib import Path

import numpy as np

from mirgraph.ingest.records import GENERATED

PLACES = ("Gloam", "Wisp", "Thrum", "Snark", "Quill", "Murk", "Fizzle", "Drizzle")
AILMENTS = ("Fever", "Blight", "Wobble", "Jitters", "Droop")
CODES = (
    "circulation_biomarker_diagnosis_{}",
    "tissue_expression_{}",
    "target gene",
    "epigenetics",
    "genetics_GWAS",
    "other",
)
FAMILY_SIZE = 10
FIRST_PMID = 900_000_000
"""Far beyond any real one."""


def generate(folder: Path, *, mirnas: int = 120, diseases: int = 64, rows: int = 4000, seed: int = 0) -> None:
    """Write an HMDD v3.2 table and a MeSH descriptor file. The same arguments give the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "desc2000.gz").write_bytes(gzip.compress(_mesh(diseases).encode(), mtime=0))
    (folder / "alldata.txt").write_text(_hmdd(mirnas, diseases, rows, np.random.default_rng(seed)), encoding="utf-8")


def mirna_name(index: int) -> str:
    """Each family ends with two loci of one miRNA."""
    family, member = divmod(index, FAMILY_SIZE)
    return f"{GENERATED}-mir-{family + 1}{[*'abcdefgh', 'i-1', 'i-2'][member]}"


def disease_name(index: int) -> str:
    """The first of each branch is its root."""
    number, branch = divmod(index, len(PLACES))
    if number == 0:
        return f"Fictitious {PLACES[branch]} Diseases"
    return f"Fictitious {PLACES[branch]} {AILMENTS[number % len(AILMENTS)]} {number}"


def _synonym(index: int) -> str:
    return disease_name(index).replace("Fictitious", "Imaginary")


def _tree_number(index: int) -> str:
    """In each branch, a disease has three children."""
    number, branch = divmod(index, len(PLACES))
    if number == 0:
        return f"C9{branch}"
    parent, child = divmod(number - 1, 3)
    return f"{_tree_number(parent * len(PLACES) + branch)}.{100 + child}"


def _mesh(diseases: int) -> str:
    records = (
        f"<DescriptorRecord><DescriptorUI>{GENERATED.upper()}{index:06}</DescriptorUI>"
        f"<DescriptorName><String>{disease_name(index)}</String></DescriptorName>"
        f"<TreeNumberList><TreeNumber>{_tree_number(index)}</TreeNumber></TreeNumberList>"
        f"<ConceptList><Concept><TermList><Term><String>{_synonym(index)}</String></Term></TermList></Concept>"
        "</ConceptList></DescriptorRecord>\n"
        for index in range(diseases)
    )
    return f'<?xml version="1.0"?>\n<DescriptorRecordSet>\n{"".join(records)}</DescriptorRecordSet>\n'


def _hmdd(mirnas: int, diseases: int, rows: int, rng: np.random.Generator) -> str:
    blocks = np.ix_(np.arange(mirnas) // FAMILY_SIZE, np.arange(diseases) % len(PLACES))
    shape = mirnas // FAMILY_SIZE + 1, len(PLACES)
    favoured, usually_up = (rng.random(shape) < 0.25)[blocks], (rng.random(shape) < 0.5)[blocks]
    usual_code = rng.integers(len(CODES) - 1, size=diseases)
    chance = np.outer(rng.lognormal(size=mirnas), rng.lognormal(size=diseases)) * np.where(favoured, 15, 1)

    mirna, disease = np.divmod(rng.choice(chance.size, rows, p=chance.ravel() / chance.sum()), diseases)
    code = np.where(rng.random(rows) < 0.6, usual_code[disease], rng.integers(len(CODES), size=rows))
    up = usually_up[mirna, disease] ^ (rng.random(rows) < 0.1)
    by_synonym = rng.random(rows) < 0.1
    lines = ["category\tmir\tdisease\tpmid\tdescription\n"]
    for row in range(rows):
        names = mirna_name(mirna[row]), (_synonym if by_synonym[row] else disease_name)(disease[row])
        category = CODES[code[row]].format("up" if up[row] else "down")
        sentence = "A generated report of {} in {}.".format(*names)
        lines.append("\t".join([category, *names, str(FIRST_PMID + row), sentence]) + "\n")
    return "".join(lines)
