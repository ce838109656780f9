import hashlib
import json
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlsplit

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


def test_browser_signs_in_and_runs_a_query_without_leaving_this_machine(loaded, cli):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    words, answered = cli("db", "browser").stdout.split(), set()
    assert " ".join(words).endswith(str(loaded.server.password_file))
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]
        page = playwright.chromium.launch(executable_path=chromium, args=options).new_page()
        page.on(
            "requestfailed", lambda request: request.failure == "csp" or answered.add(urlsplit(request.url).hostname)
        )
        page.on("response", lambda response: answered.add(urlsplit(response.url).hostname))
        page.goto(words[1])
        page.fill("[data-testid=password]", loaded.server.password_file.read_text().strip())
        page.click("[data-testid=connect]")
        page.get_by_text("You are connected").first.wait_for()
        page.click("[data-testid=activeEditor] .monaco-editor")
        page.keyboard.insert_text("MATCH (e:Evidence) RETURN 'rows: ' + count(e)")
        page.click("[data-testid=editor-Run]")
        page.get_by_text('"rows: 600"').first.wait_for()
    assert answered - {None} == {"localhost"}
