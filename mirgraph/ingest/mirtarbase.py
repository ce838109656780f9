"""miRTarBase: the human genes on which human miRNAs were found to act."""

import re
from collections import defaultdict
from pathlib import Path

from mirgraph.ingest.files import find_columns, heading, read_table, whole_number
from mirgraph.ingest.mirna_names import of_another_species
from mirgraph.ingest.records import Reading, TargetEvidence

HEADINGS = (
    ("mirna",),
    ("speciesmirna",),
    ("targetgene",),
    ("targetgeneentrezid", "targetgeneentrezgeneid"),
    ("speciestargetgene",),
    ("supporttype",),
    ("referencespmid",),
)
EXPECTED = "a miRTarBase table, with the columns miRNA, Target Gene, Support Type, References (PMID) and the rest"
HUMAN = ("hsa", "homosapiens")


def read_mirtarbase(path: Path) -> Reading:
    """A record for each miRNA and gene, with all its papers. Non-Functional rows are evidence against, and stay out."""
    table = read_table(path, lambda cells: find_columns(cells, *HEADINGS), EXPECTED)
    number = re.search(r"\d+\.\d+", path.name)
    reading = Reading("mirtarbase", number[0] if number else "undated", [path])
    for line, cells in table.rows(reading):
        mirna, species, symbol, gene, gene_species, support, pmid = (cells[column] for column in table.layout)
        if heading(species) not in HUMAN or heading(gene_species) not in HUMAN or of_another_species(mirna):
            reading.take(line, "not human")
        elif not heading(support).startswith("functional"):
            reading.take(line, "not marked Functional")
        elif not mirna or not whole_number(gene):
            reading.take(line, "no Entrez id" if mirna else "no miRNA")
        elif pmid and whole_number(pmid) is None:
            reading.take(line, "no valid PMID")
        else:
            reading.take(line, (mirna, whole_number(gene), symbol, whole_number(pmid)))

    papers: dict[tuple[str, int], set[int]] = defaultdict(set)
    symbols: dict[int, str] = {}
    for mirna, entrez_id, symbol, paper in reading.records:
        papers[mirna, entrez_id].update([paper] if paper else [])
        symbols[entrez_id] = min(symbol, symbols.get(entrez_id, symbol))
    reading.records = [TargetEvidence(*pair, symbols[pair[1]], sorted(pmids)) for pair, pmids in papers.items()]
    return reading.checked()
