"""From relations to a statement: what their notation implies, and the limits on size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from checks.prover.functions import FUNCTIONS
from checks.prover.syntax import (
    TERM_COUNT,
    Call,
    Expression,
    Indexed,
    Relation,
    Series,
    Statement,
    Sum,
    Variable,
    children,
    free_indexed,
    names,
    rational,
    rebuilt,
    walk,
)

MAX_RELATIONS = 200
MAX_VARIABLES = 60


def completed(
    claims: Iterable[Relation], given: Iterable[Relation], integers: Iterable[str]
) -> Statement:
    """A subset's indicator is 0 or 1, and the variables in the ends of a series are whole."""
    statement = Statement(tuple(claims), tuple(given), frozenset(integers))
    if len(statement.claims) + len(statement.given) > MAX_RELATIONS:
        raise ValueError(f"a statement may have at most {MAX_RELATIONS} comparisons")
    if any(condition.comparison == "<~" for condition in statement.given):
        raise ValueError("a condition cannot have <~; write a <= K*b, with --depends-on K")
    statement = _with_subsets(statement)
    series = [part for part in walk(statement) if isinstance(part, Series)]
    ends = (_outside_rounding(end) for part in series for end in children(part)[1:])
    statement = replace(statement, integers=statement.integers.union(*ends))
    _check(statement)
    return statement


def _with_subsets(statement: Statement) -> Statement:
    """A subset lies in the range of the names that are summed over it, and |S| is its size."""
    sums = [part for part in walk(statement) if isinstance(part, Sum)]
    counts = {x: s.count for s in sums if s.count != TERM_COUNT for x in free_indexed(s.body)}
    subsets: dict[str, str] = {}
    for part in sums:
        for name in free_indexed(part.weight) if part.weight else ():
            own = [part.count, *(counts[x] for x in sorted(free_indexed(part.body)) if x in counts)]
            subsets[name] = max(subsets.get(name, TERM_COUNT), *own, key=TERM_COUNT.__ne__)

    def placed(node: Expression) -> Expression:
        match node := rebuilt(node, placed):
            case Call("abs", (Variable(name),)) if name in subsets:
                return Sum(rational(1), subsets[name], Indexed(name))
            case Sum(body, count, weight) if weight and count == TERM_COUNT:
                return Sum(body, subsets[min(free_indexed(weight))], weight)
        return node

    claims = tuple(rebuilt(claim, placed) for claim in statement.claims)
    given = tuple(rebuilt(condition, placed) for condition in statement.given)
    for member in map(Indexed, subsets):
        bounds = (Relation(rational(0), "<=", member), Relation(member, "<=", rational(1)))
        given += tuple(bound for bound in bounds if bound not in given)
    return Statement(claims, given, statement.integers.union(subsets))


def _check(statement: Statement) -> None:
    found = names(statement)
    if len(found.scalars) + len(found.indexed) > MAX_VARIABLES:
        raise ValueError(f"a statement may have at most {MAX_VARIABLES} variables")
    if numbers := set(found.subsets) & {*found.scalars, *found.counts}:
        raise ValueError(
            f"{min(numbers)} is a subset, and not a number; its size is |{min(numbers)}|"
        )
    if both := set(found.counts) & set(found.indexed):
        raise ValueError(f"{min(both)} is the count of a sum, and cannot take an index")
    runners = {part.index for part in walk(statement) if isinstance(part, Series)}
    if both := runners & found.all:
        raise ValueError(f"{min(both)} is the index of a series, and has no value outside it")
    for part in walk(statement):
        if isinstance(part, Call) and FUNCTIONS[part.function].whole_arguments:
            used = {name for argument in part.arguments for name in _outside_rounding(argument)}
            if real := used - statement.integers - runners - set(found.counts):
                raise ValueError(f"{part.function} takes whole numbers; add --integer {min(real)}")


def _outside_rounding(node: Expression) -> Iterator[str]:
    if isinstance(node, Variable | Indexed):
        yield node.name
    elif not (isinstance(node, Call) and FUNCTIONS[node.function].whole):
        for child in children(node):
            yield from _outside_rounding(child)
