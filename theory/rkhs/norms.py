"""The RKHS norm of Section 2.1 in its two forms, and eigenvalues from a Gram matrix."""

import math

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import Floats, array_length, finite_array, weighted_points, whole_number
from theory.floats import from_logs, in_range, log_abs, normalised, restored
from theory.parameters import require_instance
from theory.rkhs.kernels import Kernel

_CANCELLED = 1e-12  # Below this share of its terms, a sum has lost all but three digits.


def eigen_norm(kernel: Kernel, coefficients: ArrayLike) -> float:
    """The norm of h = sum_k c_k phi_k, by Section 2.1: its square is sum_k c_k^2 / lambda_k."""
    require_instance("kernel", kernel, Kernel)
    values = finite_array("coefficients", coefficients, 1)
    return float(eigen_norms(kernel, values[None])[0])


def eigen_norms(kernel: Kernel, rows: Floats) -> Floats:
    """`eigen_norm` of each row."""
    used = np.flatnonzero(rows.any(axis=0))
    logs = log_abs(rows[:, used]) - kernel.log_eigenvalues(used.max(initial=-1) + 1)[used] / 2
    with np.errstate(over="ignore"):
        norms = np.hypot.reduce(from_logs("the RKHS norm", logs), axis=1)
    return in_range("the RKHS norm", norms)


def gram_norm(kernel: Kernel, x: ArrayLike, weights: ArrayLike) -> float:
    """The norm of h = sum_i w_i K(x_i, .), by Section 2.1: its square is w' K w."""
    points, values, exponent = _sections(kernel, x, weights)
    gram = kernel.gram(points)
    if (square := values @ gram @ values) < _CANCELLED * (abs(values) @ abs(gram) @ abs(values)):
        raise ValueError("the terms of w' K w cancel, and the norm is lost in rounding error")
    return restored("the RKHS norm", math.sqrt(square), exponent)


def eigen_coefficients(kernel: Kernel, x: ArrayLike, weights: ArrayLike, m: int) -> Floats:
    """The first m coefficients <h, phi_k> of h = sum_i w_i K(x_i, .), by Section 2.1."""
    points, values, exponent = _sections(kernel, x, weights)
    sums = values @ kernel.eigenfunctions(points, m)
    logs = kernel.log_eigenvalues(m) + log_abs(sums) + exponent * math.log(2)
    return np.copysign(from_logs("the largest coefficient", logs), sums)


def nystrom_eigenvalues(kernel: Kernel, m: int, points: int = 512) -> Floats:
    """Nyström's estimates of lambda_1..lambda_m of Section 2.1, by the midpoint rule."""
    require_instance("kernel", kernel, Kernel)
    m = whole_number("m", m)
    points = array_length("points", points, m, times=whole_number("points", points))
    midpoints = (np.arange(points) + 0.5) / points
    return np.linalg.eigvalsh(kernel.gram(midpoints) / points)[::-1][:m].astype(float)


def _sections(kernel: Kernel, x: ArrayLike, weights: ArrayLike) -> tuple[Floats, Floats, int]:
    """The distinct points, and their weights as `normalised` gives them."""
    require_instance("kernel", kernel, Kernel)
    points, values = weighted_points(x, "weights", weights)
    values, exponent = normalised(values)
    distinct, inverse = np.unique(points, return_inverse=True)
    merged, more = normalised(np.bincount(inverse, values).astype(float))
    return distinct, merged, exponent + more
