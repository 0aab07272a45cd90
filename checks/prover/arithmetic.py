"""The language's operations on rigorous values: exact rationals where possible, else Arb balls.

A finite ball also says that the value is defined, and continuous in any ball that went in.
A ball that is not finite says nothing, not even that. None is a value known to be undefined.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import arb, fmpq, fmpz

Value = Any
"""fmpq, arb or None."""

EXACT_BITS = 20_000
"""A result that would be longer than this becomes a ball, so 9^9^9 costs nothing."""

UNKNOWN = arb.nan()
ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)


def exact(value: Fraction | int) -> Value:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: Value) -> Fraction:
    """The value itself, or the middle of its ball."""
    rational = value if is_exact(value) else value.mid().fmpq()
    return Fraction(int(rational.p), int(rational.q))


def is_exact(value: Value) -> bool:
    return type(value) is fmpq


def is_known(value: Value) -> bool:
    return value is not None and (type(value) is fmpq or value.is_finite())


def sign(value: Value) -> int | None:
    """Arb answers False to every comparison that it cannot decide, hence the fourth answer."""
    if value > 0:
        return 1
    if value < 0:
        return -1
    return 0 if value == 0 else None


def apply(operation: Callable[..., Value], *operands: Value) -> Value:
    for operand in operands:
        if type(operand) is not fmpq and not is_known(operand):
            # Arb would make nan^0 equal 1, and so hide a logarithm of a negative number.
            return None if any(part is None for part in operands) else UNKNOWN
    result = operation(*operands)
    if type(result) is fmpq and result.height_bits() > EXACT_BITS:
        longest = max(part.height_bits() if is_exact(part) else 0 for part in operands)
        # A long input may still cancel exactly, as in n/n; only growth is cut off.
        return arb(result) if result.height_bits() > longest + 64 else result
    return result


def _multiply(a: Value, b: Value) -> Value:
    return ZERO if a == 0 or b == 0 else a * b


def _divide(a: Value, b: Value) -> Value:
    match sign(b):
        case 0:
            return None
        case None:
            return UNKNOWN
    return ZERO if a == 0 else a / b


def _power(base: Value, exponent: Value) -> Value:
    if not is_exact(exponent) and exponent.is_integer() and abs(exponent) < 2**64:
        exponent = fmpq(exponent.unique_fmpz())
    base_sign = sign(base)
    if base_sign == 0:
        return {1: ZERO, None: UNKNOWN}.get(sign(exponent))
    if is_exact(exponent) and exponent.q == 1:
        return _integer_power(base, exponent.p)
    if base_sign is None:
        return UNKNOWN
    if base_sign < 0:
        return UNKNOWN if not is_exact(exponent) and exponent.contains_integer() else None
    if base == 1:
        return ONE
    if is_exact(base) and is_exact(exponent) and exponent.q <= base.height_bits():
        degree = int(exponent.q)
        guess = fmpq(base.p.root(degree), base.q.root(degree))
        if guess**degree == base:
            return _integer_power(guess, exponent.p)
    return (arb(base).log() * exponent).exp()


def _integer_power(base: Value, exponent: fmpz) -> Value:
    base_sign = sign(base)
    if base_sign is None:
        if exponent <= 0:
            return UNKNOWN
        return arb(0, arb(_integer_power(base.abs_upper(), exponent)).upper())
    if exponent == 0:
        return ONE
    parity = base_sign if exponent % 2 else 1
    if abs(base) == 1:
        return fmpq(parity)
    if is_exact(base) and base.height_bits() * abs(exponent) <= EXACT_BITS:
        return base ** int(exponent)
    return parity * (abs(arb(base)).log() * exponent).exp()


def root(value: Value) -> Value:
    return _power(value, HALF)


def exponential(value: Value) -> Value:
    return ONE if value == 0 else arb(value).exp()


def logarithm(value: Value) -> Value:
    if value > 0:
        return ZERO if value == 1 else arb(value).log()
    return None if value <= 0 else UNKNOWN


def maximum(a: Value, b: Value) -> Value:
    if a >= b:
        return a
    return b if b >= a else arb(a).max(arb(b))


def floor(value: Value) -> Value:
    """Unknown on a ball that may hold a jump, so that a finite result is still continuous."""
    if is_exact(value):
        return fmpq(value.floor())
    if not abs(value) < arb(2) ** EXACT_BITS:
        return UNKNOWN
    whole = value.floor().unique_fmpz()
    return UNKNOWN if whole is None else fmpq(whole)


def binomial(top: Value, bottom: Value) -> Value:
    """Defined for whole numbers with top >= 0. It is 0 unless 0 <= bottom <= top."""
    for part in (top, bottom):
        if not is_exact(part):
            return UNKNOWN if part.contains_integer() else None
    if top.q != 1 or bottom.q != 1 or top < 0:
        return None
    smaller = min(bottom, top - bottom)
    if smaller < 0:
        return ZERO
    if smaller * top.height_bits() <= EXACT_BITS:
        return fmpq(math.comb(int(top.p), int(smaller.p)))
    logs = [arb(part + 1).lgamma() for part in (top, bottom, top - bottom)]
    return (logs[0] - logs[1] - logs[2]).exp()


def add(a: Value, b: Value) -> Value:
    return apply(operator.add, a, b)


def multiply(a: Value, b: Value) -> Value:
    return apply(_multiply, a, b)


OPERATORS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
    "^": _power,
    "negative": operator.neg,
    "e": arb.const_e,
    "pi": arb.pi,
}
