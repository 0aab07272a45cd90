"""Turns "this family of points breaks the statement" into a statement for the kernel. Trusted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from checks.prover.functions import FUNCTIONS
from checks.prover.point import Point, Slot
from checks.prover.printing import to_text
from checks.prover.syntax import (
    OPPOSITE,
    Binary,
    Call,
    Expression,
    Indexed,
    Negative,
    Number,
    Relation,
    Statement,
    Sum,
    Variable,
    children,
    free_indexed,
    rational,
    rebuilt,
)


@dataclass(frozen=True)
class Family:
    """A point whose values are expressions, perhaps in a `parameter`: a whole number, at least 1.

    `counts` has the count of each block, and the slot of a count holds that block's size.
    """

    values: Mapping[Slot, Expression]
    counts: Sequence[str] = ()
    parameter: str | None = None

    @staticmethod
    def of(point: Point) -> "Family":
        values = {slot: rational(value) for slot, value in point.slots().items()}
        values |= {(b.count, at): rational(b.size) for at, b in enumerate(point.blocks)}
        return Family(values, [block.count for block in point.blocks])

    def described(self) -> dict[str, str]:
        columns: dict[str, list[str]] = {}
        for (name, at), value in self.values.items():
            key = name if at is None or name in self.counts else f"{name}[j]"
            columns.setdefault(key, []).append(to_text(value))
        return {key: ", ".join(column) for key, column in columns.items()}

    def breaking(self, statement: Statement, given: Sequence[Relation]) -> Iterator[Statement]:
        """Each says: wherever `given` holds, the point meets the conditions and breaks a claim."""
        sizes = [value for (name, _), value in self.values.items() if name in self.counts]
        integers = [value for (name, _), value in self.values.items() if name in statement.integers]
        inside = [each for condition in statement.given for each in self.along(condition)]
        inside += [Relation(size, ">=", rational(1)) for size in sizes]
        whole = frozenset(filter(None, [self.parameter]))
        given = (*given, *(Relation(Variable(name), ">=", rational(1)) for name in whole))
        claims = [each for claim in statement.claims for each in self.along(claim)]
        for claim in claims if all(map(self._is_whole, sizes + integers)) else ():
            for sign in ("<", ">") if claim.comparison == "==" else (OPPOSITE[claim.comparison],):
                yield Statement((Relation(claim.left, sign, claim.right), *inside), given, whole)

    def along(self, relation: Relation) -> list[Relation]:
        """The relation at the family's point, once for each block if it has a free index."""
        own = free_indexed(relation)
        blocks = sorted({at for name, at in self.values if name in own and at is not None})
        return [
            Relation(self.at(relation.left, at), relation.comparison, self.at(relation.right, at))
            for at in blocks or [0]
        ]

    def at(self, node: Expression, block: int = 0) -> Expression:
        match node:
            case Variable(name) if name in self.counts:
                return self._total(name, ())
            case Variable(name):
                return self.values.get((name, None), node)
            case Indexed(name):
                return self.values[name, block]
            case Sum(count=count):
                return self._total(count, children(node))
        return rebuilt(node, lambda child: self.at(child, block))

    def _total(self, count: str, factors: Sequence[Expression]) -> Expression:
        parts = (
            reduce(lambda a, b: Binary("*", a, self.at(b, at)), factors, self.values[count, at])
            for at, each in enumerate(self.counts)
            if each == count
        )
        return reduce(lambda a, b: Binary("+", a, b), parts)

    def _is_whole(self, node: Expression, natural: bool = False) -> bool:
        """By its form alone. A `natural` one is also not negative, so it may be an exponent."""
        match node:
            case Number(value):
                return value.denominator == 1 and value >= 0
            case Variable(name):
                return name == self.parameter
            case Binary("^", base, exponent):
                return self._is_whole(base, natural) and self._is_whole(exponent, True)
            case Binary("+" | "*", left, right):
                return self._is_whole(left, natural) and self._is_whole(right, natural)
            case Negative() | Binary("-"):
                return not natural and all(map(self._is_whole, children(node)))
        return not natural and isinstance(node, Call) and FUNCTIONS[node.function].whole
