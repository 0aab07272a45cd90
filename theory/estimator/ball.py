"""The estimator (11): a local search over which components share the budget of the l_q ball."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import Floats
from theory.estimator.basis import (
    MAX_TERMS,
    PAST_CUT_OFF,
    Basis,
    cached_bases,
    cheap_terms,
    terms_needed,
)
from theory.estimator.budget import gain_per_budget
from theory.estimator.data import checked_radius, checked_sample
from theory.estimator.fit import Fit, evaluate
from theory.estimator.moves import PROMISING, SHORTLIST, Incumbent, Moves, Start
from theory.estimator.polish import negligible, polish, rescale
from theory.estimator.ridge import JointRidge
from theory.estimator.screen import Screen
from theory.rkhs import CosineKernel

COARSE, MEDIUM, FINE = 16, 64, 256  # terms for each component, in the stages of the search
MAX_JOINT_TERMS, MAX_GRAM_WORK = 2048, 1e11  # the terms of all components, and n terms^2
MOST_REWEIGHTED = 64  # columns
COSTLY_SCREEN = 10**6  # entries of X
EXACT_FIT = 1e-12  # a loss below this share of mean(y^2) is rounding


def least_squares(
    kernel: CosineKernel, X: ArrayLike, y: ArrayLike, q: float, R: float = 1.0
) -> Fit:
    """(11): least squares over the ball sum_j ||g_j||^q <= R, for 0 < q <= 1.

    X is n by d, in [0, 1]. The fit always lies in the ball. For q < 1 the ball is not convex,
    and the fit is the best local optimum found: a global optimum is not certified.
    """
    design, response = checked_sample(kernel, X, y)
    radius = checked_radius(q, R, response)
    series = _Search(kernel, design, response / radius, float(q)).run() if response.any() else {}
    return Fit.from_series(kernel, design.shape[1], {j: radius * c for j, c in series.items()})


class _Search:
    """In the unit ball."""

    def __init__(self, kernel: CosineKernel, X: Floats, y: Floats, q: float) -> None:
        self.kernel, self.X, self.y, self.q, self.n = kernel, X, y, q, len(y)
        self.total = float(np.mean(y**2))
        self.screen = Screen(kernel, X, lag=0.01 if q < 1 and X.size > COSTLY_SCREEN else 0)
        self.basis = cached_bases(kernel, X)
        self.best = Incumbent({}, np.zeros(0), np.zeros((0, self.n)), y, gain=0.0, price=0.0)
        self.ridge: JointRidge | None = None
        self.sizes: dict[int, int] = {}
        self.signals: dict[int, int] = {}

    def run(self) -> dict[int, Floats]:
        # With many terms from the start, a wrong column could absorb the signal of a right one.
        if self.n < 8 * MEDIUM:
            self.descend(COARSE)
        self.descend(MEDIUM)
        wanted = (terms_needed(self.kernel, self.n, t, FINE) for t in self.best.weights.values())
        if FINE in wanted:
            self.descend(FINE)
        while self.improve(self.best.weights, MAX_TERMS):
            pass
        if not self.ridge:
            return {}
        weights = np.array([self.best.weights.get(j, 0) for j in self.ridge.sizes])
        fit = rescale(self.ridge, weights, self.q, final=True).fit
        return {j: c * (1 - 1e-12) for j, c in self.ridge.series(fit).items()}

    def descend(self, most: int) -> None:
        """Move until no start is better, with at most so many terms for each component."""
        self.improve(self.best.weights, most)
        while any(self.improve(start, most) for start in self.starts(most)):
            pass

    def starts(self, most: int) -> Iterator[Start]:
        """The moves from the best fit, cheap and likely ones first."""
        best, q, loss = self.best, self.q, float(np.mean(self.best.residual**2))
        if loss < EXACT_FIT * self.total:
            return
        # From a weight that gains next to nothing, to one at which the budget has no price.
        low, high = -4 - max(0, math.log10(self.total) / 2), 8 - math.log10(min(loss, loss**0.5))
        grid = 10 ** np.arange(low, high, 1 / 6)
        # No component of the ball can show through the residual past this frequency.
        cut_off = (self.n / self.kernel.c_lambda / loss) ** (1 / (2 * self.kernel.alpha + 1))
        self.screen.update(best.residual, PAST_CUT_OFF * cut_off)
        worth = gain_per_budget(*self.screen.ridge_paths(grid[::4]), q)
        entry_weights = grid[::4][worth.argmax(axis=1)]
        ranked = [j for j in np.argsort(-worth.max(axis=1)).tolist() if j not in best.weights]
        columns = ranked[: SHORTLIST + len(best.weights)]

        def moves_among(columns: list[int]) -> Moves:
            bases = {j: self.rating_basis(j, entry_weights[j]) for j in columns}
            return Moves(best, bases, grid, q)

        for j, weight in best.weights.items():
            self.note_signal(j, weight)
        moves = moves_among(columns)
        yield moves.entrants() if best.weights else moves.first_split()
        yield best.weights  # with more terms
        if overlooked := [j for j in ranked[len(columns) :] if j in self.screen.uneven]:
            moves = moves_among(columns := columns + overlooked)
            yield moves.entrants() if best.weights else moves.first_split()
        if q < 1 and best.weights:
            thorough = most < FINE and (not columns or moves.overlapping())
            yield from moves.single_changes(thorough)
            # For a large alpha the gain comes in steps, and the polish cannot see the next one.
            stalled = [j for j, t in best.weights.items() if entry_weights[j] > 100 * t]
            j = max(stalled, key=lambda j: worth[j].max(), default=0)
            if stalled and worth[j].max() > PROMISING * best.price:
                yield best.weights | {j: entry_weights[j]}
            if thorough:
                yield self.reweighted([*best.weights, *columns][:MOST_REWEIGHTED])

    def note_signal(self, j: int, weight: float) -> int:
        """The terms that column j's signal calls for. No limit on cost takes those away."""
        signal = self.screen.signal_terms(j, self.sizes.get(j, 0), weight)
        self.signals[j] = max(signal, self.signals.get(j, 0))
        return self.signals[j]

    def rating_basis(self, j: int, weight: float) -> Basis:
        terms = terms_needed(self.kernel, self.n, weight, MEDIUM)
        return self.basis(j, max(COARSE, terms, self.note_signal(j, weight)))

    def reweighted(self, columns: list[int]) -> Start:
        """Iteratively reweighted ridge on all these columns, as the exponent falls from 1 to q."""
        top = max(self.best.weights.values())
        size = terms_needed(self.kernel, self.n, top, COARSE)
        sizes = {j: max(size, self.signals[j]) for j in columns}
        ridge = JointRidge(self.kernel, self.X, self.y, sizes, self.ridge)
        weights = np.full(len(columns), top)
        for q in np.maximum(np.linspace(1, 2 * self.q - 1, 16), self.q):
            squares = weights * ridge.solve(weights).penalties
            weights = top * (squares / squares.max()) ** (1 - q / 2)
        kept = (weights / top) ** (q / (2 - q)) > 1e-3
        return {j: t for j, t, keep in zip(columns, weights, kept, strict=True) if keep}

    def terms(self, start: Start, most: int) -> dict[int, int]:
        """What each weight calls for, cut to a common length if together they cost too much."""
        wanted = {
            j: max(terms_needed(self.kernel, self.n, t, most), self.sizes.get(j, 0))
            for j, t in start.items()
        }
        affordable = min(MAX_JOINT_TERMS, math.sqrt(MAX_GRAM_WORK / self.n))
        affordable = max(affordable, 2 * cheap_terms(self.n, most))
        while most > 4 and sum(min(size, most) for size in wanted.values()) > affordable:
            most = int(0.9 * most)
        return {j: max(min(size, most), self.signals[j]) for j, size in wanted.items()}

    def improve(self, start: Start, most: int) -> bool:
        """Polish from this start, and move there if the loss is lower."""
        start = {j: t for j, t in start.items() if t > 0}
        sizes = self.terms(start, most)
        if not start or (start == self.best.weights and sizes == self.sizes):
            return False
        ridge = JointRidge(self.kernel, self.X, self.y, sizes, self.ridge)
        found = polish(ridge, np.array(list(start.values())), self.q)
        if found.gain <= self.best.gain + negligible(self.best.gain, self.total):
            return False
        series, used = ridge.series(found.fit), found.fit.penalties > 0
        components = np.empty((len(series), self.n))
        for row, (j, coefficients) in zip(components, series.items(), strict=True):
            row[:] = evaluate(coefficients, self.X[:, j])
        self.ridge, self.sizes = ridge, {j: sizes[j] for j in series}
        self.best = Incumbent(
            dict(zip(series, found.weights[used], strict=True)),
            found.shares[used],
            components,
            self.y - components.sum(axis=0),
            found.gain,
            price=2 * found.multiplier / self.q,
        )
        return True
