"""Any bytes give a result or a clear error, and sizes have limits."""

import gzip
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mirgraph.errors import InputError
from mirgraph.ingest import download, files
from mirgraph.ingest.expression import read_expression
from mirgraph.ingest.mirna_names import MirnaNames, several, spelling
from mirgraph.ingest.sources import PUBLISHED, find_files, read_files

edits = st.lists(
    st.tuples(
        st.integers(0, 1500),
        st.integers(0, 30),
        st.binary(max_size=4) | st.text('\t,;"\n=<>-9e. ', max_size=4).map(str.encode),
    ),
    max_size=4,
)


def edited(content, changes):
    for at, length, new in changes:
        at %= len(content) + 1
        content = content[:at] + new + content[at + length :]
    return content


@pytest.mark.parametrize("source", PUBLISHED)
@settings(max_examples=60)
@given(changes=edits)
def test_a_damaged_source_is_read_or_refused(source, generated, tmp_path, changes):
    first, *others = find_files(source, generated)
    with files.open_bytes(first) as stream:
        (tmp_path / first.name).write_bytes(edited(stream.read(), changes))
    with suppress(InputError):
        (reading,) = read_files(source, [tmp_path / first.name, *others])
        assert 0 < reading.kept <= reading.read


@given(changes=edits)
def test_a_damaged_results_table_is_read_or_refused(tmp_path, changes):
    (tmp_path / "file").write_bytes(edited(b'"","logFC","FDR"\n"miR-21",2.5,0.01\n"let-7a",-1,NA\n', changes))
    with suppress(InputError):
        table = read_expression(tmp_path / "file", {})
        assert len(table.rows) == len(table.names) == len(table.signs or table.names) > 0


@given(
    st.from_regex(r"(hsa.)?(miR|let|MIR)-?[0-9]{1,3}[a-c]?(-[12])?(-[35]p|\*)?(/[0-9a-c]{1,2})?", fullmatch=True)
    | st.text()
)
def test_any_name_has_a_place_that_is_stable(name):
    for each in several(name):
        node = MirnaNames([], []).place(each).node
        assert MirnaNames([], []).place(spelling(node)).node == node


def test_files_beyond_the_limits_are_refused(tmp_path, served, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(files.MOST_BYTES + 1)
    monkeypatch.setattr(files, "MOST_UNPACKED", 10**6)
    (tmp_path / "gzip").write_bytes(gzip.compress(b"a" * 10**6) + gzip.compress(b"a"))
    with zipfile.ZipFile(tmp_path / "xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("one", "a" * 10**6)
        archive.writestr("two", "a")
    for name, text in (
        ("huge", "larger than the limit of 1 GB"),
        ("gzip", "unpacks to more"),
        ("xlsx", "unpacks to more"),
    ):
        with pytest.raises(InputError, match=text):
            read_files("hmdd", [tmp_path / name])

    for module in (files, download):
        monkeypatch.setattr(module, "MOST_BYTES", 10**5)
    monkeypatch.setenv("MIRGRAPH_MIRROR", served.url)
    monkeypatch.setenv("MIRGRAPH_CACHE", str(tmp_path / "cache"))
    (served.folder / "alldata.xlsx").write_bytes(b"a" * 10**6)
    with pytest.raises(InputError, match="larger than the limit"):
        download.download("hmdd")
