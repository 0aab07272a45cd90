"""Covering numbers of the unit ball of an RKHS, as in (6), bracketed from both sides."""

import math
from dataclasses import dataclass

import numpy as np
from flint import ctx

from theory.arrays import Floats
from theory.floats import PRECISION, logarithm
from theory.parameters import Real, require_instance, require_positive
from theory.rkhs.kernels import Kernel, standard_kernel

MOST_TERMS = 2**22


@dataclass(frozen=True)
class Entropy:
    """`lower` <= log N <= `upper`, for N the least number of balls centred in the unit ball."""

    lower: float
    upper: float


def l2_entropy(kernel: Kernel, delta: Real) -> Entropy:
    """log N(B_1(H), delta) of (6), in the L2 norm. Both sides are of the order delta^(-1/alpha)."""
    require_instance("kernel", kernel, Kernel)
    log_delta = _log_radius(delta)
    # The short axes use half of delta^2, and a net of the long ones the other half.
    log_half = log_delta - math.log(2) / 2
    log_axes = _log_axes_above(kernel, log_half)
    if not (log_axes > log_delta).any():
        return Entropy(0.0, 0.0)
    return Entropy(_volume_ratio(log_axes, log_delta), _net_size(log_axes, log_half))


def sup_entropy(kernel: Kernel, delta: Real) -> Entropy:
    """log N(B_1(H), delta) of (6), in the sup norm.

    The upper bound uses only the hypotheses of (6), so it has the exponent 2 / (2 alpha - 1).
    """
    kernel, log_delta = standard_kernel(kernel), _log_radius(delta)
    if delta >= 1:
        return Entropy(0.0, 0.0)
    # With |phi_k| <= sqrt(2), the terms past m have sup norm at most sqrt(2 sum_{k > m} lambda_k).
    excess = 2 * kernel.alpha - 1
    log_terms = (math.log(8 / excess) + math.log(kernel.c_lambda) - 2 * log_delta) / excess
    if not log_terms <= math.log(MOST_TERMS):
        raise _too_fine()
    log_axes = kernel.log_eigenvalues(math.ceil(math.exp(log_terms))) / 2
    upper = _net_size(log_axes, log_delta - math.log(8 * len(log_axes)) / 2)
    return Entropy(_volume_ratio(log_axes, log_delta), upper)


def _log_radius(delta: Real) -> float:
    with ctx.workprec(PRECISION):
        return float(logarithm(require_positive("delta", delta)))


def _log_axes_above(kernel: Kernel, log_length: float) -> Floats:
    terms = 1
    while (log_axes := kernel.log_eigenvalues(terms) / 2)[-1] > log_length:
        if (terms := 2 * terms) > MOST_TERMS:
            raise _too_fine()
    return log_axes[log_axes > log_length]


def _volume_ratio(log_axes: Floats, log_delta: float) -> float:
    return float(np.maximum(log_axes - log_delta, 0).sum())


def _net_size(log_axes: Floats, log_radius: float) -> float:
    """Balls of half the radius about a maximal packing are disjoint, and fit in the ellipsoid
    with axes sqrt(2 a^2 + radius^2 / 2), which holds the sum of the two bodies."""
    return float(np.logaddexp(math.log(8) + 2 * (log_axes - log_radius), math.log(2)).sum() / 2)


def _too_fine() -> ValueError:
    return ValueError(f"this delta needs more than {MOST_TERMS} terms at this alpha")
