"""Sources about genes: NCBI's gene list, pathways in GMT, and HumanNet."""

import math
import re
import unicodedata
from array import array
from itertools import chain
from pathlib import Path

import numpy as np

from mirgraph.errors import InputError
from mirgraph.ingest.files import find_columns, heading, read_table, whole_number
from mirgraph.ingest.records import INTERACTION, Gene, Pathway, Reading

GENE_HEADINGS = ("taxid",), ("geneid",), ("symbol",), ("synonyms",), ("description",), ("typeofgene",)
GENES_EXPECTED = "NCBI's gene_info, with the columns tax_id, GeneID, Symbol, Synonyms, description, type_of_gene"
HUMAN = 9606
SYMBOL = re.compile(r"\w[\w.@/-]*")
V1_COLUMNS = 24
"""HumanNet v1 has two genes, 21 kinds of evidence and the combined score. Later versions have three columns."""


def read_genes(path: Path) -> Reading:
    table = read_table(path, lambda cells: find_columns(cells, *GENE_HEADINGS), GENES_EXPECTED)
    reading = Reading("genes", "undated", [path])
    for line, cells in table.rows(reading):
        species, gene, symbol, synonyms, description, kind = (cells[column] for column in table.layout)
        if whole_number(species) != HUMAN:
            reading.take(line, "not human")
        elif heading(kind) == "biologicalregion":
            reading.take(line, "a region and not a gene")
        elif not (entrez_id := whole_number(gene)) or not symbol:
            reading.take(line, "no Entrez id or no symbol")
        else:
            others = sorted(set(synonyms.split("|")) - {"-", ""})
            reading.take(line, Gene(entrez_id, symbol, others, description), key=entrez_id)
    return reading.checked()


def read_pathways(path: Path) -> Reading:
    """GMT has no header: a name, an id or a description, then gene symbols."""

    def recognise(cells: list[str]) -> bool | None:
        genes = list(filter(None, cells[2:]))
        return True if cells[0] and all(map(SYMBOL.fullmatch, genes)) and any(map(str.isupper, genes)) else None

    table = read_table(path, recognise, "a GMT file: on each line a pathway's name, its id, and its genes' symbols")
    reading = Reading("pathways", re.sub(r"(?i)(\.(gmt|txt|gz|zip))+$", "", path.name), [path])
    table.account_for_titles(reading)
    for line, cells in chain([table.first], table.rest):
        symbols = sorted(set(filter(None, cells[2:])))
        row = (
            Pathway(reading.name, reading.release, cells[0], cells[1], symbols) if cells[0] and symbols else "no genes"
        )
        reading.take(line, row, key=tuple(cells[:2]))
    return reading.checked()


def read_humannet(path: Path) -> Reading:
    """Two Entrez ids, and in the last column the log-likelihood score. A pair given twice keeps its higher score."""

    def recognise(cells: list[str]) -> int | None:
        width = len(cells) - next((count for count, cell in enumerate(reversed(cells)) if cell), 0)
        is_edge = width in (3, V1_COLUMNS) and all(map(whole_number, cells[:2])) and _score(cells[width - 1])
        return width - 1 if is_edge else None

    table = read_table(path, recognise, "a HumanNet table: on each line two Entrez ids and a score")
    name = re.search(r"(?i)humannet\W([a-z0-9]+)", path.name)
    reading = Reading("humannet", name[1] if name else "undated", [path])
    lines, genes, scores = array("q"), array("q"), array("d")
    for line, cells in table.rows(reading, header=False):
        gene, other, score = whole_number(cells[0]), whole_number(cells[1]), _score(cells[table.layout])
        if gene and other and score and gene != other:
            lines.append(line)
            genes.extend((gene, other) if gene < other else (other, gene))
            scores.append(score)
        elif table.ends_mid_line and not cells[table.layout]:
            raise InputError(f"{path} looks cut off: line {line} has no score. Download it again.")
        else:
            reading.take(line, "a gene with itself" if gene and gene == other else "not two Entrez ids and a score")

    edges = np.asarray(np.rec.fromarrays([genes[::2], genes[1::2], scores], dtype=INTERACTION))
    order = np.lexsort((-edges["lls"], edges["other"], edges["gene"]))
    edges = edges[order]
    first = (np.diff(edges["gene"], prepend=0) != 0) | (np.diff(edges["other"], prepend=0) != 0)
    if not first.all():
        reading.set_aside["duplicate of another row"] = np.sort(np.asarray(lines)[order][~first]).tolist()
    reading.network, reading.kept = edges[first], int(first.sum())
    return reading.checked()


def _score(cell: str) -> float | None:
    try:
        score = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return score if 0 < score < math.inf else None
