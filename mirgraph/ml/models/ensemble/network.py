"""A small neural network from features to log-odds. It is fitted by scikit-learn, and run with NumPy alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

PENALTIES = (0.03, 0.3, 3.0)
HIDDEN, BATCH = 32, 512
CACHED_ROWS = 512
"""So many rows at a time keep the hidden layer in the processor's cache."""


class Network(NamedTuple):
    """log-odds = relu(x first + bias) second + offset"""

    first: np.ndarray
    bias: np.ndarray
    second: np.ndarray
    offset: np.ndarray

    def __call__(self, rows: np.ndarray, by_type: np.ndarray | None = None) -> np.ndarray:
        """With `by_type`, of pairs x types x further columns, a column of log-odds for each type."""
        if len(rows) > CACHED_ROWS:
            blocks = [slice(low, low + CACHED_ROWS) for low in range(0, len(rows), CACHED_ROWS)]
            return np.concatenate([self(rows[at], None if by_type is None else by_type[at]) for at in blocks])
        hidden = rows @ self.first[: rows.shape[1]] + self.bias
        if by_type is not None:
            hidden = np.ascontiguousarray(by_type.swapaxes(0, 1)) @ self.first[rows.shape[1] :] + hidden
        return (np.maximum(hidden, 0, out=hidden) @ self.second + self.offset).T

    def contributions(self, row: np.ndarray, reference: np.ndarray) -> np.ndarray:
        """Each column's part of the change in log-odds from the reference: its integrated gradient, which is exact."""
        start, end = (each.astype(float) @ self.first + self.bias for each in (reference, row))
        active = np.divide(
            np.maximum(end, 0) - np.maximum(start, 0), end - start, out=1.0 * (end > 0), where=end != start
        )
        return (row - reference) * (self.first @ (active * self.second))


class Examples(NamedTuple):
    rows: np.ndarray
    labels: np.ndarray
    checking: np.ndarray
    """The rows to leave out while the penalty is chosen."""
    shift: float = 0
    """How far the sampling of the rows has raised the log-odds."""


def fit(examples: Sequence[Examples], members: int, steps: int, seed: int) -> Network:
    """The mean of several networks, with the penalty that does best on the checking rows."""
    rows, labels, checking = (np.concatenate([part[at] for part in examples]) for at in range(3))
    mean = rows.mean(axis=0, dtype=float)
    # A few columns at a time, because each takes a copy in double precision.
    spread = np.concatenate([part.std(axis=0, dtype=float) for part in np.array_split(rows, 8, axis=1)])
    # A column that never varied in training must not sway a prediction.
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6).astype(np.float32)
    rows -= mean.astype(np.float32)
    rows *= scale

    def loss(penalty: float) -> float:
        logits = _member(rows[~checking], labels[~checking], penalty, seed, steps // 2)(rows[checking])
        return np.logaddexp(0, np.where(labels[checking], -logits, logits)).sum()

    penalty = min(PENALTIES, key=loss)
    parts = [_member(rows, labels, penalty, seed + number, steps) for number in range(members)]
    first, bias, second, offset = blend(parts, [1 / members] * members)
    first *= scale[:, None]
    shift = np.mean([part.shift for part in examples])
    return Network(first, (bias - mean @ first).astype(np.float32), second, offset - shift)


def blend(networks: Sequence[Network], shares: Sequence[float]) -> Network:
    """One wider network, whose log-odds are a weighted sum of theirs."""
    first, bias, second, offset = zip(*networks, strict=True)
    second = np.concatenate([share * part for share, part in zip(shares, second, strict=True)])
    return Network(np.hstack(first), np.concatenate(bias), second, np.dot(shares, offset))


def _member(rows: np.ndarray, labels: np.ndarray, penalty: float, seed: int, steps: int) -> Network:
    from sklearn.neural_network import MLPClassifier

    # An average row of each label lets data that has only one label be fitted too.
    rows, labels = np.pad(rows, [(0, 2), (0, 0)]), np.append(labels, [False, True])
    epochs = int(np.clip(steps * BATCH // len(rows), 1, steps // 20))
    options = {"batch_size": min(BATCH, len(rows)), "learning_rate_init": 2e-3}
    fitted = MLPClassifier((HIDDEN,), alpha=penalty, random_state=np.random.RandomState(seed), **options)
    for _ in range(epochs):
        fitted.partial_fit(rows, labels, classes=[False, True])
    return Network(fitted.coefs_[0], fitted.intercepts_[0], fitted.coefs_[1][:, 0], fitted.intercepts_[1])
