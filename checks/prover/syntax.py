"""The syntax tree of the statement language. Nothing here simplifies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeVar, overload

Operator = Literal["+", "-", "*", "/", "^"]
Comparison = Literal["<", "<=", ">", ">=", "==", "<~"]

TERM_COUNT = "d"
"""The number of terms of a sum that names no other: an integer, at least 1."""

OPPOSITE: dict[Comparison, Comparison] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Constant:
    name: Literal["e", "pi"]


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Indexed:
    """`name[j]`."""

    name: str


@dataclass(frozen=True)
class Negative:
    operand: Expression


@dataclass(frozen=True)
class Binary:
    operator: Operator
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Sum:
    """The sum of `body` over j = 1..count. A sum inside `body` binds its own j.

    A subset S is its indicator S[j], and the `weight` is S[j] or 1 - S[j]. Where the weight is 0,
    the body need not be defined.
    """

    body: Expression
    count: str = TERM_COUNT
    weight: Expression | None = None


@dataclass(frozen=True)
class Series:
    """The sum of `body` over the whole numbers `index` from `low` to `high`, or without end."""

    body: Expression
    index: str
    low: Expression
    high: Expression | None


Expression = Number | Constant | Variable | Indexed | Negative | Binary | Call | Sum | Series


@dataclass(frozen=True)
class Relation:
    """One comparison. With a free `[j]` it is asserted for every j."""

    left: Expression
    comparison: Comparison
    right: Expression


@dataclass(frozen=True)
class Statement:
    """Wherever every condition is defined and holds, every claim is defined and holds."""

    claims: tuple[Relation, ...]
    given: tuple[Relation, ...] = ()
    integers: frozenset[str] = frozenset()


Node = TypeVar("Node", Expression, Relation)
Change = Callable[[Expression], Expression]


def children(node: Expression | Relation) -> tuple[Expression, ...]:
    match node:
        case Negative(operand):
            return (operand,)
        case Binary(_, left, right) | Relation(left, _, right):
            return (left, right)
        case Call(_, arguments):
            return arguments
        case Sum(body, _, weight):
            return (body,) if weight is None else (body, weight)
        case Series(body, _, low, high):
            return (body, low) if high is None else (body, low, high)
    return ()


@overload
def rebuilt(node: Expression, change: Change) -> Expression: ...
@overload
def rebuilt(node: Relation, change: Change) -> Relation: ...
def rebuilt(node: Expression | Relation, change: Change) -> Expression | Relation:
    """`node` with `change` applied to each child."""
    match node:
        case Relation(left, comparison, right):
            return Relation(change(left), comparison, change(right))
        case Negative(operand):
            return Negative(change(operand))
        case Binary(operator, left, right):
            return Binary(operator, change(left), change(right))
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Sum(body, count, weight):
            return Sum(change(body), count, weight and change(weight))
        case Series(body, index, low, high):
            return Series(change(body), index, change(low), high and change(high))
    return node


def walk(node: Expression | Relation | Statement) -> Iterator[Expression]:
    """Every expression inside `node`, parents first."""
    pending: list[Expression | Relation] = []
    pending += (node.claims + node.given)[::-1] if isinstance(node, Statement) else [node]
    while pending:
        part = pending.pop()
        if not isinstance(part, Relation):
            yield part
        pending += children(part)[::-1]


def mentions(node: Expression | Relation) -> Iterator[str]:
    """Every name in reading order, with repeats, counts and the indices of series."""
    for part in walk(node):
        match part:
            case Variable(name) | Indexed(name) | Sum(count=name) | Series(index=name):
                yield name


def substitute(node: Node, replacements: Mapping[Expression, Expression]) -> Node:
    """`node` with every occurrence of a key replaced, outermost first."""
    if not isinstance(node, Relation) and node in replacements:
        return replacements[node]
    return rebuilt(node, lambda child: substitute(child, replacements))


def renamed(node: Node, new: Mapping[str, str]) -> Node:
    """`node` with other names, also for counts and for the index of a series."""
    node = rebuilt(node, lambda child: renamed(child, new))
    if isinstance(node, Relation):
        return node
    match node:
        case Variable(name) | Indexed(name):
            return type(node)(new.get(name, name))
        case Sum(count=count):
            return replace(node, count=new.get(count, count))
        case Series(index=index):
            return replace(node, index=new.get(index, index))
    return node


def rational(value: Fraction | int) -> Expression:
    """The tree that the parser builds for this number, so that it prints and parses back."""
    if value < 0:
        return Negative(rational(-value))
    top, bottom = Number(Fraction(value.numerator)), Number(Fraction(value.denominator))
    return top if value.denominator == 1 else Binary("/", top, bottom)


def free_indexed(node: Expression | Relation) -> frozenset[str]:
    """The names with a `[j]` outside every sum."""
    if isinstance(node, Indexed | Sum):
        return frozenset([node.name] if isinstance(node, Indexed) else [])
    return frozenset().union(*map(free_indexed, children(node)))


@dataclass(frozen=True)
class Names:
    """What a point must give values to. `indexed` gives each name its count."""

    scalars: tuple[str, ...]
    indexed: Mapping[str, str]
    counts: tuple[str, ...]
    subsets: tuple[str, ...]

    @property
    def all(self) -> frozenset[str]:
        return frozenset([*self.scalars, *self.indexed, *self.counts])


@lru_cache(maxsize=4096)
def names(node: Expression | Relation | Statement) -> Names:
    """Raises ValueError if a name would be indexed over two ranges."""
    parts = list(walk(node))
    sums = [part for part in parts if isinstance(part, Sum)]
    together = [(free_indexed(child), part.count) for part in sums for child in children(part)]
    whole = node.claims + node.given if isinstance(node, Statement) else (node,)
    groups = [group for group in map(free_indexed, whole) if group]
    indexed: dict[str, str] = {}
    while together or groups:
        # Names that stand together share their index. Where no sum tells, any range will do.
        if not together:
            group = max(groups, key=lambda group: not group.isdisjoint(indexed))
            groups.remove(group)
            known = [indexed[name] for name in sorted(group) if name in indexed]
            together = [(group, [*known, *(part.count for part in sums), TERM_COUNT][0])]
        group, count = together.pop()
        for name in sorted(group):
            if indexed.setdefault(name, count) != count:
                raise ValueError(
                    f"{name}[j] would run over both 1..{indexed[name]} and 1..{count}; "
                    "give all its sums one range, as in sum(x[i], i = 1..n)"
                )
    counts = {*(part.count for part in sums), *indexed.values()}
    return Names(
        tuple(sorted(frozenset().union(*map(_free_variables, whole)) - counts)),
        dict(sorted(indexed.items())),
        tuple(sorted(counts)),
        tuple(sorted({name for part in sums if part.weight for name in free_indexed(part.weight)})),
    )


def part_of(whole: Statement, claims: Sequence[Relation], given: Sequence[Relation]) -> Statement:
    """Other relations in the names of `whole`. A count stays a count, and a real d stays real."""
    before, own = names(whole), names(Statement(tuple(claims), tuple(given)))
    if TERM_COUNT in set(own.counts) & set(before.scalars):
        given = [*given, Relation(Sum(rational(1), before.counts[0]), ">=", rational(1))]
    own = names(Statement(tuple(claims), tuple(given)))
    counts = sorted(set(before.counts) & set(own.scalars))
    given = [*given, *(Relation(Variable(count), ">=", rational(1)) for count in counts)]
    return Statement(tuple(claims), tuple(given), (whole.integers & own.all).union(counts))


def _free_variables(node: Expression | Relation) -> frozenset[str]:
    if isinstance(node, Variable):
        return frozenset([node.name])
    found = list(map(_free_variables, children(node)))
    if isinstance(node, Series):
        found[0] -= {node.index}
    return frozenset().union(*found)
