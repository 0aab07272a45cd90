"""The parameters of the reference model: cosine kernel, uniform design, Gaussian noise."""

from __future__ import annotations

from dataclasses import dataclass

from flint import arb, ctx

from theory.arrays import whole_number
from theory.parameters import Real, require_positive, require_smoothness, require_sparsity
from theory.rigorous import ball


@dataclass(frozen=True)
class ReferenceModel:
    """Model (1) with f in B_R: the RKHS norms of its components have sum of q-th powers <= R.

    The lower bounds take this, since they hold for every n and d. The upper bounds take
    `theory.upper_bound.Setting`, which adds beta and keeps to the narrower range of Theorem 2.

    The eigenvalues are k^(-2 alpha) / `c_lambda`, as in (10), and `squared_radius` is the largest
    squared RKHS norm of a component. Formulas in these balls need `precision` bits.
    """

    n: int
    d: int
    alpha: arb
    q: arb
    sigma: arb
    R: arb
    c_lambda: arb
    squared_radius: arb
    precision: int

    @classmethod
    def of(
        cls, n: Real, d: Real, alpha: Real, q: Real, sigma: Real = 1, R: Real = 1
    ) -> ReferenceModel:
        """Checks the ranges, and encloses each number."""
        alpha, q = require_smoothness(alpha), require_sparsity(q)
        sigma, R = require_positive("sigma", sigma), require_positive("R", R)
        # These magnify rounding errors: in powers, and at the pole of the zeta function.
        largest = max(2 * alpha, 1 / (2 * alpha - 1), 2 / q)
        if largest > 1e300:
            raise ValueError("2 alpha, 1/(2 alpha - 1) and 2/q must be at most 1e300")
        precision = 512 + int(largest).bit_length()
        with ctx.workprec(precision):
            return cls(
                whole_number("n", n),
                whole_number("d", d),
                alpha=ball(alpha),
                q=ball(q),
                sigma=ball(sigma),
                R=ball(R),
                c_lambda=2 * ball(2 * alpha).zeta(),
                squared_radius=ball(R) ** ball(2 / q),
                precision=precision,
            )
