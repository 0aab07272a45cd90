"""Three kernels on [0, 1] with sup K(x, x) = 1 and eigenvalues of the order of k^(-2 alpha)."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TypeGuard, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import zeta

from theory.arrays import Floats, array_length, unit_points
from theory.floats import power_product
from theory.parameters import brief, kind_of, require_smoothness
from theory.rkhs.clausen import cosine_series


@dataclass(frozen=True)
class CircleForm:
    """A kernel as a power law on the circle, which is how its infinite tail is summed.

    Point i has images at `turns[i]`, in [-1/2, 1/2], and K(x_i, x_j) is `constant` plus the sum,
    over m >= 1 and images a of i and b of j, of
    `scale` m^(-2 alpha) `weights[a]` `weights[b]` cos(2 pi m (turns[i, a] - turns[j, b])).
    """

    turns: Floats
    weights: Floats
    scale: float
    constant: float = 0.0


@dataclass(frozen=True)
class Kernel(ABC):
    """A Mercer kernel of Section 2.1, with its eigen-expansion under the uniform law.

    A subclass serves for norms, additive functions, packings and `l2_entropy`.
    """

    alpha: float

    def __post_init__(self) -> None:
        if (alpha := require_smoothness(self.alpha)) > 1e300 or float(alpha) == 0.5:
            raise ValueError(
                f"alpha must be above 1/2 as a float, and at most 1e300, not {brief(alpha)}"
            )
        object.__setattr__(self, "alpha", float(alpha))

    def eigenvalues(self, m: int) -> Floats:
        """lambda_1 >= ... >= lambda_m of Section 2.1. Those below 1e-308 underflow."""
        return self._eigenvalues(_indices(m))

    def log_eigenvalues(self, m: int) -> Floats:
        """The logarithms of `eigenvalues`, which do not underflow."""
        if _is_standard(self):
            return self._log_eigenvalues(_indices(m))
        if (eigenvalues := self.eigenvalues(m)).min(initial=1) < np.finfo(float).tiny:
            raise ValueError(f"an eigenvalue of {kind_of(self)} is too small for a float")
        return np.log(eigenvalues)

    def eigenfunctions(self, x: ArrayLike, m: int) -> Floats:
        """phi_k(x_i) of Section 2.1 for k = 1..m, as a len(x) by m matrix."""
        points = unit_points("x", x)
        return self._eigenfunctions(points[:, None], _indices(m, len(points)))

    def gram(self, x: ArrayLike, y: ArrayLike | None = None) -> Floats:
        """K(x_i, y_j) of Section 2.1, with every term of the expansion. `y` defaults to `x`."""
        rows = unit_points("x", x)
        return self._kernel(rows[:, None], rows if y is None else unit_points("y", y))

    @abstractmethod
    def means(self, m: int) -> Floats:
        """The integrals of phi_1..phi_m. (9) holds for product designs when they vanish."""

    @property
    @abstractmethod
    def c_lambda(self) -> float:
        """The least constant of (10) against lambda_k = k^(-2 alpha)."""

    @abstractmethod
    def _eigenvalues(self, k: Floats) -> Floats: ...

    @abstractmethod
    def _eigenfunctions(self, x: Floats, k: Floats) -> Floats: ...

    @abstractmethod
    def _kernel(self, x: Floats, y: Floats) -> Floats: ...


@dataclass(frozen=True)
class CosineKernel(Kernel):
    """The reference model: sqrt(2) cos(pi k x), with eigenvalue k^(-2 alpha) / (2 zeta(2 alpha)).

    Its functions are centred, so (9) holds with eta = 1 under the uniform design.
    """

    def means(self, m: int) -> Floats:
        return np.zeros_like(_indices(m))

    @property
    def c_lambda(self) -> float:
        return 2 * float(zeta(2 * self.alpha))

    def on_circle(self, x: Floats) -> CircleForm:
        return CircleForm(np.outer(x, [0.5, -0.5]), np.full(2, 0.5**0.5), 1 / self.c_lambda)

    def _eigenvalues(self, k: Floats) -> Floats:
        return np.divide(k ** (-2 * self.alpha), self.c_lambda)

    def _log_eigenvalues(self, k: Floats) -> Floats:
        return -2 * self.alpha * np.log(k) - math.log(self.c_lambda)

    def _eigenfunctions(self, x: Floats, k: Floats) -> Floats:
        return math.sqrt(2) * np.cos(np.pi * k * x)

    def _kernel(self, x: Floats, y: Floats) -> Floats:
        direct = cosine_series(2 * self.alpha, np.abs(x - y) / 2)
        reflected = cosine_series(2 * self.alpha, np.minimum(x + y, (1 - x) + (1 - y)) / 2)
        return (direct + reflected) / self.c_lambda


@dataclass(frozen=True)
class PeriodicSobolevKernel(Kernel):
    """The periodic W_2^alpha, whose squared norm is a multiple of (int h)^2 + int (D^alpha h)^2.

    The eigenfunctions are 1, then sqrt(2) cos(2 pi k x) and sqrt(2) sin(2 pi k x) for each k,
    with eigenvalues in the ratio 1 to (2 pi k)^(-2 alpha).
    """

    def means(self, m: int) -> Floats:
        return np.where(_indices(m) == 1, 1.0, 0.0)

    @property
    def c_lambda(self) -> float:
        # k^(-2 alpha) / lambda_k is largest at the even k, where it is this constant.
        return power_product("c_lambda", (math.pi, 2 * self.alpha), (self._constant, -1))

    def on_circle(self, x: Floats) -> CircleForm:
        turns = (x - np.round(x))[:, None]
        return CircleForm(turns, np.full(1, 2.0**0.5), self._scale, self._constant)

    @property
    def _constant(self) -> float:
        return float(1 / (1 + 2 * zeta(2 * self.alpha) * (2 * np.pi) ** (-2 * self.alpha)))

    @property
    def _scale(self) -> float:
        return float(self._constant * (2 * np.pi) ** (-2 * self.alpha))

    def _eigenvalues(self, k: Floats) -> Floats:
        waves = self._scale * np.maximum(k // 2, 1) ** (-2 * self.alpha)
        return np.where(k == 1, self._constant, waves)

    def _log_eigenvalues(self, k: Floats) -> Floats:
        frequencies = np.maximum(2 * np.pi * (k // 2), 1)
        return math.log(self._constant) - 2 * self.alpha * np.log(frequencies)

    def _eigenfunctions(self, x: Floats, k: Floats) -> Floats:
        waves = 2.0**0.5 * np.cos(2 * np.pi * (k // 2) * x - np.pi / 2 * (k % 2))
        return np.where(k == 1, 1.0, waves)

    def _kernel(self, x: Floats, y: Floats) -> Floats:
        around = (1 - np.maximum(x, y)) + np.minimum(x, y)
        series = cosine_series(2 * self.alpha, np.minimum(np.abs(x - y), around))
        return self._constant + 2 * self._scale * series


@dataclass(frozen=True)
class BrownianKernel(Kernel):
    """min(x, x'): the functions with h(0) = 0 and squared norm int h'^2. They are not centred."""

    alpha: float = field(default=1.0, init=False)

    def means(self, m: int) -> Floats:
        return np.sqrt(2 * self.eigenvalues(m))

    @property
    def c_lambda(self) -> float:
        return np.pi**2

    def on_circle(self, x: Floats) -> CircleForm:
        # These four images cancel at even frequencies and leave the sine at odd ones.
        turns = np.outer(x, [0.25, -0.25, -0.25, 0.25]) + np.array([0, 0, 0.5, -0.5])
        return CircleForm(turns, np.array([1, -1, 1, -1]) / 8**0.5, 4 / np.pi**2)

    def _eigenvalues(self, k: Floats) -> Floats:
        return 1 / (np.pi * (k - 0.5)) ** 2

    def _log_eigenvalues(self, k: Floats) -> Floats:
        return np.log(self._eigenvalues(k))

    def _eigenfunctions(self, x: Floats, k: Floats) -> Floats:
        return math.sqrt(2) * np.sin(np.pi * (k - 0.5) * x)

    def _kernel(self, x: Floats, y: Floats) -> Floats:
        return np.minimum(x, y)


StandardKernel = CosineKernel | PeriodicSobolevKernel | BrownianKernel


def standard_kernel(kernel: Kernel) -> StandardKernel:
    """For what rests on the three kernels' closed forms, which a subclass may have changed."""
    if not _is_standard(kernel):
        raise ValueError(
            "kernel must be a CosineKernel, a PeriodicSobolevKernel or a BrownianKernel, "
            f"not {kind_of(kernel)}: this function rests on their closed forms"
        )
    return kernel


def _is_standard(kernel: Kernel) -> TypeGuard[StandardKernel]:
    return type(kernel) in get_args(StandardKernel)


def _indices(m: int, rows: int = 1) -> Floats:
    return np.arange(1.0, array_length("m", m, 0, rows) + 1)
