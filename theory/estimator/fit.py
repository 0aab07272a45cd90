"""What the estimators return: an additive cosine series."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike

from theory.additive import AdditiveFunction
from theory.arrays import Floats, unit_array
from theory.rkhs import CosineKernel

BLOCK = 2**18  # entries of the cosine design that exist at one time


def cosines(x: Floats, size: int) -> Floats:
    """Rows sqrt(2) cos(pi k x) for k = 1..size, by a product formula: far cheaper than `cos`."""
    rows = np.empty((size + 1, len(x)))
    rows[0], rows[1] = 1, np.cos(np.pi * x)
    known = 1
    while known < size:
        more = min(known, size - known)
        block = rows[known + 1 : known + more + 1]
        np.multiply(rows[1 : more + 1], 2 * rows[known], out=block)
        block -= rows[known - more : known][::-1]
        known += more
    rows *= math.sqrt(2)
    return rows[1:]


def row_blocks(n: int, terms: int) -> Iterator[slice]:
    """The rows in blocks, so that memory does not grow with n times the number of terms."""
    step = max(BLOCK // terms, 64)
    return (slice(first, first + step) for first in range(0, n, step))


def evaluate(series: Floats, x: Floats) -> Floats:
    """The sum of series[k - 1] sqrt(2) cos(pi k x)."""
    values = np.empty(len(x))
    for rows in row_blocks(len(x), len(series)):
        values[rows] = series @ cosines(x[rows], len(series))
    return values


class Fit(AdditiveFunction):
    """`coefficients[j, k - 1]` multiplies sqrt(2) cos(pi k x_j)."""

    @classmethod
    def from_series(cls, kernel: CosineKernel, d: int, series: Mapping[int, Floats]) -> Fit:
        """From the coefficients of the non-zero components, keyed by column."""
        coefficients = np.zeros((d, max(map(len, series.values()), default=1)))
        for j, row in series.items():
            coefficients[j, : len(row)] = row
        return cls(kernel, coefficients)

    @property
    def support(self) -> list[int]:
        """The columns whose component is not zero."""
        return [int(j) for j in np.flatnonzero(self.coefficients.any(axis=1))]

    def predict(self, X: ArrayLike) -> Floats:
        """The fit at each row of the n by d matrix X."""
        design, d = unit_array("X", X, 2), len(self.coefficients)
        if design.shape[1] != d:
            raise ValueError(f"X has {design.shape[1]} columns but the fit has d = {d}")
        values = np.zeros(len(design))
        for j in self.support:
            values += evaluate(np.trim_zeros(self.coefficients[j], "b"), design[:, j])
        return values
