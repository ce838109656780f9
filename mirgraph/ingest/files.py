"""Files as users have them: plain or gzipped text with any usual separator, or a spreadsheet."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Generic, NamedTuple, TypeVar, cast

from mirgraph.errors import InputError

GZIP = b"\x1f\x8b"
SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SEPARATORS = "\t,;|"
TITLE_ROWS = 50
"""How far down a table may start."""

# Publishers' tab-separated files do not quote, so a cell that opens with a quotation mark need not close with one.
UNQUOTED_CELL = re.compile(r'(?<![^\t\n])(?!"(?:[^"\t]|"")*" *(?![^\t\n]))"[^\t\n]*')

Layout = TypeVar("Layout")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Table(Generic[Layout]):
    layout: Layout
    rows: list[Row]
    """The rows that are not empty, from the one in which the layout was recognised."""
    ends_mid_line: bool


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, unpacked if it is gzipped. A file that cannot hold data is refused with the reason."""
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(GZIP) else raw
            start = stream.peek(512)[:512].strip().lower()
            if not start:
                raise InputError(f"{path} is empty. Download or save it again.")
            if start.startswith((b"<!doctype html", b"<html")):
                raise InputError(f"{path} is a web page and not the data. Download the file itself.")
            yield cast(IO[bytes], stream)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check the path.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is cut off or damaged ({error}). Download it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a file that you can read.") from error


def decode(content: bytes) -> str:
    """Text with plain line ends."""
    from charset_normalizer import from_bytes

    text = from_bytes(content, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"]).best()
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def read_table(path: Path, recognise: Callable[[list[str]], Layout | None], expected: str) -> Table[Layout]:
    """The table that starts at the first row that `recognise` knows, on any sheet and with any separator."""
    with open_bytes(path) as stream:
        content = stream.read()
    if content.startswith(SPREADSHEETS):
        candidates, ends_mid_line = _sheets(path, content), False
    else:
        text = decode(content)
        candidates, ends_mid_line = (_split(text, separator) for separator in SEPARATORS), not text.endswith("\n")

    first_rows = []
    for candidate in candidates:
        rows = (row for row in candidate if any(row.cells))
        try:
            for row in islice(rows, TITLE_ROWS):
                first_rows.append(row)
                if (layout := recognise(row.cells)) is not None:
                    return Table(layout, [row, *rows], ends_mid_line)
        except csv.Error as error:
            raise InputError(f"{path} cannot be read as a table ({error}). It should be {expected}.") from error
    found = ", ".join(first_rows[0].cells)[:100] if first_rows else ""
    raise InputError(f"{path} is not {expected}. It starts with {found!r}.")


def heading(cell: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", cell.lower())


def whole_number(cell: str) -> int | None:
    """An identifier, also as spreadsheets write it: `17965831.0`, `17,965,831`."""
    if re.fullmatch(r"\d{1,3}([,.'\s]\d{3})+", cell):
        cell = re.sub(r"\D", "", cell)
    match = re.fullmatch(r"'?(\d{1,15})([.,]0+)?", cell)
    return int(match[1]) if match else None


def _split(text: str, separator: str) -> Iterator[Row]:
    if separator == "\t" and '"' in text:
        text = UNQUOTED_CELL.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    for cells in reader:
        yield Row(reader.line_num, [cell.strip() for cell in cells])


def _sheets(path: Path, content: bytes) -> Iterator[Iterator[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            values = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield (Row(line, [_cell_text(value) for value in row]) for line, row in enumerate(values, start=1))
    except CalamineError as error:
        raise InputError(f"{path} is cut off, damaged or not a spreadsheet. Download or save it again.") from error


def _cell_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
