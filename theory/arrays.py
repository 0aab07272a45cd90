"""Array arguments, read as floats. Each reader raises `ValueError` with the argument's name."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.parameters import Real, brief, real

Floats = NDArray[np.float64]

MOST_ENTRIES = 2**36
"""A larger array is refused, since its floats would fill more than half a terabyte."""


def finite_array(name: str, values: ArrayLike, dimensions: int | None = None) -> Floats:
    array = _real_array(name, values, dimensions)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but holds NaN or infinity")
    return array


def finite_vector(name: str, values: ArrayLike) -> Floats:
    """One number is a vector with one entry."""
    return finite_array(name, np.atleast_1d(_real_array(name, values, None)), 1)


def unit_array(name: str, values: ArrayLike, dimensions: int | None = None) -> Floats:
    array = _real_array(name, values, dimensions)
    if not (array.min(initial=0) >= 0 and array.max(initial=0) <= 1):
        outside = array[(finite_array(name, array) < 0) | (array > 1)]
        raise ValueError(f"{name} must lie in [0, 1], but holds {outside[0]}")
    return array


def unit_points(name: str, values: ArrayLike) -> Floats:
    """A vector of points of [0, 1]. One number is one point."""
    return unit_array(name, finite_vector(name, values))


def weighted_points(x: ArrayLike, name: str, weights: ArrayLike) -> tuple[Floats, Floats]:
    """At least one point of [0, 1], and one weight for each."""
    points, values = unit_points("x", x), finite_vector(name, weights)
    if not len(points):
        raise ValueError("x must hold at least one point")
    if len(values) != len(points):
        raise ValueError(f"x has {len(points)} points but {name} has {len(values)} entries")
    return points, values


def whole_number(name: str, value: Real, least: int = 1) -> int:
    if not ((value := real(name, value)) >= least and value % 1 == 0):
        raise ValueError(
            f"{name} must be a whole number, at least {brief(least)}, not {brief(value)}"
        )
    return int(value)


def array_length(name: str, value: Real, least: int = 1, times: int = 1) -> int:
    """A whole number that asks for an array of `times` as many entries."""
    if (entries := (length := whole_number(name, value, least)) * max(times, 1)) > MOST_ENTRIES:
        raise ValueError(f"{name} is too large: an array would have {brief(entries)} entries")
    return length


def seeded(seed: int) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError) as error:
        raise ValueError("seed must be an integer, at least 0") from error


def _real_array(name: str, values: ArrayLike, dimensions: int | None) -> Floats:
    demand = f"{name} must hold real numbers"
    try:
        given = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{demand}, in rows of one length") from error
    if np.iscomplexobj(given):
        raise ValueError(f"{demand}, not complex ones")
    try:
        with np.errstate(over="ignore"):
            array = given.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{demand} within the range of floats") from error
    if given.dtype in (object, np.longdouble) and (given[array == 0] != 0).any():
        raise ValueError(f"{demand} within the range of floats, but one would round to 0")
    if dimensions is not None and array.ndim != dimensions:
        kind = {0: "one number", 1: "a vector", 2: "a matrix"}[dimensions]
        raise ValueError(f"{name} must be {kind}, not of shape {array.shape}")
    return array
