"""The language's operations on float arrays kept as sign and logarithm, so 10^9000 is ordinary.

These only steer the search; no verdict rests on them. Zero has logarithm -inf, and an undefined
value has nan. What would overflow even so is held at `LARGEST`.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from checks.prover.numerals import log_size

Array = Any
"""An array of floats with one column for each point, or one float that serves them all."""

LARGEST = 1e150
ROUNDING = 1e-15


class Wide(NamedTuple):
    """`sign` is None when no entry is negative, which is usual and saves most of the work."""

    sign: Array | None
    log: Array

    def signs(self) -> Array:
        return 1.0 if self.sign is None else self.sign

    def plain(self) -> Array:
        size = np.exp(np.minimum(self.log, np.log(LARGEST)))
        return size if self.sign is None else self.sign * size


def constant(value: Fraction | float) -> Wide:
    return Wide(np.float64(-1) if value < 0 else None, np.float64(log_size(Fraction(value))))


def signed(sign: Array, log: Array) -> Wide:
    return Wide(sign if (sign < 0).any() else None, log)


def add(a: Wide, b: Wide) -> Wide:
    if a.sign is None and b.sign is None:
        return Wide(None, np.logaddexp(a.log, b.log))
    larger = np.maximum(a.log, b.log)
    gap = np.fmin(np.minimum(a.log, b.log) - larger, 0)
    agree = a.signs() * b.signs()
    change = np.log1p(agree * np.exp(gap))
    cancels = (gap > -0.5) & (agree < 0)
    if cancels.any():
        # What is left of a cancellation to the last bit is taken for zero.
        left = -np.expm1(gap) * (-gap > ROUNDING * np.abs(larger))
        change = np.where(cancels, np.log(left), change)
    return signed(np.where(a.log >= b.log, a.signs(), b.signs()), larger + change)


def negative(a: Wide) -> Wide:
    return Wide(np.float64(-1) if a.sign is None else -a.sign, a.log)


def multiply(a: Wide, b: Wide) -> Wide:
    sign = a.sign if b.sign is None else b.sign if a.sign is None else a.sign * b.sign
    return Wide(sign, a.log + b.log)


def divide(a: Wide, b: Wide) -> Wide:
    return multiply(a, Wide(b.sign, _finite_or_nan(-b.log)))


def power(base: Wide, exponent: Wide) -> Wide:
    times = exponent.plain()
    log = np.minimum(base.log, LARGEST) * times
    if np.isinf(log).any():
        log = np.where(base.log == -np.inf, np.where(times > 0, log, np.nan), log)
        log = np.where(base.log == -np.inf, log, np.clip(log, -LARGEST, LARGEST))
    if base.sign is None:
        return Wide(None, log)
    below = (base.sign < 0) & (base.log > -np.inf)
    whole = np.round(times)
    fractional = np.abs(times - whole) > 1e-12 * np.abs(times)
    sign = np.where(below & (whole % 2 == 1), -1.0, 1.0)
    return signed(sign, np.where(below & fractional, np.nan, log))


def logarithm(a: Wide) -> Wide:
    value = -_finite_or_nan(-a.log)
    if a.sign is not None:
        value = np.where(a.sign < 0, np.nan, value)
    return signed(np.where(value < 0, -1.0, 1.0), np.log(np.abs(value)))


def maximum(a: Wide, b: Wide) -> Wide:
    if a.sign is None and b.sign is None:
        return Wide(None, np.maximum(a.log, b.log))
    alike = a.signs() == b.signs()
    first = np.where(alike, (a.log >= b.log) == (a.signs() > 0), a.signs() > 0)
    log = np.where(np.isnan(a.log) | np.isnan(b.log), np.nan, np.where(first, a.log, b.log))
    return signed(np.where(first, a.signs(), b.signs()), log)


def minimum(a: Wide, b: Wide) -> Wide:
    if a.sign is None and b.sign is None:
        return Wide(None, np.minimum(a.log, b.log))
    return negative(maximum(negative(a), negative(b)))


def total(terms: Wide, counts: Array) -> Wide:
    """The sum over blocks, which are the rows; `counts` are logarithms too."""
    logs = terms.log + counts
    signs = [None] * len(logs) if terms.sign is None else np.broadcast_to(terms.sign, logs.shape)
    return reduce(add, map(Wide, signs, logs))


def root(a: Wide) -> Wide:
    return Wide(None, a.log / 2) if a.sign is None else power(a, constant(0.5))


def floor(a: Wide) -> Wide:
    """What is within rounding of a whole number is taken for it."""
    value = a.plain()
    whole = np.floor(value + 1e-13 * np.abs(value))
    return signed(np.where(whole < 0, -1.0, 1.0), np.where(a.log > 28, a.log, np.log(abs(whole))))


def binomial(top: Wide, bottom: Wide) -> Wide:
    """The gamma function fills the gaps between whole numbers, so that there is a slope."""
    n, k = np.broadcast_arrays(top.plain(), bottom.plain())
    k = np.minimum(k, n - k)
    inside = k > -1e-12 * (1 + np.abs(n))
    n, k = np.where(inside, n, 0), np.where(inside, np.maximum(k, 0), 0)
    # For large n the difference of two log-gammas is lost, so Stirling's formula gives it.
    falling = k * np.log(n + 1) - (n - k + 0.5) * np.log1p(-k / (n + 1)) - k
    falling = np.where(n > 1e6, falling, _log_gamma(n + 1) - _log_gamma(np.abs(n - k) + 1))
    log = np.where(inside, falling - _log_gamma(k + 1), -np.inf)
    return Wide(None, np.where(top.plain() >= 0, log, np.nan) + 0 * bottom.plain())


def series(terms: Wide, weights: Array) -> Wide:
    """The sum along the first axis; `weights` are logarithms too."""
    logs = np.where(weights == -np.inf, weights, terms.log + weights)
    largest = np.maximum(logs.max(axis=0), -LARGEST)
    value = (terms.signs() * np.exp(logs - largest)).sum(axis=0)
    return signed(np.where(value < 0, -1.0, 1.0), largest + np.log(np.abs(value)))


def _finite_or_nan(log: Array) -> Array:
    return np.where(log == np.inf, np.nan, log)


_log_gamma = np.vectorize(math.lgamma, otypes=[float])

OPERATORS: dict[str, Callable[..., Wide]] = {
    "+": add,
    "-": lambda a, b: add(a, negative(b)),
    "*": multiply,
    "/": divide,
    "^": power,
    "negative": negative,
    "e": lambda: constant(np.e),
    "pi": lambda: constant(np.pi),
}
