"""Results of an experiment: a table of differential expression as DESeq2, edgeR or limma write it, or a bare list."""

import math
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mirgraph.errors import InputError, check_choice
from mirgraph.ingest.files import SEPARATORS, heading, read_table
from mirgraph.ingest.user_tables import DIRECTIONS, HEADINGS, NOTHING

NAME = re.compile(r"(\w{3,4}[\W_])?(mir|let|mimat|mi(?=0)|mirna|microrna|mirlet)[\W_]?\d[^\s,;|]*", re.IGNORECASE)
ROLES = {
    "mirna": re.compile("|".join([*HEADINGS["mirna"], "name", "id", "x", "gene", "genes", "symbol"])),
    "change": re.compile(
        r"(avg|shrunken)?(log2?(fc|fold|ratio)\w*|l2?fc)|(fold|fc|foldchange)(log2)?|direction|regulation"
    ),
    "fdr": re.compile(r"padj\w*|fdr\w*|adj(usted)?p\w*|q(val|value)|pvaladj"),
}
LINEAR = ("fold", "fc", "foldchange")
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
EXPECTED = "a list of miRNA names, or a table with a header and a miRNA in each row, such as hsa-miR-21-5p"


class Expression(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    """As they came, with numbers as numbers."""
    names: list[str]
    signs: list[int] | None
    """1, -1 or 0 for each row, if there is a column for the change."""
    fdrs: list[float] | None


def read_expression(path: Path, named: Mapping[str, str]) -> Expression:
    """`named` gives the headings of any columns that are not spelt in a usual way."""
    # A header that names a known column settles the separator. Spaces, as in R's write.table, are the last resort.
    attempts = [
        (_is_header, SEPARATORS),
        (_has_name, SEPARATORS),
        (_is_header, " "),
        (_has_name, " "),
        (_is_name, "\t"),
    ]
    for number, (starts, separators) in enumerate(attempts, start=1):
        try:
            table = read_table(path, partial(starts, named=named), EXPECTED, separators)
            break
        except InputError:
            if number == len(attempts):
                raise
    rows = [table.first, *table.rest]
    if table.layout == "header":
        return interpret(rows[0].cells, [row.cells for row in rows[1:]], named, str(path))
    if all(sum(map(bool, row.cells)) == 1 or all(map(NAME.fullmatch, filter(None, row.cells))) for row in rows):
        above = [row for row in table.above if sum(map(bool, row.cells)) == 1 and " " not in "".join(row.cells)]
        names = [
            cell for row in above + rows for cell in row.cells if cell and not ROLES["mirna"].fullmatch(heading(cell))
        ]
        return interpret(["name"], [[name] for name in names], named, str(path))
    headers = [at for at, row in enumerate(table.above) if len(row.cells) >= len(rows[0].cells) - 1]
    if not headers:
        raise InputError(f"{path} has several columns and no header. Add one, such as miRNA and log2FoldChange.")
    header, *rows = table.above[headers[0] :] + rows
    return interpret(header.cells, [row.cells for row in rows], named, str(path))


def interpret(header: list[str], rows: list[list[str]], named: Mapping[str, str], origin: str) -> Expression:
    """R leaves the row names' heading empty, or leaves it out."""
    if not rows:
        raise InputError(f"{origin} has no rows. It should be {EXPECTED}.")
    wider = [row for row in rows if len(row) == len(header) + 1]
    if 2 * len(wider) > len(rows) and any(row[-1] for row in wider):
        header = ["", *header]
    if wide := next((row for row in rows if any(row[len(header) :])), None):
        raise InputError(f"A row of {origin} has more cells than the header has: {', '.join(wide)[:80]}.")
    rows = [(row + [""] * len(header))[: len(header)] for row in rows]
    for role in named:
        check_choice("column", role, ROLES)
    change, fdr = (_column(role, header, named, origin) for role in ("change", "fdr"))
    mirna = _column("mirna", header, named, origin) if "mirna" in named else None
    if mirna is None:
        counts = [sum(bool(NAME.fullmatch(cell)) for cell in column) for column in zip(*rows, strict=True)]
        mirna = counts.index(max(counts))
    fdrs = None if fdr is None else [_number(row[fdr], header[fdr], origin) for row in rows]
    signs = None if change is None else _signs([row[change] for row in rows], header[change], origin)
    kept = [at for at, name in enumerate(header) if name or any(row[at] for row in rows)]
    columns = [header[at] or ("name" if at == mirna else f"column {at + 1}") for at in kept]
    return Expression(
        columns, [[_value(row[at]) for at in kept] for row in rows], [row[mirna] for row in rows], signs, fdrs
    )


def _is_header(cells: list[str], named: Mapping[str, str]) -> str | None:
    headings, wanted = set(map(heading, cells)), {heading(str(name)) for name in named.values()}
    known = headings & wanted or any(ROLES[role].fullmatch(each) for each in headings for role in ("change", "fdr"))
    return "header" if known and len(cells) > 1 else None


def _has_name(cells: list[str], named: Mapping[str, str]) -> str | None:
    return "row" if len(cells) > 1 and any(map(NAME.fullmatch, cells)) else None


def _is_name(cells: list[str], named: Mapping[str, str]) -> str | None:
    return "row" if NAME.fullmatch(cells[0]) else None


def _column(role: str, header: list[str], named: Mapping[str, str], origin: str) -> int | None:
    pattern = re.compile(re.escape(heading(str(named[role])))) if role in named else ROLES[role]
    found = [at for at, name in enumerate(header) if pattern.fullmatch(heading(name))]
    if role == "change":
        found = [at for at in found if heading(header[at]).startswith("l")] or found
    if len(found) > 1 or (role in named and not found):
        choices = ", ".join(filter(None, [header[at] for at in found] or header))
        raise InputError(f"Say which column of {origin} is the {role}, with --column {role}=HEADING: {choices}.")
    return found[0] if found else None


def _signs(cells: list[str], name: str, origin: str) -> list[int]:
    """A plain fold change without any negative value is a ratio, so it is down below 1."""
    words = [
        next((sign for sign, way in ((1, "up"), (-1, "down")) if DIRECTIONS[way].fullmatch(cell.lower())), 0)
        for cell in cells
    ]
    if heading(name) in ("direction", "regulation"):
        return words
    values = [_number(cell, name, origin) for cell in cells]
    neutral = heading(name) in LINEAR and not any(value < 0 for value in values)
    return [(value > neutral) - (value < neutral) for value in values]


def _number(cell: str, name: str, origin: str) -> float:
    value = _value(cell.lstrip("<'").replace("\u2212", "-"))
    if value is None or not isinstance(value, str) or value.lower().lstrip("+-") == "inf":
        return math.nan if value is None else float(value)
    raise InputError(f"The column {name} of {origin} has {cell!r}, which is not a number.")


def _value(cell: str) -> Any:
    if NUMBER.fullmatch(cell):
        return int(cell) if cell.lstrip("+-").isdecimal() else float(cell.replace(",", "."))
    return None if cell.lower() in NOTHING else cell
