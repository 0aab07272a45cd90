"""An exact point at which a statement can be evaluated."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from checks.prover.syntax import TERM_COUNT

Slot = tuple[str, int | None]
"""Where a value is kept: its name, and the position of its block or None for a scalar."""


@dataclass(frozen=True)
class Block:
    """`size` of the indices j = 1..count, which share their values: a huge d costs nothing."""

    size: int
    values: Mapping[str, Fraction]
    count: str = TERM_COUNT


@dataclass(frozen=True)
class Point:
    """A count, such as `d`, is the total size of its blocks and is not among the scalars.

    A condition such as `t == log(d)/n` has no rational solution. A slot in `solved` stands for
    the solution of such a condition, and holds its first digits.
    """

    scalars: Mapping[str, Fraction]
    blocks: tuple[Block, ...] = ()
    solved: frozenset[Slot] = frozenset()

    def slots(self) -> dict[Slot, Fraction]:
        found: dict[Slot, Fraction] = {(name, None): x for name, x in self.scalars.items()}
        for position, block in enumerate(self.blocks):
            found.update({(name, position): x for name, x in block.values.items()})
        return found

    def with_values(self, changes: Mapping[Slot, Fraction]) -> "Point":
        def changed(values: Mapping[str, Fraction], position: int | None) -> dict[str, Fraction]:
            return {name: changes.get((name, position), x) for name, x in values.items()}

        blocks = (replace(b, values=changed(b.values, at)) for at, b in enumerate(self.blocks))
        return Point(changed(self.scalars, None), tuple(blocks), self.solved)
