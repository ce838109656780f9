"""Tables to the terminal, to a pipe or to a file."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mirgraph import tables
from mirgraph.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

DRAWN_ROWS = 500
"""Drawing more rows than this takes longer than finding them."""
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def is_for_reading(form: Format | None, path: Path | None) -> bool:
    """Whether a table is printed for a person, who is better served without its widest columns."""
    return path is None and form in (None, Format.table)


def show(table: "pd.DataFrame", form: Format | None, path: Path | None) -> None:
    """Without a format, a file gets the one that its name ends in, or else TSV."""
    columns, rows = list(table.columns), table.to_numpy(dtype=object).tolist()
    if form is None and path:
        form = Format.__members__.get(path.suffix[1:].lower(), Format.tsv)
    if form is Format.json:
        text = tables.as_json(columns, rows)
    elif form in (Format.tsv, Format.csv):
        text = tables.delimited(columns, rows, "," if form is Format.csv else "\t")
    elif path or not sys.stdout.isatty() or len(rows) > DRAWN_ROWS:
        text = _aligned(columns, rows)
    else:
        _draw(columns, rows)
        return
    if path:
        tables.write_text(path, [text])
    else:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()


def _texts(row: list[Any]) -> list[str]:
    return [CONTROL.sub(" ", tables.cell_text(value)) for value in row]


def _aligned(columns: list[str], rows: list[list[Any]]) -> str:
    lines = [_texts(row) for row in [columns, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)


def _draw(columns: list[str], rows: list[list[Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for position, name in enumerate(_texts(columns)):
        numeric = all(type(row[position]) in (int, float) for row in rows)
        table.add_column(name, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*_texts(row))
    Console(markup=False, emoji=False, highlight=False).print(table)
