"""Monte Carlo for (7) and (8): draws, and confidence bounds that hold at every sample size."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, bdtrc

from theory.arrays import Floats, array_length, finite_array, finite_vector, seeded
from theory.complexity.suprema import gaussian_complexity, rademacher_complexity
from theory.floats import in_range, to_float
from theory.parameters import brief, real, require_positive
from theory.rkhs.kernels import Kernel


@dataclass(frozen=True)
class Estimate:
    """At each radius, the true value lies in [lower, upper] with the stated confidence."""

    value: Floats
    lower: Floats
    upper: Floats
    confidence: float


@dataclass(frozen=True)
class Draws:
    """Independent draws of a complexity, one a row, with a column for each radius.

    Each draw is sub-Gaussian about its mean, with variance at most `spread` squared.
    """

    radii: Floats
    values: Floats
    spread: Floats

    def mean(self, confidence: float = 0.99) -> Estimate:
        """The mean of (7) or (8) at each radius, between Anderson's bound and Chernoff's."""
        confidence, count = _probability("confidence", confidence), len(self.values)
        value = (self.values / count).sum(axis=0)
        margin = math.sqrt(math.log(2 / (1 - confidence)) / (2 * count))
        # The distribution function is at most the sample's plus the margin (Massart), so move
        # that share of the largest draws to 0.
        kept = np.clip(count * (1 - margin) - np.arange(count), 0, 1) / count
        lower = kept @ np.sort(self.values, axis=0)
        with np.errstate(over="ignore"):
            upper = in_range("the bound on the mean", value + 2 * margin * self.spread)
        return Estimate(value, lower, upper, confidence)

    def quantile(self, level: float, confidence: float = 0.99) -> Estimate:
        """A quantile of (7) or (8) at each radius."""
        return quantile_bounds(self.values, level, confidence)


def quantile_bounds(samples: ArrayLike, level: float, confidence: float = 0.99) -> Estimate:
    """A quantile of non-negative samples (rows), as in Lemmas 1 and 2, between order statistics.

    The bounds assume nothing of the law. With too few samples the upper one is infinite.
    """
    level, confidence = _probability("level", level), _probability("confidence", confidence)
    values = np.atleast_1d(finite_array("samples", samples))
    if not values.size or values.min() < 0:
        raise ValueError("samples must hold at least one number, and none below 0")
    ordered = np.concatenate([np.zeros_like(values[:1]), np.sort(values, axis=0)])
    ordered = np.concatenate([ordered, np.full_like(values[:1], np.inf)])
    counts, tail = np.arange(len(values) + 1), (1 - confidence) / 2
    below = (bdtr(counts, len(values), level) < tail).sum()
    above = (bdtrc(counts, len(values), level) > tail).sum()
    middle = math.ceil(level * len(values))
    return Estimate(ordered[middle], ordered[below], ordered[above + 1], confidence)


def rademacher_draws(kernel: Kernel, n: int, u: ArrayLike, draws: int, seed: int = 0) -> Draws:
    """Draws of (7), each with n new uniform points and new signs."""

    def draw(generator: np.random.Generator, x: Floats, radii: Floats) -> Floats:
        return rademacher_complexity(kernel, x, generator.choice([-1.0, 1.0], len(x)), radii)

    radii, values = _repeat(draw, n, u, draws, seed)
    # By (5) one pair (x_i, sign_i) moves (7) by at most 2/n: McDiarmid's inequality.
    return Draws(radii, values, np.where(radii > 0, 1 / math.sqrt(n), 0))


def gaussian_draws(
    kernel: Kernel, n: int, u: ArrayLike, draws: int, seed: int = 0, sigma: float = 1.0
) -> Draws:
    """Draws of (8), each with n new uniform points and new N(0, sigma^2) noise."""
    sigma = to_float("sigma", require_positive("sigma", sigma))

    def draw(generator: np.random.Generator, x: Floats, radii: Floats) -> Floats:
        noise = in_range("the noise", generator.normal(0, sigma, len(x)))
        return gaussian_complexity(kernel, x, noise, radii)

    radii, values = _repeat(draw, n, u, draws, seed)
    # Given the design, (8) is sigma u / sqrt(n)-Lipschitz in standard noise, and its mean lies in
    # [0, sigma min(u, n^(-1/2))], to which Hoeffding's lemma applies.
    noise, design = np.minimum(radii, 1) / math.sqrt(n), np.minimum(radii, 1 / math.sqrt(n)) / 2
    return Draws(radii, values, sigma * np.hypot(noise, design))


def _repeat(
    draw: Callable[[np.random.Generator, Floats, Floats], Floats],
    n: int,
    u: ArrayLike,
    draws: int,
    seed: int,
) -> tuple[Floats, Floats]:
    n, draws = array_length("n", n), array_length("draws", draws)
    radii, generator = finite_vector("u", u), seeded(seed)
    return radii, np.array([draw(generator, generator.random(n), radii) for _ in range(draws)])


def _probability(name: str, value: float) -> float:
    if not (0 < (exact := real(name, value)) < 1 and 0 < float(exact) < 1):
        raise ValueError(f"{name} must lie in (0, 1) as a float, not {brief(exact)}")
    return float(exact)
