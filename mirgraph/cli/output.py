"""Tables to the terminal, to a pipe or to a file."""

import re
import sys
import textwrap
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mirgraph import tables
from mirgraph.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

WIDTH = 80
DRAWN_ROWS = 500
"""Drawing more rows than this takes longer than finding them."""
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def is_for_reading(form: Format | None, path: Path | None) -> bool:
    """Whether a table is printed for a person, who is better served without its widest columns."""
    return path is None and form in (None, Format.table)


def show(table: "pd.DataFrame", form: Format | None, path: Path | None) -> None:
    """Without a format, a file gets the one that its name ends in, or else TSV."""
    columns, rows = list(table.columns), tables.rows_of(table)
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
        write(text)


def fitted(table: "pd.DataFrame") -> None:
    """Print a table within 80 columns. Text that does not fit goes on in the next line."""
    lines = [_texts(row) for row in [list(table.columns), *tables.rows_of(table)]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    # A link or a miRNA's name is of no use in two pieces, so text with spaces gives way first.
    spare = [
        width - max(len(word) + 1 for cell in column for word in [*cell.split(), ""])
        for width, column in zip(widths, zip(*lines, strict=True), strict=True)
    ]
    for _ in range(sum(widths) + 2 * len(widths) - 2 - WIDTH):
        at = max(range(len(widths)), key=lambda at: (spare[at] > 0, widths[at]))
        widths[at], spare[at] = widths[at] - 1, spare[at] - 1
    folded = [zip_longest(*map(_folded, line, widths), fillvalue="") for line in lines]
    header, *rows = [list(part) for line in folded for part in line]
    write(_aligned(header, rows))


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _folded(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=" ", break_on_hyphens=False) if len(text) > width else [text]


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
