"""An unnamed constant of a proof, given a value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flint import arb

from checks.prover.evaluation import value_of
from checks.prover.language import parse_expression
from checks.prover.syntax import (
    names,
)


@dataclass(frozen=True)
class Entry:
    """`formula` is in the statement language; `claim` proves that this value is enough."""

    name: str
    formula: str
    claim: str
    role: str

    @property
    def parts(self) -> frozenset[str]:
        """The inputs and earlier constants that the formula names."""
        return frozenset(names(parse_expression(self.formula)).scalars)

    @property
    def expression(self) -> Any:
        """The formula as a sympy expression in positive symbols."""
        from checks.prover.symbolic import to_sympy  # sympy is slow to import

        return to_sympy(parse_expression(self.formula))

    def value(self, known: Mapping[str, arb]) -> arb:
        """An enclosure of the formula's value, at Arb's current precision."""
        found = value_of(parse_expression(self.formula), known)
        return arb("nan") if found is None else arb(found)
