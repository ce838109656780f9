"""One page on a disease that needs nothing else to be read."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from mirgraph import __version__
from mirgraph.graphdb.jars import cytoscape
from mirgraph.lookup import Entity
from mirgraph.ml import similarity
from mirgraph.ml.models import DEFAULT
from mirgraph.prediction import Questions
from mirgraph.questions import literature, show
from mirgraph.questions.explain import Explanations
from mirgraph.tables import records, write_text

IN_NETWORK, IN_SIMILARITY, NEIGHBOURS = 12, 30, 2
QUOTED = 10
"""So many of the newest sentences on each known miRNA."""

log = logging.getLogger(__name__)


def write(questions: Questions, disease: Entity, sources: pd.DataFrame, top: int, path: Path) -> None:
    name, files = disease.names[0], questions.predictor.by_task["link"]
    findings = literature.findings(questions.database, diseases=disease.names)
    reported = show.known(disease, findings)
    known, predicted = records(reported), records(show.predicted(questions, disease, reported, top))
    quotes = literature.sentences(
        questions.database, {(mirna, each) for mirna, finding in findings.items() for each in finding.under}
    )
    by_mirna: dict[str, list[literature.Sentence]] = {}
    for (mirna, _), found in quotes.items():
        by_mirna.setdefault(mirna, []).extend(found)
    for row in known:
        row["quotes"] = literature.newest_first(set(by_mirna.get(row["mirna"], ())))[:QUOTED]
    mirnas = [row["mirna"] for row in predicted]
    if files.run.model == DEFAULT:
        explanations = Explanations(questions, name)
        for row, table in zip(predicted, explanations.tables(mirnas, ["score"]).values(), strict=True):
            cited = table[table["mirna"].notna() & (table["contribution"] > 0)].sort_values(
                "contribution", ascending=False
            )
            row["cited"] = records(cited.drop_duplicates(["mirna", "disease"])[:4])
        data = explanations.data
    else:
        log.info("Only the ensemble gives the evidence behind a prediction. Run `mirgraph train` to have it.")
        data = files.model().data
    rows = [data.mirnas.index(mirna) for mirna in mirnas[:IN_SIMILARITY]]
    alike = similarity.functional(data.known[rows], similarity.disease_semantic(data)) if rows else np.zeros((0, 0))
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    page = (
        jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
        .get_template("report.html")
        .render(
            disease=name,
            known=known,
            predicted=predicted,
            networks={
                "evidence": _evidence_network(name, known, predicted),
                "similarity": _similarity_network(predicted, alike),
            },
            run=files.run,
            stale=bool(questions.stale),
            accuracy=files.manifest.get("accuracy", {}),
            sources=records(sources),
            quoted=QUOTED,
            pubmed=literature.PUBMED,
            library=cytoscape(),
            version=__version__,
            date=datetime.now(UTC).date(),
        )
    )
    write_text(path, [page])


def _evidence_network(disease: str, known: list[dict], predicted: list[dict]) -> list[dict[str, Any]]:
    """The disease, its best known and best predicted miRNAs, and the reported pairs that are cited for the latter."""
    nodes, edges = {disease: "disease asked"}, {}
    for kind, rows in (("known", known), ("predicted", predicted)):
        for row in rows[:IN_NETWORK]:
            nodes[row["mirna"]] = kind
            edges[row["mirna"], disease] = f"{kind} {row['direction']}"
    for row in predicted[:IN_NETWORK]:
        for cited in row.get("cited", ())[:2]:
            nodes = {cited["mirna"]: "known", cited["disease"]: "disease"} | nodes
            edges[cited["mirna"], cited["disease"]] = f"known {cited['direction']}"
            if cited["mirna"] != row["mirna"]:
                edges[row["mirna"], cited["mirna"]] = "relative"
    return _elements(nodes, {ends: {"classes": classes} for ends, classes in edges.items()})


def _similarity_network(predicted: list[dict], alike: np.ndarray) -> list[dict[str, Any]]:
    names, edges = [row["mirna"] for row in predicted[: len(alike)]], {}
    for at, values in enumerate(alike - np.eye(len(alike))):
        for other in np.argsort(-values, kind="stable")[:NEIGHBOURS]:
            if values[other] > 0:
                ends = names[min(at, other)], names[max(at, other)]
                edges[ends] = {"classes": "similar", "weight": round(float(values[other]), 2)}
    return _elements(
        {name: f"predicted {row['direction']}" for name, row in zip(names, predicted, strict=False)}, edges
    )


def _elements(nodes: dict[str, str], edges: dict[tuple[str, str], dict[str, Any]]) -> list[dict[str, Any]]:
    """In Cytoscape.js's form."""
    return [
        *({"data": {"id": name, "label": name.removeprefix("hsa-")}, "classes": kind} for name, kind in nodes.items()),
        *(
            {"data": {"source": start, "target": end, **edge}, "classes": edge["classes"]}
            for (start, end), edge in edges.items()
        ),
    ]
