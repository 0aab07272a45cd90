"""Section 4.2: the Young and l_q splits, each with its sharp constant and where it is attained."""

from dataclasses import dataclass
from fractions import Fraction

from theory.arrays import whole_number
from theory.floats import power_product, to_float
from theory.parameters import (
    Real,
    brief,
    real,
    require_positive,
    require_smoothness,
    require_sparsity,
)

_CONSTANT, _X = "the constant", "the x that attains the constant"


@dataclass(frozen=True)
class Split:
    """The least constant for which an inequality holds, and values at which both sides agree."""

    constant: float
    attained_at: dict[str, float]


def young(power: Real, weight: Real, t: Real = 1) -> Split:
    """t x^power <= weight x^2 + C t^(2 / (2 - power)) for all x >= 0, where 0 < power < 2."""
    if not 0 < (power := real("power", power)) < 2:
        raise ValueError(f"power must lie in (0, 2), not {brief(power)}")
    p = Fraction(power)
    ratio, t = p / (2 * require_positive("weight", weight)), require_positive("t", t)
    return Split(
        power_product(_CONSTANT, (1 - p / 2, 1), (ratio, p / (2 - p))),
        {"x": power_product(_X, (ratio * t, 1 / (2 - p)))},
    )


def young_split(alpha: Real, zeta: Real, n: Real = 1, h: Real = 1) -> Split:
    """The split before (21), where the paper prints C = 1. With a = 2 alpha:

    n^(-1/2) h^(1/a) x^(1 - 1/a)
        <= zeta^(-2a/(a-1)) x^2 + C zeta^(2a/(a+1)) n^(-a/(a+1)) h^(2/(a+1)).
    """
    a, zeta = 2 * require_smoothness(alpha), require_positive("zeta", zeta)
    n, h = require_positive("n", n), require_positive("h", h)
    # This is `young` with the power 1 - 1/a. zeta only rescales x, so C does not depend on it.
    ratio, root = (1 - 1 / a) / 2, a / (a + 1)
    x = power_product(
        _X, (ratio, root), (h, root / a), (n, -root / 2), (zeta, 2 * a**2 / (a**2 - 1))
    )
    constant = power_product(_CONSTANT, (1 - ratio, 1), (ratio, (a - 1) / (a + 1)))
    return Split(constant, {"x": x, "h": to_float("h", h)})


def sparse_split(alpha: Real, q: Real, weight: Real, n: Real = 1) -> Split:
    """One component of (22), for all 0 <= x <= h, in the case q >= 2 / (2 alpha + 1):

    n^(-1/2) h^(1/(2 alpha)) x^(1 - 1/(2 alpha)) <= weight x^2 + C n^(-(1 - q/2)) h^q.
    """
    least, q = 2 / (2 * require_smoothness(alpha) + 1), require_sparsity(q)
    weight, n = require_positive("weight", weight), require_positive("n", n)
    # The float nearest to the least q stands for it.
    if q < least and q != float(least):
        raise ValueError(f"no constant works for q below 2/(2 alpha + 1) = {brief(least)}")
    unit_peak = (1 - q) / ((2 - q) * weight)
    return Split(
        power_product(_CONSTANT, (unit_peak, 1 - q), (2 - q, -1)),
        dict.fromkeys("xh", power_product(_X, (unit_peak, 1), (n, -0.5))),
    )


def power_sum_split(q: Real, power: Real) -> Split:
    """sum (a_j + b_j)^power <= C over a and b in the unit l_q ball, for `power` >= q.

    The paper prints 4, for powers up to 2. Two components attain the constant.
    """
    q, power = require_sparsity(q, allow_one=True), require_positive("power", power)
    if power < q:
        raise ValueError(f"no constant works for a power below q = {brief(q)}")
    together = float(power >= 1)
    return Split(
        power_product(_CONSTANT, (2, max(Fraction(1), power))),
        {"a_1": 1, "a_2": 0, "b_1": together, "b_2": 1 - together},
    )


def lq_split(q: Real, weight: Real, R: Real = 1, d: int = 1) -> Split:
    """(28): sum x_j <= weight t^(-q/4) |x|_2 + C t^((1-q)/2) whenever sum x_j^q <= R and t > 0.

    The paper has t = log(d) / n and R = 4, and prints 4 for both `weight` and C.
    For each d there is a t at which d equal components attain the constant.
    """
    q, weight = require_sparsity(q), require_positive("weight", weight)
    R, d = require_positive("R", R), whole_number("d", d)
    # Hoelder gives sum x_j <= R^(1/(2-q)) |x|_2^power, with equality for equal components.
    power = (2 - 2 * q) / (2 - q)
    square = (weight / power) ** 2
    return Split(
        power_product(_CONSTANT, ((1 - power) * R, 1), (square / R, 1 - 1 / q)),
        {
            "x": power_product(_X, (R / d, 1 / q)),
            "t": power_product("the t that attains the constant", (square / d, 2 / q)),
        },
    )
