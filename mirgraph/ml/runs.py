"""Trained models on disk: JSON and plain arrays, never pickle."""

import hashlib
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mirgraph import __version__
from mirgraph.errors import InputError
from mirgraph.ml.dataset import Pairs
from mirgraph.ml.models import model_class
from mirgraph.ml.models.base import Model

RUN_FORMAT = 1


class Run(NamedTuple):
    """What the graph records of a trained model."""

    id: str
    model: str
    tasks: list[str]
    settings: str
    """As JSON."""
    seed: int
    version: str
    fingerprint: str
    sources: list[str]
    """The hashes of the files that were loaded at the time."""
    created: str

    @classmethod
    def of(cls, name: str, model: Model, sources: list[str]) -> "Run":
        """The id is made of all that decides the predictions, so training the same thing twice gives one run."""
        settings, fingerprint = json.dumps(asdict(model.settings)), model.data.fingerprint()
        digest = hashlib.sha256(f"{settings} {model.seed} {__version__} {fingerprint}".encode()).hexdigest()[:8]
        created = datetime.now(UTC).isoformat(timespec="milliseconds")
        tasks = list(model.score(np.zeros((1, 2), dtype=int)))
        return cls(f"{name}-{digest}", name, tasks, settings, model.seed, __version__, fingerprint, sources, created)


def answers(model: Model, pairs: Pairs) -> dict[str, np.ndarray]:
    """A number for each task and pair: the model's scores, with the index of the best type in place of all types'."""
    scores = model.score(pairs)
    return {
        task: values.argmax(axis=1).astype(np.int8) if task == "type" else values.astype(np.float32)
        for task, values in scores.items()
    }


class RunFiles:
    """The folder of one run. Where that is quick, it holds every pair's answers, so that a question needs no model."""

    def __init__(self, runs: Path, run: Run) -> None:
        self.run = run
        self.folder = runs / Path(run.id).name

    def save(self, model: Model) -> None:
        from mirgraph.ml.formats import write_dataset

        data = model.data
        with tempfile.TemporaryDirectory(dir=self.folder.parent, prefix=".") as scratch:
            draft = Path(scratch, "new")
            write_dataset(data, draft / "dataset")
            np.savez(draft / "weights.npz", allow_pickle=False, **model.weights)
            if model.scores_quickly:
                every_pair = np.argwhere(np.ones_like(data.known))
                tables = {task: found.reshape(data.known.shape) for task, found in answers(model, every_pair).items()}
                np.savez(draft / "answers.npz", allow_pickle=False, **tables)
            names = {"mirnas": data.mirnas, "diseases": data.diseases, "types": data.types}
            (draft / "run.json").write_text(json.dumps({"format": RUN_FORMAT, **self.run._asdict(), **names}, indent=1))
            if self.folder.exists():
                self.folder.rename(Path(scratch, "old"))
            draft.rename(self.folder)

    def delete(self) -> None:
        if (self.folder / "run.json").exists():
            shutil.rmtree(self.folder)

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """The run, and the names of its miRNAs, diseases and types."""
        with self._explained():
            manifest = json.loads((self.folder / "run.json").read_text())
            if manifest["format"] > RUN_FORMAT:
                raise InputError(f"Run {self.run.id} was saved by a newer mirgraph. Upgrade to use it.")
        return manifest

    def model(self, device: str = "cpu") -> Model:
        """The trained model, as it was when it was saved."""
        from mirgraph.ml.formats import read_dataset

        model = model_class(self.run.model)(json.loads(self.manifest["settings"]), seed=self.run.seed, device=device)
        model.data = read_dataset(self.folder / "dataset")
        model.weights = self._arrays("weights.npz")
        return model

    def answers(self, pairs: Pairs, device: str | None = None) -> dict[str, np.ndarray]:
        """The stored answers; or the model's, if there are none or a device is named."""
        if device or not (self.folder / "answers.npz").exists():
            return answers(self.model(device or "cpu"), pairs)
        return {task: table[pairs[:, 0], pairs[:, 1]] for task, table in self._arrays("answers.npz").items()}

    def _arrays(self, name: str) -> dict[str, np.ndarray]:
        with self._explained(), np.load(self.folder / name, allow_pickle=False) as arrays:
            return dict(arrays)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(
                f"The files of run {self.run.id} are missing or damaged in {self.folder}. "
                f"Use the workspace that trained it, or run `mirgraph train {self.run.model}`."
            ) from error
