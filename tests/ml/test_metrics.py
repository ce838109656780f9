import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from mirgraph.ml import metrics


@given(st.integers(0, 999), st.integers(2, 60), st.booleans())
def test_they_equal_scikit_learns_with_ties_and_weights(seed, size, balanced):
    rng = np.random.default_rng(seed)
    labels, scores = np.append(rng.random(size) < 0.3, [True, False]), rng.integers(6, size=size + 2) / 5
    weights = {"sample_weight": np.where(labels | (not balanced), 1, labels.sum() / (~labels).sum())}
    found = metrics.ranking(labels, scores, balanced=balanced) | metrics.calls(labels, scores >= 0.5, balanced=balanced)
    calls = reference.precision_recall_fscore_support(
        labels, scores >= 0.5, average="binary", zero_division=0, **weights
    )
    expected = dict(zip(("precision", "recall", "f1"), calls, strict=False))
    expected["auc"] = reference.roc_auc_score(labels, scores)
    expected["aupr"] = reference.average_precision_score(labels, scores, **weights)
    assert found == pytest.approx(expected)
    assert metrics.auc_by(np.zeros(len(labels), int), labels, scores) == pytest.approx(expected["auc"])

    def f1(threshold):
        return metrics.calls(labels, scores >= threshold, balanced=True)["f1"]

    assert f1(metrics.best_threshold(labels, scores)) == pytest.approx(max(map(f1, scores)))


def test_top_one_has_a_true_f1_and_shares_ties():
    labels, scores = np.array([[1, 1, 0], [0, 0, 1], [1, 0, 0]], bool), np.array([[3, 2, 1], [3, 2, 1], [1, 1, 0]])
    assert list(metrics.top_one(labels, scores).values()) == pytest.approx([1.5 / 3, 1.5 / 4, 3 / 7, 1 / 3])


def test_recall_at_k_is_within_each_disease():
    diseases, labels = np.array([0, 0, 0, 1, 1]), np.array([1, 0, 1, 1, 0], bool)
    assert metrics.recall_at(1, diseases, labels, np.array([9, 8, 7, 1, 1])) == pytest.approx(1.5 / 3)


def test_calibration_error():
    labels = np.arange(10) < 3
    errors = [metrics.calibration_error(metrics.reliability(labels, np.full(10, p))) for p in (0.3, 0.8, 1.2)]
    assert errors == pytest.approx([0, 0.5, np.nan], nan_ok=True)


def test_repeats_do_not_shrink_the_interval_to_nothing():
    assert metrics.margin(np.array([0.6, 0.7, 0.8, 0.6, 0.8]), 5) == pytest.approx(2.7764 * 0.1 * 0.45**0.5, 1e-3)
    assert metrics.margin(np.tile([0.6, 0.8], 5000), 5) == pytest.approx(1.96 * 0.1 / 2, 1e-2)
