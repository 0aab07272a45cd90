"""Independent ways to (7) and (8): cone programs, and closed forms at alpha = 1.

cvxpy is imported where it is used, so that the other tests run without it.
"""

import mpmath
import numpy as np


def cone_supremum(linear, squared_lengths, u):
    """max linear' v over |v| <= 1 and |diag(squared_lengths)^(1/2) v| <= u."""
    import cvxpy

    v = cvxpy.Variable(len(linear))
    inside = [cvxpy.norm(v) <= 1, cvxpy.norm(cvxpy.multiply(squared_lengths**0.5 / u, v)) <= 1]
    return cvxpy.Problem(cvxpy.Maximize(linear @ v), inside).solve(cvxpy.CLARABEL)


def gaussian_by_cvxpy(kernel, x, noise, u):
    """(8) over h(x) = root @ v, where root is a square root of the Gram matrix."""
    import cvxpy

    if kernel.alpha > 3:  # The Gram matrix is singular in floats, but the expansion is short.
        root = kernel.eigenfunctions(x, 100) * kernel.eigenvalues(100) ** 0.5
    else:
        eigenvalues, vectors = np.linalg.eigh(kernel.gram(x))
        root = vectors * np.sqrt(np.maximum(eigenvalues, 0))
    v, n = cvxpy.Variable(root.shape[1]), len(x)
    inside = [cvxpy.norm(v) <= 1, cvxpy.norm(root @ v) / (u * n**0.5) <= 1]
    return cvxpy.Problem(cvxpy.Maximize(noise @ root @ v / u), inside).solve(cvxpy.CLARABEL) * u / n


def least_dual(dual, u):
    """Golden-section search over log mu, in mpmath."""
    low, high = 2 * mpmath.log(u) - 25, mpmath.mpf(25)
    for _ in range(40):
        left, right = high - 0.618 * (high - low), low + 0.618 * (high - low)
        low, high = (low, right) if dual(mpmath.e**left) < dual(mpmath.e**right) else (left, high)
    return float(mpmath.sqrt(dual(mpmath.e**low)))


def rademacher_at_alpha_one(x, signs, u):
    """By sum_k cos(k t) / (k^2 + a^2) = pi cosh(a (pi - t)) / (2 a sinh(a pi)) - 1 / (2 a^2)."""
    pi, pairs = mpmath.pi, list(zip(map(mpmath.mpf, x), map(int, signs), strict=True))

    def dual(mu):
        a = mpmath.sqrt(3 / pi**2 / mu)
        total = sum(
            s * r * (pi * a * mpmath.cosh(a * pi * (1 - t)) / mpmath.sinh(a * pi) - 1) / 2
            for y, s in pairs
            for z, r in pairs
            for t in (abs(y - z), y + z)
        )
        return (u**2 + mu) * total / len(x) ** 2

    with mpmath.workdps(40):
        return least_dual(dual, u)
