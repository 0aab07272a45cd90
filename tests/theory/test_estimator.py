import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from tests.theory import estimator_oracles as oracles
from tests.theory.estimator_oracles import budget, loss
from theory.estimator import least_squares, mixed_penalty
from theory.estimator.budget import knapsack
from theory.estimator.fit import cosines
from theory.estimator.ridge import JointRidge
from theory.rkhs import BrownianKernel, CosineKernel

KERNEL = CosineKernel(1)
RNG = np.random.default_rng(0)
X = RNG.random((80, 4))
Y = 0.5 * np.cos(np.pi * X[:, 0]) + 0.2 * RNG.normal(size=80)
ESTIMATORS = pytest.mark.parametrize(
    "estimate",
    [lambda *data: least_squares(*data, q=0.5, R=1), lambda *data: mixed_penalty(*data, a_n=0.1)],
    ids=["least_squares", "mixed_penalty"],
)


def test_fits_lie_in_the_ball_and_meet_the_basic_inequality():
    for seed in range(36):
        q, (kernel, X, y, truth) = oracles.mixed_problem(seed, [100], [20, 100])
        fit = least_squares(kernel, X, y, q, 1)
        assert budget(fit, q) <= 1, seed
        assert loss(fit.predict(X), y) <= loss(truth, y), seed


@pytest.mark.parametrize("correlation", [0, 0.8])
def test_matches_brute_force_over_the_whole_kernel(correlation):
    for seed in range(12):
        q, (kernel, X, y, _) = oracles.mixed_problem(seed, [30], [2, 3, 4], correlation)
        ours = loss(least_squares(kernel, X, y, q, 1).predict(X), y)
        assert ours == pytest.approx(oracles.brute_force(kernel, X, y, q), rel=1e-3), seed


@pytest.mark.parametrize(
    ("alpha", "d", "R", "correlation"), [(1, 3, 1, 0), (2, 30, 2, 0), (1.5, 6, 0.3, 0.9)]
)
def test_matches_cvxpy_where_the_ball_is_convex(alpha, d, R, correlation):
    kernel, X, y, _ = oracles.problem(1, 40, d, "equal", 0.4, alpha, 1, correlation)
    fit = least_squares(kernel, X, y, 1, R)
    assert loss(fit.predict(X), y) == pytest.approx(oracles.cvxpy_ball(kernel, X, y, R), rel=5e-4)
    assert budget(fit, 1) <= R


@pytest.mark.parametrize(
    ("alpha", "d", "a", "correlation"), [(1, 3, 0.1, 0), (2, 30, 0.15, 0), (1.5, 5, 0.04, 0.9)]
)
def test_mixed_penalty_matches_cvxpy(alpha, d, a, correlation):
    kernel, X, y, _ = oracles.problem(2, 40, d, "decaying", 0.3, alpha, 1, correlation)
    fit = mixed_penalty(kernel, X, 3 * y, a)
    penalty = a**2 * fit.rkhs_norms().sum() + a * fit.empirical_norms(X).sum()
    best = oracles.cvxpy_penalty(kernel, X, 3 * y, a)
    assert loss(fit.predict(X), 3 * y) + penalty == pytest.approx(best, rel=5e-4)


def test_mixed_penalty_says_when_it_did_not_settle(monkeypatch):
    monkeypatch.setattr("theory.estimator.penalty.MAX_SWEEPS", 3)
    with pytest.warns(RuntimeWarning, match="did not settle"):
        mixed_penalty(KERNEL, X, Y, 0.01)


@pytest.mark.parametrize(("q", "k"), [(0.1, 50), (0.25, 50), (0.25, 150)])
def test_finds_a_rough_component_among_many_columns(q, k):
    rng = np.random.default_rng(3)
    X, amplitude = rng.random((200, 150)), np.sqrt(KERNEL.eigenvalues(k)[-1])
    y = amplitude * (np.sqrt(2) * np.cos(k * np.pi * X[:, 149]) + 0.3 * rng.normal(size=200))
    fit = least_squares(KERNEL, X, y, q, 1)
    assert np.unravel_index(abs(fit.coefficients).argmax(), fit.coefficients.shape) == (149, k - 1)


def test_constant_columns_do_not_crowd_out_the_signal():
    crowded = np.hstack([np.full((80, 40), 0.3), X[:, :1]])
    assert 40 in least_squares(KERNEL, crowded, 2 * Y + 0.5, 0.5, 3).support


def test_ridge_over_the_samples_agrees_with_ridge_over_the_terms():
    # Repeating every row changes no mean, but makes the rows outnumber the terms.
    sizes, weights = {0: 60, 2: 45}, np.array([30.0, 2000.0])
    wide = JointRidge(KERNEL, X, Y, sizes).solve(weights)
    X2, Y2 = np.tile(X, (2, 1)), np.tile(Y, 2)
    tall = JointRidge(KERNEL, X2, Y2, sizes, JointRidge(KERNEL, X2, Y2, {2: 50, 0: 9, 1: 5}))
    for ours, theirs in zip(wide, tall.solve(weights), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-12)


@ESTIMATORS
def test_memory_is_a_small_multiple_of_the_data(estimate):
    rng = np.random.default_rng(0)
    X = rng.random((100_000, 20))
    y = np.cos(np.pi * X[:, 3]) + 0.1 * rng.normal(size=len(X))
    tracemalloc.start()
    try:
        fit, peak = estimate(KERNEL, X, y), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert fit.support == [3]
    assert peak < 4 * X.nbytes


@pytest.mark.parametrize("scale", [1e-6, 9, 1e6])
def test_the_ball_bounds_the_sum_of_powers_by_R(scale):
    unit = least_squares(KERNEL, X, Y, 0.5, 1)
    scaled = least_squares(KERNEL, X, scale * Y, 0.5, scale**0.5)
    assert budget(scaled, 0.5) == pytest.approx(scale**0.5, rel=1e-4)
    np.testing.assert_allclose(scaled.predict(X), scale * unit.predict(X), atol=1e-6 * scale)


def test_a_response_far_outside_the_ball_is_fitted_on_its_boundary():
    assert budget(least_squares(KERNEL, X, 1e8 * Y, 0.5, 1), 0.5) == pytest.approx(1, rel=1e-3)


@ESTIMATORS
def test_predictions_are_the_cosine_series_of_the_coefficients(estimate):
    fit, points = estimate(KERNEL, X, Y), np.vstack([X[:3] / 2, np.zeros(4), np.ones(4)])
    k = np.arange(1, fit.coefficients.shape[1] + 1)
    series = np.einsum(
        "ijk,jk->i", 2**0.5 * np.cos(np.pi * points[..., None] * k), fit.coefficients
    )
    np.testing.assert_allclose(fit.predict(points), series, atol=1e-9)
    with pytest.raises(ValueError, match="3 columns"):
        fit.predict(X[:, :3])


@ESTIMATORS
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("X", "y"),
    [
        (np.full_like(X, 0.5), Y + 1),
        (X.round(), Y),
        (X[:, [0, 0, 0, 1]], Y),
        (X[:, :1], Y),
        (X[:1], Y[:1] + 1),
        (X, Y * 0 + 1),
        (X, 0.5 * np.cos(np.pi * X[:, 0])),
    ],
    ids=["constant", "tied", "duplicated", "d=1", "n=1", "constant y", "no noise"],
)
def test_degenerate_data_are_fitted(estimate, X, y):
    assert loss(estimate(KERNEL, X, y).predict(X), y) < 0.95 * loss(0, y)


def test_a_duplicated_column_does_not_split_the_budget():
    single, tripled = (least_squares(KERNEL, X[:, j], Y, 0.5, 1) for j in ([0], [0, 0, 0]))
    assert len(tripled.support) == 1
    assert loss(tripled.predict(X[:, [0, 0, 0]]), Y) == pytest.approx(
        loss(single.predict(X[:, :1]), Y), rel=1e-5
    )


@ESTIMATORS
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("X", "y"), [(X, 0 * Y), (np.zeros((2, 1)), [1, -1])])
def test_nothing_to_fit_gives_zero(estimate, X, y):
    np.testing.assert_allclose(estimate(KERNEL, X, y).predict(X), 0, atol=1e-9)


def test_lists_fractions_and_column_vectors_give_the_same_fit():
    typed = least_squares(KERNEL, X.tolist(), Y[:, None], Fraction(1, 2), Fraction(1))
    np.testing.assert_array_equal(typed.coefficients, least_squares(KERNEL, X, Y, 0.5).coefficients)


@ESTIMATORS
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((KERNEL, np.where(X > 0.99, np.nan, X), Y), "X .*NaN"),
        ((KERNEL, X, np.append(Y[1:], np.nan)), "y .*NaN"),
        ((KERNEL, X, Y[1:]), "shape"),
        ((KERNEL, X[:, 0], Y), "matrix"),
        ((KERNEL, X + 0.5, Y), r"\[0, 1\]"),
        ((KERNEL, X[:0], Y[:0]), "empty"),
        ((BrownianKernel(), X, Y), "CosineKernel"),
    ],
)
def test_bad_data_are_refused_with_the_cause(estimate, data, cause):
    with pytest.raises(ValueError, match=cause):
        estimate(*data)


@pytest.mark.parametrize(
    ("q", "R", "cause"),
    [
        (0, 1, "q must"),
        (1.5, 1, "q must"),
        (np.nan, 1, "q must"),
        (1, 0, "R must"),
        (1e-3, 9, "radius"),
    ],
)
def test_bad_balls_are_refused(q, R, cause):
    with pytest.raises(ValueError, match=cause):
        least_squares(KERNEL, X, Y, q, R)


def test_a_bad_penalty_is_refused():
    with pytest.raises(ValueError, match="a_n must"):
        mixed_penalty(KERNEL, X, Y, 0)


def test_the_product_formula_gives_the_eigenfunctions():
    x = np.array([0, 1e-5, 0.3, 0.5, 1])
    np.testing.assert_allclose(cosines(x, 3000).T, KERNEL.eigenfunctions(x, 3000), atol=1e-8)


def test_knapsack_finds_the_best_split():
    a, b, c = gains = list(np.random.default_rng(5).random((3, 7)).cumsum(axis=1) ** 2)
    best = max(a[i] + b[j] + c[6 - i - j] for i in range(7) for j in range(7 - i))
    taken = knapsack(gains)
    assert sum(taken) <= 6
    assert sum(g[i] for g, i in zip(gains, taken, strict=True)) == pytest.approx(best)
