"""Any model's rate: sympy balances its terms, and the kernel checks both halves of the answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import sympy

from checks.prover.answering import answer_link
from checks.prover.answers import Decision, Rate
from checks.prover.decide import point_inside, proof, share
from checks.prover.language import Question
from checks.prover.printing import to_text
from checks.prover.symbolic import from_sympy, positive_symbol, to_sympy
from checks.prover.syntax import (
    Binary,
    Call,
    Expression,
    Relation,
    Statement,
    Variable,
    names,
    rational,
    substitute,
    walk,
)
from theory.rates.balance import Balance, balance

SHORT_PROOF = 400


def rate_job(question: Question, unknown: str, deadline: float) -> Iterator[Rate]:
    """The question's claim is that the expression equals itself."""
    statement, name = question.statement, Variable(unknown)
    expression = statement.claims[0].left
    powers = [
        part for part in walk(expression) if isinstance(part, Binary) and part.operator == "^"
    ]
    exponents = [names(power.right).all for power in powers]
    parameters = question.parameters.union(*(own for own in exponents if unknown not in own))
    free = [each for each in statement.given if unknown not in names(each).all]
    bounds = [each for each in statement.given if each not in free]
    whole = unknown in statement.integers
    if not _is_only_an_exponent(expression, unknown):
        bounds.append(
            Relation(name, ">=", rational(1)) if whole else Relation(name, ">", rational(0))
        )

    def follows(claims: Sequence[Relation], work: float | None = SHORT_PROOF) -> bool:
        wanted = Statement(tuple(claims), tuple(free), statement.integers - {unknown})
        return not claims or bool(proof(wanted, deadline=share(deadline, 0.2), work=work))

    def is_allowed(choice: Expression, bound: Relation) -> bool:
        return follows([substitute(bound, {name: choice})])

    point = point_inside(
        Statement(statement.claims, (*free, *bounds), statement.integers), deadline
    )
    if point is None:
        raise ValueError("no point was found at which the conditions hold")
    example = {positive_symbol(x): sympy.Rational(value) for x, value in point.scalars.items()}
    found = _balanced(to_sympy(expression), unknown, example, bounds, is_allowed)
    choice = from_sympy(found.choice)
    choice = Call("ceil", (choice,)) if whole else choice
    terms = list(sympy.Add.make_args(found.rate))
    for term in sorted(terms, key=sympy.count_ops, reverse=True):
        rest = [other for other in terms if other != term]
        if rest and follows([Relation(from_sympy(term), "<=", from_sympy(sympy.Add(*rest)))]):
            terms = rest
    rate = from_sympy(sympy.Add(*terms))
    untried = Decision("unknown", "")
    answer = Rate(
        unknown,
        choice,
        rate,
        tuple(_steps(found, unknown)),
        tuple(sorted(parameters)),
        untried,
        untried,
    )
    yield answer

    def decided(claim: Relation, given: Sequence[Relation], part: float) -> Decision:
        link = Statement(
            (claim,),
            tuple(given),
            statement.integers & names(Statement((claim,), tuple(given))).all,
        )
        return answer_link(Question(link, parameters=parameters), link, share(deadline, part))

    attains = decided(Relation(substitute(expression, {name: choice}), "<~", rate), free, 0.5)
    if attains and not follows([substitute(bound, {name: choice}) for bound in bounds], None):
        details = (f"The choice was not proved to meet the conditions on {unknown}.",)
        attains = replace(attains, verdict="unknown", constant=None, details=details)
    yield (answer := replace(answer, attains=attains))
    yield replace(answer, optimal=decided(Relation(rate, "<~", expression), [*free, *bounds], 1))


def _is_only_an_exponent(expression: Expression, unknown: str) -> bool:
    """As for the level J of a wavelet expansion, which need not be positive."""
    hidden: dict[Expression, Expression] = {
        part: rational(1)
        for part in walk(expression)
        if isinstance(part, Binary) and part.operator == "^" and not names(part.left).all
    }
    return unknown not in names(substitute(expression, hidden)).all


def _balanced(
    expression: sympy.Expr,
    unknown: str,
    example: Mapping[sympy.Symbol, float],
    bounds: Sequence[Relation],
    is_allowed: Callable[[Expression, Relation], bool],
) -> Balance:
    """A bound on the unknown counts only where the free choice may break it."""
    name, symbol = Variable(unknown), positive_symbol(unknown)
    ends: dict[str, list[tuple[Relation, Expression]]] = {"low": [], "high": []}
    for bound in bounds:
        other = bound.right if bound.left == name else bound.left
        is_alone = name in (bound.left, bound.right) and unknown not in names(other).all
        if is_alone and bound.comparison in ("<=", ">=") and other != rational(0):
            ends["high" if (bound.comparison == "<=") == (bound.left == name) else "low"].append(
                (bound, other)
            )
    try:
        choice = from_sympy(balance(expression, symbol, example).choice)
        ends = {
            side: [x for x in own if not is_allowed(choice, x[0])] for side, own in ends.items()
        }
    except ValueError:
        if not any(ends.values()):
            raise
    low, high = (
        extreme(*(to_sympy(end) for _, end in ends[side])) if ends[side] else None
        for side, extreme in (("low", sympy.Max), ("high", sympy.Min))
    )
    return balance(expression, symbol, example, low, high)


def _steps(found: Balance, unknown: str) -> Iterator[str]:
    def text(*terms: sympy.Expr) -> str:
        return ", ".join(to_text(from_sympy(term)) for term in terms)

    kinds = {"Falling with": found.falling, "Rising with": found.rising, "Free of": found.fixed}
    yield from (f"{kind} {unknown}: {text(*terms)}." for kind, terms in kinds.items() if terms)
    for meeting in found.meetings:
        a, b = map(text, meeting.equation.args)
        where, value = text(meeting.choice), text(meeting.value)
        yield f"{a} meets {b} at {unknown} = {where}, with the value {value}."
