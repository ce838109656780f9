"""The command line as a user meets it, each command in a new process."""

import csv
import io
import json
import socket

import pytest

from mirgraph import Mirgraph
from tests.samples import snapshot, values, write_table


def rows(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def assert_one_message(result, text):
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    assert result.stderr.count("Error:") == 1
    assert text in result.stderr


def test_the_demo_runs_everything_and_repeats_itself_in_a_new_process(graph, cli):
    first = rows(cli("demo", "--format", "json"))
    assert list(first[0])[:6] == ["mirna", "disease", "score", "direction", "p_up", "type"]
    assert not graph.server.process()
    runs = rows(cli("runs", "--format", "json"))
    assert [run["written"] > 0 and not run["stale"] for run in runs] == [True] * 3
    for run in runs:
        assert cli("runs", "drop", run["id"]).returncode == 0
    assert_one_message(cli("predict"), "mirgraph train")
    assert [(run["model"], run["run"]) for run in rows(cli("train", "--format", "json"))] == [
        ("ensemble", runs[0]["id"])
    ]
    assert rows(cli("predict", "--top", 10, "--format", "json")) == first


def test_the_demo_keeps_away_from_the_real_workspace_and_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    real = Mirgraph(tmp_path)
    demo = Mirgraph(real.workspace.demo().path)
    assert (real.workspace.is_demo, bool(real.own_server)) == (False, True)
    assert (demo.workspace.is_demo, demo.own_server) == (True, None)


def test_ingest_accounts_for_its_rows(graph, cli, tmp_path):
    summary = rows(cli("ingest", "hmdd", write_table(tmp_path / "file"), "--format", "json"))
    assert [(row["outcome"], row["rows"]) for row in summary[:2]] == [("read", 7), ("kept", 7)]
    assert [(row["name"], row["release"], row["rows"]) for row in rows(cli("status", "--format", "json"))] == [
        ("hmdd", "v3.2", 7)
    ]


def test_bad_input_gives_one_message_and_changes_nothing(loaded, cli, tmp_path, generated):
    loaded.train("weighttdaign", {"max_sweeps": 2})
    before = snapshot(loaded)
    (tmp_path / "empty").touch()
    good = write_table(tmp_path / "good")
    for arguments, text in [
        (("ingest", "hmdd", good, tmp_path / "missing"), "There is no file"),
        (("ingest", "hmdd", tmp_path / "empty"), "is empty"),
        (("ingest", "hmdd", tmp_path), "Cannot read"),
        (("ingest", "hmdd", generated / "desc2000.gz"), "not an HMDD table"),
        (("ingest", "pubmed", good), "Choose from: hmdd, mesh"),
        (("build", "--from", tmp_path / "missing"), "There is no folder"),
        (("predict", "--disease", "Fictitious Gloom Blight 1"), "Did you mean: Fictitious Gloam Blight 1"),
        (("predict", "--mirna", "demo-mir-1z"), "Did you mean"),
        (("predict", "--model", "sgnnmd"), "not trained yet"),
        (("predict", "--top", 0), "at least 1"),
        (("train", "weighttdaign", "--set", "rank=0"), "rank must be"),
        (("train", "oracle"), "Choose from"),
        (("train", "gcmc"), "only in `mirgraph evaluate`"),
        (("predict", "--by", "lift"), "Only the ensemble"),
        (("runs", "drop", "../neo4j"), "There is no run"),
        (("export", "subgraphs", "--hops", 4, "-o", tmp_path / "out"), "from 1 to 3"),
        (("query", "MATCH (n) DETACH DELETE n"), "--write"),
        (("query", ""), "empty query"),
        (("query", "RETURN $n", "--param", f"n={10**30}"), "too large"),
        (("query", "MATCH (n RETURN n"), "Invalid input"),
        (("query", "RETURN 1", "-o", good / "below"), "Cannot write"),
        (("query", "evidence", "--param", "gene=TP53"), "It takes: mirna, disease"),
    ]:
        assert_one_message(cli(*arguments), text)
    assert snapshot(loaded) == before
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "query",
    ["CREATE USER eve SET PASSWORD 'long enough'", "CREATE INDEX FOR (n:A) ON n.b", "CALL db.createLabel('A')"],
)
def test_read_only_covers_administration_too(running, cli, query):
    result = cli("query", query)
    assert (result.returncode, "Error:" in result.stderr) == (1, True)
    assert values(running, "SHOW USERS YIELD user") == [["neo4j"]]


def test_formats(running, cli, tmp_path):
    query = ("query", "RETURN $text AS text, -1 AS number, null AS nothing, [1] AS list", "--param", "text==A1,[red]")
    assert rows(cli(*query, "--format", "json")) == [{"text": "=A1,[red]", "number": -1, "nothing": None, "list": [1]}]
    assert cli(*query, "-o", tmp_path / "out.csv").stdout == ""
    expected = [["text", "number", "nothing", "list"], ["'=A1,[red]", "-1", "", "[1]"]]
    assert list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text()))) == expected
    assert [line.split("\t") for line in cli(*query, "--format", "tsv").stdout.splitlines()] == expected
    assert cli(*query).stdout.splitlines()[1].split() == ["=A1,[red]", "-1", "[1]"]


def test_help_and_queries_import_nothing_heavy(running, cli):
    for arguments, heavy in ((["--help"], {"torch", "pandas", "neo4j"}), (["query", "RETURN 1"], {"torch", "scipy"})):
        imported = {
            line.split("|")[-1].strip() for line in cli(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()
        }
        assert "typer" in imported
        assert not imported & heavy


@pytest.fixture
def own_server(graph, tmp_path):
    """The tests' server, as a user would name one of their own from another workspace."""
    address = graph.start()
    return {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password, "MIRGRAPH_WORKSPACE": str(tmp_path / "own")}


def test_the_users_own_server_keeps_its_data(graph, cli, own_server, tmp_path):
    graph.query(
        "CREATE (:MiRNA {name: 'hsa-mir-21'})-[:ASSOCIATED_WITH]->(:Disease {name: 'Asthma'}), (:Run)", write=True
    )
    theirs = snapshot(graph)
    write_table(tmp_path / "alldata.txt")
    runs = rows(cli("build", "--from", tmp_path, "--format", "json", **own_server))
    assert cli("runs", "drop", runs[0]["id"], **own_server).returncode == 0
    assert cli("db", "stop", **own_server).returncode == 0
    assert not (tmp_path / "own" / "neo4j").exists()
    assert values(graph, "MATCH (n)--(m) WHERE n.mirgraph_id IS NULL RETURN DISTINCT m.mirgraph_id") == [[None]]
    graph.query("MATCH (n) WHERE n.mirgraph_id IS NOT NULL DETACH DELETE n", write=True)
    assert snapshot(graph) == theirs


def test_a_wrong_password_address_or_database_says_what_to_change(cli, own_server):
    assert_one_message(cli("status", **own_server | {"NEO4J_PASSWORD": "not this"}), "right one in NEO4J_PASSWORD")
    assert_one_message(cli("status", **own_server | {"NEO4J_PASSWORD": ""}), "NEO4J_PASSWORD")
    assert_one_message(cli("status", **own_server | {"NEO4J_DATABASE": "nowhere"}), "Check NEO4J_DATABASE")
    assert_one_message(cli("status", **own_server | {"NEO4J_URI": "localhost"}), "should look like")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for scheme in ("bolt", "neo4j", "http"):
            uri = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
            assert_one_message(cli("status", **own_server | {"NEO4J_URI": uri}), "NEO4J_URI")


def test_the_main_job_on_real_data(graph, cli, real):
    assert all(run["written"] > 10_000 for run in rows(cli("build", "--from", real / "sources", "--format", "json")))
    assert values(graph, "MATCH (e:Evidence {source: 'hmdd'}) RETURN count(e)") == [[35542]]
    top = rows(cli("predict", "--disease", "lung cancer", "--top", 20, "--format", "json"))
    assert [row["disease"] for row in top] == ["Lung Neoplasms"] * 20
    assert all(row["direction"] and row["type"] for row in top)
    assert values(graph, "MATCH (m)-[:PREDICTED_ASSOCIATED_WITH]->(d)<-[:ASSOCIATED_WITH]-(m) RETURN count(*)") == [[0]]
