"""What one component gains for a share of the ball's budget, and the best split of the budget.

With correlations z and spectrum s, ridge at weight t has coordinates t z / (1 + t s).
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from theory.arrays import Floats

SHARES = np.linspace(0, 1, 101)


def ridge_path(z: Floats, spectrum: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The fall in the loss and the RKHS norm at each weight, for each row of z."""
    factor, squares = weights / (1 + np.outer(spectrum, weights)), z * z
    return squares @ (factor * (2 - spectrum[:, None] * factor)), np.sqrt(squares @ factor**2)


def gain_per_budget(gain: Floats, norm: Floats, q: float) -> Floats:
    """A point outside the ball counts as shrunk onto it."""
    return np.asarray(gain / np.maximum(np.maximum(norm**q, norm), 1e-300))


def gain_at_norms(
    z: Floats, spectrum: Floats, weights: Floats, norms: Floats
) -> tuple[Floats, Floats]:
    """The best fall in the loss within each RKHS norm, and the weight that attains it.

    By duality it is the least, over t, of sum z^2 t / (1 + t s) + norm^2 / t.
    The rows of z are paired with the norms; a single row serves them all.
    """
    dual = z**2 @ (weights / (1 + np.outer(spectrum, weights))) + norms[:, None] ** 2 / weights
    return dual.min(axis=1), weights[dual.argmin(axis=1)]


def knapsack(gains: list[Floats]) -> list[int]:
    """One index into each table, summing to less than a table's length, with most total gain."""
    steps = len(gains[0])
    padded = np.concatenate([np.zeros(steps), np.full(steps - 1, -np.inf)])
    # Row i, column k: the best total so far with i + k steps withheld.
    earlier = sliding_window_view(padded, steps)
    choices = []
    for gain in gains:
        totals = earlier + gain
        choices.append(totals.argmax(axis=1))
        padded[:steps] = totals[np.arange(steps), choices[-1]]
    taken: list[int] = []
    for choice in reversed(choices):
        taken.append(int(choice[sum(taken)]))
    return taken[::-1]
