import numpy as np
import pytest
import tensorly as tl
from numpy.linalg import inv, norm

from mirgraph.ml.benchmarks import read_typed
from mirgraph.ml.models.weighttdaign import Decomposition, WeightTDAIGN, WeightTDAIGNSettings, views
from tests.samples import random_dataset


def plain_fit(X, sides, s):
    """The update rules as written, on dense unfoldings, a row and a view at a time."""
    rng = np.random.RandomState(0)
    factors, W, mu, state = [rng.rand(size, s.rank) for size in X.shape], np.ones(X.shape), 1e-6, []
    for mode, (matrices, a) in enumerate(zip(sides, (s.alpha, s.beta), strict=True)):
        for S in matrices:
            rng, tall = np.random.RandomState(len(state) + 1), (len(S), s.embedding)
            A, Q, C, F = rng.rand(*tall), rng.rand(s.embedding, s.rank), rng.rand(*tall), rng.rand(*tall)
            state.append((mode, a, S, A, Q, C, F, 0, 0))
    eye = np.eye(s.embedding)
    for _ in range(s.episodes):
        for _ in range(s.max_sweeps):
            old = tl.cp_to_tensor((None, factors))
            for mode in range(3):
                K = tl.tenalg.khatri_rao(factors, skip_matrix=mode)
                own = [view for view in state if view[0] == mode]
                pull = sum((a * A @ Q for _, a, _, A, Q, *_ in own), np.zeros_like(factors[mode]))
                ridge = (sum(view[1] for view in own) + s.lam) * np.eye(s.rank)
                rows = zip(tl.unfold(W, mode), tl.unfold(X, mode), pull, strict=True)
                factors[mode] = np.array([((w * x) @ K + p) @ inv(K.T @ np.diag(w) @ K + ridge) for w, x, p in rows])
            for index, (mode, a, S, _, Q, C, F, Y, H) in enumerate(state):
                U, L = factors[mode], np.diag(S.sum(axis=1)) - S
                right = 2 * a * S.T @ C + 2 * a * U @ Q.T + mu * (C + F) + Y + H
                A = right @ inv(2 * a * C.T @ C + 2 * a * Q @ Q.T + 2 * mu * eye)
                C = (2 * a * S @ A + mu * A - Y) @ inv(2 * a * A.T @ A + mu * eye)
                F = inv(2 * a * L + mu * np.eye(len(S))) @ (mu * A - H)
                Q = inv(A.T @ A + np.diag(0.5 / np.maximum(norm(Q, axis=1), 1e-8))) @ A.T @ U
                state[index] = mode, a, S, A, Q, C, F, Y + mu * (C - A), H + mu * (F - A)
            mu, new = min(1.15 * mu, 1e6), tl.cp_to_tensor((None, factors))
            if norm(new - old) / norm(old) < s.tolerance:
                break
        W = np.where((X == 1) & (new < s.threshold), s.weight, 1)
    return new


@pytest.mark.parametrize("changes", [{"episodes": 1, "max_sweeps": 3}, {}, {"alpha": 0.3, "beta": 0.1, "weight": 3}])
def test_the_fast_path_equals_the_dense_algebra(changes):
    data, settings = random_dataset(30, 22), WeightTDAIGNSettings(rank=3, embedding=5, **changes)
    fast = tl.cp_to_tensor((None, Decomposition(data.typed, *views(data), settings, seed=0).run()))
    assert fast == pytest.approx(plain_fit(data.typed.astype(float), views(data), settings), abs=1e-4)


def test_the_projections_do_not_collapse(real):
    data = read_typed(real / "benchmarks/mda-v2.0-4")
    fit = Decomposition(data.typed, *views(data), WeightTDAIGNSettings(), seed=0)
    fit.run()
    for side, factor in zip(fit.sides, fit.factors, strict=False):
        assert (norm(side.A @ side.Q, axis=(1, 2)) / norm(factor) > 0.2).all()


def test_held_out_top_1_precision_on_the_authors_data(real):
    data, hits = read_typed(real / "benchmarks/mda-v3.2-3"), []
    for fold in np.array_split(np.random.default_rng(0).permutation(np.argwhere(data.known)), 5):
        model = WeightTDAIGN()
        model.fit(data.without(fold))
        hits.extend(data.typed[*fold.T, model.score(fold)["type"].argmax(axis=1)])
    assert np.mean(hits) == pytest.approx(0.582, abs=0.03)
