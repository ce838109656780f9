"""Runs the papers' comparisons and leaks, and writes docs/reproduction.md: `python benchmarks/reproduction.py`."""

import time
from pathlib import Path

import jinja2
import leaks
import pandas as pd
from harness import data_folder

from mirgraph import Mirgraph

DOCS = Path(__file__).parent.parent / "docs"
PUBLISHED = {
    "direction": {
        "sgnnmd": 0.917,
        "sgcn": 0.617,
        "snea": 0.731,
        "gcmc": 0.852,
        "tdrc": 0.920,
        "nmcmda": 0.902,
        "misim": 0.850,
    },
    "signed triples": {"sgnnmd": 0.701, "tdrc": 0.673, "nmcmda": 0.503, "misim": 0.705},
    "type": {
        "weighttdaign": 0.621,
        "tdaign": 0.577,
        "tdai": 0.570,
        "tdrc": 0.578,
        "tfai": 0.556,
        "cp": 0.544,
        "rbmmmda": 0.360,
    },
    "typed triples": {
        "weighttdaign": 0.955,
        "tdaign": 0.934,
        "tdai": 0.933,
        "tdrc": 0.928,
        "tfai": 0.933,
        "cp": 0.930,
        "rbmmmda": 0.791,
    },
}
"""From Tables 1 and 2 of Zhang et al., and from Tables 3 and 2 of Ouyang et al. for MDA v2.0-4."""


def figures(table: pd.DataFrame, task: str, metric: str) -> dict[str, str]:
    rows = table[table["task"] == task].to_dict("records")
    return {row["model"]: f"{row[metric]:.3f} ± {row[f'{metric}_margin']:.3f}" for row in rows}


def main() -> None:
    data_folder()
    graph, tables, seconds = Mirgraph(), {}, {}
    for name, experiment, dataset, repeats in (
        ("signed", "sgnnmd-table", "sgnnmd", 1),
        ("large", "weighttdaign-table", "mda-v3.2-3", 1),
        ("small", "weighttdaign-table", "mda-v2.0-4", 4),
        ("ablation", "ablation", "sgnnmd", 1),
    ):
        start = time.perf_counter()
        tables[name] = graph.experiment(experiment, Path("experiments", dataset), dataset=dataset, repeats=repeats)
        seconds[name] = round(time.perf_counter() - start)
    small = graph.dataset("mda-v2.0-4")
    page = jinja2.Template(Path(__file__).with_name("reproduction.md.jinja").read_text(), trim_blocks=True).render(
        published=PUBLISHED,
        tables=tables,
        seconds=seconds,
        figures=figures,
        own_edge=leaks.own_edge(graph.dataset("sgnnmd")),
        fitted={name: leaks.training_positives(small, name) for name in ("weighttdaign", "cp")},
    )
    (DOCS / "reproduction.md").write_text(page + "\n")


if __name__ == "__main__":
    main()
