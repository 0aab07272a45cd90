"""The way into Arb's balls from exact numbers, and the way out to floats, rounded outward."""

import math
import sys

from flint import arb, fmpq

from theory.parameters import Real, real


def ball(value: Real) -> arb:
    """A ball that contains `value`, at Arb's working precision (`flint.ctx.workprec`)."""
    return arb(fmpq(*real("value", value).as_integer_ratio()))


def float_above(value: arb) -> float:
    """A float that no point of the ball exceeds: infinity if it overflows or is undefined."""
    if not value.is_finite():
        return math.inf
    end = value.upper()
    if end > sys.float_info.max:
        return math.inf
    if end < -sys.float_info.max:
        return -sys.float_info.max
    # float() rounds to nearest, so it may land inside the ball.
    nearest = float(end)
    return nearest if arb(nearest) >= end else math.nextafter(nearest, math.inf)


def float_below(value: arb) -> float:
    """A float that exceeds no point of the ball. A positive ball that underflows gives 0."""
    return 0.0 - float_above(-value)
