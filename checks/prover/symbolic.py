"""Between the syntax tree and sympy's expressions. No text is ever given to sympy."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from checks.prover.functions import FUNCTIONS
from checks.prover.language import parse_name
from checks.prover.language.reading import Refusal, ranged_sum
from checks.prover.syntax import (
    Binary,
    Call,
    Comparison,
    Constant,
    Expression,
    Indexed,
    Negative,
    Number,
    Operator,
    Relation,
    Variable,
    rational,
)

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
_NAMES = {getattr(sympy, row.sympy): name for name, row in FUNCTIONS.items()}
_SIGNS: dict[str, Comparison] = {
    "positive": ">",
    "negative": "<",
    "zero": "==",
    "nonnegative": ">=",
    "nonpositive": "<=",
}
_UNDERSTOOD = {"real", "integer", "nonzero", "finite", "commutative", "complex", *_SIGNS}


def positive_symbol(name: str) -> Any:
    return sympy.Symbol(name, positive=True)


def to_sympy(node: Expression, symbol: Callable[[str], Any] = positive_symbol) -> Any:
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Constant(name):
            return sympy.E if name == "e" else sympy.pi
        case Variable(name):
            return symbol(name)
        case Negative(operand):
            return -to_sympy(operand, symbol)
        case Binary(sign, left, right):
            return _OPERATORS[sign](to_sympy(left, symbol), to_sympy(right, symbol))
        case Call(function, arguments):
            operands = (to_sympy(argument, symbol) for argument in arguments)
            return getattr(sympy, FUNCTIONS[function].sympy)(*operands)
    raise ValueError("a sum or an indexed name cannot stand here")


def from_sympy(expression: Any) -> Expression:
    """Raises ValueError on what the statement language lacks."""
    value = sympy.sympify(expression, strict=True)
    if not isinstance(value, sympy.Expr):
        raise ValueError(f"{str(value)[:60]} is not an expression")
    if value.is_Rational or (value.is_Float and value.is_finite):
        # A float is the decimal that was typed for it.
        exact = Fraction(value.p, value.q) if value.is_Rational else Fraction(repr(float(value)))
        return rational(exact)
    if value in (sympy.E, sympy.pi):
        return Constant("e" if value is sympy.E else "pi")
    if isinstance(value, sympy.Indexed):
        if len(value.indices) > 1 or not value.indices[0].is_symbol:
            raise ValueError(f"the index of {value} must be one letter")
        return Indexed(name_of(value.base))
    if isinstance(value, sympy.Symbol):
        return Variable(name_of(value))
    if value.is_Add:
        terms = sorted(value.as_ordered_terms(), key=lambda t: t.could_extract_minus_sign())
        return reduce(_with_term, terms[1:], from_sympy(terms[0]))
    if value.is_Mul or (value.is_Pow and value.exp.is_Rational and value.exp < 0):
        return _quotient(value.as_ordered_factors())
    if value.is_Pow:
        base, exponent = map(from_sympy, value.args)
        return Call("sqrt", (base,)) if value.exp == sympy.S.Half else Binary("^", base, exponent)
    if value.func in _NAMES and (value.func is not sympy.log or len(value.args) == 1):
        return Call(_NAMES[value.func], tuple(map(from_sympy, value.args)))
    if isinstance(value, sympy.Sum) and len(value.limits) == 1:
        return _sum(value.function, *value.limits[0])
    raise ValueError(f"sympy's {type(value).__name__} is not in the statement language")


def relations_from(condition: Any) -> tuple[Relation, ...]:
    if isinstance(condition, sympy.And):
        return tuple(each for part in condition.args for each in relations_from(part))
    if isinstance(condition, bool) or condition in (sympy.true, sympy.false):
        raise ValueError(
            f"sympy has already made this relation {condition}; "
            "build it with evaluate=False, as in Le(a, b, evaluate=False), and write Eq for =="
        )
    if not isinstance(condition, sympy.Rel) or condition.rel_op == "!=":
        raise ValueError(f"{str(condition)[:60]} is not a comparison by <, <=, >, >= or Eq")
    if len(_free_indices(condition)) > 1:
        raise ValueError("only one index is supported in a comparison")
    return (Relation(from_sympy(condition.lhs), condition.rel_op, from_sympy(condition.rhs)),)


def assumptions(expressions: Iterable[Any]) -> tuple[list[Relation], list[str]]:
    """The conditions that the symbols carry, and the names of the whole ones."""
    leaves = {
        leaf
        for each in expressions
        for leaf in each.atoms(sympy.Indexed) | each.free_symbols
        if not any(leaf in (x.base.label, *x.indices) for x in each.atoms(sympy.Indexed))
    }
    named: dict[Expression, Any] = {}
    conditions, integers = [], []
    for leaf in sorted(leaves, key=str):
        node, symbol = from_sympy(leaf), leaf.base if isinstance(leaf, sympy.Indexed) else leaf
        if named.setdefault(node, symbol) != symbol:
            raise ValueError(f"two different symbols are both called {name_of(symbol)}")
        known = symbol.assumptions0
        bare = sympy.Symbol("x", **{k: known[k] for k in _UNDERSTOOD & known.keys() if known[k]})
        if extra := sorted(known.items() - bare.assumptions0.items()):
            raise ValueError(f"the assumption {extra[0][0]} on {symbol} is not supported")
        signs = [sign for word, sign in _SIGNS.items() if known.get(word)]
        conditions += [Relation(node, sign, rational(0)) for sign in signs[:1]]
        if known.get("nonzero") and not signs:
            conditions.append(Relation(Call("abs", (node,)), ">", rational(0)))
        integers += [name_of(symbol)] if known.get("integer") else []
    return conditions, integers


def index_names(expressions: Iterable[Any]) -> set[str]:
    parts = (part for each in expressions for part in each.atoms(sympy.Indexed))
    return {name_of(index) for part in parts for index in part.indices}


def name_of(symbol: Any) -> str:
    if not isinstance(symbol, sympy.Symbol | sympy.Idx | sympy.IndexedBase):
        raise ValueError(f"{str(symbol)[:60]} is not the name of a variable")
    if symbol.name in ("e", "pi"):
        raise ValueError(f"a symbol cannot be called {symbol.name}, which is the constant")
    return parse_name(symbol.name)


def _with_term(total: Expression, term: Any) -> Expression:
    sign: Operator = "-" if term.could_extract_minus_sign() else "+"
    return Binary(sign, total, from_sympy(-term if sign == "-" else term))


def _quotient(factors: list[Any]) -> Expression:
    """Nothing is multiplied again by sympy, which might cancel it."""
    above: list[Expression] = []
    below: list[Expression] = []
    is_negative = False
    for factor in factors:
        if factor.is_Rational:
            is_negative ^= bool(factor < 0)
            above += [rational(abs(factor.p))] * (abs(factor.p) != 1)
            below += [rational(factor.q)] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            inverse = sympy.Pow(factor.base, -factor.exp, evaluate=False)
            below.append(from_sympy(factor.base if factor.exp == -1 else inverse))
        else:
            above.append(from_sympy(factor))
    above = above or [rational(1)]
    above[0] = Negative(above[0]) if is_negative else above[0]
    top, *bottom = (reduce(lambda a, b: Binary("*", a, b), side) for side in (above, below) if side)
    return Binary("/", top, *bottom) if bottom else top


def _sum(body: Any, index: Any, low: Any, high: Any) -> Expression:
    if _free_indices(body) - {index}:
        raise ValueError("only one index is supported in a sum")
    end = None if high is sympy.oo else from_sympy(high)
    try:
        return ranged_sum(from_sympy(body), name_of(index), from_sympy(low), end, 0)
    except Refusal as refusal:
        raise ValueError(refusal.cause) from None


def _free_indices(expression: Any) -> set[Any]:
    if isinstance(expression, sympy.Indexed | sympy.Sum):
        return set(expression.indices) if isinstance(expression, sympy.Indexed) else set()
    return set().union(*map(_free_indices, expression.args))
