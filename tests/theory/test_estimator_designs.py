"""The estimators away from the uniform design, and at extremes of smoothness and radius."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.theory import estimator_oracles as oracles
from tests.theory.estimator_oracles import budget, loss
from theory.estimator import Fit, least_squares, mixed_penalty
from theory.estimator.reference_solver import reference_least_squares
from theory.rkhs import CosineKernel

pytestmark = pytest.mark.filterwarnings("error")
EXPONENTS = st.sampled_from([0.25, 0.5, 0.75, 1])
FEWER = settings(max_examples=settings.default.max_examples // 2)


def problems(d, alphas=(0.6, 1, 2, 3, 5, 10, 20)):
    return st.builds(
        oracles.design_problem,
        seed=st.integers(0, 2**16),
        kind=st.sampled_from(oracles.DESIGNS[1:]),
        n=st.just(150),
        d=st.sampled_from(d),
        alpha=st.sampled_from(alphas),
        sigma=st.sampled_from([0.05, 0.3, 0.01]),
    )


def objective(fit, X, y, a):
    penalty = a**2 * fit.rkhs_norms().sum() + a * fit.empirical_norms(X).sum()
    return loss(fit.predict(X), y) + penalty


@given(problems(d=[4, 12]), EXPONENTS, st.floats(1.001, 2))
def test_the_fit_lies_in_the_ball_and_meets_the_basic_inequality(problem, q, room):
    kernel, X, y, truth = problem
    R = room * budget(truth, q)
    fit = least_squares(kernel, X, y, q, R)
    assert budget(fit, q) <= R
    assert loss(fit.predict(X), y) <= loss(truth.predict(X), y)


@FEWER
@given(problems(d=[3, 6]), EXPONENTS, st.floats(-2, 3), st.floats(1.5, 10))
def test_the_loss_does_not_rise_with_the_radius(problem, q, digits, factor):
    kernel, X, y, truth = problem
    R = 10**digits * budget(truth, q)
    small, large = (loss(least_squares(kernel, X, y, q, r).predict(X), y) for r in (R, factor * R))
    assert large <= small * (1 + 1e-3) + 1e-9 * loss(0, y)


@FEWER
@given(problems(d=[3], alphas=[2, 3, 5]), EXPONENTS, st.floats(0.3, 1.5))
def test_the_fit_is_as_good_as_the_reference_solver(problem, q, room):
    kernel, X, y, truth = problem
    R = room * budget(truth, q)
    reference = reference_least_squares(kernel, X, y, q, R, terms=12)
    assert budget(reference, q) <= R
    ours = loss(least_squares(kernel, X, y, q, R).predict(X), y)
    assert ours <= loss(reference.predict(X), y) * (1 + 1e-3)


@pytest.mark.parametrize(("q", "correlation"), [(0.5, 0), (0.75, 0.8), (1, 0.8)])
def test_the_reference_solver_matches_brute_force(q, correlation):
    kernel, X, y, _ = oracles.problem(0, 40, 3, "equal", 0.1, 3, q, correlation)
    fit = reference_least_squares(kernel, X, y, q, terms=16)
    assert loss(fit.predict(X), y) == pytest.approx(oracles.brute_force(kernel, X, y, q), rel=1e-3)


def test_a_skewed_design_spends_its_budget():
    rng = np.random.default_rng(0)
    X = rng.beta(1, 6, (1000, 20))
    y = np.cos(np.pi * X[:, 3]) + (noise := 0.05 * rng.normal(size=1000))
    fits = [least_squares(CosineKernel(2), X, y, 0.5, R) for R in (2, 3)]
    assert [budget(fit, 0.5) for fit in fits] == pytest.approx([2, 3], rel=1e-2)
    assert loss(fits[1].predict(X), y) < loss(fits[0].predict(X), y) < loss(noise, 0)


@pytest.mark.parametrize(("alpha", "frequency"), [(10, 6), (10, 40), (30, 6)])
def test_a_frequency_with_a_tiny_eigenvalue_is_fitted(alpha, frequency):
    rng, kernel = np.random.default_rng(0), CosineKernel(alpha)
    truth = Fit.from_series(kernel, 8, {3: np.eye(frequency)[-1]})
    X, noise = rng.random((400, 8)), 0.05 * rng.normal(size=400)
    y = truth.predict(X) + noise
    fit = least_squares(kernel, X, y, 0.5, 1.1 * budget(truth, 0.5))
    assert loss(fit.predict(X), y) <= loss(noise, 0)
    a = 0.05 / budget(truth, 0.5)
    assert objective(mixed_penalty(kernel, X[:, 3:4], y, a), X[:, 3:4], y, a) <= objective(
        truth, X, y, a
    )


def test_a_component_in_the_fit_can_leap_to_a_larger_share():
    kernel, X, y, truth = oracles.design_problem(90, "clustered", 600, 8, alpha=5, sigma=0.05)
    fit = least_squares(kernel, X, y, 0.1, 1.02 * budget(truth, 0.1))
    assert loss(fit.predict(X), y) <= loss(truth.predict(X), y)


def test_a_column_that_the_screen_cannot_resolve_is_found():
    rng, kernel = np.random.default_rng(0), CosineKernel(5)
    X = rng.random((400, 100))
    X[:, 7] = 0.3 + X[:, 7] / 1000
    # These two terms cancel on average, so that only a slope within the column is left.
    terms = kernel.eigenfunctions(X[:, 7], 2)
    series = terms.mean(axis=0)[::-1] * [1, -1]
    truth = Fit.from_series(kernel, 100, {7: 0.1 * series / np.std(terms @ series)})
    y = truth.predict(X) + 0.05 * rng.normal(size=400)
    fit = least_squares(kernel, X, y, 0.25, 1.05 * budget(truth, 0.25))
    assert loss(fit.predict(X), y) <= loss(truth.predict(X), y)


@pytest.mark.parametrize("kind", oracles.DESIGNS[1:])
def test_mixed_penalty_matches_cvxpy_on_every_design(kind):
    kernel, X, y, _ = oracles.design_problem(0, kind, 40, 4, alpha=2, sigma=0.1)
    ours = objective(mixed_penalty(kernel, X, y, 0.03), X, y, 0.03)
    assert ours == pytest.approx(oracles.cvxpy_penalty(kernel, X, y, 0.03), rel=5e-4)
