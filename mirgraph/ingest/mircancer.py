"""miRCancer (Xie et al.): directions in cancers, mined from abstracts, with titles in place of PMIDs."""

import re
from pathlib import Path

from mirgraph.ingest.files import find_columns, heading, read_table
from mirgraph.ingest.records import Evidence, Reading

HEADINGS = ("mirid",), ("cancer",), ("profile",), ("pubmedarticle",)
EXPECTED = "a miRCancer table, with the columns mirId, Cancer, Profile, PubMed Article"


def read_mircancer(path: Path) -> Reading:
    table = read_table(path, lambda cells: find_columns(cells, *HEADINGS), EXPECTED)
    date = re.search(r"(?i)mircancer\W?([a-z]*\d{4})", path.name)
    reading = Reading("mircancer", date[1] if date else "undated", [path])
    for line, cells in table.rows(reading):
        mirna, disease, profile, title = (cells[column] for column in table.layout)
        direction = heading(profile)
        if not mirna or not disease:
            reading.take(line, "no disease" if mirna else "no miRNA")
        elif direction not in ("up", "down"):
            reading.take(line, "direction is neither up nor down")
        else:
            source = reading.name, reading.release
            reading.take(line, Evidence(*source, None, profile, None, direction, None, mirna, disease, title or None))
    return reading.checked()
