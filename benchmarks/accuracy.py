"""Held-out accuracy of the default model: `python benchmarks/accuracy.py [CASE...]`."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness import data_folder, report, run_cases, scratch_graph

from mirgraph import Mirgraph, ingestion
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.models.ensemble import Ensemble
from mirgraph.ml.splits import Split

CUTOFF = 27_000_000
HEADLINES = {"link": "average_precision", "direction": "auc", "type": "top1_precision"}


@cache
def stages() -> dict[str, Dataset]:
    """The real graph's data after each source that a model can see."""
    found = {}
    with scratch_graph() as graph:
        for source in ("hmdd", "mesh", "mirbase", "mirtarbase", "humannet", "mircancer"):
            ingestion.ingest(graph.database, ingestion.read(source, [], graph.workspace, data_folder()))
            found[source] = replace(graph.dataset(), extractor=None)
    return found


def measure(what: str, *models: str, task: str, **options: Any) -> None:
    table = Mirgraph().evaluate(*models, task=task, **options)
    metric = "auc" if options.get("split") == "triples" else HEADLINES[task]
    for row in table.to_dict("records"):
        if row["model"] in (*models, row["baseline"]):
            figures = (f"{name} {row[name]:.4f}" for name in (metric, "lead", "lead_margin", "ece") if name in row)
            print(f"{what:<44} {task:<10} {row['model']:<18}", "  ".join(figures), flush=True)


def published() -> None:
    data_folder()
    for dataset, task, split in (
        ("sgnnmd", "direction", "pairs"),
        ("sgnnmd", "direction", "siblings"),
        ("mda-v3.2-3", "type", "pairs"),
        ("mda-v3.2-3", "link", "triples"),
    ):
        for biology in (True, False):
            options: dict[str, Any] = {"dataset": dataset, "split": split, "biology": biology, "repeats": 3}
            measure(f"{dataset}, {split}, biology {biology}", "ensemble", task=task, **options)


def graph() -> None:
    for split in ("new-disease", "new-mirna", "time", "siblings"):
        for task in HEADLINES:
            options: dict[str, Any] = {"cutoff": CUTOFF} if split == "time" else {}
            if split == "siblings" and task != "link":
                options["plot"] = Path(__file__).parent.parent / f"docs/reliability-{task}.png"
            measure(
                f"graph, {split}",
                "ensemble",
                task=task,
                dataset=stages()["mircancer"],
                split=split,
                repeats=3,
                **options,
            )


def sources() -> None:
    """MeSH and miRBase also merge names, so their rows differ in the pairs too. The lead allows for that."""
    for source, data in list(stages().items())[:-1]:
        for task in HEADLINES:
            options: dict[str, Any] = {"split": "time", "cutoff": CUTOFF, "repeats": 2} if task == "link" else {}
            measure(f"up to {source}", "ensemble", task=task, dataset=data, **options)


def lift() -> None:
    """Each disease's 20 best by score and by lift: how many were reported later, and how many popularity expects."""
    seen, truth, hidden = Split("time", cutoff=CUTOFF).fold(stages()["mircancer"], 0, 0)
    model = Ensemble()
    model.fit(seen, ["link"])
    found = {name: values.reshape(hidden.shape) for name, values in model.score(np.argwhere(hidden | True)).items()}
    odds = found["link"] / (1 - found["link"]) / found["lift"]
    expected = odds / (1 + odds)
    expected *= truth.known[hidden].sum() / expected[hidden].sum()
    for name, values in found.items():
        best = np.argsort(-np.where(hidden, values, 0), axis=0)[:20], np.arange(len(seen.diseases))
        report(f"by {name}: reported later", [truth.known[best].sum()], digits=0)
        report("  expected from popularity", [expected[best].sum()], digits=0)
        report("  distinct miRNAs in all the lists", [len(np.unique(best[0]))], digits=0)


if __name__ == "__main__":
    run_cases([published, graph, sources, lift])
