"""Generated data in the publishers' layouts, for the demo, the tests and scale benchmarks. None of it is real.

The planted structure: miRNAs come in families and diseases in branches of a tree. A family favours a few branches
and has a usual direction in each; a disease has a usual type of evidence. Some names are more studied than others.
A family's hairpins are alike, and its targets lie in one module of genes, which is also a pathway.
"""

import gzip
from pathlib import Path

import numpy as np

from mirgraph.ingest.mirna_names import sibling_group
from mirgraph.ingest.records import GENERATED, GENERATED_ID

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
MODULE_SIZE = 25


def generate(
    folder: Path,
    *,
    mirnas: int = 120,
    diseases: int = 64,
    rows: int = 4000,
    genes: int = 300,
    edges: int = 3000,
    seed: int = 0,
) -> None:
    """Write the files of every published source. The arguments decide every byte."""
    rng = np.random.default_rng(seed)
    files = {"alldata.txt": _hmdd(mirnas, diseases, rows, rng), "desc2000.gz": _mesh(diseases)}
    files["miRCancer.txt"] = _mircancer(files["alldata.txt"])
    files["hairpin.fa"], files["mature.fa"] = _mirbase(mirnas, rng)
    files["miRTarBase.csv"] = _mirtarbase(mirnas, genes, rng)
    files["HumanNet-demo.tsv"] = _humannet(genes, edges, rng)
    files["demo.gene_info"] = "#tax_id\tGeneID\tSymbol\tSynonyms\tdescription\ttype_of_gene\n" + "".join(
        f"9606\t{GENERATED_ID + gene}\t{_symbol(gene)}\t-\tfictitious gene {gene}\tprotein-coding\n"
        for gene in range(genes)
    )
    files["demo.gmt"] = "".join(
        "\t".join(
            [
                f"Fictitious pathway {first}",
                f"{GENERATED.upper()}-{first}",
                *map(_symbol, range(genes)[first:][:MODULE_SIZE]),
            ]
        )
        + "\n"
        for first in range(0, genes, MODULE_SIZE)
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(gzip.compress(text.encode(), mtime=0) if name.endswith(".gz") else text.encode())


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
        lines.append("\t".join([category, *names, str(GENERATED_ID + row), sentence]) + "\n")
    return "".join(lines)


def _mircancer(hmdd: str) -> str:
    """A second source that reports one in ten of the first's findings in tissue."""
    rows = [line.split("\t") for line in hmdd.splitlines() if line.startswith("tissue")][::10]
    lines = (f"{mirna}\t{disease}\t{code.split('_')[-1]}\t{title}\n" for code, mirna, disease, _, title in rows)
    return "mirId\tCancer\tProfile\tPubMed Article\n" + "".join(lines)


def _mirbase(mirnas: int, rng: np.random.Generator) -> tuple[str, str]:
    """A family's hairpins are mutations of one sequence. Two loci of one miRNA share their mature sequence."""
    hairpins = []
    matures: dict[str, tuple[int, str]] = {}
    ancestors = rng.choice(list("ACGU"), (mirnas // FAMILY_SIZE + 1, 80))
    for index in range(mirnas):
        name = mirna_name(index)
        bases = "".join(np.where(rng.random(80) < 0.2, rng.choice(list("ACGU"), 80), ancestors[index // FAMILY_SIZE]))
        _, mature = matures.setdefault(_mature_name(index), (index, bases[:22]))
        hairpins.append(f">{name} DEMOMI{index:07} Fictitious stem-loop\n{mature}{bases[22:]}\n")
    return "".join(hairpins), "".join(
        f">{name} DEMOMIMAT{index:07}\n{bases}\n" for name, (index, bases) in matures.items()
    )


def _mature_name(index: int) -> str:
    return sibling_group(mirna_name(index)).replace("-mir-", "-miR-") + "-5p"


def _symbol(gene: int) -> str:
    return f"{GENERATED.upper()}{gene}"


def _mirtarbase(mirnas: int, genes: int, rng: np.random.Generator) -> str:
    """A family targets genes of one module."""
    lines = [
        "miRNA,Species (miRNA),Target Gene,Target Gene (Entrez ID),"
        "Species (Target Gene),Support Type,References (PMID)\n"
    ]
    for index in range(mirnas):
        for gene in (index // FAMILY_SIZE * MODULE_SIZE + rng.choice(MODULE_SIZE, 6, replace=False)) % genes:
            cells = (
                _mature_name(index),
                "hsa",
                _symbol(gene),
                GENERATED_ID + gene,
                "hsa",
                "Functional MTI",
                GENERATED_ID + index,
            )
            lines.append(",".join(map(str, cells)) + "\n")
    return "".join(lines)


def _humannet(genes: int, edges: int, rng: np.random.Generator) -> str:
    """Distinct pairs of genes. Those within a module have higher scores."""
    gene, step = np.divmod(rng.choice(genes * ((genes - 1) // 2), edges, replace=False), (genes - 1) // 2)
    other = (gene + step + 1) % genes
    scores = rng.uniform(1, 2, edges) + 3 * (gene // MODULE_SIZE == other // MODULE_SIZE)
    rows = zip((GENERATED_ID + gene).tolist(), (GENERATED_ID + other).tolist(), scores.tolist(), strict=True)
    return "".join(f"{one}\t{two}\t{score:.6f}\n" for one, two, score in rows)
