"""Comparing models."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from mirgraph.api.exports import Exports
from mirgraph.errors import check_choice
from mirgraph.ml.models import DEFAULT

if TYPE_CHECKING:
    from mirgraph.ml.dataset import Dataset
    from mirgraph.ml.models.base import Model


class Evaluating(Exports):
    def evaluate(
        self,
        *models: "str | type[Model]",
        task: str,
        split: str = "siblings",
        dataset: "str | Path | Dataset" = "graph",
        folds: int = 5,
        repeats: int = 1,
        seed: int = 0,
        cutoff: int | None = None,
        k: int = 20,
        settings: Mapping[str, Any] | None = None,
        grid: Mapping[str, Sequence[Any]] | None = None,
        both_signs: bool = False,
        min_types: int = 0,
        biology: bool = True,
        scores: str | Path | None = None,
        plot: str | Path | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
        device: str = "cpu",
    ) -> pd.DataFrame:
        """Held-out figures: a row for each model, by name or as a class, and for each plain baseline.

        `grid` gives values to choose from inside each training fold. `scores` is a file for every held-out prediction,
        and `plot` one for their curves. docs/evaluation.md defines the splits and the columns.
        """
        from mirgraph import assessment
        from mirgraph.datasets import filtered
        from mirgraph.ml import evaluation
        from mirgraph.ml.splits import Split
        from mirgraph.ml.trial import Protocol

        chosen = evaluation.candidates(models or [DEFAULT], task, settings or {}, grid or {})
        outputs = assessment.Outputs(scores, plot)
        data = self.dataset(dataset, biology=biology) if isinstance(dataset, str | Path) else dataset
        data, protocol = filtered(data, both_signs, min_types), Protocol(task, Split(split, folds, cutoff), k, device)
        with evaluation.in_parallel(jobs, cluster):
            found = evaluation.evaluate(data, chosen, protocol, repeats=repeats, seed=seed, keep=bool(scores or plot))
        outputs.write(found, protocol)
        return found.table

    def experiment(
        self,
        name: str,
        folder: str | Path,
        *,
        dataset: str | Path | None = None,
        repeats: int = 1,
        seed: int = 0,
        cutoff: int | None = None,
        jobs: int | None = None,
        cluster: str | None = None,
    ) -> pd.DataFrame:
        """Run one of the papers' experiments. Its table and its picture also go into the folder, under its name."""
        from mirgraph import experiments
        from mirgraph.ml.evaluation import in_parallel

        check_choice("experiment", name, experiments.EXPERIMENTS)
        data = self.dataset(dataset or experiments.EXPERIMENTS[name][1])
        with in_parallel(jobs, cluster):
            return experiments.run(name, experiments.Lab(data, Path(folder, f"{name}.png"), repeats, seed, cutoff))
