"""Results as floats. One that would overflow, or lose digits to underflow, raises `ValueError`.

An array is judged by its largest entry, beside which the underflow of another is rounding error.
"""

import math
import sys
from fractions import Fraction

import numpy as np
from flint import arb, ctx
from numpy.typing import NDArray

from theory.parameters import Real
from theory.rigorous import ball

PRECISION = 128
"""Bits, for a formula in Arb whose result is a float."""

_LEAST, _MOST = sys.float_info.min, sys.float_info.max


def to_float(name: str, value: Real | arb) -> float:
    # A ball that is undefined, or holds 0 among other numbers, passes none of these comparisons.
    if value == 0 or _LEAST <= value <= _MOST or -_MOST <= value <= -_LEAST:
        return float(value)
    raise _out_of_range(name, too_small=-1 < value < 1)


def logarithm(value: Real) -> arb:
    """The logarithm of a positive number of any size, with all its digits also near 1."""
    return ball(Fraction(value) - 1).log1p() if 0.5 < value < 2 else ball(value).log()


def power_product(name: str, *factors: tuple[Real, Real]) -> float:
    """The product of base^power over the pairs. Only the product need be within range."""
    with ctx.workprec(PRECISION + max(int(power).bit_length() for _, power in factors)):
        total = sum((ball(power) * logarithm(base) for base, power in factors), arb(0))
        return to_float(name, total.exp())


def in_range(name: str, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """`values`, after arithmetic that may have overflowed."""
    to_float(name, float(np.abs(values).max(initial=0)))
    return values


def from_logs(name: str, logs: NDArray[np.float64]) -> NDArray[np.float64]:
    """exp(logs), where minus infinity stands for a true 0."""
    if (top := logs.max(initial=-np.inf)) > -np.inf and not math.log(_LEAST) < top < math.log(
        _MOST
    ):
        raise _out_of_range(name, too_small=top < 0)
    return np.exp(logs)


def log_abs(values: NDArray[np.float64]) -> NDArray[np.float64]:
    with np.errstate(divide="ignore"):
        return np.log(np.abs(values))


def normalised(values: NDArray[np.float64]) -> tuple[NDArray[np.float64], int]:
    """`values` over the power of 2 that brings them to at most 1, and that power's exponent."""
    _, exponent = math.frexp(np.abs(values).max(initial=0))
    return np.ldexp(values, -exponent), exponent


def restored(name: str, value: float, exponent: int) -> float:
    """`value` times 2^exponent, for a result computed from `normalised` arguments."""
    return to_float(name, Fraction(value) * Fraction(2) ** exponent)


def _out_of_range(name: str, *, too_small: bool) -> ValueError:
    return ValueError(f"{name} is too {'small' if too_small else 'large'} for a float")
