"""Time and memory of the commands: `python benchmarks/commands.py [CASE...]`."""

import numpy as np
from harness import command, data_folder, report, run_cases, scratch_graph, seconds

from mirgraph import Mirgraph
from mirgraph.demo import generate
from mirgraph.graphdb.export import read_subgraphs


def timed(graph: Mirgraph, what: str, *arguments: object) -> None:
    """One long command, with its memory."""
    peaks = []
    report(what, [seconds(lambda: peaks.append(command(graph, *arguments)))], "s", 1)
    report("  peak memory, with Neo4j", peaks, "GB")


def ingest() -> None:
    line = "ingest", "hmdd", data_folder() / "sources/alldata.xlsx"
    starts, cold, again, warm = [], [], [], []
    for _ in range(3):
        with scratch_graph() as graph:
            starts.append(seconds(lambda: command(graph, "db", "start")))
            cold.append(seconds(lambda: command(graph, *line)))
            again.append(seconds(lambda: command(graph, *line)))
            graph.query("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
            warm.append(seconds(lambda: command(graph, *line)))
    report("db start, new workspace", starts, "s", 1)
    report("ingest hmdd v3.2, empty graph, server just started", cold, "s", 1)
    report("ingest hmdd v3.2, empty graph, server used before", warm, "s", 1)
    report("ingest hmdd v3.2, already loaded", again, "s", 1)


def build() -> None:
    with scratch_graph() as graph:
        folder = graph.workspace.folder("sources")
        for name in ("alldata.xlsx", "desc2024.gz"):
            (folder / name).symlink_to((data_folder() / "sources" / name).resolve())
        timed(graph, "build on HMDD and MeSH, server not started", "build", "--from", folder)
        questions(graph, "lung cancer")


def large() -> None:
    with scratch_graph() as graph:
        folder = graph.workspace.folder("sources")
        generate(folder, mirnas=3600, diseases=2400, rows=350_000)
        timed(graph, "ingest hmdd, 350,000 generated rows", "ingest", "hmdd", folder / "alldata.txt")
        timed(graph, "ingest mesh on top of that", "ingest", "mesh", folder / "desc2000.gz")


def questions(graph: Mirgraph, disease: str) -> None:
    for line in (["--help"], ["query", "RETURN 1"], ["predict", "--disease", disease], ["runs"]):
        report(" ".join(line), [seconds(lambda line=line: command(graph, *line)) for _ in range(7)], "s")  # type: ignore[misc]
    report("API: predict(disease=...)", [seconds(lambda: graph.predict(disease=disease)) for _ in range(7)], "s")
    data = graph.dataset()
    pairs = np.argwhere(data.signs)
    times = [seconds(lambda: list(read_subgraphs(graph.database, data, pairs, 1))) for _ in range(3)]
    report(f"Cypher 1-hop subgraphs, all {len(pairs):,} signed pairs", [len(pairs) / t for t in times], "pairs/s", 0)


if __name__ == "__main__":
    run_cases([ingest, build, large])
