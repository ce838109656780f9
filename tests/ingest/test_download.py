"""Downloads, from a loopback server that stands in for the publishers."""

import pytest

from mirgraph import MirgraphError, ingestion
from mirgraph.ingest import download
from mirgraph.workspace import Workspace
from tests.samples import write_mirbase, write_table

PATH = "/alldata.xlsx"


@pytest.fixture
def publisher(served, tmp_path, monkeypatch):
    monkeypatch.setenv("MIRGRAPH_MIRROR", served.url)
    monkeypatch.setenv("MIRGRAPH_CACHE", str(tmp_path / "cache"))
    served.pauses = []
    monkeypatch.setattr(download.time, "sleep", served.pauses.append)
    write_table(served.folder / "alldata.xlsx")
    return served


def get(source="hmdd"):
    return ingestion.read(source, [], Workspace.locate())


def test_a_file_is_fetched_once_and_the_terms_are_stated(publisher, caplog):
    caplog.set_level("INFO")
    assert get()[0].kept == get()[0].kept == 7
    assert publisher.asked == [PATH]
    assert "academic use" in caplog.text


def test_passing_faults_are_waited_out_and_a_redirect_is_followed(publisher):
    publisher.faults[PATH] = [
        (429, {"Retry-After": 7}, b""),
        (200, {"Content-Length": 999}, b"category"),
        (503, {}, b""),
        (301, {"Location": PATH + "?moved"}, b""),
    ]
    assert get()[0].kept == 7
    assert publisher.pauses == [7, 4, 15]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, {}, b"\n<!DOCTYPE html><html>Sorry</html>"), "web page"),
        ((200, {"Content-Length": 999}, b"category"), "cut off"),
        ((200, {}, b"Service moved\n"), "not an HMDD table"),
        ((429, {}, b""), "429"),
        ((404, {}, b""), "404"),
    ],
)
def test_a_failure_gives_the_address_and_the_way_out_and_caches_nothing(publisher, answer, cause):
    publisher.faults[PATH] = [answer] * 4
    with pytest.raises(MirgraphError, match=cause) as raised:
        get()
    assert publisher.url + PATH in str(raised.value)
    assert "mirgraph ingest hmdd FILE" in str(raised.value)
    publisher.faults.clear()
    assert get()[0].kept == 7


def test_build_goes_on_without_optional_sources_and_files_but_not_without_hmdd(publisher, caplog):
    for path in write_mirbase(publisher.folder)[3:]:
        path.unlink()
    assert [reading.name for reading in ingestion.read_all(Workspace.locate(), None)] == ["hmdd", "mirbase"]
    assert all(f"Going on without {source}" in caplog.text for source in ("mesh", "humannet", "mircancer"))

    (download.cache_folder() / "sources/hmdd/alldata.xlsx").unlink()
    (publisher.folder / "alldata.xlsx").unlink()
    with pytest.raises(MirgraphError, match="ingest hmdd FILE"):
        ingestion.read_all(Workspace.locate(), None)


def test_a_data_folder_takes_the_place_of_downloads(publisher, tmp_path, monkeypatch):
    monkeypatch.setenv("MIRGRAPH_DATA", str(tmp_path))
    (tmp_path / "sources").mkdir()
    write_table(tmp_path / "sources/alldata.txt")
    assert len(ingestion.read_all(Workspace.locate(), None)) == 1
    assert publisher.asked == []
