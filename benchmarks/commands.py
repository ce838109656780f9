"""Time and peak memory of every command and API verb: `python benchmarks/commands.py [real] [large]`.

With both, a last column gives how many times longer the generated graph of ten times the size takes.
"""

import os
import shlex
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from harness import command, data_folder, python, scratch_graph, seconds

from mirgraph import Mirgraph
from mirgraph.ingest.sources import PUBLISHED, find_files

LARGE = {"mirnas": 3600, "diseases": 2600, "rows": 350_000, "genes": 60_000, "edges": 5_000_000}
NAMES = {
    "real": ("Lung Neoplasms", "hsa-mir-106b", "PTEN"),
    "large": ("Fictitious Gloam Jitters 13", "demo-mir-1a", "DEMO1"),
}
QUICK = [
    "--help",
    "status",
    "runs",
    "query 'RETURN 1'",
    "predict --disease {disease}",
    "predict --mirna {mirna}",
    "show {disease}",
    "show {mirna}",
    "show {gene}",
    "explain {mirna} {disease}",
    "annotate {files}/table.csv --disease {disease}",
    "annotate {files}/table.csv",
    "enrich {mirna}",
    "report {disease} -o {files}/report.html",
    "export graphml {disease} -o {files}/graph.xml",
    "export unplaced",
    "db browser",
]
"""Each is run three times, and its median taken."""
LONG = [
    "predict --pairs {files}/pairs.csv",
    "predict --write",
    "export subgraphs --pairs {files}/pairs.csv -o {files}/subgraphs.jsonl",
    "export similarity -o {files}/similarity",
    "export dataset -o {files}/dataset",
    "evaluate --task direction",
    "evaluate --task link --split time",
    "evaluate tdrc --task type",
    "experiment case-study -o {files}/experiments",
    "train",
    "train sgnnmd",
    "train weighttdaign",
    "db backup {files}/backup.zip",
    "runs drop {run}",
    "remove mircancer",
    "ingest table {files}/pairs.csv",
    "db stop",
    "db start",
    "db stop",
]

Figure = tuple[str, float, float | None]
"""What was run, its seconds, and the peak GB of it and Neo4j together."""


def measured(what: str, work: Callable[[], object], times: int = 1) -> Figure:
    results: list[object] = []
    middle = statistics.median(seconds(lambda: results.append(work())) for _ in range(times))
    return (
        what,
        middle,
        max(each for each in results if isinstance(each, float)) if isinstance(results[0], float) else None,
    )


def inputs(graph: Mirgraph, files: Path) -> None:
    """A table of 2,000 mature miRNAs, and 2,000 signed pairs."""
    names = graph.query("MATCH (m:MatureMiRNA) RETURN m.name AS name ORDER BY name LIMIT 2000")
    rng = np.random.default_rng(0)
    names.assign(logFC=rng.normal(size=len(names)), FDR=rng.random(len(names))).to_csv(files / "table.csv", index=False)
    graph.query("signed_edges").sample(2000, random_state=0).to_csv(files / "pairs.csv", index=False)


def verbs(graph: Mirgraph, files: Path, disease: str, mirna: str) -> dict[str, Callable[[], object]]:
    """The other verbs are the commands' own calls, and long enough for the process's start not to matter."""
    return {
        "status()": graph.status,
        "runs()": graph.runs,
        "query()": partial(graph.query, "RETURN 1"),
        "predict(disease=)": partial(graph.predict, disease=disease),
        "show(disease)": partial(graph.show, disease),
        "explain()": partial(graph.explain, mirna, disease),
        "annotate(file, disease)": partial(graph.annotate, files / "table.csv", disease),
        "enrich()": partial(graph.enrich, mirna),
        "report()": partial(graph.report, disease, files / "report.html"),
        "export_graphml()": partial(graph.export_graphml, disease, files / "graph.xml"),
        "model()": partial(graph.model, "ensemble"),
        "dataset()": graph.dataset,
        "similarities()": graph.similarities,
    }


def figures(size: str) -> Iterator[Figure]:
    disease, mirna, gene = NAMES[size]
    with scratch_graph() as graph:
        files = graph.workspace.folder("files")
        sources = data_folder() if size == "real" else files
        if size == "large":
            python(graph, "-c", f"from mirgraph.demo import *; generate(Path({str(files)!r}), **{LARGE})")
        yield measured("build", partial(command, graph, "build", "--from", sources))
        inputs(graph, files)
        names = {"disease": disease, "mirna": mirna, "gene": gene, "files": files, "run": graph.runs()["id"].iloc[-1]}

        def timed(line: str, times: int) -> Figure:
            arguments = shlex.split(line.format_map({key: shlex.quote(str(value)) for key, value in names.items()}))
            return measured(line.replace("{files}/", ""), partial(command, graph, *arguments), times)

        yield from (timed(line, 3) for line in QUICK)
        yield from (measured(f"API {what}", work, 3) for what, work in verbs(graph, files, disease, mirna).items())
        for verb in ("hetero_data()", f"subgraphs({str(files / 'pairs.csv')!r})"):
            program = f"from mirgraph import Mirgraph; Mirgraph({str(graph.workspace.path)!r}).{verb}"
            yield measured(f"API {verb.partition('(')[0]}(), in a new process", partial(python, graph, "-c", program))
        yield from (timed(line, 1) for line in LONG)
        with scratch_graph() as empty:
            yield measured("db restore", partial(command, empty, "db", "restore", files / "backup.zip"))
        with scratch_graph() as empty:
            empty.start()
            for source in PUBLISHED:
                arguments = "ingest", source, *find_files(source, sources)
                yield measured(f"ingest {source}", partial(command, empty, *arguments))
    if size == "real":
        with scratch_graph() as empty:
            yield measured("demo", partial(command, empty, "demo"))


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= NAMES.keys():
        sys.exit("The sizes are: real, large.")
    os.environ["BROWSER"] = "true"  # A program that opens nothing.
    first: dict[str, float] = {}
    for size in sys.argv[1:] or NAMES:
        for what, duration, peak in figures(size):
            growth = f"{duration / first[what]:5.1f}x" if size == "large" and what in first else ""
            print(f"{size:<6}{what:<62}{duration:8.2f} s {f'{peak:5.1f} GB' if peak else '':<9}{growth}", flush=True)
            first.setdefault(what, duration)
