"""The fast updates against the plain formulas, with dense unfoldings."""

import numpy as np
import pytest
from scipy.linalg import khatri_rao, solve_sylvester

from mirgraph.ml import similarity
from mirgraph.ml.models import model_class
from tests.samples import random_dataset

DATA = random_dataset()


def least_squares_terms(factors, mode):
    K = khatri_rao(*factors[:mode], *factors[mode + 1 :])
    return np.moveaxis(DATA.typed, mode, 0).reshape(len(factors[mode]), -1) @ K, K.T @ K


def cp(U, XK, KK, S, a, lam, state):
    return XK @ np.linalg.pinv(KK)


def tfai(U, XK, KK, S, a, lam, state):
    return solve_sylvester(a * (np.diag(S.sum(axis=1)) - S) + lam * np.eye(len(S)), KK, XK)


def tdrc(U, XK, KK, S, a, lam, state):
    S, (Y, rho), eye = S - np.eye(len(S)), state, np.eye(len(KK))
    R = np.linalg.solve(a * np.kron(U.T @ U, U.T @ U) + lam * np.eye(KK.size), a * (U.T @ S @ U).ravel()).reshape(
        KK.shape
    )
    J = (a * S.T @ U @ R + rho * U + Y) @ np.linalg.inv(a * R.T @ U.T @ U @ R + rho * eye)
    U = (XK + a * S @ J @ R.T + rho * J - Y) @ np.linalg.inv(KK + a * R @ J.T @ J @ R.T + rho * eye)
    state[:] = Y + rho * (U - J), 1.1 * rho
    return U


@pytest.mark.parametrize("update", [cp, tfai, tdrc])
def test_ten_sweeps(update):
    model = model_class(update.__name__)({"max_sweeps": 10, "tolerance": 0, "rank": 3})
    model.data, rng, settings = DATA, np.random.RandomState(0), {"alpha": 0, "beta": 0, "lam": 0} | vars(model.settings)
    factors, states = [rng.rand(size, 3) for size in DATA.typed.shape], [[0, 1], [0, 1]]
    for _ in range(10):
        for mode, (S, strength) in enumerate(zip(similarity.of_both(DATA), ("alpha", "beta"), strict=True)):
            terms = least_squares_terms(factors, mode)
            factors[mode] = update(factors[mode], *terms, S, settings[strength], settings["lam"], states[mode])
        XK, KK = least_squares_terms(factors, 2)
        factors[2] = XK @ np.linalg.inv(KK + settings["lam"] * np.eye(3))
    assert model.complete(DATA.typed) == pytest.approx(np.einsum("ir,jr,kr->ijk", *factors), abs=1e-7)
