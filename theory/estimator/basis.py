"""One component's cosine basis on the data, and how many terms it needs.

A component's `weight` t is the inverse of its ridge parameter: it keeps a share
t lambda_k / (1 + t lambda_k) of frequency k.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.linalg import eigh

from theory.arrays import Floats
from theory.estimator.fit import cosines, evaluate, row_blocks
from theory.rkhs import CosineKernel

MIN_TERMS, MAX_TERMS = 8, 16384
PAST_CUT_OFF = 3
TAIL_SHARE = 1e-4
# On a skewed or clustered column the cosines are all but dependent. This times k, on the diagonal
# of their Gram matrix, outweighs its rounding whatever the weight.
JITTER = 1e-13


class Basis:
    """The first `size` terms for the points x, rotated to be orthogonal on them.

    Coordinates c give the series `rotation @ c`, with RKHS norm |c| and mean square
    `spectrum @ c**2`.
    """

    def __init__(self, kernel: CosineKernel, x: Floats, size: int) -> None:
        self.x, self.size = x, size
        n, roots = len(x), np.sqrt(kernel.eigenvalues(size))
        if size > n and roots[n] ** 2 > JITTER:
            terms = cosines(x, size)
            scaled = terms * (roots / math.sqrt(n))[:, None]
            spectrum, vectors = np.linalg.eigh(scaled.T @ scaled)
            kept = spectrum > JITTER * spectrum[-1]
            vectors = scaled @ vectors / np.sqrt(np.where(kept, spectrum, 1))
        else:
            gram = np.diag(JITTER * np.arange(1, size + 1))
            for rows in row_blocks(n, size):
                terms = cosines(x[rows], size)
                gram += terms @ terms.T / n
            # The QR algorithm keeps the small eigenvalues of a graded matrix; the default does not.
            spectrum, vectors = eigh(gram * roots * roots[:, None], driver="ev")
            kept = spectrum > 1e-200
        self.spectrum: Floats = spectrum[kept]
        self.rotation: Floats = roots[:, None] * vectors[:, kept]
        self._features = self.rotation.T @ terms if terms.shape[1] == n else None  # kept if small

    def correlations(self, values: Floats) -> Floats:
        """The mean product of each basis function with `values`, or with each of its rows."""
        if self._features is not None:
            return np.asarray(values @ self._features.T / len(self.x))
        blocks = row_blocks(len(self.x), self.size)
        sums = sum(values[..., rows] @ cosines(self.x[rows], self.size).T for rows in blocks)
        return np.asarray(sums @ self.rotation / len(self.x))

    def values(self, coordinates: Floats) -> Floats:
        if self._features is not None:
            return np.asarray(coordinates @ self._features)
        return evaluate(self.rotation @ coordinates, self.x)


def cached_bases(kernel: CosineKernel, X: Floats) -> Callable[[int, int], Basis]:
    """The basis of a column and a size. The latest are kept: fewer when the columns are long."""
    return lru_cache(64 + 2**17 // len(X))(lambda j, size: Basis(kernel, X[:, j], size))


def terms_needed(kernel: CosineKernel, n: int, weight: float, most: int) -> int:
    """A few times the ridge cut-off; then more, while the tail matters and n is small.

    Terms past K would lower the loss by a share of about (t / n) sum_{k > K} lambda_k.
    """
    strength, decay = max(weight / kernel.c_lambda, 1e-300), 2 * kernel.alpha - 1
    cut_off = min(PAST_CUT_OFF, TAIL_SHARE ** (-1 / (decay + 1))) * strength ** (1 / (decay + 1))
    log_negligible = math.log(strength / (n * decay * TAIL_SHARE)) / decay
    cheap = math.exp(min(log_negligible, math.log(cheap_terms(n, most))))
    return rounded_size(min(max(cut_off, cheap), most))


def cheap_terms(n: int, most: int) -> float:
    """As many terms as cost on n rows what `most` terms cost on 64."""
    return most * (64 / n) ** 2


def rounded_size(terms: float) -> int:
    """Up to a power of sqrt(2), so that a basis is seldom rebuilt."""
    return round(2 ** (math.ceil(2 * math.log2(min(max(terms, MIN_TERMS), MAX_TERMS)) - 0.1) / 2))
