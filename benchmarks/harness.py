"""What the benchmarks share: the data folder, scratch workspaces, timing and printing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from mirgraph import Mirgraph
from mirgraph.workspace import Workspace


def data_folder() -> Path:
    if "MIRGRAPH_DATA" not in os.environ:
        sys.exit("Set MIRGRAPH_DATA to a folder that holds sources/ and benchmarks/. docs/benchmarks.md describes it.")
    return Path(os.environ["MIRGRAPH_DATA"])


@contextmanager
def scratch_graph() -> Iterator[Mirgraph]:
    """An empty workspace that takes real and generated data, and never uses `NEO4J_URI`."""
    with tempfile.TemporaryDirectory() as folder, Mirgraph(Workspace(Path(folder)).demo().path) as graph:
        try:
            yield graph
        finally:
            graph.stop()


def command(graph: Mirgraph, *arguments: object) -> float:
    return python(graph, "-m", "mirgraph", "--workspace", graph.workspace.path, *arguments)


def python(graph: Mirgraph, *arguments: object) -> float:
    """Run Python in a new process, and give the peak memory of it, its workers and Neo4j together, in GB."""
    line = [sys.executable, *map(str, arguments)]
    peak = 0
    with (
        tempfile.TemporaryFile("w+") as messages,
        psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=messages) as child,
    ):
        while True:
            try:
                child.wait(0.1)
                break
            except psutil.TimeoutExpired:
                with suppress(psutil.Error):
                    processes = {child, *child.children(recursive=True), graph.server.process()}
                    peak = max(peak, sum(each.memory_info().rss for each in processes if each))
        if child.returncode:
            messages.seek(0)
            sys.exit(messages.read())
    return peak / 1e9


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(what: str, figures: list[float], unit: str = "", digits: int = 2) -> None:
    """The median, and the range if there are several."""
    middle, low, high = (f"{figure:,.{digits}f}" for figure in (statistics.median(figures), min(figures), max(figures)))
    print(f"{what:<72} {middle:>9} {unit}" + f"  ({low} to {high}, n={len(figures)})" * (len(figures) > 1), flush=True)


def run_cases(cases: list[Callable[[], None]]) -> None:
    """Run the cases named on the command line, or all."""
    by_name = {case.__name__: case for case in cases}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"The cases are: {', '.join(by_name)}.")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
