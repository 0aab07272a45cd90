"""Searches for a family of points that beats every constant. Only the kernel's proof counts."""

import heapq
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, islice

from flint import ctx

from checks.prover.arithmetic import Value, exact, is_exact, is_known
from checks.prover.decide import proof, share
from checks.prover.evaluation import compiled, value_of
from checks.prover.families import Family
from checks.prover.kernel import Certificate, replay
from checks.prover.numerals import complexity
from checks.prover.point import Block, Slot
from checks.prover.refuter.ranges import Piece
from checks.prover.refuter.space import Space
from checks.prover.syntax import (
    Binary,
    Call,
    Expression,
    Indexed,
    Negative,
    Relation,
    Statement,
    Variable,
    children,
    mentions,
    names,
    rational,
    substitute,
)
from checks.prover.valuation import Valuation, instances

SCALES = (1, 2, 4, 16, 100)
"""A family moves with one of these multiples of its parameter."""
SCREENED = (1000, 30, 3, 1, 10**6)
"""It is evaluated at these values of the parameter before it is worth a proof."""
MOST_PROOFS = 12
WORK = 1500

Menu = list[tuple[float, Expression]]
"""The shapes that one value may take, each with a cost."""

_T, _TWO = Variable("#"), rational(2)


def _growths(integer: bool) -> Menu:
    def exponential(u: Expression) -> Expression:
        return Binary("^", _TWO, u) if integer else Call("exp", (u,))

    square, fourth = Binary("^", _T, _TWO), Binary("^", _T, rational(4))
    slow: Menu = [(1.0, _T), (1.6, square), (1.8, exponential(_T)), (2.5, fourth)]
    return [*slow, (2.8, exponential(square)), (3.0, exponential(exponential(_T)))]


def refutation(
    statement: Statement, given: Sequence[Relation], family: Family, deadline: float | None
) -> Certificate | None:
    """A proof that the family breaks the statement wherever `given` holds."""
    proofs = (
        proof(each, deadline=deadline, work=WORK) for each in family.breaking(statement, given)
    )
    return next((found for found in proofs if found and not replay(found).vacuous), None)


def unused_name(statement: Statement, *wishes: str) -> str:
    taken = {name for relation in statement.claims + statement.given for name in mentions(relation)}
    options = (wish + f"_{k}" * bool(k) for k in count() for wish in wishes)
    return next(option for option in options if option not in taken)


@dataclass
class Divergence:
    """Tries families, the plainest first, that break `statement` where `constant` is `tied`.

    `tied` is an expression in `parameter`. The `fixed` names keep their values along a family.
    """

    statement: Statement
    constant: str
    parameter: str
    tied: Expression
    fixed: frozenset[str] = frozenset()
    _failures: int = 0
    _candidates: list[tuple[Space, Iterator[dict[Slot, Expression]]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        program = compiled(self.statement)
        for blocks in (1, 2) if program.names.indexed else (1,):
            space = Space(program, blocks)
            slots = [slot for slot in space.slots if slot[0] != self.constant]
            menus = {slot: _menu(space, slot, slot[0] in self.fixed) for slot in slots}
            self._candidates.append((space, _cheapest_first(menus)))

    def find(
        self, proves: Callable[[Family, float | None], object], tries: int, deadline: float | None
    ) -> Family | None:
        """The first of the next `tries` candidates that `proves` accepts."""
        for space, candidates in self._candidates:
            for shapes in islice(candidates, tries):
                if self._failures >= MOST_PROOFS or (deadline and time.monotonic() > deadline):
                    return None
                if not any(self._passes(space, shapes, k) for k in (SCALES[-1], 2)):
                    continue
                for scale in [k for k in SCALES if self._passes(space, shapes, k)][:2]:
                    family = self._family(space, shapes, scale)
                    if proves(family, share(deadline, 0.4)):
                        return family
                    self._failures += 1
        return None

    def _family(self, space: Space, shapes: Mapping[Slot, Expression], scale: int) -> Family:
        moving: Expression = Variable(self.parameter)
        moving = moving if scale == 1 else Binary("*", rational(scale), moving)
        values = {slot: substitute(shape, {_T: moving}) for slot, shape in shapes.items()}
        # A value on the boundary of a condition names other variables.
        for slot in _boundaries_last(shapes):
            values[slot] = Family(values, space.counts).at(values[slot])
        return Family(values, space.counts, self.parameter)

    def _passes(self, space: Space, shapes: Mapping[Slot, Expression], scale: int) -> bool:
        """Whether Arb sees it break the statement at two values or more, and hold at none."""
        seen = 0
        with ctx.workprec(128):
            for m in SCREENED:
                if (breaks := self._breaks(space, shapes, m, scale)) is False:
                    return False
                seen += bool(breaks)
        return seen > 1

    def _breaks(
        self, space: Space, shapes: Mapping[Slot, Expression], m: int, scale: int
    ) -> bool | None:
        known: dict[str, Value] = {_T.name: exact(scale * m), self.parameter: exact(m)}
        known[self.constant] = value_of(self.tied, known)
        values: dict[Slot, Value] = {(self.constant, None): known[self.constant]}
        for name, at in _boundaries_last(shapes):
            if not names(shapes[name, at]).all <= known.keys():
                return False
            values[name, at] = value = value_of(shapes[name, at], known)
            if value is None or (name in space.counts and value < 1):
                return False
            known |= {name: value} if at is None or space.blocks == 1 else {}
        sizes = [values[name, at] for at, name in enumerate(space.counts)]
        if not all(map(is_exact, sizes)):
            return None
        blocks = [Block(int(x.p), {}, name) for x, name in zip(sizes, space.counts, strict=True)]
        valuation, program = Valuation(space.program, values, blocks), space.program
        claims = list(instances(program.claims, space.counts))
        answers = [valuation.holds(each) for each in claims]
        if all(answers) or any(valuation.difference(each) is None for each in claims):
            return False
        given = list(instances(program.given, space.counts))
        if any(valuation.holds(each) is False for each in given):
            return False
        # On a boundary Arb sees a tie, and that is good enough to try a proof.
        return (False in answers and all(is_known(valuation.difference(x)) for x in given)) or None


def _boundaries_last(shapes: Mapping[Slot, Expression]) -> list[Slot]:
    return sorted(shapes, key=lambda slot: bool(names(shapes[slot]).all - {_T.name}))


def _menu(space: Space, slot: Slot, is_fixed: bool) -> Menu:
    """Simple values, approaches to the ends of the range, and the boundaries of conditions."""
    row = space.slots.index(slot)
    within, simple = (
        space.ranges[row],
        sorted(space.simple[row], key=lambda x: (x <= 0, complexity(x))),
    )
    constants = dict.fromkeys([*simple[:3], *(end for end in within.ends() if end in within)])
    menu = [(0.7 * k, rational(value)) for k, value in enumerate(constants)]
    if is_fixed:
        return menu
    for side, piece in zip((1, -1), within.pieces, strict=True):
        for cost, large in (
            () if piece.is_empty or piece.low == piece.high else _growths(within.integer)
        ):
            shapes = _approaches(piece, large, within.integer)
            menu += [(cost + (side < 0), x if side > 0 else Negative(x)) for x in shapes]
    own = Indexed(slot[0]) if slot[0] in space.program.names.indexed else Variable(slot[0])
    for relation in (row.relation for row in space.other_conditions):
        for side_of, other in (children(relation), children(relation)[::-1]):
            if side_of == own and not names(other).counts and slot[0] not in names(other).all:
                if relation.comparison == "==" and side_of is relation.left and not within.integer:
                    return [(0, other)]
                edges = [(0.9, other), *((1.3, Binary(sign, other, _TWO)) for sign in ("*", "/"))]
                menu += [(c, Call("ceil", (x,)) if within.integer else x) for c, x in edges]
    return sorted(menu, key=lambda entry: entry[0])


def _approaches(piece: Piece, large: Expression, integer: bool) -> Iterator[Expression]:
    """To infinity, and to each finite end."""
    if piece.high is None:
        yield large if piece.low < SCALES[-1] else Binary("+", rational(piece.low), large)
    if not integer:
        width = Fraction(1) if piece.high is None else (piece.high - piece.low) / 2
        below = large if width.denominator == 1 else Binary("*", rational(width.denominator), large)
        step = Binary("/", rational(width.numerator), below)
        yield Binary("+", rational(piece.low), step) if piece.low else step
        if piece.high is not None:
            yield Binary("-", rational(piece.high), step)


def _cheapest_first(menus: Mapping[Slot, Menu]) -> Iterator[dict[Slot, Expression]]:
    options = list(menus.values())
    waiting = [(0.0, (0,) * len(options), 0)] if all(options) else []
    while waiting:
        cost, picks, first = heapq.heappop(waiting)
        yield {slot: menus[slot][pick][1] for slot, pick in zip(menus, picks, strict=True)}
        for k in range(first, len(options)):
            if picks[k] + 1 < len(options[k]):
                extra = options[k][picks[k] + 1][0] - options[k][picks[k]][0]
                heapq.heappush(
                    waiting, (cost + extra, (*picks[:k], picks[k] + 1, *picks[k + 1 :]), k)
                )
