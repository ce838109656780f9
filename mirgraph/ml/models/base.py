"""The interface of every model."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

import numpy as np

from mirgraph.errors import InputError, check_choice
from mirgraph.ml.dataset import Dataset, Pairs

TASKS = ("link", "direction", "type")


class NothingToLearn(InputError):
    """The data lacks the kind of evidence that a model learns from."""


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
    defaults: ClassVar[Settings]
    optional_views: ClassVar[tuple[str, ...]] = ()
    """Similarities that the model uses if the data has them."""
    data: Dataset

    def __init__(self, settings: Mapping[str, Any] | None = None, *, seed: int = 0, device: str = "cpu") -> None:
        for name in settings or {}:
            check_choice("setting", name, vars(self.defaults))
        if not 0 <= seed < 2**31:
            raise InputError(f"The seed must be from 0 to {2**31 - 1}, not {seed}.")
        self.settings: Any = type(self.defaults)(**(settings or {}))
        self.seed = seed
        self.device = device
        self.weights: dict[str, np.ndarray] = {}

    @property
    def scores_quickly(self) -> bool:
        """Whether scoring every pair takes about as long as training, or less."""
        return True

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
