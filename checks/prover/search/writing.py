"""Normal forms written back as syntax trees, for the steps of a certificate."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from checks.prover.kernel.context import Context
from checks.prover.kernel.signs import NONPOSITIVE, NULL, POSITIVE, Signs
from checks.prover.kernel.terms import ONE, Atom, E, Monomial, Term, atom, total
from checks.prover.language.reading import MAX_DIGITS
from checks.prover.search.shapes import parts_of
from checks.prover.syntax import (
    Binary,
    Call,
    Comparison,
    Constant,
    Expression,
    Indexed,
    Negative,
    Relation,
    Sum,
    Variable,
    rational,
)

LONGEST_CHAIN = 40
"""Longer sums are bracketed in groups, to stay within the parser's limit on depth."""


def write_relation(context: Context, term: Term, signs: Signs) -> Relation:
    """The sign of `term`, with its negative parts moved to the left."""
    left = -total(part for part in parts_of(term) if _is_subtracted(context, part))
    comparison: Comparison = "==" if signs == NULL else "<" if signs == POSITIVE else "<="
    return Relation(write(context, left), comparison, write(context, term + left))


def _is_subtracted(context: Context, part: Term) -> bool:
    signs = context.sign(part)
    return signs <= NONPOSITIVE if len(signs - NULL) == 1 else part.parts[0][1] < 0


def write(context: Context, term: Term, exact: bool = True) -> Expression:
    """If `exact`, a bracket that is a factor is written (u)^1, so that it is not multiplied out."""
    parts = [_part(context, monomial, c, exact) for monomial, c in term.parts]
    parts.sort(key=lambda part: part[0])
    if not parts:
        return rational(0)
    chains = [_chain(parts[k : k + LONGEST_CHAIN]) for k in range(0, len(parts), LONGEST_CHAIN)]
    return reduce(lambda left, right: Binary("+", left, right), chains)


def _chain(parts: Sequence[tuple[bool, Expression]]) -> Expression:
    negative, result = parts[0]
    result = _negated(result) if negative else result
    for negative, part in parts[1:]:
        result = Binary("-" if negative else "+", result, part)
    return result


def _negated(node: Expression) -> Expression:
    if isinstance(node, Binary) and node.operator in "*/":
        return Binary(node.operator, _negated(node.left), node.right)
    return Negative(node)


def _part(
    context: Context, monomial: Monomial, c: Fraction, exact: bool
) -> tuple[bool, Expression]:
    """Whether the part is subtracted, and its size."""
    negative = c < 0
    above = [_whole(abs(c.numerator))] if abs(c.numerator) != 1 else []
    below = [_whole(c.denominator)] if c.denominator != 1 else []
    for base, exponent in sorted(monomial, key=lambda power: bool(power[0].arguments)):
        if base.kind == "bracket" and exponent.whole and context.sign(base.term) <= NONPOSITIVE:
            base, negative = atom("bracket", -base.inside), negative != bool(exponent.whole % 2)
        if base is not E and exponent.value is not None and exponent.value < 0:
            below.append(_power(context, base, -exponent, exact=False))
        else:
            above.append(_power(context, base, exponent, exact))
    size = _times(above)
    return negative, Binary("/", size, _times(below)) if below else size


def _whole(value: int) -> Expression:
    """In pieces, if it has more digits than the parser takes."""
    high, low = divmod(value, 10**MAX_DIGITS)
    if not high:
        return rational(low)
    return Binary("+", Binary("*", _whole(high), rational(10**MAX_DIGITS)), rational(low))


def _times(factors: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: Binary("*", left, right), factors or [rational(1)])


def _power(context: Context, base: Atom, exponent: Term, exact: bool) -> Expression:
    node = _atom(context, base)
    if exponent is ONE and not (exact and base.kind == "bracket"):
        return node
    if base is E:
        return Call("exp", (write(context, exponent, exact=False),))
    if exponent.value == Fraction(1, 2):
        return Call("sqrt", (node,))
    return Binary("^", node, write(context, exponent, exact=False))


def _atom(context: Context, base: Atom) -> Expression:
    arguments = tuple(write(context, argument) for argument in base.arguments)
    for node, unknown in context.opaque.items():
        if unknown is base:
            return node
    match base.kind:
        case "variable":
            return Variable(base.name)
        case "indexed":
            return Indexed(base.name)
        case "constant":
            return Constant("e" if base is E else "pi")
        case "whole":
            return _whole(int(base.name))
        case "bracket":
            return arguments[0]
        case "sum":
            return Sum(arguments[0], base.name)
        case function:
            return Call(function, arguments)
