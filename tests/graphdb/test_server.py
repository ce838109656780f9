import hashlib
import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from mirgraph import Mirgraph, MirgraphError
from mirgraph.graphdb import jars
from tests.samples import snapshot, values, write_table


def test_it_is_private(running):
    process, password = running.server.process(), running.start().password
    listening = [found.laddr.ip for found in process.net_connections() if found.status == "LISTEN"]
    assert len(listening) == 2
    assert set(listening) <= {"127.0.0.1", "::ffff:127.0.0.1"}
    assert stat.S_IMODE(running.server.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(running.server.home.stat().st_mode) == 0o700
    logs = [running.server.log_file, *(running.server.home / "logs").iterdir()]
    assert password not in str([process.cmdline(), process.environ(), [log.read_text() for log in logs]])
    assert values(running, "SHOW SETTINGS 'dbms.usage_report.enabled' YIELD value") == [["false"]]


def test_a_second_workspace_starts_once_on_other_ports_and_recovers_from_a_crash(running, tmp_path):
    second = Mirgraph(tmp_path / "second")
    try:
        with ThreadPoolExecutor(2) as pool:
            addresses = set(pool.map(lambda _: Mirgraph(tmp_path / "second").server.start(), range(2)))
        assert [address.uri != running.start().uri for address in addresses] == [True]
        second.ingest("hmdd", write_table(tmp_path / "file"))
        before, crashed = snapshot(second), second.server.process()
        crashed.kill()
        crashed.wait()
        assert snapshot(second) == before
        assert second.server.process().pid != crashed.pid
    finally:
        stopped = second.stop()
    assert (stopped, second.stop()) == (True, False)


def test_a_process_that_only_has_the_recorded_id_is_left_alone(running, tmp_path):
    other = Mirgraph(tmp_path)
    for pid in (os.getpid(), running.server.process().pid):
        (other.workspace.folder("neo4j") / "server.json").write_text(json.dumps({"pid": pid, "ready": True}))
        assert not other.stop()
    assert running.server.process()


def test_jars_come_from_a_mirror_and_must_match_their_hash(served, tmp_path, monkeypatch):
    jar = served.folder / jars.repository_path("org.example:thing:1.0:linux")
    jar.parent.mkdir(parents=True)
    jar.write_bytes(b"jar")
    monkeypatch.setenv("MIRGRAPH_MAVEN_MIRROR", served.url)
    fetch = partial(jars.fetch_jar, "org.example:thing:1.0:linux", folder=tmp_path / "cache")
    fetch(hashlib.sha256(b"jar").hexdigest()).write_bytes(b"damaged")
    assert fetch(hashlib.sha256(b"jar").hexdigest()).read_bytes() == b"jar"
    with pytest.raises(MirgraphError, match="MIRGRAPH_MAVEN_MIRROR"):
        fetch("0" * 64)
