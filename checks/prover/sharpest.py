"""Brackets the best value of a constant: refuted on one side, and proved on the other."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from checks.prover.answers import Bracket, constant_text
from checks.prover.decide import UNGUIDED, Guidance, point_inside
from checks.prover.exclusion import fails_beyond, fails_everywhere
from checks.prover.numerals import log_size, significant
from checks.prover.point import describe_point
from checks.prover.syntax import Statement
from checks.prover.trials import Trials

SECOND_LOOK_EFFORT = 16
SEARCHED_GAP = Fraction(1, 250)
"""The search narrows to this, which leaves the prover most of the 1%."""

SMALLEST = Fraction(1, 10**50)


def sharpest(
    statement: Statement,
    constant: str,
    guidance: Guidance = UNGUIDED,
    deadline: float | None = None,
) -> Bracket:
    """`constant` is a variable of the statement, and may appear in the hints and cases too."""
    *_, last = narrow(statement, constant, guidance, deadline)
    return last


def narrow(
    statement: Statement,
    constant: str,
    guidance: Guidance = UNGUIDED,
    deadline: float | None = None,
) -> Iterator[Bracket]:
    """Yields ever better brackets."""
    trials = Trials(statement, constant, guidance, deadline, SEARCHED_GAP)
    while True:
        trials.probe()
        if not trials.survivors and trials.has_time():
            yield _all_refuted(trials, is_proved=False)
            if fails_everywhere(trials):
                yield _all_refuted(trials, is_proved=True)
        if not (trials.survivors and trials.witnesses):
            if trials.survivors:
                yield _none_refuted(trials)
            return
        pairs = [(bad, good) for bad in trials.witnesses for good in trials.survivors]
        bad, good = min(pairs, key=lambda pair: abs(pair[0] - pair[1]))
        while trials.has_time() and (middle := _between(bad, good)) is not None:
            bad, good = (middle, good) if trials.is_refuted(middle) else (bad, middle)
            yield _bracket(trials, bad, None)
        if trials.is_proved(good):
            values = [good]
            break
        if not trials.is_refuted(good, SECOND_LOOK_EFFORT):
            values = list(_with_slack(bad, good))
            break
    trials.simplify(bad)
    yield _bracket(trials, bad, None)
    if (proved := next(filter(trials.is_proved, values), None)) is not None:
        yield _bracket(trials, bad, proved)
        if fails_beyond(trials, bad, "<=" if bad < proved else ">="):
            yield _bracket(trials, bad, proved, is_best=True)


def _bracket(
    trials: Trials, bad: Fraction, proved: Fraction | None, is_best: bool = False
) -> Bracket:
    name, found = trials.name, Bracket("", bad, proved, describe_point(trials.witnesses[bad]))
    if proved is None:
        return replace(found, summary=f"No value of {name} was proved to work; there may be none.")
    best, side = ("smallest", "below") if proved > bad else ("largest", "above")
    low, high = map(constant_text, sorted((bad, proved)))
    summary = f"The {best} {name} that works lies between {low} and {high}."
    if not is_best:
        summary = (
            f"The claim holds at {name} = {constant_text(proved)} and fails at "
            f"{constant_text(bad)}. It was not proved to fail at every {name} {side} that, "
            "so other values may work."
        )
    summary += "" if found.is_tight else " The prover came no closer."
    return replace(found, summary=summary, best=best if is_best else None)


def _extent(trials: Trials) -> str:
    tried = sorted([*trials.witnesses, *trials.survivors])
    return f"{len(tried)} values from {constant_text(tried[0])} to {constant_text(tried[-1])}"


def _none_refuted(trials: Trials) -> Bracket:
    first = trials.probes[0]
    if point_inside(trials.at(first), trials.deadline) is None:
        return Bracket("No point was found at which the conditions hold.")
    proved = first if trials.is_proved(first) else None
    return Bracket(f"No value of {trials.name} was refuted, of {_extent(trials)}.", None, proved)


def _all_refuted(trials: Trials, is_proved: bool) -> Bracket:
    """It shows the value that was hardest to refute: the first witness does not reach it."""
    first = trials.witnesses[trials.probes[0]]
    reached = [x for x in trials.witnesses if not trials.breaks(first, x)] or trials.probes[:1]
    hardest = max(reached, key=lambda x: (x > 0, abs(log_size(x))))
    trials.simplify(hardest)
    summary = f"No constant works: the kernel proved that the claim fails at every {trials.name}."
    if not is_proved:
        summary = f"The claim is refuted at each of {_extent(trials)}. Another value may work."
    witness = describe_point(trials.witnesses[hardest])
    return Bracket(summary, hardest, None, witness, no_constant=is_proved)


def _between(bad: Fraction, good: Fraction) -> Fraction | None:
    """A short decimal near the middle, or None when the two are close enough."""
    small, large = sorted((abs(bad), abs(good)))
    side = 1 if bad + good > 0 else -1
    if bad * good < 0:
        return Fraction(0)
    if small == 0:
        return side * significant(min(large / 10, large**2), 1) if large > SMALLEST else None
    if large - small <= small * SEARCHED_GAP:
        return None
    if large > 100 * small:
        return side * Fraction(10) ** round(log_size(small * large) / math.log(100))
    middle, room = (small + large) / 2, (large - small) * Fraction(9, 20)
    roundings = (significant(middle, digits) for digits in range(1, 8))
    return side * next(value for value in roundings if abs(value - middle) <= room)


def _with_slack(bad: Fraction, good: Fraction) -> Iterator[Fraction]:
    """Values that are ever easier to prove; the first is still within 1% of `bad`."""
    if good * bad == 0:
        yield from (step if good > bad else -step for step in (Fraction(1, 100), Fraction(1)))
        return
    for factor, digits in ((Fraction(1009, 1000), 4), (Fraction(11, 10), 2), (Fraction(10), 1)):
        yield significant(bad * factor if abs(good) > abs(bad) else bad / factor, digits)
