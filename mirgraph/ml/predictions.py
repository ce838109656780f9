"""From runs' answers to tables of predictions."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from mirgraph.ml.dataset import Pairs, index_pairs, positions
from mirgraph.ml.runs import RunFiles

Names = tuple[str, str]
"""A miRNA's name and a disease's."""


class Predictor:
    """Answers each question (link, direction, type) with the first of its runs that can."""

    def __init__(self, runs: Sequence[RunFiles], device: str | None = None) -> None:
        self.by_task = {task: files for files in reversed(runs) for task in files.run.tasks}
        self.runs = [files for files in runs if files in self.by_task.values()]
        self.device = device
        self.mirnas, self.diseases = (
            positions(sorted(set.intersection(*(set(files.manifest[kind]) for files in self.runs))))
            for kind in ("mirnas", "diseases")
        )

    def rank(
        self, mirnas: Collection[str], diseases: Collection[str], known: Collection[Names], top: int, per_disease: bool
    ) -> pd.DataFrame:
        """The best of these miRNAs and diseases' pairs that are not known. Ties go to the earlier name."""
        candidate = np.outer([name in mirnas for name in self.mirnas], [name in diseases for name in self.diseases])
        candidate[tuple(index_pairs(filter(self.covers, known), self.mirnas, self.diseases).T)] = False
        pairs = np.argwhere(candidate)
        found = self._answers(pairs)
        if per_disease:
            order = np.lexsort((-found["link"], pairs[:, 1]))
            disease = pairs[order, 1]
            chosen = order[np.arange(len(order)) - np.searchsorted(disease, disease) < top]
        else:
            chosen = np.argsort(-found["link"], kind="stable")[:top]
        return self._table(pairs[chosen], {task: values[chosen] for task, values in found.items()})

    def score(self, pairs: Sequence[Names]) -> pd.DataFrame:
        """A row for each pair, in order. It is empty for a pair that the runs do not cover."""
        covered = [row for row, pair in enumerate(pairs) if self.covers(pair)]
        indices = index_pairs([pairs[row] for row in covered], self.mirnas, self.diseases)
        table = self._table(indices, self._answers(indices)).set_axis(covered).reindex(range(len(pairs)))
        return table.assign(mirna=[pair[0] for pair in pairs], disease=[pair[1] for pair in pairs])

    def covers(self, pair: Names) -> bool:
        return pair[0] in self.mirnas and pair[1] in self.diseases

    def _answers(self, pairs: Pairs) -> dict[str, np.ndarray]:
        found: dict[str, np.ndarray] = {}
        for files in self.runs:
            mirnas, diseases = (
                np.searchsorted(files.manifest[kind], list(shared))
                for kind, shared in (("mirnas", self.mirnas), ("diseases", self.diseases))
            )
            answers = files.answers(np.column_stack([mirnas[pairs[:, 0]], diseases[pairs[:, 1]]]), self.device)
            found |= {task: values for task, values in answers.items() if self.by_task[task] is files}
        return found

    def _table(self, pairs: Pairs, found: dict[str, np.ndarray]) -> pd.DataFrame:
        table = {
            "mirna": np.array(list(self.mirnas))[pairs[:, 0]],
            "disease": np.array(list(self.diseases))[pairs[:, 1]],
            "score": found["link"].astype(float).round(4),
            "direction": None,
            "p_up": np.nan,
            "type": None,
        }
        if "direction" in found:
            table["p_up"] = p_up = found["direction"].astype(float).round(4)
            table["direction"] = np.where(p_up >= 0.5, "up", "down")
        if "type" in found:
            table["type"] = np.array(self.by_task["type"].manifest["types"])[found["type"]]
        return pd.DataFrame(table)
