"""Trained models on disk: JSON and plain arrays, never pickle."""

import hashlib
import json
import shutil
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
from mirgraph.atomic import replacing_folder
from mirgraph.errors import InputError
from mirgraph.ml.dataset import Pairs, locate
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
        tasks = model.learnt
        return cls(f"{name}-{digest}", name, tasks, settings, model.seed, __version__, fingerprint, sources, created)


def answers(model: Model, pairs: Pairs) -> dict[str, np.ndarray]:
    """A number for each task and pair: the model's scores, with the index of the best type in place of all types'."""
    found = {name: values.astype(np.float32, copy=False) for name, values in model.score(pairs).items()}
    if "type" in found:
        found |= {"p_type": found["type"].max(axis=1)} if model.calibrated else {}
        found["type"] = found["type"].argmax(axis=1).astype(np.int8)
    return found


class RunFiles:
    """The folder of one run. Where that is quick, it holds every pair's answers, so that a question needs no model."""

    def __init__(self, runs: Path, run: Run) -> None:
        self.run = run
        self.folder = runs / Path(run.id).name

    def save(self, model: Model, accuracy: dict[str, Any] | None = None) -> None:
        from mirgraph.ml.formats import write_dataset

        wider = model.with_unstudied()
        data = wider.data
        with replacing_folder(self.folder) as draft:
            write_dataset(model.data, draft / "dataset")
            np.savez(draft / "weights.npz", allow_pickle=False, **model.weights)
            if model.scores_quickly:
                every_pair = np.argwhere(np.ones_like(data.known))
                tables = {task: found.reshape(data.known.shape) for task, found in answers(wider, every_pair).items()}
                np.savez(draft / "answers.npz", allow_pickle=False, **tables)
            manifest = {"format": RUN_FORMAT, **self.run._asdict(), "accuracy": accuracy or {}}
            manifest |= {"mirnas": data.mirnas, "diseases": data.diseases, "types": data.types}
            manifest["on_demand"] = sorted(data.tree.keys() - set(data.diseases)) if model.covers_unstudied else []
            (draft / "run.json").write_text(json.dumps(manifest, indent=1))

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
            if not manifest.keys() >= {"settings", "mirnas", "diseases", "types"}:
                raise self._damaged()
        return manifest

    @property
    def mirnas(self) -> set[str]:
        """Those that the run can answer for."""
        return set(self.manifest["mirnas"])

    @property
    def diseases(self) -> set[str]:
        """Those with stored answers, and the MeSH diseases without associations, which are scored on demand."""
        return {*self.manifest["diseases"], *self.manifest.get("on_demand", ())}

    def model(self, device: str = "cpu") -> Model:
        """The trained model, as it was when it was saved."""
        from mirgraph.ml.formats import read_dataset

        model = model_class(self.run.model)(json.loads(self.manifest["settings"]), seed=self.run.seed, device=device)
        try:
            model.data = read_dataset(self.folder / "dataset")
        except InputError as error:
            raise self._damaged() from error
        if model.data.fingerprint() != self.run.fingerprint:
            raise self._damaged()
        model.weights = self._arrays("weights.npz")
        return model

    def answers(
        self, mirnas: list[str], diseases: list[str], pairs: Pairs, device: str | None = None
    ) -> dict[str, np.ndarray]:
        """For pairs of indices into these names: the stored answers; or the model's, without any or with a device."""
        rows, columns = locate(mirnas, self.manifest["mirnas"]), locate(diseases, self.manifest["diseases"])
        if device or (columns < 0).any() or not (self.folder / "answers.npz").exists():
            model = self.model(device or "cpu").with_unstudied(diseases)
            rows, columns = locate(mirnas, model.data.mirnas), locate(diseases, model.data.diseases)
            return answers(model, np.column_stack([rows[pairs[:, 0]], columns[pairs[:, 1]]]))
        cells = rows[pairs[:, 0]] * len(self.manifest["diseases"]) + columns[pairs[:, 1]]
        return {name: table.take(cells) for name, table in self._arrays("answers.npz").items()}

    def _arrays(self, name: str) -> dict[str, np.ndarray]:
        with self._explained(), np.load(self.folder / name, allow_pickle=False) as arrays:
            return dict(arrays)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise self._damaged() from error

    def _damaged(self) -> InputError:
        return InputError(
            f"The files of run {self.run.id} are missing or damaged in {self.folder}. "
            f"Use the workspace that trained it, or run `mirgraph train {self.run.model}`."
        )
