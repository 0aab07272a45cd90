"""What the estimators accept. Each check raises a `ValueError` that names the cause."""

import math

from numpy.typing import ArrayLike

from theory.arrays import Floats, finite_array, unit_array
from theory.parameters import require_positive, require_sparsity
from theory.rkhs import CosineKernel


def checked_sample(kernel: CosineKernel, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    if not isinstance(kernel, CosineKernel):
        raise ValueError(
            f"kernel must be a CosineKernel, not {type(kernel).__name__}: "
            "the fit is a series in sqrt(2) cos(pi k x)"
        )
    design, response = unit_array("X", X, 2), finite_array("y", y)
    if not design.size:
        raise ValueError(f"X must not be empty, but has shape {design.shape}")
    if response.shape not in ((len(design),), (len(design), 1)):
        raise ValueError(
            f"y must have one value for each row of X, but y has shape {response.shape} "
            f"and X has shape {design.shape}"
        )
    return design, response.ravel()


def checked_radius(q: float, R: float, y: Floats) -> float:
    """R^(1/q), the largest RKHS norm in the ball. If y is 0, every ball has the same fit."""
    require_sparsity(q, allow_one=True)
    require_positive("R", R)
    if not y.any():
        return 1.0
    log_radius = math.log10(R) / float(q)
    if abs(log_radius) > 300 or abs(log_radius - math.log10(abs(y).max())) > 50:
        raise ValueError(
            f"the ball's radius R^(1/q) = 10^{log_radius:.4g} must be a float "
            "within a factor 10^50 of the largest |y|"
        )
    return math.pow(R, 1 / q)
