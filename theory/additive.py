"""Section 3: additive functions, their l_q norms, designs, and the constant eta of (9)."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from theory.arrays import Floats, array_length, finite_array, seeded, unit_array, whole_number
from theory.floats import in_range, normalised, power_product, restored, to_float
from theory.parameters import Real, brief, real, require_instance, require_positive
from theory.rkhs import Kernel
from theory.rkhs.norms import eigen_norms

# `in_range` reports an overflow, so numpy need not warn of it too.
_checked = np.errstate(over="ignore", invalid="ignore")


@dataclass(frozen=True, eq=False)
class AdditiveFunction:
    """(2): g(x) = sum_j g_j(x_j), where row j of `coefficients` expands g_j in the phi_k."""

    kernel: Kernel
    coefficients: Floats

    def __post_init__(self) -> None:
        require_instance("kernel", self.kernel, Kernel)
        object.__setattr__(self, "coefficients", finite_array("coefficients", self.coefficients, 2))

    @_checked
    def __call__(self, X: ArrayLike) -> Floats:
        """(2) at each row of the n by d matrix X."""
        return in_range("the function's value", self.components(X).sum(axis=1))

    @_checked
    def __sub__(self, other: AdditiveFunction) -> AdditiveFunction:
        require_instance("the other function", other, AdditiveFunction)
        if self.kernel != other.kernel or len(self.coefficients) != len(other.coefficients):
            raise ValueError("both functions must have the same kernel and the same d")
        terms = max(self.coefficients.shape[1], other.coefficients.shape[1])
        left, right = (
            np.pad(g.coefficients, ((0, 0), (0, terms - g.coefficients.shape[1])))
            for g in (self, other)
        )
        return AdditiveFunction(self.kernel, in_range("the difference", left - right))

    @_checked
    def components(self, X: ArrayLike) -> Floats:
        """g_j(X_ij) of (2), as an n by d matrix."""
        design = unit_array("X", X, 2)
        d, terms = self.coefficients.shape
        if design.shape[1] != d:
            raise ValueError(f"X has {design.shape[1]} columns but the function has d = {d}")
        values = np.zeros_like(design)
        for j in np.flatnonzero(self.coefficients.any(axis=1)):
            values[:, j] = self.kernel.eigenfunctions(design[:, j], terms) @ self.coefficients[j]
        return in_range("a component's value", values)

    def rkhs_norms(self) -> Floats:
        """The RKHS norm of each component, by Section 2.1."""
        return eigen_norms(self.kernel, self.coefficients)

    @_checked
    def l2_norms(self) -> Floats:
        """The norm of each component in L2(Pi_j) for uniform marginals, as in (9)."""
        return in_range("the L2 norm", np.hypot.reduce(self.coefficients, axis=1))

    def empirical_norms(self, X: ArrayLike) -> Floats:
        """The norm of each component in L2(Pi_jn), as in (8) and (14)."""
        if not len(values := self.components(X)):
            raise ValueError("X must have at least one row")
        norms: Floats = np.hypot.reduce(values / len(values) ** 0.5, axis=0)
        return norms

    def squared_norm(self, design: Design) -> float:
        """The squared norm of the whole function in L2(Pi), as in (9) and (12)."""
        require_instance("design", design, Design)
        d, terms = self.coefficients.shape
        if design.d != d:
            raise ValueError(f"the design has d = {brief(design.d)} but the function has d = {d}")
        coefficients, exponent = normalised(self.coefficients)
        total, own = coefficients.sum(axis=0), coefficients.T @ coefficients
        between = design.cross_moments(self.kernel, terms) * (np.outer(total, total) - own)
        return restored("the squared norm", max(np.trace(own) + between.sum(), 0), 2 * exponent)

    def lq_norm(self, q: Real) -> float:
        """The l_q norm of Section 1 for this representation; B_R holds its q-th power to R.

        It is the infimum over representations unless the kernel's space holds the constants.
        """
        return lq_norm(self.rkhs_norms(), q)


def lq_norm(norms: ArrayLike, q: Real) -> float:
    """(sum_j |norms_j|^q)^(1/q), the quasi-norm of Section 1, for any q > 0."""
    q = require_positive("q", q)
    sizes = np.abs(finite_array("norms", norms, 1))
    if not sizes.any():
        return 0.0
    top = float(sizes.max())
    # From q = 1e300 on only the largest sizes count, as they do at that q.
    shares = np.exp(float(min(q, Fraction(1e300))) * (np.log(sizes[sizes > 0]) - np.log(top)))
    return power_product("the l_q norm", (top, 1), (float(shares.sum()), 1 / q))


@dataclass(frozen=True)
class Design:
    """A law Pi on [0, 1]^d with uniform marginals, for model (1).

    X_j = Phi(Z_j), for standard normal Z_j of which each two have this `correlation`.
    With correlation 0 it is the product design.
    """

    d: int
    correlation: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", whole_number("d", self.d))
        if not (0 <= (rho := real("correlation", self.correlation)) < 1 and float(rho) < 1):
            raise ValueError(f"correlation must lie in [0, 1) as a float, not {brief(rho)}")
        object.__setattr__(self, "correlation", to_float("correlation", rho))

    def sample(self, n: int, seed: int = 0) -> Floats:
        """n independent rows X_i of model (1)."""
        normal = seeded(seed).normal(size=(array_length("n", n, times=self.d), self.d + 1))
        shared, own = normal[:, :1], normal[:, 1:]
        X: Floats = ndtr(self.correlation**0.5 * shared + (1 - self.correlation) ** 0.5 * own)
        return X

    def cross_moments(self, kernel: Kernel, terms: int) -> Floats:
        """E phi_k(X_1) phi_l(X_2) for k, l up to `terms`: all that (9) depends on."""
        require_instance("kernel", kernel, Kernel)
        terms = array_length("terms", terms, 0, times=whole_number("terms", terms, 0))
        independent = np.outer(kernel.means(terms), kernel.means(terms))
        if not self.correlation:
            return independent
        # The trapezoid rule in Z must resolve the fastest wave and the width of the ridge.
        rho, variance = self.correlation, 1 - self.correlation**2
        step = 1 / (terms / 2 + 8 + 2 / variance**0.5)
        if step < 1 / 250:
            raise ValueError(f"correlation {rho} with {terms} terms needs too fine a grid")
        z = np.arange(-8, 8, step)
        # Only the density's excess over independence is summed, so a tiny rho keeps its digits.
        exponent = rho * (np.outer(z, z) - rho * np.add.outer(z**2, z**2) / 2) / variance
        excess = np.expm1(exponent - np.log1p(-(rho**2)) / 2)
        waves = kernel.eigenfunctions(ndtr(z), terms) * np.exp(-(z[:, None] ** 2) / 2)
        moments: Floats = independent + waves.T @ excess @ waves * step**2 / (2 * np.pi)
        return moments


def design_constant(kernel: Kernel, design: Design, terms: int = 32) -> float:
    """The least eta of (9) over components spanned by the first `terms` eigenfunctions.

    It rises to the constant of the whole space as `terms` grows, and is infinite if a non-zero
    choice of components adds up to 0, as constants can.
    """
    require_instance("design", design, Design)
    moments = np.linalg.eigvalsh(design.cross_moments(kernel, whole_number("terms", terms)))
    if design.d == 1:
        return 1.0
    # The moments of all d components have the eigenvalues 1 + (d - 1) m and 1 - m, with m >= 0.
    largest = float(moments[-1])
    if largest > 1 - 1e-12:
        return np.inf
    return max(to_float("eta", 1 + (design.d - 1) * Fraction(largest)), 1 / (1 - largest))
