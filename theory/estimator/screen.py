"""Every frequency of every column at once: bin the residual, then take a cosine transform."""

import math
from functools import cached_property

import numpy as np
from scipy.fft import dct
from scipy.sparse import csc_array

from theory.arrays import Floats
from theory.estimator.basis import rounded_size
from theory.estimator.budget import ridge_path
from theory.rkhs import CosineKernel

BLOCK = 128  # columns binned together, so that their bins stay in the cache
MIN_BINS, MAX_FREQUENCY = 128, 4096
STANDS_OUT = 25  # a squared coefficient this many times its noise level is signal


class Screen:
    """`spectra[j, k - 1]` is near mean(r_i sqrt(2) cos(pi k x_ij)) for the last residual r.

    It is kept until the residual moves by more than the share `lag` of its squared length.
    """

    def __init__(self, kernel: CosineKernel, X: Floats, lag: float = 0.0) -> None:
        self._kernel, self._X, self._lag = kernel, X, lag
        self._bins, self._residual = 0, np.zeros(len(X))
        self._binning: list[csc_array] = []

    def update(self, residual: Floats, terms: float) -> None:
        """Look at about this many frequencies."""
        if np.sum((residual - self._residual) ** 2) <= self._lag * (residual @ residual):
            return
        size = rounded_size(min(terms, 4 * len(residual), MAX_FREQUENCY))
        if self._bins < 1.4 * size:
            self._bin(max(MIN_BINS, 2 ** math.ceil(math.log2(2 * size))))
        self._residual, self._noise = residual, float(np.mean(residual**2)) / len(residual)
        self.spectra, self.eigenvalues = (
            self._transform(residual, size),
            self._kernel.eigenvalues(size),
        )

    def ridge_paths(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each column's gains and norms at these weights, if it were uniform."""
        return ridge_path(self.spectra * np.sqrt(self.eigenvalues), self.eigenvalues, weights)

    @cached_property
    def uneven(self) -> set[int]:
        """The columns so far from uniform that the screen may overlook them."""
        n, size = len(self._X), 32
        chi_square = (self._transform(np.ones(n), size) ** 2).sum(axis=1)
        return {int(j) for j in np.flatnonzero(chi_square > 0.25 + 2 * size / n)}

    def signal_terms(self, column: int, known: int, weight: float) -> int:
        """Enough terms for the plainest signal above frequency `known` that this weight admits."""
        strength = self.spectra[column] ** 2 / self._noise
        k = np.arange(1, len(strength) + 1)
        signal = (k > known) & (strength > STANDS_OUT) & (strength * weight * self.eigenvalues > 1)
        # Ties repeat a signal at higher frequencies, so the lower one is preferred.
        return rounded_size(1.2 * k[(signal * strength / k).argmax()]) if signal.any() else 0

    def _transform(self, values: Floats, size: int) -> Floats:
        # Single precision is ample for ranking, once the values are of order one.
        scale = abs(values).max()
        unit = (values / scale).astype(np.float32)
        parts = [dct((b @ unit).reshape(-1, self._bins))[:, 1 : size + 1] for b in self._binning]
        return np.asarray(np.concatenate(parts, dtype=float) * (scale / math.sqrt(2) / len(unit)))

    def _bin(self, bins: int) -> None:
        """Sparse matrices that sum the residual over each bin of each column."""
        n, d = self._X.shape
        self._bins, self._binning = bins, []
        ones = np.ones(n * min(d, BLOCK), np.float32)
        for first in range(0, d, BLOCK):
            block = self._X[:, first : first + BLOCK]
            width, rows = block.shape[1], np.empty(block.shape, np.int32)
            np.multiply(block, bins - 1e-6, out=rows, casting="unsafe")
            rows += np.arange(0, width * bins, bins, dtype=np.int32)
            starts = np.arange(0, rows.size + 1, width, dtype=np.int32)
            matrix = csc_array((ones[: rows.size], rows.ravel(), starts), (width * bins, n))
            self._binning.append(matrix)
