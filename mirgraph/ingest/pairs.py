"""A user's list of miRNA-disease pairs."""

import re
from pathlib import Path

from mirgraph.errors import InputError
from mirgraph.ingest.files import heading, read_table

MIRNA_HEADINGS = ("mirna", "mir", "microrna", "mirnaname", "mirnaid", "mirid")
DISEASE_HEADINGS = ("disease", "diseasename", "cancer", "condition", "phenotype")
MIRNA_NAME = re.compile(r"(\w{3,4}\W)?(mir|let)\W?\d\S*", re.IGNORECASE)


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Each row's miRNA and disease, as written."""
    table = read_table(path, _recognise, "a table with the columns mirna and disease")
    has_header, mirna, disease = table.layout
    width = len(table.rows[0].cells)
    pairs = []
    for line, cells in table.rows[has_header:]:
        if any(cells[width:]):
            raise InputError(f"Line {line} of {path} has more cells than the first. Put names with commas in quotes.")
        cells = cells + [""] * width
        pairs.append((cells[mirna], cells[disease]))
    if not pairs:
        raise InputError(f"{path} has a header and no pairs. Add a row for each pair.")
    return pairs


def column(headings: list[str], spellings: tuple[str, ...]) -> int | None:
    """The position of the first of these spellings among the headings."""
    return next((headings.index(name) for name in spellings if name in headings), None)


def _recognise(cells: list[str]) -> tuple[bool, int, int] | None:
    headings = [heading(cell) for cell in cells]
    mirna, disease = column(headings, MIRNA_HEADINGS), column(headings, DISEASE_HEADINGS)
    if mirna is not None and disease is not None:
        return True, mirna, disease
    return (False, 0, 1) if len(cells) == 2 and MIRNA_NAME.fullmatch(cells[0]) else None
