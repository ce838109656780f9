"""Fixtures. Every database test runs against a real Neo4j, started once for the whole run."""

import http.server
import os
import socket
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from mirgraph import Mirgraph, ingestion
from mirgraph.demo import generate
from mirgraph.workspace import Workspace
from tests.samples import emptied

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

DATA = os.environ.get("MIRGRAPH_DATA")
ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """No test may reach the user's own server, workspace or data by default, and none a publisher."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in list(os.environ):
            if name.startswith("NEO4J_") or name == "MIRGRAPH_DATA":
                patch.delenv(name)
        patch.setenv("MIRGRAPH_WORKSPACE", str(tmp_path_factory.mktemp("default")))
        patch.setenv("BROWSER", "true")
        patch.setenv("MIRGRAPH_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.fixture(scope="session")
def real():
    if not DATA:
        pytest.skip("needs the real source files: set MIRGRAPH_DATA")
    return Path(DATA).resolve()


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    generate(folder, mirnas=40, diseases=24, rows=600, genes=100, edges=400, seed=1)
    return folder


@pytest.fixture(scope="session")
def running(tmp_path_factory, private_environment):
    with Mirgraph(Workspace(tmp_path_factory.mktemp("données d'essai")).demo().path) as graph:
        try:
            graph.start()
            yield graph
        finally:
            graph.stop()


@pytest.fixture
def graph(running):
    """An empty graph."""
    return emptied(running)


@pytest.fixture
def loaded(graph, generated):
    graph.ingest("mesh", generated / "desc2000.gz")
    graph.ingest("hmdd", generated / "alldata.txt")
    return graph


@pytest.fixture
def complete(graph, generated):
    """Every kind of generated source."""
    ingestion.ingest(graph.database, ingestion.read_all(graph.workspace, generated))
    return graph


@pytest.fixture
def served(tmp_path):
    """A loopback web server for a folder. `faults` lists, by path, the answers to give before the file itself."""
    folder, faults, asked = tmp_path / "served", {}, []
    folder.mkdir()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if not faults.get(self.path):
                return super().do_GET()
            status, headers, body = faults[self.path].pop(0)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(body)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield SimpleNamespace(folder=folder, faults=faults, asked=asked, url=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


@pytest.fixture
def cli(running):
    """Runs `python cli.py ...` in a new process, on the tests' workspace."""

    def run(*arguments, **environment):
        environment = os.environ | {"MIRGRAPH_WORKSPACE": str(running.workspace.path)} | environment
        command = [sys.executable, str(ROOT / "cli.py"), *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)

    return run


@pytest.fixture(autouse=True)
def one_thread():
    """The plain formulas make thousands of tiny products, which threads only slow down."""
    with threadpool_limits(1):
        yield
