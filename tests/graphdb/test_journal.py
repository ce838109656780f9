import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mirgraph import Mirgraph, MirgraphError
from mirgraph.graphdb import journal
from tests.samples import snapshot, values, write_mesh, write_table

KILLED_INGEST = """
import os, signal, sys
from mirgraph import Mirgraph
from mirgraph.graphdb import journal

workspace, path, fatal = sys.argv[1], sys.argv[2], int(sys.argv[3])
journal.TRANSACTION_SIZE = 10
mark, calls = journal._mark, []

def mark_then_die(*arguments, **options):
    mark(*arguments, **options)
    calls.append(1)
    if len(calls) == fatal:
        os.kill(os.getpid(), signal.SIGKILL)

journal._mark = mark_then_die
Mirgraph(workspace).ingest("hmdd", path)
"""


def test_a_load_killed_in_any_transaction_leaves_the_old_graph_or_the_new(graph, tmp_path):
    mesh, hmdd = write_mesh(tmp_path / "desc.xml"), write_table(tmp_path / "hmdd.txt")
    graph.ingest("mesh", mesh)
    old = snapshot(graph)
    graph.ingest("hmdd", hmdd)
    new = snapshot(graph)

    outcomes = []
    for fatal in range(1, 30):
        graph.query("MATCH (n) DETACH DELETE n", write=True)
        graph.ingest("mesh", mesh)
        ended = subprocess.run([sys.executable, "-c", KILLED_INGEST, graph.workspace.path, hmdd, str(fatal)])
        if ended.returncode == 0:
            break
        assert ended.returncode == -9
        outcomes.append([old, new].index(snapshot(graph)))
    assert snapshot(graph) == new
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) >= 3


def test_loads_at_once_take_turns(graph, generated, monkeypatch):
    files = [("hmdd", generated / "alldata.txt"), ("mesh", generated / "desc2000.gz")]
    for file in files:
        graph.ingest(*file)
    expected = snapshot(graph)
    graph.query("MATCH (n) DETACH DELETE n", write=True)
    monkeypatch.setattr(journal, "TRANSACTION_SIZE", 300)

    def ingest(file):
        with Mirgraph(graph.workspace.path) as other:
            other.ingest(*file)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(ingest, files * 2))
    assert snapshot(graph) == expected


def test_a_graph_of_a_newer_format_is_refused(loaded):
    database = loaded.database
    database.run("MATCH (g:Mirgraph) SET g.format = g.format + 1", {}, write=True)
    try:
        with pytest.raises(MirgraphError, match="Upgrade mirgraph"):
            loaded.status()
    finally:
        database.run("MATCH (g:Mirgraph) DELETE g", {}, write=True)


def test_first_commands_at_once_all_get_the_schema(graph):
    def made_by(commands):
        for kind, listing in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "RANGE INDEXES")):
            for (name,) in values(graph, f"SHOW {listing} YIELD name"):
                graph.query(f"DROP {kind} $name", {"name": name}, write=True)
        with ThreadPoolExecutor(commands) as pool:
            list(pool.map(journal.prepare, [graph.database] * commands))
        return sorted(values(graph, "SHOW RANGE INDEXES YIELD labelsOrTypes, properties"))

    alone = made_by(1)
    assert [["MiRNA"], ["mirgraph_id"]] in alone
    assert [made_by(4) for _ in range(3)] == [alone] * 3
