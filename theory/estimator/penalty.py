"""The estimator (14): least squares with a mixed l_1 penalty, by exact backfitting."""

import math
import warnings

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from theory.arrays import Floats
from theory.estimator.basis import JITTER, MAX_TERMS, Basis, cached_bases, terms_needed
from theory.estimator.data import checked_sample
from theory.estimator.fit import Fit
from theory.estimator.screen import Screen
from theory.parameters import require_positive
from theory.rkhs import CosineKernel

SHORTLIST = 8
FIRST_TERMS, MOST_TERMS = 8, 1024
TOLERANCE = 1e-12
MAX_SWEEPS = 5000


def mixed_penalty(kernel: CosineKernel, X: ArrayLike, y: ArrayLike, a_n: float) -> Fit:
    """(14): minimise mean((y - g)^2) + a_n^2 sum_j ||g_j||_H + a_n sum_j ||g_j||_n.

    The problem is convex. A `RuntimeWarning` says when backfitting did not settle, which takes
    an a_n so small that the fit almost interpolates.
    """
    design, response = checked_sample(kernel, X, y)
    require_positive("a_n", a_n)
    if a_n >= 2 * (scale := float(abs(response).max())):
        return Fit.from_series(kernel, design.shape[1], {})
    solver = _Backfitting(kernel, design, response / scale, float(a_n), scale)
    while solver.admit():
        if not solver.settle():
            message = f"backfitting did not settle in {MAX_SWEEPS} sweeps: a_n = {a_n} is too small"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            break
    series = {j: scale * (b.rotation @ c) for j, (b, c) in solver.components.items()}
    return Fit.from_series(kernel, design.shape[1], series)


class _Backfitting:
    """On y / scale. `components` holds the basis and coordinates of those that are not zero."""

    def __init__(self, kernel: CosineKernel, X: Floats, y: Floats, a: float, scale: float) -> None:
        self.kernel, self.residual, self.screen = kernel, y, Screen(kernel, X)
        # A lower price would buy only directions that rounding decides.
        self.rkhs_price, self.l2_price = max(a * (a / scale), 1e-30), a / scale
        self.basis = cached_bases(kernel, X)
        self.components: dict[int, tuple[Basis, Floats]] = {}

    def settle(self) -> bool:
        """Sweep over the non-zero components until they stop moving. Returns whether they did.

        Skewed columns can all fit a constant, and plain sweeps pass it between them very slowly.
        So they carry Nesterov's momentum, which restarts when the objective rises.
        """
        earlier, residual, objective, run = dict(self.components), self.residual, math.inf, 0
        for _ in range(MAX_SWEEPS):
            change = sum(self.update(j, b)[0] for j, (b, _) in list(self.components.items()))
            previous, objective = objective, self.objective()
            if change < TOLERANCE * objective:
                return True
            latest = dict(self.components), self.residual
            run = run + 1 if objective < previous and latest[0].keys() == earlier.keys() else 0
            momentum = run / (run + 3)
            for j, (b, c) in latest[0].items():
                self.components[j] = b, c + momentum * (c - earlier[j][1])
            self.residual = self.residual + momentum * (self.residual - residual)
            earlier, residual = latest
        return False

    def objective(self) -> float:
        penalty = sum(
            self.rkhs_price * math.hypot(*c) + self.l2_price * math.sqrt(b.spectrum @ c**2)
            for b, c in self.components.values()
        )
        return float(np.mean(self.residual**2) + penalty)

    def update(self, j: int, basis: Basis) -> tuple[float, float]:
        """The exact minimum over one component: a ridge fit, then a shrinkage towards zero.

        Returns the squared change, and the ridge weight.
        """
        old_basis, old = self.components.pop(j, (basis, np.zeros_like(basis.spectrum)))
        if old_basis.size != basis.size:
            self.residual = self.residual + old_basis.values(old)
            old = np.zeros_like(basis.spectrum)
        z = basis.correlations(self.residual) + basis.spectrum * old
        weight = _ridge_weight(z, basis.spectrum, self.rkhs_price / 2)
        ridge = weight * z / (1 + weight * basis.spectrum)
        length = math.sqrt(basis.spectrum @ ridge**2)
        new = np.zeros_like(old)
        if length > self.l2_price / 2:
            new = ridge * (1 - self.l2_price / 2 / length)
            self.components[j] = basis, new
        self.residual = self.residual - basis.values(new - old)
        return float(basis.spectrum @ (new - old) ** 2), weight

    def admit(self) -> bool:
        """Enlarge bases and try the most promising columns. Returns whether the fit moved."""
        loss = float(np.mean(self.residual**2))
        if not loss:
            return False
        # Past this frequency no correlation with the residual can pay the price of its norm.
        strength = 8 * loss / self.kernel.c_lambda / self.rkhs_price**2
        self.screen.update(self.residual, strength ** (1 / (2 * self.kernel.alpha)))
        grid = np.geomspace(1e-4, max(strength, 1), 100)
        gain, norm = self.screen.ridge_paths(grid)
        worth = gain - self.rkhs_price * norm
        ranked = np.argsort(-worth.max(axis=1))[: SHORTLIST + 2 * len(self.components)].tolist()

        def moved(columns: list[int]) -> bool:
            change = sum(self.enlarge(j, grid[worth[j].argmax()]) for j in dict.fromkeys(columns))
            return change > 1000 * TOLERANCE * self.objective()

        return moved([*self.components, *ranked]) or moved(sorted(self.screen.uneven))

    def enlarge(self, j: int, weight: float) -> float:
        """Update column j, with more terms while its weight calls for more. Returns the change."""
        n, change = len(self.residual), 0.0
        known = self.components[j][0].size if j in self.components else 0
        size = max(known, self.screen.signal_terms(j, known, weight), FIRST_TERMS)
        while True:
            step, weight = self.update(j, self.basis(j, size))
            change += step
            # More terms than rows are cheap, unless the weight is too large for an n by n matrix.
            most = max(MOST_TERMS, MOST_TERMS**2 // n if weight * JITTER < 1 else 0)
            if (needed := min(terms_needed(self.kernel, n, weight, MAX_TERMS), most)) <= size:
                return change
            size = min(needed, 4 * size)


def _ridge_weight(z: Floats, spectrum: Floats, slope: float) -> float:
    """The weight t at which the ridge fit's norm over t falls to `slope`; 0 if it starts below."""

    def excess(log_weight: float) -> float:
        return float(np.linalg.norm(z / (1 + math.exp(log_weight) * spectrum))) - slope

    if excess(-30) <= 0:
        return 0.0
    return math.exp(brentq(excess, -30, math.log(2 * math.hypot(*z / spectrum) / slope), xtol=1e-9))
