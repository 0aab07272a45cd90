"""Ridge regression on several components at once, and how its norms respond to the weights."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.lapack import dpotrs

from theory.arrays import Floats
from theory.estimator.basis import JITTER
from theory.estimator.fit import cosines, row_blocks
from theory.rkhs import CosineKernel


class RidgeFit(NamedTuple):
    """`penalties[j]` is norm_j^2 / t_j, and `gain` is the fall in the penalised loss.

    The derivative of log norm_i in log t_j is coupling[i, j] / penalties[i].
    """

    coefficients: Floats
    gain: float
    penalties: Floats
    coupling: Floats


class JointRidge:
    """On the first `sizes[j]` cosines of each column j. Products that `known` has are reused."""

    def __init__(
        self,
        kernel: CosineKernel,
        X: Floats,
        y: Floats,
        sizes: dict[int, int],
        known: JointRidge | None = None,
    ) -> None:
        self.sizes, self.total, self._y = sizes, float(np.mean(y**2)), y
        self._owner = np.repeat(np.arange(len(sizes)), list(sizes.values()))
        frequency = np.concatenate([np.arange(size) for size in sizes.values()])
        self._labels = frequency * X.shape[1] + np.array(list(sizes))[self._owner]
        self._eigenvalues = kernel.eigenvalues(frequency.max() + 1)[frequency]
        self._jitter = JITTER * (frequency + 1)

        def features(rows: slice) -> Floats:
            return np.vstack([cosines(X[rows, j], size) for j, size in sizes.items()])

        n, terms = len(y), len(frequency)
        self._wide = terms > n
        if self._wide:
            self._features = features(slice(None)) / math.sqrt(n)
            return
        self._gram, self._correlations = np.zeros((terms, terms)), np.zeros(terms)
        new = np.ones(terms, bool)
        if known and not known._wide:
            _, here, there = np.intersect1d(self._labels, known._labels, True, True)
            self._gram[np.ix_(here, here)] = known._gram[np.ix_(there, there)]
            self._correlations[here], new[here] = known._correlations[there], False
        if new.any():
            products = np.zeros((new.sum(), terms))
            for rows in row_blocks(n, terms):
                block = features(rows)
                fresh = block if new.all() else block[new]
                products += fresh @ block.T
                self._correlations[new] += fresh @ y[rows] / n
            products /= n
            self._gram[new], self._gram[:, new] = products, products.T

    def solve(self, weights: Floats) -> RidgeFit:
        """With features F scaled by `roots`, solve (I + F F') w = F y in the smaller space."""
        variances = weights[self._owner] * self._eigenvalues
        share = 1 / (1 + self._jitter * variances)  # of w^2 that is penalty, and not jitter
        roots, members = np.sqrt(variances * share), self._owner[:, None] == np.arange(len(weights))
        if self._wide:
            F = self._features * roots[:, None]
            factor = _factor_plus_identity(F.T @ F)
            y = self._y / math.sqrt(len(self._y))
            residual = dpotrs(factor, y)[0]
            w = F @ residual
            w += F @ dpotrs(factor, y - residual - w @ F)[0]  # iterative refinement
            fitted = w @ F
            gain = fitted @ (2 * y - fitted) - w @ w
            parts = members * (share * w)[:, None]
            values = F.T @ parts
            coupling = parts.T @ parts - values.T @ dpotrs(factor, values)[0]
        else:
            scaled = self._gram * roots
            scaled *= roots[:, None]
            factor = _factor_plus_identity(scaled)
            w = dpotrs(factor, roots * self._correlations)[0]
            gain = (roots * w) @ self._correlations
            parts = members * (share * w)[:, None]
            coupling = parts.T @ dpotrs(factor, parts)[0]
        return RidgeFit(roots * w, float(gain), w @ parts, coupling)

    def series(self, fit: RidgeFit) -> dict[int, Floats]:
        """The coefficients of the components that are not zero."""
        return {
            j: fit.coefficients[self._owner == i]
            for i, j in enumerate(self.sizes)
            if fit.penalties[i]
        }


def _factor_plus_identity(matrix: Floats) -> Floats:
    matrix.flat[:: len(matrix) + 1] += 1
    factor: Floats = cholesky(matrix.T, overwrite_a=True, check_finite=False)
    return factor
