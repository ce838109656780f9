"""What the experiments share: their data, and the ways to compare models on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mirgraph import plots
from mirgraph.ml import evaluation
from mirgraph.ml.dataset import Dataset
from mirgraph.ml.splits import Split
from mirgraph.ml.trial import Protocol


@dataclass(frozen=True)
class Lab:
    """What an experiment runs on, and where its picture goes."""

    data: Dataset
    picture: Path
    repeats: int = 1
    seed: int = 0
    cutoff: int | None = None

    def evaluate(
        self, models: Sequence[str], task: str, split: str = "pairs", *, hidden: float = 0, **options: Any
    ) -> evaluation.Evaluation:
        """`hidden` is the share of the pairs that are dropped from the data first."""
        known = np.random.default_rng(self.seed).permutation(np.argwhere(self.data.known))
        data = self.data.without(known[: round(hidden * len(known))])
        chosen = evaluation.candidates(models, task, options.pop("settings", {}), options.pop("grid", {}))
        protocol = Protocol(task, Split(split))
        return evaluation.evaluate(data, chosen, protocol, repeats=self.repeats, seed=self.seed, **options)

    def compare(self, *parts: tuple[Sequence[str], str, str]) -> pd.DataFrame:
        """A table of results for each list of models, task and split."""
        tables = [self.evaluate(*part).table for part in parts]
        titled = [(f"{task}, {split} held out", Protocol(task, Split(split)).headline) for _, task, split in parts]
        plots.comparison([(*head, table) for head, table in zip(titled, tables, strict=True)], self.picture)
        return pd.concat(tables, ignore_index=True)

    def sweep(self, along: str, title: str, results: dict[Any, evaluation.Evaluation]) -> pd.DataFrame:
        table = pd.concat({value: found.table for value, found in results.items()}, names=[along]).reset_index(0)
        plots.sweep(table, along, "auc", title, self.picture)
        return table.reset_index(drop=True)
