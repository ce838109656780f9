"""Time and memory of the commands: `python benchmarks/commands.py [CASE...]`."""

from functools import partial

import numpy as np
from harness import command, data_folder, python, report, run_cases, scratch_graph, seconds

from mirgraph import Mirgraph, ingestion
from mirgraph.demo import generate
from mirgraph.graphdb.export import read_inputs, read_subgraphs
from mirgraph.ml.models import MODELS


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


def everything() -> None:
    with scratch_graph() as graph:
        sources = data_folder() / "sources"
        command(graph, "db", "start")
        code = f"ingestion.ingest(graph.database, ingestion.read_all(graph.workspace, {str(sources)!r}))"
        program = f"from mirgraph import Mirgraph, ingestion; graph = Mirgraph({str(graph.workspace.path)!r}); {code}"
        peaks = []
        report(
            "all sources in one load, as in build",
            [seconds(lambda: peaks.append(python(graph, "-c", program)))],
            "s",
            1,
        )
        report("  peak memory, with Neo4j", peaks, "GB")
        for name, recipe in read_inputs(graph.database)[1].items():
            report(f"similarity {name}, not cached", [seconds(partial(recipe.function, *recipe.inputs))], "s")
        report("  Cypher export of all inputs", [seconds(lambda: read_inputs(graph.database))], "s")
        timed(graph, "build on all sources, already loaded", "build", "--from", sources)
        questions(graph, "lung cancer")


def network() -> None:
    with scratch_graph() as graph:
        folder = graph.workspace.folder("sources")
        command(graph, "db", "start")
        for seed, what in enumerate(
            ("ingest humannet, 1.1 million generated edges", "replace them with as many others")
        ):
            generate(folder, genes=18_000, edges=1_100_000, seed=seed)
            timed(graph, what, "ingest", "humannet", folder / "HumanNet-demo.tsv")


def large() -> None:
    with scratch_graph() as graph:
        folder = graph.workspace.folder("sources")
        generate(folder, mirnas=3600, diseases=2400, rows=350_000)
        timed(graph, "ingest hmdd, 350,000 generated rows", "ingest", "hmdd", folder / "alldata.txt")
        timed(graph, "ingest mesh on top of that", "ingest", "mesh", folder / "desc2000.gz")


def training() -> None:
    with scratch_graph() as graph:
        folder = graph.workspace.folder("sources")
        generate(folder, mirnas=2000, diseases=1400, rows=100_000)
        ingestion.ingest(graph.database, ingestion.read_all(graph.workspace, folder))
        for model in MODELS:
            timed(graph, f"train {model}, 100,000 generated rows", "train", model)
        report("  signed pairs", [len(graph.query("signed_edges"))], digits=0)


def questions(graph: Mirgraph, disease: str) -> None:
    for line in (["--help"], ["query", "RETURN 1"], ["predict", "--disease", disease], ["runs"]):
        report(" ".join(line), [seconds(partial(command, graph, *line)) for _ in range(7)], "s")
    report("API: predict(disease=...)", [seconds(lambda: graph.predict(disease=disease)) for _ in range(7)], "s")
    data = graph.dataset()
    pairs = np.argwhere(data.signs)
    times = [seconds(lambda: list(read_subgraphs(graph.database, data, pairs, 1))) for _ in range(3)]
    report(f"Cypher 1-hop subgraphs, all {len(pairs):,} signed pairs", [len(pairs) / t for t in times], "pairs/s", 0)


if __name__ == "__main__":
    run_cases([ingest, build, everything, network, large, training])
