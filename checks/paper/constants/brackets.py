"""Sets each printed constant beside the best one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from joblib import delayed

from checks.experiments.workers import parallel
from checks.paper.catalogue import catalogue
from checks.paper.engine.claim import Inequality
from checks.paper.engine.inequalities import edited, relations_of, statement_of
from checks.paper.engine.outcomes import tested_part
from checks.prover.answers import Bracket
from checks.prover.decide import Guidance
from checks.prover.sharpest import sharpest

Standing = Literal["too small", "too large", "sharp", "slack", "unknown"]

_UNKNOWN = "K_best"
_NUMBER = re.compile(r"\{(.+?)\}")


@dataclass(frozen=True)
class Printed:
    """A number that the paper prints in `claim`, and where it stands in the text that was checked.

    `place` is a piece of that text with the number in braces: "+ {8}*zeta". The text is the
    repair's when the claim has one, and `printed` is the paper's number if the repair changed it.
    `exact` brackets a constant that is beyond the prover, from exact computations over a
    finite range, so its working side is counted and not proved.
    """

    claim: str
    place: str
    printed: str | None = None
    exact: Callable[[], Bracket] | None = None

    @property
    def needed(self) -> Fraction:
        """The number that the repaired proof uses."""
        (number,) = _NUMBER.findall(self.place)
        return Fraction(number)

    @property
    def value(self) -> Fraction:
        return Fraction(self.printed or self.needed)


@dataclass(frozen=True)
class Comparison:
    constant: Printed
    bracket: Bracket

    @property
    def standing(self) -> Standing:
        """`sharp` means within 1% of a refuted value."""
        value, bad, good = self.constant.value, self.bracket.refuted_at, self.bracket.proved_at
        if bad is None:
            return "slack" if good is not None and good != value else "unknown"
        upward = (self.constant.needed if good is None else good) > bad
        if value <= bad if upward else value >= bad:
            return "too small" if upward else "too large"
        is_close = abs(value - bad) <= abs(value) / 100
        if good is None:
            # Where the prover does not reach, a cited theorem vouches for the printed value.
            return "sharp" if is_close and self.constant.exact else "unknown"
        if value < good if upward else value > good:
            return "unknown"
        return "sharp" if is_close else "slack"


def compare(
    constants: Sequence[Printed], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Comparison]:
    workers = parallel()
    comparisons: list[Comparison] = []
    progress(0, len(constants))
    for constant, bracket in zip(constants, workers(map(delayed(best), constants)), strict=True):
        comparisons.append(Comparison(constant, bracket))
        progress(len(comparisons), len(constants))
    return comparisons


def best(constant: Printed) -> Bracket:
    if constant.exact:
        return constant.exact()
    free = with_unknown(constant)
    guidance = Guidance(relations_of(free.hints), relations_of(free.cases))
    return sharpest(statement_of(free), _UNKNOWN, guidance)


def with_unknown(constant: Printed) -> Inequality:
    """The inequality that holds the constant, with a variable in its place."""
    claim = catalogue()[constant.claim]
    inequality = tested_part(catalogue()[claim.repair or claim.id].check)
    assert isinstance(inequality, Inequality)
    old, new = _NUMBER.sub(r"\1", constant.place), _NUMBER.sub(_UNKNOWN, constant.place)
    free = edited(inequality, old, new)
    return replace(free, hints=[hint.replace(old, new) for hint in free.hints])
