"""HMDD, the Human microRNA Disease Database (Cui lab), in the layouts of v2.0, v3.0, v3.2 and v4.0."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mirgraph.errors import InputError
from mirgraph.ingest.files import Table, heading, read_table, whole_number
from mirgraph.ingest.records import Evidence, Reading

# The columns of the code, the miRNA, the disease, the PMID and the sentence; then any that tell the release apart.
COLUMNS = {
    "v3.0": ("category", "mir", "disease", "pmid", "description", "rootname"),
    "v3.2": ("category", "mir", "disease", "pmid", "description"),
    "v4.0": ("code", "mirna", "disease", "pmid", "description"),
}
EXPECTED = (
    "an HMDD table, with the columns category, mir, disease, pmid, description (v3) "
    "or code, PMID, miRNA, disease, description (v4), or v2.0's five without a header"
)
TYPES = ("circulation", "epigenetics", "genetics", "tissue", "exosome", "virus", "target", "other")


class Layout(NamedTuple):
    release: str
    code: int | None
    mirna: int
    disease: int
    pmid: int
    sentence: int


def read_hmdd(path: Path) -> Reading:
    """Every row as evidence, except those that the reading lists as set aside."""
    table = read_table(path, _recognise, EXPECTED)
    layout, first = table.layout, table.rows[0].cells
    has_header = layout.code is not None
    rows = table.rows[1:] if has_header else table.rows
    _check_end(path, table)

    reading = Reading("hmdd", layout.release, path)
    complete = []
    for line, cells in rows:
        if any(cells[len(first) :]):
            reading.set_aside["more cells than columns"].append(line)
        elif isinstance(row := _evidence(layout, cells + [""] * (len(first) - len(cells))), str):
            reading.set_aside[row].append(line)
        else:
            complete.append((line, row))
    if not complete:
        faults = "".join(f"; line {lines[0]}: {reason}" for reason, lines in reading.set_aside.items())
        raise InputError(f"{path} has no usable rows{faults}. Download or save it again.")

    seen = set()
    for line, row in complete:
        if row in seen:
            reading.set_aside["duplicate of an earlier row"].append(line)
        else:
            seen.add(row)
            reading.evidence.append(row)
    reading.counts = {
        "up, duplicates included": sum(row.direction == "up" for _, row in complete),
        "down, duplicates included": sum(row.direction == "down" for _, row in complete),
    }
    if untyped := sum(row.code is not None and row.type is None for row in reading.evidence):
        reading.counts["kept without a type: unknown code"] = untyped
    return reading


@cache
def interpret(code: str) -> tuple[str | None, str | None]:
    """A code's type of evidence and direction. `genetics_knock down_promote` is an experiment, and has no direction."""
    words = re.split(r"[\s_-]+", code.lower())
    kind = next((kind for kind in TYPES if kind in words), None)
    return kind, words[-1] if words[-1] in ("up", "down") and "knock" not in words else None


def _recognise(cells: list[str]) -> Layout | None:
    headings = [heading(cell) for cell in cells]
    for release, columns in COLUMNS.items():
        if set(columns) <= set(headings):
            return Layout(release, *map(headings.index, columns[:5]))
    numbered = len(cells) >= 5 and not any(cells[5:]) and cells[0].isdigit() and whole_number(cells[3])
    if numbered and re.search(r"mir|let", cells[1], re.IGNORECASE):
        return Layout("v2.0", code=None, mirna=1, disease=2, pmid=3, sentence=4)
    return None


def _evidence(layout: Layout, cells: list[str]) -> Evidence | str:
    """A row as evidence, or the reason why it is none."""
    mirna, disease, pmid = cells[layout.mirna], cells[layout.disease], whole_number(cells[layout.pmid])
    if not mirna:
        return "no miRNA"
    if not disease:
        return "no disease"
    if not pmid:
        return "no valid PMID"
    code = None if layout.code is None else cells[layout.code] or None
    kind, direction = interpret(code or "")
    return Evidence("hmdd", layout.release, pmid, code, kind, direction, cells[layout.sentence], mirna, disease)


def _check_end(path: Path, table: Table[Layout]) -> None:
    """Text has no checksum. It was cut off if it ends without a line break, in a row or in a sentence."""
    if not table.ends_mid_line:
        return
    line, cells = table.rows[-1]
    full_stops = [row.cells[-1].endswith(".") for row in table.rows]
    if len(cells) < len(table.rows[0].cells) or (not full_stops[-1] and sum(full_stops) > len(full_stops) / 2):
        raise InputError(
            f"{path} looks cut off: it ends in the middle of line {line}. Download it again, "
            "or if that line is whole, end it with a line break."
        )
