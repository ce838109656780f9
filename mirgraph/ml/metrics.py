"""From held-out labels and scores to figures. docs/evaluation.md defines each."""

import numpy as np
import pandas as pd

BINS = 10


def ranking(labels: np.ndarray, scores: np.ndarray, *, balanced: bool = False) -> dict[str, float]:
    """AUC and average precision. `balanced` weighs the negatives as if they were as many as the positives."""
    if labels.all() or not labels.any():
        return {"auc": np.nan, "aupr": np.nan}
    hits, misses, _ = curve(labels, scores)
    recall, fallout = np.append(0, hits / hits[-1]), np.append(0, misses / misses[-1])
    precision = hits / (hits + misses * (hits[-1] / misses[-1] if balanced else 1))
    return {"auc": float(np.trapezoid(recall, fallout)), "aupr": float(np.diff(recall) @ precision)}


def curve(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each distinct score from the top: the positives and the negatives that reach it, and the score."""
    distinct, level = np.unique(-scores, return_inverse=True)
    return np.bincount(level, labels).cumsum(), np.bincount(level, ~labels).cumsum(), -distinct


def calls(labels: np.ndarray, called: np.ndarray, *, balanced: bool = False) -> dict[str, float]:
    """F1, precision and recall of yes-or-no calls."""
    hits, misses = (labels & called).sum(), (~labels & called).sum()
    misses = misses * (labels.sum() / max((~labels).sum(), 1) if balanced else 1)
    precision, recall = hits / ((hits + misses) or 1), hits / max(labels.sum(), 1)
    return {"f1": _f1(precision, recall), "precision": precision, "recall": recall}


def best_threshold(labels: np.ndarray, scores: np.ndarray) -> float:
    """The score from which calls have the best balanced F1."""
    if labels.all() or not labels.any():
        return 0.5
    hits, misses, thresholds = curve(labels, scores)
    return float(thresholds[np.argmax(hits / (hits + hits[-1] + misses * hits[-1] / misses[-1]))])


def top_one(labels: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """Of the best type of each pair. `top1_macro_recall` is what WeightTDAIGN's paper calls top-1 F1."""
    hits = top_hits(labels, scores)
    precision, recall = hits.mean(), hits.sum() / labels.sum()
    return {
        "top1_precision": precision,
        "top1_recall": recall,
        "top1_f1": _f1(precision, recall),
        "top1_macro_recall": (hits / labels.sum(axis=1)).mean(),
    }


def top_hits(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Whether each pair's best type is true. Types that tie share the call, so their order does not matter."""
    best = scores == scores.max(axis=1, keepdims=True)
    return (labels & best).sum(axis=1) / best.sum(axis=1)


def reliability(labels: np.ndarray, chances: np.ndarray) -> pd.DataFrame:
    """For each tenth of the range of probabilities: their sum, how many came true, and their number.

    Scores outside 0 to 1 are no probabilities, and have a bin of their own, -1.
    """
    table = pd.DataFrame({"predicted": chances.ravel(), "observed": labels.ravel(), "count": 1})
    bins = np.minimum(table["predicted"] * BINS // 1, BINS - 1)
    return table.groupby(bins.where(table["predicted"].between(0, 1), -1).to_numpy()).sum()


def calibration_error(bins: pd.DataFrame) -> float:
    """The expected calibration error of one or more `reliability` tables, pooled."""
    bins = bins.groupby(level=0).sum()
    return np.nan if -1 in bins.index else abs(bins["predicted"] - bins["observed"]).sum() / bins["count"].sum()


def auc_by(groups: np.ndarray, labels: np.ndarray, scores: np.ndarray) -> float:
    """The mean AUC within each group that has both labels."""
    ranks = pd.Series(scores).groupby(groups).rank().to_numpy()
    positives, negatives = np.bincount(groups, labels), np.bincount(groups, ~labels)
    wins = np.bincount(groups, ranks * labels) - positives * (positives + 1) / 2
    both = (positives > 0) & (negatives > 0)
    return float(np.mean(wins[both] / (positives * negatives)[both])) if both.any() else np.nan


def recall_at(k: int, groups: np.ndarray, labels: np.ndarray, scores: np.ndarray) -> float:
    """The share of the positives that are among the best k of their group. Ties at the edge count in proportion."""
    within = pd.Series(-scores).groupby(groups)
    first, last = (within.rank(method=method).to_numpy()[labels] for method in ("min", "max"))
    return float(np.clip((k - first + 1) / (last - first + 1), 0, 1).mean())


def margin(values: np.ndarray, folds: int) -> float:
    """Half the width of a 95% interval for the mean over folds and repeats.

    Folds share training data, so the variance has Nadeau and Bengio's correction, and repeats never take it to zero.
    """
    from scipy.special import stdtrit

    values = values[~np.isnan(values)]
    if len(values) < 2:
        return np.nan
    overlap = 1 / (folds - 1) if folds > 1 else 0
    return float(stdtrit(len(values) - 1, 0.975) * np.sqrt(values.var(ddof=1) * (1 / len(values) + overlap)))


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / ((precision + recall) or 1)
