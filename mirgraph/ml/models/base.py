"""The interface of every model."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from mirgraph.errors import InputError, check_choice
from mirgraph.ml.dataset import Dataset, Pairs
from mirgraph.progress import track

TASKS = ("link", "direction", "type")
TRIPLES = "triples"
"""Among the tasks given to `fit`, it says that `score_triples` will be called."""
THREADS = 4

Result = TypeVar("Result")


class NothingToLearn(InputError):
    """The data lacks the kind of evidence that a model learns from."""


@contextmanager
def one_thread() -> Iterator[None]:
    """The products here are too small to share between threads, and one thread gives the same sums on any machine."""
    import scipy.linalg  # noqa: F401  Only a library that is loaded can be limited.
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def in_threads(work: Callable[[Pairs], Result], batches: Sequence[Pairs]) -> Iterator[Result]:
    """Score batches side by side, and give the results in order. Each batch is still computed by one thread."""
    with ThreadPoolExecutor(min(THREADS, os.cpu_count() or 1)) as pool:
        yield from track(pool.map(work, batches), "Scoring pairs", total=len(batches))


def need_signs(model: str, data: Dataset) -> None:
    if not (data.signs > 0).any() or not (data.signs < 0).any():
        raise NothingToLearn(f"{model} learns from pairs that are up and pairs that are down. Load HMDD v3 or v4.")


def setting(default: float, low: float = 0, high: float = math.inf) -> Any:
    """A field of a model's settings, with the range that it must lie in."""
    return field(default=default, metadata={"low": low, "high": high})


@dataclass(frozen=True)
class Settings:
    """A model's settings. Values may arrive as text, from the command line."""

    def __post_init__(self) -> None:
        for option in fields(self):
            kind = int if isinstance(option.default, int) else float
            given, (low, high) = getattr(self, option.name), option.metadata.values()
            try:
                value = kind(str(given))
            except ValueError:
                value = math.nan
            if not (low <= value <= high and math.isfinite(value)):
                limits = f"of at least {low}" if high == math.inf else f"from {low} to {high}"
                raise InputError(f"{option.name} must be a {'whole ' * (kind is int)}number {limits}, not {given!r}.")
            object.__setattr__(self, option.name, value)


class Model(ABC):
    """Learns from a data set, then scores any pairs of its miRNAs and diseases.

    All that `fit` learns is in `weights`, as plain arrays. So a model is saved without pickle, and restored by
    giving a new one the same settings, seed, `data` and `weights`.
    """

    tasks: ClassVar[tuple[str, ...]]
    defaults: ClassVar[Settings] = Settings()
    optional_views: ClassVar[tuple[str, ...]] = ()
    """Similarities that the model uses if the data has them."""
    covers_unstudied: ClassVar[bool] = False
    """Whether its weights also serve for miRNAs and diseases that were not in the data."""
    calibrated: ClassVar[bool] = False
    """Whether its type scores are probabilities."""
    data: Dataset

    def __init__(self, settings: Mapping[str, Any] | None = None, *, seed: int = 0, device: str = "cpu") -> None:
        if settings and not vars(self.defaults):
            raise InputError(f"{type(self).__name__} has no settings.")
        for name in settings or {}:
            check_choice("setting", name, vars(self.defaults))
        if not 0 <= seed < 2**31:
            raise InputError(f"The seed must be from 0 to {2**31 - 1}, not {seed}.")
        self.settings: Any = replace(self.defaults, **(settings or {}))
        self.seed = seed
        self.device = device
        self.weights: dict[str, np.ndarray] = {}

    @property
    def scores_quickly(self) -> bool:
        """Whether scoring every pair takes about as long as training, or less."""
        return True

    @property
    def learnt(self) -> list[str]:
        """The tasks that the data allowed."""
        return [task for task in self.score(np.zeros((1, 2), dtype=int)) if task in TASKS]

    def with_unstudied(self, diseases: Iterable[str] = ()) -> Self:
        """The same trained model over all of miRBase and these diseases too, if it `covers_unstudied`."""
        wider = copy(self)
        wider.data = self.data.with_unstudied(diseases) if self.covers_unstudied else self.data
        return wider

    @abstractmethod
    def fit(self, data: Dataset, tasks: Collection[str] = TASKS) -> None:
        """Learn from the data. A model may skip the work for tasks that are not asked for."""

    @abstractmethod
    def score(self, pairs: Pairs) -> dict[str, np.ndarray]:
        """An array for each task that was learnt, with a row for each pair.

        - link: higher means more likely to be reported. It is not a probability that the pair is true.
        - direction: the probability of up, given that the pair has a direction.
        - type: a column for each of `data.types`; the highest is the prediction.
        """

    def score_triples(self, pairs: Pairs) -> np.ndarray:
        """A column for each of `data.classes`: how likely the pair is to be reported with that class."""
        scores = self.score(pairs)
        if not self.data.types and "direction" in scores:
            return scores["link"][:, None] * np.column_stack([1 - scores["direction"], scores["direction"]])
        return scores["link"][:, None] * scores.get("type", np.ones(len(self.data.classes)))


class Embedding(Model):
    """A model that learns a vector for each pair."""

    def embed(self, pairs: Pairs) -> np.ndarray:
        """By default, the miRNA's vector and the disease's, side by side."""
        return np.hstack([self.weights["mirna"][pairs[:, 0]], self.weights["disease"][pairs[:, 1]]])
