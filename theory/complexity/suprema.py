"""The suprema (7) and (8) for one sample.

Each maximises a linear form over two ellipsoids. By duality its square is

    inf over mu > 0 of (u^2 + mu) sum_k w_k^2 lambda_k / (lambda_k + mu),

over the kernel's spectrum for (7) and over the Gram matrix's for (8).
"""

from collections.abc import Callable
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import Floats, finite_array, weighted_points
from theory.floats import normalised, restored
from theory.rkhs.kernels import Kernel, standard_kernel
from theory.rkhs.spectrum import Spectrum, empirical_spectrum, population_spectrum

SMALLEST_RADIUS = 1e-100
_END = 1e-13  # Keeping mu within [_END u^2, 1 / _END] changes the infimum by at most this fraction.


@overload
def rademacher_complexity(kernel: Kernel, x: ArrayLike, signs: ArrayLike, u: float) -> float: ...
@overload
def rademacher_complexity(
    kernel: Kernel, x: ArrayLike, signs: ArrayLike, u: Floats | list[float]
) -> Floats: ...
def rademacher_complexity(
    kernel: Kernel, x: ArrayLike, signs: ArrayLike, u: ArrayLike
) -> float | Floats:
    """(7): sup |mean(signs_i h(x_i))| over RKHS norm <= 1 and L2 norm <= u, for each radius u."""
    kernel = standard_kernel(kernel)
    points, values = weighted_points(x, "signs", signs)
    if (others := values[np.abs(values) != 1]).size:
        raise ValueError(f"signs must be -1 or +1, but holds {others[0]}")
    weights = values / len(values)
    return _supremum(u, lambda least: population_spectrum(kernel, points, weights, _END * least))


@overload
def gaussian_complexity(kernel: Kernel, x: ArrayLike, noise: ArrayLike, u: float) -> float: ...
@overload
def gaussian_complexity(
    kernel: Kernel, x: ArrayLike, noise: ArrayLike, u: Floats | list[float]
) -> Floats: ...
def gaussian_complexity(
    kernel: Kernel, x: ArrayLike, noise: ArrayLike, u: ArrayLike
) -> float | Floats:
    """(8): sup |mean(noise_i h(x_i))| over RKHS norm <= 1 and empirical norm <= u, for each u.

    Besides a relative error below 1e-6, rounding adds about 1e-15 of the noise's size, or up to
    1e-8 of it if two points differ by less than 1e-9 without being equal.
    """
    kernel = standard_kernel(kernel)
    points, values = weighted_points(x, "noise", noise)
    values, exponent = normalised(values)
    return _supremum(u, lambda least: empirical_spectrum(kernel, points, values, least), exponent)


def _supremum(
    u: ArrayLike, spectrum_down_to: Callable[[float], Spectrum], exponent: int = 0
) -> float | Floats:
    radii = finite_array("u", u)
    if (refused := radii[(radii != 0) & (radii < SMALLEST_RADIUS)]).size:
        raise ValueError(f"u must be 0 or at least {SMALLEST_RADIUS}, not {refused[0]}")
    result = np.zeros(radii.shape)
    if (positive := radii > 0).any():
        # By (5) no function of the unit ball has a norm above 1.
        squares = np.minimum(radii[positive], 1) ** 2
        suprema = np.sqrt(_least_dual(spectrum_down_to(squares.min()), squares))
        result[positive] = [restored("the complexity", each, exponent) for each in suprema]
    return result if result.ndim else float(result)


def _least_dual(spectrum: Spectrum, squares: Floats) -> Floats:
    low, high = np.log(_END * squares), np.full_like(squares, -np.log(_END))
    while (high - low).max() > 1e-6:  # The infimum is flat, so its error is this squared.
        middle = (low + high) / 2
        rising = spectrum.slope(squares, np.exp(middle)) > 0
        low, high = np.where(rising, low, middle), np.where(rising, middle, high)
    return np.maximum(spectrum.dual(squares, np.exp(low)), 0)
