"""Balances the terms that fall against those that rise, for any model, up to constants.

Nothing here is proved: `checks.rate` has the kernel check the result.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import sympy
from sympy import Eq, Expr, Symbol


@dataclass(frozen=True)
class Meeting:
    """Two terms are of one order at `choice`, and then of the order of `value`."""

    equation: Eq
    choice: Expr
    value: Expr


@dataclass(frozen=True)
class Balance:
    """The least of the sum is of the order of `rate`, and `choice` comes that close."""

    falling: tuple[Expr, ...]
    rising: tuple[Expr, ...]
    fixed: tuple[Expr, ...]
    meetings: tuple[Meeting, ...]
    choice: Expr
    rate: Expr


def balance(
    expression: Expr,
    unknown: Symbol,
    example: Mapping[Symbol, float],
    low: Expr | None = None,
    high: Expr | None = None,
) -> Balance:
    """Minimises a sum of positive terms over `unknown`, between the ends that are given.

    `example` has allowed values of the other symbols, which tell which way each term moves.
    """
    terms = tuple(dict.fromkeys(map(tidy, _terms(expression, unknown))))
    fixed = tuple(term for term in terms if not term.has(unknown))
    rising = tuple(term for term in terms if term not in fixed and _rises(term, unknown, example))
    falling = tuple(term for term in terms if term not in fixed + rising)
    meetings = tuple(_meeting(a, b, unknown) for a, b in product(falling, rising))
    # Each falling term is followed until a rising one meets it, and the last of them decides.
    stops = [meetings[k : k + len(rising)] for k in range(0, len(meetings), len(rising) or 1)]
    choice = sympy.Max(*(sympy.Min(*(m.choice for m in row)) for row in stops)) if stops else None
    values = [*(meeting.value for meeting in meetings), *fixed]
    for end, terms, nearer in ((high, falling, sympy.Min), (low, rising, sympy.Max)):
        if end is not None and terms:
            choice = end if choice is None else nearer(end, choice)
            values += [tidy(term.subs(unknown, end)) for term in terms]
    if choice is None:
        lacking = "rises" if falling else "falls" if rising else "changes"
        raise ValueError(f"no term {lacking} with {unknown}, so there is nothing to balance")
    return Balance(falling, rising, fixed, meetings, choice, sympy.Add(*dict.fromkeys(values)))


def solve_powers(equation: Eq, unknown: Symbol) -> Expr:
    """Solves an equation between products of powers, which is linear in their logarithms."""
    powers = _powers(equation.lhs / equation.rhs)
    own = sympy.simplify(powers.pop(unknown, 0))
    if own == 0 or own.has(unknown) or any((b**p).has(unknown) for b, p in powers.items()):
        raise ValueError(
            f"{equation.lhs} = {equation.rhs} is not an equation in a power of {unknown}"
        )
    return _product({base: -power / own for base, power in powers.items()})


def tidy(term: Expr) -> Expr:
    """A product with each base once, and without its numerical coefficient."""
    return _product(_powers(term))


def _terms(expression: Expr, unknown: Symbol) -> list[Expr]:
    """Up to constants, a maximum is a sum, and a positive power of a sum is a sum of powers."""
    if expression.is_Add or (isinstance(expression, sympy.Max) and expression.has(unknown)):
        return [term for part in expression.args for term in _terms(part, unknown)]
    if expression.could_extract_minus_sign():
        raise ValueError(f"the term {expression} is negative, and only positive terms are balanced")
    if expression.is_Mul:
        factors = (_terms(x, unknown) if x.has(unknown) else [x] for x in expression.args)
        return [sympy.Mul(*chosen) for chosen in product(*factors)]
    if expression.is_Pow and expression.base.has(unknown) and expression.exp.is_positive:
        return [term**expression.exp for term in _terms(expression.base, unknown)]
    return [expression]


def _rises(term: Expr, unknown: Symbol, example: Mapping[Symbol, float]) -> bool:
    """Far out, where logarithms no longer matter."""
    slope = sympy.expand_log(sympy.log(term), force=True).diff(unknown)
    value = slope.evalf(subs={**example, unknown: 10**9})
    if not (value.is_positive or value.is_negative):
        raise ValueError(f"it is not clear whether {term} rises or falls with {unknown}")
    return bool(value > 0)


def _meeting(falling: Expr, rising: Expr, unknown: Symbol) -> Meeting:
    """Beside a power a logarithm moves slowly, and so does a power beside an exponential."""
    powers, equation = _powers(falling / rising), Eq(falling, rising, evaluate=False)
    fast = {base: power for base, power in powers.items() if power.has(unknown)}
    slow = {base: power for base, power in powers.items() if base.has(unknown) and base not in fast}
    rest = _product({base: p for base, p in powers.items() if base not in fast | slow})
    if fast:
        exponent = sum(power * sympy.log(base) for base, power in fast.items())
        constant, moving = sympy.expand(exponent).as_independent(unknown, as_Add=True)
        scale, moving = sympy.factor(-moving).as_independent(unknown, as_Add=False)
        if set(degree := _powers(moving)) != {unknown}:
            raise ValueError(f"{falling} = {rising} is not solved for {unknown}")
        if scale.could_extract_minus_sign() and slow:
            raise ValueError(f"{falling} = {rising} is not solved for {unknown}")
        frozen = _product(slow).subs(unknown, (1 / scale) ** (1 / degree[unknown]))
        level = tidy(rest * sympy.exp(constant) * (frozen if unknown in slow else 1))
        choice = (sympy.expand_log(sympy.log(level)) / scale) ** (1 / degree[unknown])
    else:
        power = unknown ** slow.pop(unknown, 0)
        choice = solve_powers(Eq(power * rest, 1, evaluate=False), unknown)
        if not all(isinstance(base, sympy.log) for base in slow):
            raise ValueError(f"{falling} = {rising} is not solved for {unknown}")
        frozen = {_leading_log(base.args[0].subs(unknown, choice)): p for base, p in slow.items()}
        choice = solve_powers(Eq(power * rest * _product(frozen), 1, evaluate=False), unknown)
    plain = min(
        (rising, falling),
        key=lambda term: len(set(_powers(term)) & (fast | slow).keys() - {unknown}),
    )
    return Meeting(equation, choice, tidy(plain.subs(unknown, choice)))


def _leading_log(argument: Expr) -> Expr:
    """log(n^p) is of the order of log(n)."""
    powers = _powers(argument)
    if len({sympy.factor(abs(power)) for power in powers.values()}) == 1:
        scale = next(iter(powers.values()))
        scale = -scale if scale.could_extract_minus_sign() else scale
        return sympy.log(_product({base: power / scale for base, power in powers.items()}))
    return sympy.log(argument)


def _powers(term: Expr) -> dict[Expr, Expr]:
    """The exponent of each base. Every factor is taken to be positive."""
    if term.is_Mul:
        powers: dict[Expr, Expr] = {}
        for base, power in (pair for factor in term.args for pair in _powers(factor).items()):
            powers[base] = powers.get(base, 0) + power
        return powers
    base, exponent = term.as_base_exp()
    if base.is_number and len(logs := exponent.atoms(sympy.log) - {sympy.log(base)}) == 1:
        # 2^(p*log(n)/log(2)) is a power of n.
        (log,) = logs
        if not (power := sympy.simplify(exponent * sympy.log(base) / log)).has(log):
            base, exponent = log.args[0], power
    if base == term:
        return {term: sympy.S.One}
    return {inner: power * exponent for inner, power in _powers(base).items()}


def _product(powers: Mapping[Expr, Expr]) -> Expr:
    """Bases with opposite exponents stand together, as in (log(d)/n)^(1 - q/2)."""
    groups: dict[Expr, list[Expr]] = {}
    for base, power in powers.items():
        power = sympy.factor(sympy.simplify(power))
        if power != 0 and (base**power).free_symbols:
            key = next((key for key in groups if sympy.cancel(key + power) == 0), power)
            groups.setdefault(key, []).append(base if key == power else 1 / base)
    factors = []
    for power, bases in groups.items():
        if len(bases) == 1:
            factors.append(bases[0] ** power)
            continue
        base, power = sympy.Mul(*bases), sympy.expand(power) if power.is_polynomial() else power
        if power.subs(dict.fromkeys(power.free_symbols, sympy.Rational(3, 4))).is_negative:
            base, power = 1 / base, -power
        factors.append(base**power)
    return sympy.Mul(*factors)
