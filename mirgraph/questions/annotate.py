"""An experiment's miRNAs against the literature: each row marked for one disease, or the diseases ranked."""

import logging
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from mirgraph.errors import InputError, NotTrained, check_choice
from mirgraph.ingest.expression import Expression, interpret, read_expression
from mirgraph.ingest.mirna_names import sibling_group
from mirgraph.lookup import Lookup
from mirgraph.ml.dataset import Dataset
from mirgraph.prediction import Questions
from mirgraph.questions import literature

Results: TypeAlias = str | Path | pd.DataFrame | Iterable[str]
"""A file, a table with the names in its index or in a column, or the names themselves."""
PREDICTED = {"direction": "predicted_direction", "type": "predicted_type"}
LEAST_MIRNAS = 5
"""A disease with fewer is not tested."""

log = logging.getLogger(__name__)


class Experiment:
    """A user's rows, each with the graph's miRNAs that it covers."""

    def __init__(self, lookup: Lookup, results: Results, columns: Mapping[str, str], fdr: float) -> None:
        if not 0 < fdr <= 1:
            raise InputError(f"--fdr must be above 0 and at most 1, not {fdr}.")
        self.lookup, self.table = lookup, _read(results, columns)
        resolve, count = cache(self._resolved), len(self.table.rows)
        self.nodes, self.notes = zip(*map(resolve, self.table.names), strict=True)
        if not any(self.nodes):
            raise InputError(f"None of the {count:,} names is a miRNA in the graph. {self.notes[0]}")
        self.signs = self.table.signs or [0] * count
        self.significant = [value <= fdr for value in self.table.fdrs] if self.table.fdrs else [True] * count
        if self.table.signs is None and len(self.table.columns) > 1:
            log.warning("No column gives the change. If one does, name it with --column change=HEADING.")
        if unresolved := sum(not nodes for nodes in self.nodes):
            log.warning("%s of %s names could not be resolved.", f"{unresolved:,}", f"{count:,}")

    def annotated(self, disease: str, questions: Callable[[], Questions]) -> pd.DataFrame:
        """Every row, with the verdict. Reports in narrower diseases count."""
        found, rows = literature.findings(self.lookup.database, diseases=[disease]), []
        for nodes, sign in zip(self.nodes, self.signs, strict=True):
            reported = [found[node] for node in nodes if node in found]
            summary = reduce(or_, reported).summary() if reported else {}
            way, change = summary.pop("direction", None), {1: "up", -1: "down"}.get(sign)
            verdict = _verdict(way, change) if reported else "new" if nodes else "unresolved"
            rows.append({"mirna": " ".join(nodes), "change": change, "verdict": verdict, "literature": way, **summary})
        counts = ["up", "down", "papers"]
        ours = pd.DataFrame(rows, columns=["mirna", "change", "verdict", "literature", *counts, "types", "pubmed"])
        ours.insert(2, "significant", self.significant if self.table.fdrs else None)
        ours = ours.astype(dict.fromkeys(counts, "Int64")).assign(note=self.notes)
        try:
            ours = ours.join(self._predictions(questions(), disease, ours["verdict"] == "new"))
        except NotTrained as error:
            log.warning("New rows get no prediction. %s", error)
        columns: list[str] = []
        for name in self.table.columns:
            while name in columns or name in ours:
                name = f"input_{name}"
            columns.append(name)
        table = pd.DataFrame(self.table.rows, columns=columns, dtype=object).infer_objects().join(ours)
        table.attrs |= {"title": disease, "names": self.table.names}
        return table

    def diseases(self, by: str) -> pd.DataFrame:
        """Sibling loci count once. The background is the miRNAs that were measured, where the table says which."""
        from mirgraph.ml import enrichment

        check_choice("order", by, ("enrichment", "agreement"))
        known, signs, names, diseases = _by_group(self.lookup)
        votes: dict[str, set[int]] = {}
        for nodes, sign, hit in zip(self.nodes, self.signs, self.significant, strict=True):
            for group in map(sibling_group, nodes if hit else ()):
                votes.setdefault(group, set()).add(sign)
        measured = {sibling_group(node) for nodes in self.nodes for node in nodes}
        # A table that was cut down to its hits says nothing of the background.
        whole = 2 * len(votes) > len(measured)
        rows = np.flatnonzero([whole or name in measured for name in names])
        hits = np.array([name in votes for name in names[rows]], dtype=bool)
        if not hits.any():
            raise InputError("No significant miRNA has any association. Raise --fdr, or give a list of names.")
        log.info(
            "Testing %s miRNAs against %s.",
            f"{hits.sum():,}",
            f"{len(rows):,} {'in the graph' if whole else 'measured'}",
        )
        columns = np.flatnonzero(known[rows].any(axis=0))
        known, signs = known[np.ix_(rows, columns)], signs[np.ix_(rows, columns)][hits]
        observed, expected, p = enrichment.Null.of_links(known).test(hits)
        ours = np.array([sum(votes[name]) for name in names[rows][hits]])[:, None]
        agree, disagree = ((ours * signs == way).sum(axis=0) for way in (1, -1))
        both = np.maximum(agree + disagree, 1)
        chance = (1 + (ours * abs(signs)).sum(axis=0) * (abs(ours) * signs).sum(axis=0) / both**2) / 2
        p_agreement = enrichment.tail(agree, both * chance, both * chance * (1 - chance))
        figures = {"mirnas": observed, "expected": expected.round(1), "p": p, "agree": agree, "disagree": disagree}
        table = pd.DataFrame({"disease": diseases[columns], **figures, "p_agreement": p_agreement})
        table = table[known.sum(axis=0) >= LEAST_MIRNAS]
        table.insert(4, "fdr", enrichment.fdr(table["p"].to_numpy()))
        table = table.assign(fdr_agreement=enrichment.fdr(table["p_agreement"].to_numpy()))
        order = ["p", "p_agreement"] if by == "enrichment" else ["p_agreement", "p"]
        return table[table["mirnas"] > 0].sort_values([*order, "disease"], ignore_index=True)

    def _resolved(self, name: str) -> tuple[list[str], str]:
        try:
            return self.lookup.mirnas(name), ""
        except InputError as error:
            return [], str(error)

    def _predictions(self, questions: Questions, disease: str, new: pd.Series) -> pd.DataFrame:
        """A mature name may stand for several loci. The one with the best score speaks for it."""
        asked = [(row, node) for row in np.flatnonzero(new) for node in self.nodes[row]]
        table = questions.known.marked(questions.predictor.score([(node, disease) for _, node in asked]))
        table = table.set_axis([row for row, _ in asked]).sort_values("score", ascending=False, kind="stable")
        return table[~table.index.duplicated()].drop(columns=["mirna", "disease", "known"]).rename(columns=PREDICTED)


def _read(results: Results, columns: Mapping[str, str]) -> Expression:
    if isinstance(results, str | Path):
        return read_expression(Path(results), columns)
    if not isinstance(results, pd.DataFrame):
        results = pd.DataFrame({"name": list(results)})
    elif not pd.api.types.is_integer_dtype(results.index):
        results = results.reset_index(names=results.index.name or "", allow_duplicates=True)
    rows = [["" if pd.isna(value) else str(value) for value in row] for row in results.to_numpy(dtype=object)]
    return interpret(list(map(str, results.columns)), rows, columns, "The table")


def _verdict(reported: str | None, change: str | None) -> str:
    if reported == "conflicting":
        return reported
    return ("agrees" if reported == change else "contradicts") if reported and change else "known"


def _by_group(lookup: Lookup) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Whether each group of sibling loci is known in each disease, its sign there, and both sides' names."""
    read = lookup.database.read_columns
    signs: dict[tuple[str, str], set[int]] = {}
    for mirna, disease, sign in read("signed_edges", ["mirna", "disease", "sign"]):
        signs.setdefault((sibling_group(mirna), disease), set()).add(sign)
    tables: dict[str, list] = {
        "associations": [
            (sibling_group(mirna), disease) for mirna, disease in read("associations", ["mirna", "disease"])
        ],
        "signed_edges": [(*pair, sum(found)) for pair, found in signs.items()],
    }
    data = Dataset.from_tables(tables)
    return data.known, data.signs, np.array(data.mirnas), np.array(data.diseases)
