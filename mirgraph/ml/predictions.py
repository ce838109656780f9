"""From runs' answers to tables of predictions."""

import json
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd

from mirgraph.errors import InputError
from mirgraph.ml.dataset import Pairs, index_pairs, positions
from mirgraph.ml.runs import RunFiles

Names = tuple[str, str]
"""A miRNA's name and a disease's."""

TASK_OF = {"link": "link", "lift": "link", "direction": "direction", "type": "type", "p_type": "type"}


class Predictor:
    """Answers each question (link, direction, type) with the first of its runs that can."""

    def __init__(self, runs: Sequence[RunFiles], device: str | None = None) -> None:
        self.by_task = {task: files for files in reversed(runs) for task in files.run.tasks}
        self.runs = [files for files in runs if files in self.by_task.values()]
        self.device = device
        self.mirnas = set.intersection(*(files.mirnas for files in self.runs))
        self.diseases = set.intersection(*(files.diseases for files in self.runs))

    def rank(
        self, mirnas: set[str], diseases: set[str], known: Collection[Names], top: int, per_disease: bool, by: str
    ) -> pd.DataFrame:
        """The best of these miRNAs and diseases' pairs that are not known. Ties go to the earlier name."""
        rows, columns = positions(sorted(mirnas & self.mirnas)), positions(sorted(diseases & self.diseases))
        candidate = np.ones((len(rows), len(columns)), dtype=bool)
        candidate[*index_pairs((pair for pair in known if pair[1] in columns and pair[0] in rows), rows, columns).T] = 0
        pairs = np.argwhere(candidate)
        found = self._answers(rows, columns, pairs)
        if by == "lift" and by not in found:
            raise InputError("Only the ensemble gives a lift. Run `mirgraph train`, and leave out --model.")
        values = np.full(candidate.shape, -np.inf)
        values[candidate] = found["lift" if by == "lift" else "link"]
        # Only what reaches the value at the last place needs sorting.
        pool = values if per_disease else values.reshape(-1, 1)
        least = np.partition(pool, -top, axis=0)[-top] if len(pool) > top else -np.inf
        chosen = np.flatnonzero((values >= least)[candidate])
        group = pairs[chosen, 1] * per_disease
        order = np.lexsort((-values[*pairs[chosen].T], group))
        chosen = chosen[order][np.arange(len(order)) - np.searchsorted(group[order], group[order]) < top]
        return self._table(rows, columns, pairs[chosen], {name: each[chosen] for name, each in found.items()})

    def score(self, pairs: Sequence[Names]) -> pd.DataFrame:
        """A row for each pair, in order. It is empty for a pair that the runs do not cover."""
        covered = {at: pair for at, pair in enumerate(pairs) if pair[0] in self.mirnas and pair[1] in self.diseases}
        rows, columns = (positions(sorted({pair[end] for pair in covered.values()})) for end in (0, 1))
        indices = index_pairs(covered.values(), rows, columns)
        table = self._table(rows, columns, indices, self._answers(rows, columns, indices))
        table = table.set_axis(list(covered)).reindex(range(len(pairs)))
        return table.assign(mirna=[pair[0] for pair in pairs], disease=[pair[1] for pair in pairs])

    def _answers(self, mirnas: Iterable[str], diseases: Iterable[str], pairs: Pairs) -> dict[str, np.ndarray]:
        found: dict[str, np.ndarray] = {}
        for files in self.runs:
            answers = files.answers(list(mirnas), list(diseases), pairs, self.device)
            found |= {name: values for name, values in answers.items() if self.by_task[TASK_OF[name]] is files}
        return found

    def _table(
        self, mirnas: Iterable[str], diseases: Iterable[str], pairs: Pairs, found: dict[str, np.ndarray]
    ) -> pd.DataFrame:
        table = {
            "mirna": np.array(list(mirnas), dtype=str)[pairs[:, 0]],
            "disease": np.array(list(diseases), dtype=str)[pairs[:, 1]],
            "score": _rounded(found["link"]),
            "direction": None,
            "p_up": np.nan,
            "type": None,
            "p_type": found["p_type"].astype(float).round(4) if "p_type" in found else np.nan,
            "lift": _rounded(found["lift"]) if "lift" in found else np.nan,
        }
        if "direction" in found:
            sure = json.loads(self.by_task["direction"].run.settings).get("sure", 0.5)
            table["p_up"] = p_up = found["direction"].astype(float).round(4)
            table["direction"] = np.select([p_up >= sure, p_up <= 1 - sure], ["up", "down"], "unclear")
        if "type" in found:
            table["type"] = np.array(self.by_task["type"].manifest["types"])[found["type"]]
        return pd.DataFrame(table)


def _rounded(values: np.ndarray) -> list[float]:
    """To four decimals, or to three digits where that keeps more."""
    return [round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}") for value in values.tolist()]
