"""A syntax tree as text that parses back to the same tree."""

from fractions import Fraction

from checks.prover.syntax import (
    TERM_COUNT,
    Binary,
    Call,
    Constant,
    Expression,
    Indexed,
    Negative,
    Number,
    Relation,
    Series,
    Statement,
    Sum,
    Variable,
    free_indexed,
    names,
    rational,
)

ADDITION, PRODUCT, SIGN, POWER, ATOM = range(5)
_LEVELS = {"+": ADDITION, "-": ADDITION, "*": PRODUCT, "/": PRODUCT, "^": POWER}


def to_text(node: Expression | Relation) -> str:
    """Exact for every tree that the parser builds.

    The parser never builds `Number(1/3)` or `Number(-1)`: these print as `rational` writes them.
    """
    match node:
        case Relation(left, comparison, right):
            return f"{to_text(left)} {comparison} {to_text(right)}"
        case Number(value):
            return decimal_text(value) or to_text(rational(value))
        case Constant(name) | Variable(name):
            return name
        case Indexed(name):
            return f"{name}[j]"
        case Negative(operand):
            return "-" + _bracketed(operand, POWER)
        case Sum(body, count, weight):
            ranges = f", j = 1..{count}" * (count != TERM_COUNT)
            for subset in free_indexed(weight) if weight else ():
                ranges += f", j {'in' if isinstance(weight, Indexed) else 'not in'} {subset}"
            return f"sum({to_text(body)}{ranges})"
        case Series(body, index, low, high):
            last = to_text(high) if high else "inf"
            return f"sum({to_text(body)}, {index} = {to_text(low)}..{last})"
        case Call(function, arguments):
            return f"{function}({', '.join(map(to_text, arguments))})"
        case Binary("^", left, right):
            return f"{_bracketed(left, ATOM)}^{_bracketed(right, ATOM)}"
        case Binary(operator, left, right):
            level = _LEVELS[operator]
            sign = f" {operator} " if level == ADDITION else operator
            least = ATOM if isinstance(right, Negative) else level + 1
            text = _bracketed(left, level)
            if operator == "/" and _ends_in_first_power(left):
                text = f"({text})"  # x^1/2 would be taken for a root
            return text + sign + _bracketed(right, least)


def read_as(statement: Statement, constant: str | None = None) -> str:
    """One line that says how a statement was read. `constant` is a name that is held fixed."""
    clauses = [" and ".join(map(to_text, statement.claims))]
    if statement.given:
        clauses.append("given " + ", ".join(map(to_text, statement.given)))
    found = names(statement)
    variables = {name: name for name in found.scalars} | {f"{x}[j]": x for x in found.indexed}
    variables.pop(constant or "", None)
    for kind, whole in (("real", False), ("integer", True)):
        chosen = [text for text, name in variables.items() if (name in statement.integers) == whole]
        if chosen:
            clauses.append(f"for all {kind} {', '.join(chosen)}")
    for count in found.counts:
        own = [f"{name}[j]" for name in found.indexed if found.indexed[name] == count]
        where = f" in {', '.join(own)}" if own and len(found.counts) > 1 else ""
        clauses.append(f"with j = 1..{count}{where}, for every {count} >= 1")
    for name in found.subsets:
        clauses.append(f"{name}[j] is 1 if j is in {name}, and else 0")
    return "; ".join(clauses)


def decimal_text(value: Fraction) -> str | None:
    """The literal for `value`, if it is not negative and its decimals end."""
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if value < 0 or scaled.denominator != 1:
        return None
    if value == 0:
        return "0"
    digits = str(scaled.numerator).rstrip("0")
    exponent = len(str(scaled.numerator)) - len(digits) - places
    if exponent >= 6 or -exponent - len(digits) >= 5:
        return f"{digits}e{exponent}"
    if exponent >= 0:
        return digits + "0" * exponent
    digits = digits.zfill(1 - exponent)
    return f"{digits[:exponent]}.{digits[exponent:]}"


def precedence(node: Expression) -> int:
    match node:
        case Number(value) if decimal_text(value) is None:
            return precedence(rational(value))
        case Negative():
            return SIGN
        case Binary(operator, _, _):
            return _LEVELS[operator]
    return ATOM


def _bracketed(node: Expression, least: int) -> str:
    return to_text(node) if precedence(node) >= least else f"({to_text(node)})"


def _ends_in_first_power(node: Expression) -> bool:
    match node:
        case Binary("^", _, exponent):
            return exponent == rational(1)
        case Negative(last) | Binary("*" | "/", _, last):
            return _ends_in_first_power(last)
    return False
