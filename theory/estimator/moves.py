"""Sets of components worth polishing next, each with ridge weights to start from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from theory.arrays import Floats
from theory.estimator.basis import Basis
from theory.estimator.budget import SHARES, gain_at_norms, gain_per_budget, knapsack, ridge_path

Start = dict[int, float]
SHORTLIST = 8
SMALL_SHARE = 0.05
EACH_KIND = 2
PROMISING = 0.6
OVERLAP, LEADING = 0.1, 12  # the share of a component that so many basis functions can mimic


class Incumbent(NamedTuple):
    """The best fit so far. `price` is the fall in the loss for one more unit of budget."""

    weights: Start
    shares: Floats
    components: Floats
    residual: Floats
    gain: float
    price: float


class Moves:
    """The gain of each unused column is predicted as if the other components stayed as they are."""

    def __init__(self, best: Incumbent, unused: dict[int, Basis], grid: Floats, q: float) -> None:
        self.best, self.unused, self.grid, self.q = best, unused, grid, q
        self.z = {j: b.correlations(best.residual) for j, b in unused.items()}
        self.shared = {j: b.correlations(best.components) for j, b in unused.items()}
        self.paths = {j: ridge_path(self.z[j], b.spectrum, grid) for j, b in unused.items()}
        self.squares = np.array([g @ g / len(g) for g in best.components])

    def first_split(self) -> Start:
        """The best split of the whole budget, were the columns orthogonal."""
        q = self.q
        tables = [self._gains(j, z, SHARES ** (1 / q)) for j, z in self.z.items()]
        steps = knapsack([gains for gains, _ in tables])
        split = [(j, SHARES[i], t[i]) for j, (_, t), i in zip(self.z, tables, steps, strict=True)]
        # The weights follow the shares, since a column that cannot use its share has no finite one.
        multiplier = max(sum(share ** (2 / q) / t for _, share, t in split), 1 / self.grid[-1])
        return {j: share ** (2 / q - 1) / multiplier for j, share, _ in split}

    def entrants(self) -> Start:
        """Admit at once the columns that pay for a small share of the budget."""
        best, paying = self.best, []
        for j, (gain, norm) in self.paths.items():
            surplus = np.where(norm**self.q <= SMALL_SHARE, gain - best.price * norm**self.q, 0)
            if surplus.max() > 0:
                paying.append((surplus.max(), j, self.grid[surplus.argmax()]))
        return best.weights | {j: t for _, j, t in sorted(paying)[-SHORTLIST - len(best.weights) :]}

    def overlapping(self) -> bool:
        """Whether an unused column can mimic a component, so that the predictions are poor."""
        mimicked = (z**2 / self.unused[j].spectrum for j, z in self.shared.items())
        return any(np.any(m[:, -LEADING:].sum(axis=1) > OVERLAP * self.squares) for m in mimicked)

    def single_changes(self, thorough: bool) -> Iterator[Start]:
        """The best ways to drop, add or exchange a component: likely ones, unless thorough."""
        best, q, weights = self.best, self.q, list(self.best.weights.values())
        gains = self.squares + 2 * best.components @ best.residual / len(best.residual)
        gains = np.maximum(gains, 1e-30 * best.gain)
        without = [{j: t for j, t in best.weights.items() if j != out} for out in best.weights]

        # Each move is ranked by what it is predicted to gain, over what it gives up.
        drops = list(zip(best.price * best.shares / gains, without, strict=True))
        adds, exchanges = [], []
        for j, path in self.paths.items():
            worth = gain_per_budget(*path, q)
            adds.append((worth.max() / best.price, best.weights | {j: self.grid[worth.argmax()]}))
            ratios = self._gains(j, self.z[j] + self.shared[j], best.shares ** (1 / q))[0] / gains
            exchanges.append((ratios.max(), without[i := ratios.argmax()] | {j: weights[i]}))
        for moves in (drops, adds, exchanges):
            moves.sort(key=lambda move: -move[0])
            yield from (
                start for ratio, start in moves[:EACH_KIND] if thorough or ratio > PROMISING
            )

    def _gains(self, j: int, z: Floats, norms: Floats) -> tuple[Floats, Floats]:
        return gain_at_norms(z, self.unused[j].spectrum, self.grid, norms)
