"""Numbers as arguments, and the ranges that the paper allows them.

Each check raises `ValueError` with the argument's name, also on NaN and on what is no number.
The checks of a range return the exact value.
"""

import math
import numbers
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np

Real = int | float | Fraction


def real(name: str, value: object) -> Real:
    """Python's own number, which neither overflows nor rounds in comparisons."""
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value[()]
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal | np.longdouble):  # Both reach further than floats.
        is_finite = value.is_finite() if isinstance(value, Decimal) else np.isfinite(value)
        return Fraction(*value.as_integer_ratio()) if is_finite else math.nan
    if isinstance(value, numbers.Real):
        return float(value)
    raise ValueError(f"{name} must be a real number, not {kind_of(value)}")


def require_smoothness(alpha: Real) -> Fraction:
    if not 0.5 < (alpha := real("alpha", alpha)) < math.inf:
        raise ValueError(f"alpha must be finite and above 1/2, not {brief(alpha)}")
    return Fraction(alpha)


def require_sparsity(q: Real, *, allow_one: bool = False) -> Fraction:
    if not (0 < (q := real("q", q)) < 1 or (allow_one and q == 1)):
        raise ValueError(f"q must lie in (0, 1{']' if allow_one else ')'}, not {brief(q)}")
    return Fraction(q)


def require_positive(name: str, value: Real) -> Fraction:
    if not 0 < (value := real(name, value)) < math.inf:
        raise ValueError(f"{name} must be finite and above 0, not {brief(value)}")
    return Fraction(value)


def require_instance(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be of type {kind.__name__}, not {kind_of(value)}")


def kind_of(value: object) -> str:
    """What a mistyped argument is, for a message."""
    return f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__


def brief(value: Real) -> str:
    """A number of any size in a few digits, for a message."""
    if isinstance(value, int | Fraction) and value and not 1e-300 < abs(Fraction(value)) < 1e300:
        return str(mpmath.nstr(mpmath.mpf(value.numerator) / value.denominator, 8))
    return f"{float(value):.15g}"
