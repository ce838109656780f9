"""Tables that users make: associations of their own, lists of pairs, and mappings of disease names."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from mirgraph.errors import InputError, check_choice
from mirgraph.ingest.files import find_columns, heading, read_table, whole_number
from mirgraph.ingest.hmdd import interpret
from mirgraph.ingest.records import Evidence, NameMapping, Reading

HEADINGS = {
    "mirna": ("mirna", "mir", "microrna", "mirnaname", "mirnaid", "mirid", "mirnas", "maturemirna", "mirname"),
    "disease": ("disease", "diseasename", "diseases", "cancer", "condition", "phenotype"),
    "direction": ("direction", "regulation", "dysregulation", "expression", "expressionpattern", "profile", "sign"),
    "type": ("type", "evidencetype", "associationtype", "category", "code"),
    "pmid": ("pmid", "pubmedid", "pubmed"),
    "sentence": ("sentence", "description", "note", "notes"),
}
DIRECTIONS = {
    "up": re.compile(r"up(\W?regulat\w+)?|over\W?express\w+|increased?|high(er)?|elevated|'?\+|'?\+?1(\.0+)?"),
    "down": re.compile(r"down(\W?regulat\w+)?|under\W?express\w+|decreased?|low(er)?|reduced|'?[-\u2212](1(\.0+)?)?"),
}
NOTHING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "ns", "0")
MIRNA_NAME = re.compile(r"(\w{3,4}\W)?(mir|let|mimat)\W?\d[^\s,;|]*", re.IGNORECASE)


def read_associations(path: Path, named: Mapping[str, str] | None = None) -> Reading:
    """A row of evidence for each row. The file's name is its release, so several tables can be loaded side by side.

    `named` gives the headings of any columns that are not spelt in a usual way.
    """
    for column in named or {}:
        check_choice("column", column, HEADINGS)
    spellings = HEADINGS | {column: (heading(str(name)),) for column, name in (named or {}).items()}
    required = ["mirna", "disease", *(named or {})]

    def recognise(cells: list[str]) -> dict[str, int] | None:
        columns = {column: found[0] for column, names in spellings.items() if (found := find_columns(cells, names))}
        return columns if columns.keys() >= set(required) else None

    wanted = ", ".join(dict.fromkeys(str((named or {}).get(column, column)) for column in required))
    table = read_table(path, recognise, f"a table with the columns {wanted} (name others with --column mirna=HEADING)")
    reading = Reading("table", re.sub(r"(\.(csv|tsv|txt|xlsx?|ods|gz|zip))+$", "", path.name), [path])
    for line, cells in table.rows(reading):
        row = _evidence(
            reading.release, dict.fromkeys(HEADINGS, "") | {key: cells[at] for key, at in table.layout.items()}
        )
        reading.take(line, row)
    for position, name in enumerate(table.first.cells):
        if name and position not in table.layout.values():
            reading.counts[f"column not used: {name}"] = reading.kept
    if untyped := sum(bool(row.code and not row.type) for row in reading.records):
        reading.counts["kept without a type: unknown type"] = untyped
    return reading.checked()


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Each row's miRNA and disease, as written."""

    def recognise(cells: list[str]) -> list[int] | None:
        headless = len(cells) == 2 and MIRNA_NAME.fullmatch(cells[0])
        return [] if headless else find_columns(cells, HEADINGS["mirna"], HEADINGS["disease"])

    table, reading = read_table(path, recognise, "a table with the columns mirna and disease"), Reading("", "", [path])
    mirna, disease = table.layout or (0, 1)
    pairs = [(cells[mirna], cells[disease]) for _, cells in table.rows(reading, header=bool(table.layout))]
    for reason, lines in reading.set_aside.items():
        raise InputError(f"Line {lines[0]} of {path}: {reason}. Use the header mirna, disease, and quote any commas.")
    if not pairs:
        raise InputError(f"{path} has a header and no pairs. Add a row for each pair.")
    return pairs


def read_mapping(path: Path) -> Reading:
    """Disease names, each with the descriptor that it is, or that it lies under."""
    spellings = ("name", "disease", "diseasename"), ("mesh", "meshid", "meshname", "descriptor", "target")
    table = read_table(path, lambda cells: find_columns(cells, *spellings), "a table with the columns name and mesh")
    relation, reading = find_columns(table.first.cells, ("relation",)), Reading("mapping", "user", [path])
    meant: dict[str, NameMapping] = {}
    for line, cells in table.rows(reading):
        name, target = (cells[column] for column in table.layout)
        kind = heading(cells[relation[0]]) if relation else ""
        row = NameMapping(name, target, kind == "narrower")
        if kind not in ("", "same", "narrower"):
            raise InputError(f"Line {line} of {path} has the relation {kind!r}. It can be same or narrower.")
        if name and target and meant.setdefault(name.casefold(), row)[1:] != row[1:]:
            raise InputError(f"Line {line} of {path} maps {name!r} for a second time. Keep one of the two.")
        reading.take(line, row if name and target else "no name or no descriptor", key=name.casefold())
    return reading.checked()


def _evidence(release: str, row: dict[str, str]) -> Evidence | str:
    """A row as evidence, or the reason why it is none."""
    row = {column: "" if cell.lower() in NOTHING else cell for column, cell in row.items()}
    kind, implied = interpret(row["type"])
    written = unicodedata.normalize("NFKC", row["direction"]).lower().removesuffix(".")
    direction = next((name for name, form in DIRECTIONS.items() if form.fullmatch(written)), None)
    pmid = whole_number(re.sub(r"(?i)^pmid\W*", "", row["pmid"]))
    if not row["mirna"] or not row["disease"]:
        return "no disease" if row["mirna"] else "no miRNA"
    if row["direction"] and not direction:
        return "direction is neither up nor down"
    if row["pmid"] and not pmid:
        return "no valid PMID"
    code, sentence = row["type"] or None, row["sentence"] or None
    return Evidence("table", release, pmid, code, kind, direction or implied, sentence, row["mirna"], row["disease"])
