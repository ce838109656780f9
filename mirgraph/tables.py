"""Tables as text: TSV, CSV and JSON in which users' text stays text, and files that are written whole or not at all."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mirgraph.atomic import replacing
from mirgraph.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

PICTURES = (".png", ".svg", ".pdf")
"""A file that ends like this is drawn, and holds no table."""
# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def picture(path: str | Path) -> Path:
    """Refuse a picture's name before the work, and not after it."""
    if Path(path).suffix.lower() not in PICTURES:
        raise InputError(f"The name of a picture must end in one of {', '.join(PICTURES)}, and {path} does not.")
    return Path(path)


def missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))


def rows_of(table: "pd.DataFrame") -> list[list[Any]]:
    """As plain values, with None for a missing one."""
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    return [dict(zip(table.columns, row, strict=True)) for row in rows_of(table)]


def cell_text(value: Any) -> str:
    """A value as it stands in a cell: nothing for a missing one, JSON for a list or a map."""
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if missing(value) else str(value)


def guarded(value: Any) -> str:
    """A cell's text, with an apostrophe before text that a spreadsheet would run."""
    return "'" + value if isinstance(value, str) and FORMULA.match(value) else cell_text(value)


def delimited(columns: Sequence[str], rows: Iterable[Sequence[Any]], separator: str = "\t") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(guarded, row) for row in [columns, *rows])
    return text.getvalue()


def read_delimited(path: Path) -> list[list[str]]:
    """The rows of a TSV file that `delimited` made, header included, as they were before it guarded them."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter="\t")
        return [[cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row] for row in rows]


def as_json(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    found = [{key: None if missing(value) else value for key, value in zip(columns, row, strict=True)} for row in rows]
    return json.dumps(found, ensure_ascii=False, indent=1, default=str) + "\n"


def write_table(table: "pd.DataFrame", path: Path) -> None:
    """As CSV if the name ends in that, or else as TSV. A large table is never all text at once."""
    separator = "," if path.suffix.lower() == ".csv" else "\t"
    guards = {
        name: {text: guarded(text) for text in table[name].dropna().unique()}
        for name in table.select_dtypes(exclude=["number", "bool"])
    }
    parts = (table[low : low + 100_000] for low in range(0, max(len(table), 1), 100_000))
    parts = (part.assign(**{name: part[name].map(texts) for name, texts in guards.items()}) for part in parts)
    write_text(
        path,
        (part.to_csv(sep=separator, index=False, header=not at, lineterminator="\n") for at, part in enumerate(parts)),
    )


def write_text(path: Path, parts: Iterable[str]) -> None:
    """Write a file, and its folder if need be. An earlier file stays as it was until the new one is complete."""
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
            path.write_text("".join(parts), encoding="utf-8")
            return
        with replacing(path.resolve()) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(parts)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
