"""Kills, moves, full disks and damaged files. Afterwards the next command finds the old state or the new."""

import json
import os
import subprocess
import sys

import pytest

from mirgraph import Mirgraph, MirgraphError
from tests.conftest import ROOT
from tests.samples import NASTY, ROWS, snapshot, values, write_mesh, write_table

KILLED = """
import os, signal, sys
import numpy
from mirgraph import Mirgraph
from mirgraph.graphdb import journal, writeback

workspace, victim, work, where, fatal, path = sys.argv[1:]
graph, calls = Mirgraph(workspace), []
journal.TRANSACTION_SIZE = 4
owner, name = {"batch": (journal, "_run"), "file": (numpy, "savez"), "record": (writeback, "add_run")}[where]
original = getattr(owner, name)

def kill_first(*arguments, **options):
    calls.append(1)
    if len(calls) == int(fatal):
        os.kill(os.getpid() if victim == "command" else graph.server.process().pid, signal.SIGKILL)
    return original(*arguments, **options)

setattr(owner, name, kill_first)
sys.argv[1:] = ["--workspace", workspace, *work.replace("FILE", path).split("|")]
from mirgraph.cli import main
main()
"""
TRAIN = "train|weighttdaign|--seed|1"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server of its own, to be killed. It is first started by two commands at once."""
    with Mirgraph(tmp_path_factory.mktemp("à tuer")) as graph:
        try:
            line = [sys.executable, ROOT / "cli.py", "--workspace", graph.workspace.path, "db", "start"]
            starts = [subprocess.Popen(line, stdout=subprocess.PIPE) for _ in range(2)]
            assert len({start.communicate()[0] for start in starts}) == 1
            assert [start.returncode for start in starts] == [0, 0]
            yield graph
        finally:
            graph.stop()


def trained(graph, folder):
    graph.query("MATCH (n) DETACH DELETE n", write=True)
    graph.ingest("hmdd", write_table(folder / "hmdd"))
    graph.train("weighttdaign")
    return graph


@pytest.mark.parametrize(
    ("victim", "work", "where", "fatal", "finished"),
    [
        ("server", "ingest|mesh|FILE", "batch", 2, True),
        ("server", TRAIN, "record", 1, False),
        ("server", "predict|--write", "batch", 2, True),
        ("command", TRAIN, "file", 2, False),
        ("command", TRAIN, "record", 1, False),
        ("command", "train|weighttdaign", "file", 1, False),
        ("command", "predict|--write", "batch", 1, False),
        ("command", "predict|--write", "batch", 2, True),
    ],
)
def test_a_kill_leaves_the_old_state_or_the_new(own, cli, tmp_path, victim, work, where, fatal, finished):
    old, answers, mesh = snapshot(trained(own, tmp_path)), own.predict(), write_mesh(tmp_path / "mesh")
    line = [sys.executable, "-c", KILLED, own.workspace.path, victim, work, where, str(fatal), mesh]
    ended = subprocess.run(line, capture_output=True, text=True)
    assert ended.returncode == (-9 if victim == "command" else 1)
    assert "Traceback" not in ended.stderr
    found = snapshot(own)
    assert (found != old) == finished
    if not finished:
        assert own.predict().equals(answers)
    assert cli("--workspace", own.workspace.path, *work.replace("FILE", str(mesh)).split("|")).returncode == 0
    assert (snapshot(own) == found) == finished
    assert not list(own.workspace.path.glob("runs/.*"))


def test_a_workspace_can_be_moved_even_under_its_server(own, tmp_path):
    before, answers = snapshot(trained(own, tmp_path)), own.predict()
    moved = Mirgraph(own.workspace.path.rename(tmp_path / "ailleurs, là"))
    try:
        moved.query("CREATE (:Later)", write=True)
        assert not own.workspace.path.exists()
        assert moved.predict().equals(answers)
    finally:
        moved.stop()
        moved.workspace.path.rename(own.workspace.path)
    assert sorted(set(snapshot(own)) - set(before)) == ['[["Later"], {}]']


def test_a_full_disk_gives_a_message_and_loses_nothing(cli, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=80m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small tmpfs")
    graph = Mirgraph(disk / "workspace")
    many = write_table(tmp_path / "many", [(*ROWS[0][:3], at + 1, os.urandom(99).hex()) for at in range(5000)])
    try:
        before, answers = snapshot(trained(graph, tmp_path)), graph.predict()
        with pytest.raises(OSError, match="No space"):
            (disk / "filler").write_bytes(bytes(80 << 20))
        for arguments in (TRAIN.split("|"), ("db", "backup", disk / "backup.zip"), ("ingest", "hmdd", many)):
            result = cli("--workspace", graph.workspace.path, *arguments)
            assert (result.returncode, "Traceback" in result.stderr) == (1, False)
            assert "space" in result.stderr or "disk is full" in result.stderr, result.stderr
        (disk / "filler").unlink()
        assert snapshot(graph) == before
        assert graph.predict().equals(answers)
        graph.ingest("hmdd", many)
        assert values(graph, "MATCH (e:Evidence) RETURN count(e)") == [[5000]]
    finally:
        graph.stop()
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("name", ["run.json", "answers.npz", "weights.npz", "dataset/signed_edges.tsv"])
def test_a_damaged_run_says_so_and_training_mends_it(graph, tmp_path, name):
    (run,) = trained(graph, tmp_path).runs()["id"]
    path, answers = graph.workspace.path / "runs" / run / name, graph.predict()
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    with pytest.raises(MirgraphError, match="damaged"):
        graph.predict(device=None if name == "answers.npz" else "cpu")
    graph.train("weighttdaign")
    assert graph.predict(device="cpu").equals(answers)


def test_a_run_of_a_newer_format_is_refused(graph, tmp_path):
    path = next(trained(graph, tmp_path).workspace.path.glob("runs/*/run.json"))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))
    with pytest.raises(MirgraphError, match="newer mirgraph"):
        graph.predict()


def test_notes_survive_a_new_ingest_and_a_dropped_run(graph, tmp_path):
    trained(graph, tmp_path).predict(write=True)
    notes = (
        "MATCH (n) WHERE n:MiRNA OR n:Run OR n:Evidence SET n.note = $text CREATE (n)<-[:ABOUT]-(:Note {text: $text})"
    )
    graph.query(notes, {"text": NASTY}, write=True)
    kept = "MATCH (n {note: $text})<-[:ABOUT]-(:Note {text: $text}) RETURN n.mirgraph_id AS id ORDER BY id"
    before = values(graph, kept, text=NASTY)
    graph.ingest("hmdd", write_table(tmp_path / "hmdd", ROWS[:2]))
    graph.drop_run(graph.runs()["id"][0])
    assert values(graph, kept, text=NASTY) == before
    assert (len(before), len(graph.runs())) == (12, 0)
