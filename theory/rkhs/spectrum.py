"""How a weighted sample spreads over a kernel's whole spectrum, with no term left out.

Cutting the expansion off fails at small radii, where some 10^10 frequencies can matter. So past
a short head, the residue theorem turns the sum over frequencies m into an integral on a ray:

    sum_{m > M} f(m) cos(2 pi m t) = Re int f(z) (w^t + w^(1-t)) / (1 - w) dz,  w = exp(2 pi i z),

for t in [0, 1]. The ray leaves M + 1/2 at an angle below that of the poles of
f = lambda / (lambda + mu). One trapezoid rule in log z then serves every mu, to about 1e-13.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from theory.arrays import Floats
from theory.rkhs.kernels import CircleForm, StandardKernel

Numbers = NDArray[np.float64 | np.complex128]

_DIGITS = 32.0  # In units of e.
_HEAD = 64
_LONG_HEAD = 1024
_RESOLVED = 2e-9  # Rounding errors of 1e-16 are harmless next to an eigenvalue or a mu this large.


@dataclass(frozen=True)
class Spectrum:
    """Stands for sum_k w_k^2 f(lambda_k), which is the real part of `masses @ f(eigenvalues)`."""

    eigenvalues: Numbers
    masses: Numbers

    def dual(self, square: Floats, mu: Floats) -> Floats:
        """(u^2 + mu) sum_k w_k^2 lambda_k / (lambda_k + mu), at u^2 = `square`."""
        shares = self.eigenvalues / (self.eigenvalues + mu[..., None])
        value: Floats = (square + mu) * (shares @ self.masses).real
        return value

    def slope(self, square: Floats, mu: Floats) -> Floats:
        """The derivative of `dual` in mu. It changes sign at most once."""
        shifted = self.eigenvalues + mu[..., None]
        terms = self.eigenvalues / shifted * ((self.eigenvalues - square[..., None]) / shifted)
        slope: Floats = (terms @ self.masses).real
        return slope


def population_spectrum(
    kernel: StandardKernel, x: Floats, weights: Floats, least: float
) -> Spectrum:
    """w_k = sum_i weights_i phi_k(x_i), for (7). Good for lambda / (lambda + mu), mu >= `least`."""
    form = kernel.on_circle(x)
    turns, charges = _merge_ties(form.turns.ravel(), np.outer(weights, form.weights).ravel())
    head = np.arange(1.0, _HEAD + 1)
    head_masses = np.abs(charges @ np.exp(2j * np.pi * np.outer(turns, head))) ** 2

    z, dz = _ray(kernel.alpha, _HEAD, turns, least)
    # Row i sums over the points before i: the direct way, then the way round the circle.
    direct = _wave(z, np.diff(turns)[:, None])
    behind = np.zeros_like(z)
    for row, charge in zip(direct, charges, strict=False):
        row *= behind + charge
        behind = row
    around = np.cumsum(charges[:-1, None] * _wave(z, 0.5 + turns[:-1, None]), axis=0)
    around *= _wave(z, 0.5 - turns[1:, None])
    pairs = 2 * charges[1:] @ (direct + around) + charges @ charges * (1 + _wave(z, 1))

    eigenvalues = form.scale * np.exp(-2 * kernel.alpha * np.log(np.concatenate([head, z])))
    return Spectrum(
        np.append(eigenvalues, form.constant),
        np.concatenate([head_masses, pairs * dz, [weights.sum() ** 2]]),
    )


def empirical_spectrum(
    kernel: StandardKernel, x: Floats, values: Floats, square: float
) -> Spectrum:
    """For (8) at u^2 >= `square`: the Gram matrix over n, with `values` on its eigenvectors."""
    points, inverse, counts = np.unique(x, return_inverse=True, return_counts=True)
    root = np.sqrt(counts / len(x))
    merged = root * np.bincount(inverse, values) / counts
    eigenvalues, vectors = np.linalg.eigh(root[:, None] * kernel.gram(points) * root)
    spectrum = Spectrum(np.maximum(eigenvalues, 0), (merged @ vectors) ** 2)
    if eigenvalues[0] > _RESOLVED or spectrum.slope(np.array(square), np.array(_RESOLVED)) < 0:
        return spectrum
    # Rounding in the Gram matrix would show. A square root of it has twice the digits.
    factor = root[:, None] * _gram_factor(kernel.alpha, kernel.on_circle(points))
    vectors, singular_values, _ = np.linalg.svd(factor, full_matrices=False)
    return Spectrum(singular_values**2, (merged @ vectors) ** 2)


def _gram_factor(alpha: float, form: CircleForm) -> Floats:
    """F such that F F' is the Gram matrix: the first frequencies, then a root of the tail."""
    head = np.arange(1.0, _LONG_HEAD + 1)
    waves = np.einsum("iam,a->im", np.exp(2j * np.pi * form.turns[..., None] * head), form.weights)
    waves *= head**-alpha
    values, vectors = np.linalg.eigh(_tail_gram(alpha, form))
    tail_mass = _LONG_HEAD ** (1 - 2 * alpha) / (2 * alpha - 1)
    kept = values > 1e-14 * max(values[-1], tail_mass)  # The rest is rounding error.
    varying = np.hstack([waves.real, waves.imag, vectors[:, kept] * np.sqrt(values[kept])])
    return np.hstack([form.scale**0.5 * varying, np.full((len(waves), 1), form.constant**0.5)])


def _tail_gram(alpha: float, form: CircleForm) -> Floats:
    """The Gram matrix, over `scale`, of the frequencies past the long head."""
    turns, inverse = np.unique(form.turns.ravel(), return_inverse=True)
    z, dz = _ray(alpha, _LONG_HEAD, turns, math.inf)
    terms = dz * np.exp(-2 * alpha * np.log(z))
    around = (_wave(z, 0.5 - turns[:, None]) * terms) @ _wave(z, 0.5 + turns[:, None]).T
    below = np.tril(around.real)
    behind = np.tile(terms, (len(turns), 1))
    for i, gap in enumerate(np.diff(turns, prepend=turns[0])):
        behind[:i] = behind[:i] * _wave(z, gap)
        below[i, : i + 1] += behind[: i + 1].real.sum(axis=1)
    images = (below + np.tril(below, -1).T)[np.ix_(inverse, inverse)]
    gram: Floats = np.einsum(
        "iajb,a,b->ij", images.reshape(form.turns.shape * 2), form.weights, form.weights
    )
    return gram


def _ray(alpha: float, head: int, turns: Floats, least: float) -> tuple[Numbers, Numbers]:
    """Nodes z and weights dz / (1 - w), for sorted distinct `turns` and mu >= `least`."""
    s, vertex = 2 * alpha, head + 0.5
    underflow = 650 / s
    if math.log(vertex) > underflow:
        return np.zeros(0, complex), np.zeros(0, complex)
    angle = min(math.pi / 2, math.pi / s) / 2
    step = 2 * math.pi * angle / _DIGITS
    gaps = np.append(np.diff(turns), (0.5 - turns[-1]) + (0.5 + turns[0]))
    # Far enough that every wave has died and the integrand is a pure power of z.
    far = max(
        math.log(_DIGITS / math.sin(angle)) - math.log(gaps[gaps > 0].min()),
        (_DIGITS - math.log(least)) / s,
        math.log(vertex) + _DIGITS / s,
    )
    t = np.arange(-6.6, min(far, underflow) + step, step)
    squeeze = np.exp(-t - 3)
    offsets = np.exp(t - squeeze + 1j * angle)
    z = vertex + offsets
    dz = step * offsets * (1 + squeeze) / (1 - _wave(z, 1))
    dz[-1] /= -math.expm1((1 - s) * step)  # All later nodes form a geometric series.
    return z, dz


def _wave(z: Numbers, turn: float | Floats) -> NDArray[np.complex128]:
    """w^turn. Most entries are far below rounding error, and are not computed."""
    phase = turn * (2j * np.pi * z)
    return np.exp(phase, out=np.zeros(phase.shape, complex), where=phase.real > -45)


def _merge_ties(turns: Floats, charges: Floats) -> tuple[Floats, Floats]:
    distinct, inverse = np.unique(turns, return_inverse=True)
    return distinct, np.bincount(inverse, charges).astype(float)
