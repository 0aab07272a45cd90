"""Section 4.1: Fano's bound (16), with the paper's quantities and with exact ones."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import arb, ctx
from scipy.spatial.distance import pdist

from theory.additive import AdditiveFunction
from theory.arrays import Floats, array_length, seeded, whole_number
from theory.floats import normalised, to_float
from theory.packing import constant_weight_count, sign_count
from theory.parameters import Real, brief, require_instance, require_positive
from theory.reference import ReferenceModel
from theory.rigorous import ball
from theory.rkhs import Kernel


@dataclass(frozen=True)
class FanoBound:
    """Every estimator has squared error at least `radius` with at least `error_probability`.

    `radius` is a quarter of the least squared distance in a packing, `information` bounds the mean
    mutual information, and `log_size` is at most log M. Each is one of Arb's balls.
    """

    radius: arb
    information: arb
    log_size: arb

    @property
    def error_probability(self) -> arb:
        """(16), averaged over the design. It says nothing when it is below 0."""
        return 1 - (self.information + arb.const_log2()) / self.log_size


def paper_fano(model: ReferenceModel, s: int, N: int) -> FanoBound:
    """The display before (17), with its radius corrected to 2^(-3 - 2 alpha). Needs s <= d/4."""
    s, N = _sizes(model, s, N)
    with ctx.workprec(model.precision):
        energy = model.squared_radius * arb(N) ** (-2 * model.alpha) * arb(s) ** (1 - 2 / model.q)
        return FanoBound(
            radius=2 ** (-3 - 2 * model.alpha) * energy / model.c_lambda,
            information=2 * model.c_lambda * model.n * energy / model.sigma**2,
            log_size=s * (arb(model.d) / s).log() / 4 + arb(N * s) / 8,
        )


def exact_fano(model: ReferenceModel, s: int, N: int) -> FanoBound:
    """(16) for the same packing, with exact Gilbert counts and eigenvalues.

    The information is bounded by the divergence from the zero function.
    """
    s, N = _sizes(model, s, N)
    flips = math.ceil(Fraction(N * s, 8))
    size = constant_weight_count(model.d, s, Fraction(s, 2)) * sign_count(N * s, flips)
    with ctx.workprec(model.precision):
        rising = [arb(k) ** (-2 * model.alpha) / model.c_lambda for k in range(2 * N, N, -1)]
        row = sum(rising, arb(0))
        # Two matrices differ in 2 ceil(s/4) whole rows, or in `flips` signs at the least lambda_k.
        flipped = s * sum(rising[: flips // s], arb(0)) + flips % s * rising[flips // s % N]
        scale = model.squared_radius * arb(s) ** (-2 / model.q) / N
        return FanoBound(
            radius=scale * (2 * math.ceil(s / 4) * row).min(4 * flipped) / 4,
            information=model.n * scale * s * row / (2 * model.sigma**2),
            log_size=arb(size).log(),
        )


def packing_fano(packing: Sequence[AdditiveFunction], n: int, sigma: Real = 1) -> FanoBound:
    """(16) for these very functions under the uniform design, in floats.

    The information is bounded by the divergence from the mean of the functions.
    """
    kernel, coefficients, exponent = _stacked(packing, least=2)
    n, sigma = whole_number("n", n), require_positive("sigma", sigma)
    points, more = normalised(_isometric(kernel, coefficients - coefficients[0]))
    least = pdist(points, "sqeuclidean").min()
    if least < np.finfo(float).tiny and len(np.unique(points, axis=0)) == len(points):
        raise ValueError("the least squared distance is too small for a float, beside the largest")
    unit = arb(4) ** (exponent + more)
    return FanoBound(
        radius=unit * least / 4,
        information=unit * points.var(axis=0).sum() * ball(n / (2 * sigma**2)),
        log_size=arb(len(points)).log(),
    )


def decoder_errors(
    packing: Sequence[AdditiveFunction], n: int, sigma: Real, trials: int, seed: int = 0
) -> int:
    """How often the best decoder of (16), least squares, misses a uniformly drawn function.

    Each trial draws a new uniform design and new noise from model (1).
    """
    kernel, coefficients, exponent = _stacked(packing, least=1)
    size, d, terms = coefficients.shape
    noise = to_float(
        "sigma over the functions' size", require_positive("sigma", sigma) / Fraction(2) ** exponent
    )
    n, rng = array_length("n", n, times=max(size, d * terms)), seeded(seed)
    errors = 0
    for truth in rng.integers(size, size=array_length("trials", trials)):
        waves = kernel.eigenfunctions(rng.random(n * d), terms).reshape(n, -1)
        gaps = (coefficients - coefficients[truth]).reshape(size, -1) @ waves.T
        # Each loss less the truth's, over sigma, so that neither part drowns the other.
        with np.errstate(over="ignore"):
            losses = (gaps * (gaps / noise - 2 * rng.normal(size=n))).sum(axis=1)
        errors += int(losses.argmin() != truth)
    return errors


def _stacked(packing: Sequence[AdditiveFunction], least: int) -> tuple[Kernel, Floats, int]:
    """The functions' kernel, and their coefficients in one array, as `normalised` gives it."""
    require_instance("packing", packing, Iterable)
    functions = list(packing)
    whole_number("the size of the packing", len(functions), least)
    for g in functions:
        require_instance("each member of packing", g, AdditiveFunction)
    kernel, d = functions[0].kernel, len(functions[0].coefficients)
    if any(g.kernel != kernel or len(g.coefficients) != d for g in functions):
        raise ValueError("all functions must have the same kernel and the same d")
    stack = np.zeros((len(functions), d, max(g.coefficients.shape[1] for g in functions)))
    for layer, g in zip(stack, functions, strict=True):
        layer[:, : g.coefficients.shape[1]] = g.coefficients
    return kernel, *normalised(stack)


def _isometric(kernel: Kernel, coefficients: Floats) -> Floats:
    """A vector for each function, with its L2 norm: the centred components, then the mean."""
    means = kernel.means(coefficients.shape[2])
    offsets = coefficients @ means
    # (I - shrink m m')^2 = I - m m', the Gram matrix of the centred eigenfunctions.
    shrink = 1 / (1 + math.sqrt(max(1 - float(means @ means), 0)))
    centred = coefficients - shrink * offsets[..., None] * means
    return np.column_stack([centred.reshape(len(centred), -1), offsets.sum(axis=1)])


def _sizes(model: ReferenceModel, s: int, N: int) -> tuple[int, int]:
    require_instance("model", model, ReferenceModel)
    if 4 * (s := whole_number("s", s)) > model.d:
        raise ValueError(f"s must be at most d/4, not {brief(s)}")
    return s, whole_number("N", N)
