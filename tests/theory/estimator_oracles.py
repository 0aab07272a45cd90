"""Problems for the estimators, and independent solutions that use the whole kernel."""

import itertools

import numpy as np
import pytest
from scipy.optimize import brentq, minimize

from theory.additive import Design
from theory.estimator import Fit
from theory.rkhs import CosineKernel

SHAPES = ("smooth", "rough", "equal", "decaying")
DESIGNS = ("uniform", "skewed", "clustered", "narrow", "tied", "outliers", "correlated", "mixed")


def truth(shape, kernel, n, d, q, sigma, rng):
    """A function on the boundary of the unit ball, on random columns."""
    cut_off = (n * kernel.eigenvalues(1)[0] / sigma**2) ** (1 / (2 * kernel.alpha + 1))
    k = np.arange(1, int(2 * cut_off) + 9)
    count = {"smooth": 1, "rough": 1, "equal": min(d, rng.integers(2, 7)), "decaying": min(d, 20)}
    budgets = np.arange(1.0, count[shape] + 1) ** (-1.5 if shape == "decaying" else 0)
    profile = np.abs(k - rng.uniform(0.3, 1.5) * cut_off) < 2 if shape == "rough" else 1 / k
    rows = rng.normal(size=(len(budgets), len(k))) * profile
    rows *= ((budgets / budgets.sum()) ** (1 / q) / np.linalg.norm(rows, axis=1))[:, None]
    coefficients = np.zeros((d, len(k)))
    coefficients[rng.choice(d, len(rows), replace=False)] = rows
    return Fit(kernel, coefficients * np.sqrt(kernel.eigenvalues(len(k))))


def problem(seed, n, d, shape, sigma, alpha, q, correlation=0.0):
    """The kernel, X, y, and the truth's values."""
    rng, kernel = np.random.default_rng([seed, 1]), CosineKernel(alpha)
    X = Design(d, correlation).sample(n, seed) if correlation else rng.random((n, d))
    values = truth(shape, kernel, n, d, q, sigma, rng).predict(X)
    return kernel, X, values + sigma * rng.normal(size=n), values


def mixed_problem(seed, sizes, dimensions, correlation=0.0):
    """One of a sweep over truths, noise levels, alpha and q. Returns q and the problem."""
    rng = np.random.default_rng([seed, 2])
    n, d = int(rng.choice(sizes)), int(rng.choice(dimensions))
    alpha, q = rng.choice([1, 1.5, 2, 3]), rng.choice([0.1, 0.25, 0.5, 0.75, 0.9])
    sigma = (1, 0.3, 0.05)[seed % 3]
    return q, problem(seed, n, d, SHAPES[seed % 4], sigma, alpha, q, correlation)


def design(kind, n, d, rng):
    """An n by d design of one of the DESIGNS, with random parameters."""
    uniform = rng.random((n, d))
    if kind == "skewed":
        return rng.beta(*rng.permutation([rng.uniform(0.3, 2), rng.uniform(2, 30)]), (n, d))
    if kind == "clustered":
        centres = rng.random((rng.integers(2, 6), d))
        cluster = rng.integers(len(centres), size=(n, rng.choice([1, d])))
        spread = 10 ** rng.uniform(-3, -1) * rng.normal(size=(n, d))
        return np.clip(centres[cluster, np.arange(d)] + spread, 0, 1)
    if kind == "narrow":
        width = 10 ** rng.uniform(-2.5, -0.5)
        return (1 - width) * rng.random(d) + width * uniform
    if kind == "tied":
        levels = rng.integers(1, 10)
        return np.round(uniform ** rng.uniform(1, 3) * levels) / levels
    if kind == "outliers":
        values = rng.lognormal(0, rng.uniform(0.5, 2), (n, d))
        return values / values.max(axis=0)
    if kind == "correlated":
        law = Design(d, rng.choice([0.5, 0.8, 0.95, 0.99]))
        return law.sample(n, rng.integers(2**32)) ** rng.choice([1, rng.uniform(2, 5)])
    if kind == "mixed":
        return np.hstack([design(other, n, 1, rng) for other in rng.choice(DESIGNS[:-1], d)])
    return uniform


def design_problem(seed, kind, n, d, alpha, sigma):
    """The kernel, X, y, and a truth of up to five components on frequencies up to 12."""
    rng, kernel = np.random.default_rng([seed, 3]), CosineKernel(alpha)
    X, coefficients = design(kind, n, d, rng), np.zeros((d, 12))
    for j in rng.permutation(d)[: rng.choice([1, 1, 2, 3, 5])]:
        k = np.arange(1, rng.choice([1, 1, 2, 3, 6, 12]) + 1)
        coefficients[j, : len(k)] = rng.normal(size=len(k)) * (k == k[-1] if seed % 2 else 1 / k)
    truth = Fit(kernel, coefficients)
    return kernel, X, truth.predict(X) + sigma * rng.normal(size=n), truth


def budget(fit, q):
    return np.sum(fit.rkhs_norms() ** q)


def loss(values, y):
    return np.mean((y - values) ** 2)


def brute_force(kernel, X, y, q, steps=8):
    """The least loss in the unit ball: a grid over all budgets, refined on every support.

    The ball is the union, over budgets u that sum to 1, of the unit balls of the kernels
    sum_j u_j^((2 - q) / q) K_j, and each of those is one ridge problem.
    """
    n, d = X.shape
    grams = np.array([kernel.gram(x) for x in X.T]) / n

    def least_loss(budgets):
        spectrum, vectors = np.linalg.eigh(np.tensordot(budgets ** (2 / q - 1), grams, 1))
        spectrum, squares = np.maximum(spectrum, 0), (vectors.T @ y) ** 2 / n

        def excess(log_ridge):
            return np.sum(spectrum * squares / (spectrum + np.exp(log_ridge)) ** 2) - 1

        ridge = np.exp(-30 if excess(-30) < 0 else brentq(excess, -30, 30))
        return np.sum(squares * (ridge / (spectrum + ridge)) ** 2)

    starts = {}
    for counts in itertools.product(range(steps + 1), repeat=d):
        if sum(counts) == steps:
            budgets = np.array(counts) / steps
            starts.setdefault(tuple(budgets > 0), []).append((least_loss(budgets), counts))

    def refined(start):
        root = np.sqrt(start)
        return minimize(
            lambda v: np.log(least_loss((root * v) ** 2 / np.sum((root * v) ** 2))),
            np.ones(d),
            options={"gtol": 1e-4},
        ).fun

    return np.exp(min(refined(min(found)[1]) for found in starts.values()))


def _convex_parts(kernel, X, y):
    """The loss, RKHS norms and empirical norms as cvxpy expressions."""
    cp = pytest.importorskip("cvxpy")
    n, values, rkhs, empirical = len(X), 0, [], []
    for x in X.T:
        spectrum, vectors = np.linalg.eigh(kernel.gram(x))
        kept = spectrum > 1e-11
        roots, c = np.sqrt(spectrum[kept]), cp.Variable(kept.sum())
        values = values + (vectors[:, kept] * roots) @ c
        rkhs.append(cp.norm(c))
        empirical.append(cp.norm(cp.multiply(roots / np.sqrt(n), c)))
    return cp, cp.sum_squares(y - values) / n, sum(rkhs), sum(empirical)


def cvxpy_ball(kernel, X, y, R):
    cp, squares, rkhs, _ = _convex_parts(kernel, X, y)
    return cp.Problem(cp.Minimize(squares), [rkhs <= R]).solve(solver=cp.CLARABEL)


def cvxpy_penalty(kernel, X, y, a):
    cp, squares, rkhs, empirical = _convex_parts(kernel, X, y)
    return cp.Problem(cp.Minimize(squares + a**2 * rkhs + a * empirical)).solve(solver=cp.CLARABEL)
