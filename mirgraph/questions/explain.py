"""Why the ensemble scores a pair as it does, with the papers behind each reason."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mirgraph.errors import InputError
from mirgraph.ml.models.base import one_thread
from mirgraph.ml.models.ensemble import Ensemble
from mirgraph.ml.models.ensemble.explanation import BASELINE, Explainer, Parts
from mirgraph.ml.predictions import Names
from mirgraph.ml.subgraphs import Extractor
from mirgraph.prediction import Questions
from mirgraph.questions import literature
from mirgraph.tables import picture

COLUMNS = ["question", "reason", "contribution", "mirna", "disease", "direction", "papers", "pmid", "sentence"]
CITED, LEAST_CITED = 2, 0.01
"""So many pairs are cited for each reason, if they move the log-odds by so much."""
DRAWN = 14
"""Nodes on each side of a drawn subgraph."""


class Explanations:
    """For one disease. The model's view of the graph is built once, for any number of miRNAs."""

    def __init__(self, questions: Questions, disease: str) -> None:
        model = questions.predictor.by_task["link"].model()
        if not isinstance(model, Ensemble):
            raise InputError("Only the ensemble can explain itself. Run `mirgraph train`, and leave out --model.")
        self.database, self.disease = questions.database, disease
        self.model = model.with_unstudied([disease])
        self.data = self.model.data
        self.explainer = Explainer(self.model)

    def tables(self, mirnas: Collection[str], questions: Collection[str]) -> dict[str, pd.DataFrame]:
        """For each miRNA, rows whose contributions add up to the log-odds of the score, and to those of up."""
        with one_thread():
            rows = {mirna: list(self._rows(mirna, questions)) for mirna in mirnas}
        cited = [(mirna, row) for mirna, own in rows.items() for row in own if "mirna" in row]
        papers = literature.sentences(self.database, {(row["mirna"], row["disease"]) for _, row in cited})
        shared = [self._shared_targets(mirna, row["mirna"]) for mirna, row in cited]
        symbols = literature.symbols(self.database, (gene for genes in shared for gene in genes))
        for (_, row), genes in zip(cited, shared, strict=True):
            row["shared_targets"] = " ".join(sorted(symbols.get(gene, str(gene)) for gene in genes))
            # A run may be older than the graph, and so know of a pair that has gone.
            if found := papers.get((row["mirna"], row["disease"])):
                best = min(
                    found, key=lambda each: (not each.pmid, row["question"] == "direction" and not each.direction)
                )
                row |= literature.finding_of(found).summary() | {
                    "pmid": best.pmid,
                    "sentence": best.sentence or best.title,
                }
        columns = [*COLUMNS, "shared_targets", "pubmed"]
        return {
            mirna: pd.DataFrame(own, columns=columns).astype({"papers": "Int64", "pmid": "Int64"})
            for mirna, own in rows.items()
        }

    def draw(self, mirna: str, table: pd.DataFrame, path: Path) -> None:
        """The signed enclosing subgraph. Where it is large, the cited and then the best connected nodes are drawn."""
        from mirgraph import plots

        (found,) = Extractor(self.data.signs)(self.data.indices([(mirna, self.disease)]), 1).split()
        names = np.array(self.data.mirnas + self.data.diseases)[found["entity"]]
        degree, cited = np.bincount(found["edges"].ravel(), minlength=len(names)), {*table["mirna"], *table["disease"]}
        order = sorted(range(len(names)), key=lambda at: (at > 1, names[at] not in cited, -degree[at]))
        sides = [
            [names[at] for at in order if (found["entity"][at] < len(self.data.mirnas)) == is_mirna]
            for is_mirna in (True, False)
        ]
        edges = list(zip(*names[found["edges"]], found["sign"], strict=True))
        shown = [side[:DRAWN] for side in sides]
        counts = [f"{len(side[:DRAWN])} of {len(side)}" for side in sides]
        title = f"Signed enclosing subgraph: {counts[0]} miRNAs, {counts[1]} diseases"
        plots.subgraph(shown[0], shown[1], edges, title, picture(path))

    def _rows(self, mirna: str, questions: Collection[str]) -> Iterator[dict[str, Any]]:
        pair = self.data.indices([(mirna, self.disease)])[0].tolist()
        for question in questions:
            parts: Parts = (self.explainer.link if question == "score" else self.explainer.direction)(*pair)
            for reason in sorted(parts, key=lambda reason: (reason != BASELINE, -abs(sum(parts[reason].values())))):
                shares, row = parts[reason], {"question": question, "reason": reason}
                largest = sorted(shares, key=lambda cell: -abs(shares[cell]))[:CITED]
                for cell in largest:
                    if cell and abs(shares[cell]) >= LEAST_CITED:
                        names: Names = self.data.names(np.array([cell]))[0]
                        yield row | {"contribution": round(shares.pop(cell), 4), "mirna": names[0], "disease": names[1]}
                if shares:
                    yield row | {"contribution": round(sum(shares.values()), 4)}

    def _shared_targets(self, mirna: str, other: str) -> set[int]:
        found = [set(self.data.biology[name].targets) for name in {mirna, other} if name in self.data.biology]
        return found[0] & found[1] if len(found) == 2 else set()
