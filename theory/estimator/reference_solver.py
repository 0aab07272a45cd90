"""(11) in the plainest way: slow, but short enough to read, and a check on `least_squares`.

By Hölder's inequality the ball sum_j norm_j^q <= 1 is the union, over shares u that sum to 1, of
the ellipsoids sum_j norm_j^2 / u_j^(2/q - 1) <= 1. Least squares in an ellipsoid is ridge
regression. A fit with given norms lies deepest in the ellipsoid with u_j in proportion to norm_j^q.
So alternating between the fit and the shares never raises the loss.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from theory.arrays import Floats
from theory.estimator.data import checked_radius, checked_sample
from theory.estimator.fit import Fit
from theory.rkhs import CosineKernel

TOLERANCE = 1e-6


def reference_least_squares(
    kernel: CosineKernel, X: ArrayLike, y: ArrayLike, q: float, R: float = 1.0, terms: int = 32
) -> Fit:
    """A local optimum of (11) on the first `terms` cosines, for a few columns.

    It adds or removes the column that lowers the loss most, until none does.
    """
    design, response = checked_sample(kernel, X, y)
    # Coordinates of length 1 on these features give a component whose RKHS norm is R^(1/q).
    scales = checked_radius(q, R, response) * np.sqrt(kernel.eigenvalues(terms))
    features = np.stack([kernel.eigenfunctions(x, terms) * scales for x in design.T], axis=1)
    d = design.shape[1]

    support: set[int] = set()
    loss, coefficients = float(response @ response), np.zeros((d, terms))
    while True:
        neighbours = [sorted(support ^ {j}) for j in range(d) if support != {j}]
        fits = [(*on_support(features[:, s], response, float(q)), s) for s in neighbours]
        best = min(fits, key=lambda fit: fit[0], default=None)
        if best is None or best[0] >= loss * (1 - TOLERANCE):
            return Fit(kernel, coefficients)
        loss, coordinates, columns = best
        support, coefficients = set(columns), np.zeros((d, terms))
        coefficients[columns] = coordinates * scales


def on_support(features: Floats, y: Floats, q: float) -> tuple[float, Floats]:
    """The sum of squares and the coordinates that alternation reaches from equal shares."""
    n, m, terms = features.shape
    shares, previous = np.full(m, 1 / m), math.inf
    while True:
        axes = shares[:, None] ** (1 / q - 1 / 2)
        coordinates = axes * in_unit_ball((features * axes).reshape(n, -1), y).reshape(m, terms)
        loss = float(np.sum((y - np.tensordot(features, coordinates)) ** 2))
        budgets = np.linalg.norm(coordinates, axis=1) ** q
        if loss >= previous * (1 - TOLERANCE) or not budgets.any():
            return loss, coordinates
        shares, previous = budgets / budgets.sum(), loss


def in_unit_ball(A: Floats, y: Floats) -> Floats:
    """The w of length at most 1 with A w nearest to y: the least ridge that keeps it inside."""
    left, singular, right = np.linalg.svd(A, full_matrices=False)
    pull = singular * (y @ left)

    def solution(log_ridge: float) -> Floats:
        return np.asarray(pull / (singular**2 + math.exp(log_ridge)))

    def excess(log_ridge: float) -> float:
        return float(np.linalg.norm(solution(log_ridge))) - (1 - 1e-9)

    least = 2 * math.log(1e-12 * singular[0])  # smaller singular values are rounding
    if excess(least) > 0:
        least = brentq(excess, least, math.log(2 * np.linalg.norm(pull)))
    return np.asarray(solution(least) @ right)
