"""Encloses the values that a point leaves to its equality conditions."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from flint import arb, ctx

from checks.prover.arithmetic import Value, is_known, sign
from checks.prover.point import Block, Slot
from checks.prover.program import Program
from checks.prover.syntax import Expression, Indexed, Sum, Variable, children
from checks.prover.valuation import Instance, Valuation, instances

SECANT_STEPS = 40


def equations(program: Program, counts: Sequence[str]) -> dict[Instance, set[Slot]]:
    """Each equality condition, with the slots that it reads. `counts` has each block's count."""
    rows = [row for row in program.given if row.relation.comparison == "=="]
    return {
        (row, block): {
            slot
            for side in (row.relation.left, row.relation.right)
            for slot in _slots(side, [block], counts)
        }
        for row, block in instances(rows, counts)
    }


def enclose_roots(
    program: Program, values: Mapping[Slot, Value], blocks: Sequence[Block], solved: frozenset[Slot]
) -> tuple[dict[Slot, Value], set[Instance]]:
    """The values with a ball for each slot that could be solved, and the equations so met.

    Each equation is solved for the one slot in it that is still open, so no later root moves it.
    """
    enclosed, unsolved, met = dict(values), set(solved), set[Instance]()
    reads = equations(program, [block.count for block in blocks]) if solved else {}
    while ready := next((each for each in reads if len(reads[each] & unsolved) == 1), None):
        (slot,) = reads.pop(ready) & unsolved

        def difference(x: Value, slot: Slot = slot, equation: Instance = ready) -> Value:
            return Valuation(program, enclosed | {slot: x}, blocks).difference(equation)

        root = enclosed[slot]
        if not _is_zero(difference(root)):
            root = _enclose(difference, arb(root))
        if root is not None:
            enclosed[slot] = root
            unsolved.remove(slot)
            met.add(ready)
    return enclosed, met


def _is_zero(value: Value) -> bool:
    return is_known(value) and sign(value) == 0


def _enclose(function: Callable[[Value], Value], start: arb) -> Value:
    """A ball on which `function` is continuous and changes sign: it holds a root. Else None."""
    previous, current = (start * (1 + arb(2) ** -40)).mid(), start.mid()
    before = function(previous)
    for _ in range(SECANT_STEPS):
        now = function(current)
        if not (is_known(before) and is_known(now)):
            return None
        slope = (arb(now).mid() - arb(before).mid()) / (current - previous)
        step = now / slope
        if not step.is_finite():
            return None
        floor = abs(current) * arb(2) ** (8 - ctx.prec)
        if sign(now) in (0, None) or abs(step) < floor:
            radius = 16 * (step.abs_upper() + floor)
            low, high = (current - radius).mid(), (current + radius).mid()
            ends = [function(low), function(high)]
            ball = low.union(high)
            if all(map(is_known, [*ends, function(ball)])) and set(map(sign, ends)) == {-1, 1}:
                return ball
            return None
        previous, before, current = current, now, (current - step).mid()
    return None


def _slots(node: Expression, within: Sequence[int | None], counts: Sequence[str]) -> Iterator[Slot]:
    if isinstance(node, Variable):
        yield node.name, None
    elif isinstance(node, Indexed):
        yield from ((node.name, block) for block in within)
    elif isinstance(node, Sum):
        within = [block for block, count in enumerate(counts) if count == node.count]
    for child in children(node):
        yield from _slots(child, within, counts)
