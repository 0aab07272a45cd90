"""The paper's route: its packing and Fano's lemma, repaired, with the best integers s and N."""

import heapq
import math
from collections.abc import Callable

from flint import arb, ctx

from theory.fano import paper_fano
from theory.lower_bound.result import PROBABILITY, LowerBound
from theory.parameters import Real
from theory.reference import ReferenceModel

LARGEST_SIZE = 2**4096
"""s and N are sought up to this. A bound that needs more lies far outside the range of floats."""
MOST_SPLITS = 400


def paper_lower_bound(
    n: Real, d: Real, alpha: Real, q: Real, sigma: Real = 1, R: Real = 1
) -> LowerBound:
    """The largest radius of (16) over 1 <= s <= d/4 and N >= 1 that keeps the probability 3/4."""
    model = ReferenceModel.of(n, d, alpha, q, sigma, R)
    with ctx.workprec(model.precision):
        if model.d < 4:
            return LowerBound(0.0, reason="no packing fits: it needs 1 <= s <= d/4")
        most = min(model.d // 4, LARGEST_SIZE)
        if not _fits(model, most, LARGEST_SIZE):
            return LowerBound(0.0, reason="no packing was found to fit with N up to 2^4096")
        s, N = _best_sizes(model, most)
        return LowerBound.rounded_down(paper_fano(model, s, N).radius, s, N)


def _fits(model: ReferenceModel, s: int, N: int) -> bool:
    return bool(paper_fano(model, s, N).error_probability >= PROBABILITY)


def _best_sizes(model: ReferenceModel, most: int) -> tuple[int, int]:
    """Branch and bound along the staircase of sizes that just fit.

    Raising s or N lowers the radius and keeps the fit. So between two corners of the staircase
    nothing beats the smaller s taken with the smaller N. Where the radius is nearly the same along
    a long staircase, the search stops after MOST_SPLITS with the best corner seen.
    """

    def corner(s: int, least_N: int, most_N: int) -> tuple[int, int]:
        N = _least(lambda N: _fits(model, s, N), least_N, most_N)
        return _least(lambda s: _fits(model, s, N), 1, s), N

    def radius(sizes: tuple[int, int]) -> arb:
        return paper_fano(model, *sizes).radius.mid()

    fewest = _least(lambda s: _fits(model, s, LARGEST_SIZE), 1, most)
    first, last = corner(fewest, 1, LARGEST_SIZE), corner(most, 1, LARGEST_SIZE)
    best = max(first, last, key=radius)
    stretches = [(arb.neg_inf(), first, last)]
    for _ in range(MOST_SPLITS):
        if not stretches or -stretches[0][0] <= radius(best):
            break
        _, (low_s, high_N), (high_s, low_N) = heapq.heappop(stretches)
        if high_s - low_s < 2 or high_N - low_N < 2:
            continue
        middle = _between(low_s, high_s)
        s, N = corner(middle, low_N, high_N)
        best = max(best, (s, N), key=radius)
        for left, right in (((low_s, high_N), (s, N)), ((middle, N), (high_s, low_N))):
            heapq.heappush(stretches, (-radius((min(left[0] + 1, most), right[1])), left, right))
    return best


def _least(fits: Callable[[int], bool], low: int, high: int) -> int:
    """The least size in [low, high] that fits, given that `high` does, to 15 digits."""
    if fits(low):
        return low
    while high - low > max(1, high >> 50):
        middle = _between(low, high)
        low, high = (low, middle) if fits(middle) else (middle, high)
    return high


def _between(low: int, high: int) -> int:
    return max(low + 1, math.isqrt(low * high))
