"""HMDD, the Human microRNA Disease Database (Cui lab): v2.0, v3.0, v3.2, v3.2's causality table, and v4.0."""

import re
from functools import cache
from pathlib import Path

from mirgraph.ingest.files import find_columns, heading, read_table, whole_number
from mirgraph.ingest.records import Evidence, Reading

V3 = {"code": "category", "mirna": "mir", "disease": "disease", "pmid": "pmid"}
HEADINGS = {
    "v3.0": V3 | {"sentence": "description", "root": "rootname"},
    "v3.2-causality": V3 | {"causal": "causality"},
    "v3.2": V3 | {"sentence": "description"},
    "v4.0": {"code": "code", "mirna": "mirna", "disease": "disease", "pmid": "pmid", "sentence": "description"},
}
"""The first release whose headings are all there is the file's."""
V2_COLUMNS = {"mirna": 1, "disease": 2, "pmid": 3, "sentence": 4}
EXPECTED = (
    "an HMDD table, with the columns category, mir, disease, pmid, description (v3) "
    "or code, PMID, miRNA, disease, description (v4), or v2.0's five without a header"
)
TYPES = ("circulation", "epigenetics", "genetics", "tissue", "exosome", "virus", "target", "other")


def read_hmdd(path: Path) -> Reading:
    """Every row as evidence, except those that the reading lists as set aside."""
    table = read_table(path, _recognise, EXPECTED)
    release, columns = table.layout
    reading = Reading("hmdd", release, [path])
    reading.counts.update({"up, duplicates included": 0, "down, duplicates included": 0})
    for line, cells in table.rows(reading, header=release != "v2.0"):
        row = _evidence(release, {name: cells[column] for name, column in columns.items()})
        reading.take(line, row)
        if isinstance(row, Evidence) and row.direction:
            reading.counts[f"{row.direction}, duplicates included"] += 1
        if isinstance(row, Evidence) and row.code and not row.type:
            reading.counts["kept without a type: unknown code"] += 1
    return reading.checked()


@cache
def interpret(code: str) -> tuple[str | None, str | None]:
    """A code's type of evidence and direction. `genetics_knock down_promote` is an experiment, and has no direction."""
    words = [heading(word) for word in re.split(r"[\s_-]+", code)]
    kind = next((kind for kind in TYPES if kind in words), None)
    return kind, words[-1] if words[-1] in ("up", "down") and "knock" not in words else None


def _recognise(cells: list[str]) -> tuple[str, dict[str, int]] | None:
    for release, headings in HEADINGS.items():
        if found := find_columns(cells, *((name,) for name in headings.values())):
            return release, dict(zip(headings, found, strict=True))
    numbered = len(cells) >= 5 and not any(cells[5:]) and whole_number(cells[0]) and whole_number(cells[3])
    return ("v2.0", V2_COLUMNS) if numbered and re.search(r"mir|let", cells[1], re.IGNORECASE) else None


def _evidence(release: str, row: dict[str, str]) -> Evidence | str:
    """A row as evidence, or the reason why it is none."""
    if not row["mirna"]:
        return "no miRNA"
    if not row["disease"]:
        return "no disease"
    if not (pmid := whole_number(row["pmid"])):
        return "no valid PMID"
    code, sentence = row.get("code") or None, row.get("sentence")
    causal = {"yes": True, "no": False}.get(heading(row.get("causal", "")))
    kind, direction = interpret(code or "")
    return Evidence("hmdd", release, pmid, code, kind, direction, sentence, row["mirna"], row["disease"], causal=causal)
