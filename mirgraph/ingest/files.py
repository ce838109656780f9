"""Files as users have them: plain or gzipped text with any usual separator, or a spreadsheet."""

import csv
import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, Generic, NamedTuple, TypeVar

from mirgraph.errors import InputError, TooLarge
from mirgraph.ingest.records import Reading

GZIP = b"\x1f\x8b"
ZIP = b"PK\x03\x04"
SPREADSHEETS = (ZIP, b"\xd0\xcf\x11\xe0")
SEPARATORS = "\t,;|"
LINE = re.compile(r".*\n|.+")
MOST_BYTES, MOST_UNPACKED = 10**9, 2 * 10**9
"""The largest real source is MeSH, at 0.3 GB unpacked."""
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
    path: Path
    layout: Layout
    above: list[Row]
    """Titles and notes."""
    first: Row
    """The row in which the layout was recognised."""
    rest: Iterator[Row]
    """The rows below it that are not empty."""
    ends_mid_line: bool

    def rows(self, reading: Reading, *, header: bool = True) -> Iterator[Row]:
        """The rows of data, each as wide as the first. A wider one is set aside.

        Text has no checksum. It counts as cut off if it ends without a line break, in a row or in a sentence.
        """
        if not header:
            self.account_for_titles(reading)
        width, (line, cells), full_stops = len(self.first.cells), self.first, 0
        for line, cells in self.rest if header else chain([self.first], self.rest):
            full_stops += 1 if cells[-1].endswith(".") else -1
            if len(cells) == width:
                yield Row(line, cells)
            elif any(cells[width:]):
                reading.set_aside["more cells than columns"].append(line)
            else:
                yield Row(line, (cells + [""] * width)[:width])
        if self.ends_mid_line and (len(cells) < width or (full_stops > 0 and not cells[-1].endswith("."))):
            raise InputError(
                f"{self.path} looks cut off: it ends in the middle of line {line}. Download it again, "
                "or if that line is whole, end it with a line break."
            )

    def account_for_titles(self, reading: Reading) -> None:
        """Without a header, a line above the first good row may be a faulty row, so it is reported."""
        for row in self.above:
            reading.take(row.line, "a title, or a faulty row, above the first good row")


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, unpacked if it is gzipped or zipped. A file that cannot hold data is refused."""
    try:
        with path.open("rb") as raw:
            _check_size(path, raw)
            stream = _unpacked(raw)
            start = stream.peek(512)[:512].strip().lower()
            if not start:
                raise InputError(f"{path} is empty. Download or save it again.")
            if start.startswith((b"<!doctype html", b"<html")):
                raise InputError(f"{path} is a web page and not the data. Download the file itself.")
            yield stream
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check the path.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is cut off or damaged ({error}). Download it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name a file that you can read.") from error


def decode(content: bytes) -> str:
    """Text with plain line ends and plain spaces."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def read_table(
    path: Path, recognise: Callable[[list[str]], Layout | None], expected: str, separators: str = SEPARATORS
) -> Table[Layout]:
    """The table that starts at the first row that `recognise` knows, on any sheet and with any separator."""
    with open_bytes(path) as stream:
        content = stream.read()
    if content.startswith(SPREADSHEETS):
        candidates, ends_mid_line = _sheets(path, content), False
    else:
        text = decode(content)
        candidates, ends_mid_line = (_split(path, text, separator) for separator in separators), not text.endswith("\n")

    first_rows: list[Row] = []
    for candidate in candidates:
        rows = (row for row in candidate if any(row.cells))
        above: list[Row] = []
        for row in islice(rows, TITLE_ROWS):
            if (layout := recognise(row.cells)) is not None:
                return Table(path, layout, above, row, rows, ends_mid_line)
            above.append(row)
        first_rows += above
    found = ", ".join(first_rows[0].cells)[:100] if first_rows else ""
    raise InputError(f"{path} is not {expected}. It starts with {found!r}.")


@lru_cache(1024)
def heading(cell: str) -> str:
    """A column's name, or a keyword, without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).lower())


def find_columns(cells: list[str], *spellings: tuple[str, ...]) -> list[int] | None:
    """Where each wanted column is in a header, given its usual headings; None unless all are there."""
    headings = [heading(cell) for cell in cells]
    found = [next((headings.index(name) for name in names if name in headings), -1) for names in spellings]
    return None if -1 in found else found


def read_lines(path: Path) -> list[str]:
    with open_bytes(path) as stream:
        return decode(stream.read()).split("\n")


def whole_number(cell: str) -> int | None:
    """An identifier, also as spreadsheets write it: `17965831.0`, `17,965,831`, `1.7965831E+07`.

    `1.80E+07` has lost digits, so it is none.
    """
    if cell.isdecimal() and len(cell) <= 15:
        return int(cell)
    if match := re.fullmatch(r"(\d)[.,](\d+)[eE]\+?(\d\d?)", cell):
        digits, places = match[1] + match[2], int(match[3]) + 1
        return int(digits[:places]) if places <= min(len(digits), 15) and not digits[places:].strip("0") else None
    match = re.fullmatch(r"'?(\d{1,3}(?:[,.'\s]\d{3}){1,4}|\d{1,15})([.,]0+)?", cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


def _check_size(path: Path, raw: io.BufferedReader) -> None:
    """A gzip file may lie about its size, so it is unpacked once, without being kept."""
    if path.stat().st_size > MOST_BYTES:
        raise TooLarge(f"{path} is larger than the limit of {MOST_BYTES / 1e9:g} GB. Check that it is the right file.")
    if not raw.seekable():
        return
    size, start = 0, raw.peek(4)
    if start.startswith(ZIP):
        size = sum(member.file_size for member in zipfile.ZipFile(raw).infolist())
    elif start.startswith(GZIP):
        unpacked = gzip.GzipFile(fileobj=raw)
        while size <= MOST_UNPACKED and (chunk := unpacked.read(1 << 20)):
            size += len(chunk)
    if size > MOST_UNPACKED:
        raise TooLarge(
            f"{path} unpacks to more than the limit of {MOST_UNPACKED / 1e9:g} GB. Check that it is the right file."
        )
    raw.seek(0)


def _unpacked(raw: io.BufferedReader) -> Any:
    if raw.peek(2).startswith(GZIP):
        return gzip.GzipFile(fileobj=raw)
    if raw.peek(4).startswith(ZIP):
        archive = zipfile.ZipFile(raw)
        if len(archive.namelist()) == 1:
            return archive.open(archive.namelist()[0])
        raw.seek(0)
    return raw


def _split(path: Path, text: str, separator: str) -> Iterator[Row]:
    if separator == "\t" and '"' in text:
        text = UNQUOTED_CELL.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', text)
    reader = csv.reader(
        (line[0] for line in LINE.finditer(text)), delimiter=separator, skipinitialspace=separator != "\t"
    )
    try:
        for cells in reader:
            yield Row(reader.line_num, [cell.strip() for cell in cells])
    except csv.Error as error:
        raise InputError(
            f"Line {reader.line_num} of {path} cannot be read ({error}). Check its quotation marks."
        ) from error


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
    return (
        str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).replace("\xa0", " ").strip()
    )
