"""Proves that whole ranges of a constant fail, without which no value is best and none is none."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from checks.prover.decide import proof, share
from checks.prover.divergence import WORK, Divergence, refutation, unused_name
from checks.prover.evaluation import compiled, outcome_at
from checks.prover.families import Family
from checks.prover.syntax import (
    Binary,
    Comparison,
    Expression,
    Negative,
    Relation,
    Variable,
    names,
    part_of,
    rational,
)
from checks.prover.trials import Trials

MOST_SPLITS = 40
FAMILIES = 1500

Span = tuple[Fraction | None, Fraction | None]
"""The values of the constant between two ends. None is no end."""


def fails_beyond(trials: Trials, bad: Fraction, side: Comparison) -> bool:
    """Whether the claim fails at every allowed value on this side of the refuted one."""
    beyond = [Relation(Variable(trials.name), side, rational(bad))]
    return _covers(trials, bad, beyond) or _only_gets_worse(trials, bad, beyond)


def fails_everywhere(trials: Trials) -> bool:
    """Covers the line with families and witnesses. A value that survives a split is recorded."""
    zero, one = Fraction(0), Fraction(1)
    tried, spans = sorted(trials.witnesses), list[Span]()
    for low, high in ((one, None), (zero, one), (-one, zero), (None, -one)):
        inner = [x for x in tried if (low is None or x >= low) and (high is None or x <= high)]
        between = _within(trials, (low, high))
        if _is_empty(trials, low, high) or _has_family(trials, low, high):
            continue
        if not any(_covers(trials, x, between) for x in dict.fromkeys(inner[:1] + inner[-1:])):
            spans += pairwise(dict.fromkeys([low, *inner, high]))
    if zero in trials.allowed and not trials.is_refuted(zero):
        return False
    # Moderate values first: a window of values that work is likeliest there.
    spans.sort(
        key=lambda span: max(math.inf if x is None else abs(x) + 1 / (abs(x) or one) for x in span)
    )
    is_covered, splits = True, 0
    while spans and trials.has_time():
        low, high = span = spans.pop(0)
        ends = [end for end in span if end in trials.witnesses]
        if _is_empty(trials, low, high) or any(
            _covers(trials, x, _within(trials, span)) for x in ends
        ):
            continue
        if low is None or high is None or (splits := splits + 1) > MOST_SPLITS:
            is_covered = False
            continue
        middle = _simplest_between(low + (high - low) / 4, high - (high - low) / 4)
        if middle not in trials.allowed or not trials.is_refuted(middle):
            return False
        spans[1:1] = [(low, middle), (middle, high)]
    return is_covered and not spans


def _within(trials: Trials, span: Span) -> list[Relation]:
    """Zero is left out: it is tried by itself."""
    signs: list[Comparison] = [">=" if span[0] else ">", "<=" if span[1] else "<"]
    pairs = zip(signs, span, strict=True)
    return [Relation(Variable(trials.name), s, rational(x)) for s, x in pairs if x is not None]


def _is_empty(trials: Trials, low: Fraction | None, high: Fraction | None) -> bool:
    left = trials.surely_within
    left = left if low is None else left.cut(">=" if low else ">", low)
    left = left if high is None else left.cut("<=" if high else "<", high)
    return all(piece.is_empty for piece in left.pieces)


def _covers(trials: Trials, value: Fraction | None, where: Sequence[Relation]) -> bool:
    """Whether the witness against this value breaks the claim at all of these too."""
    assert value is not None
    family, deadline = Family.of(trials.witnesses[value]), share(trials.deadline, 0.3)
    return bool(refutation(trials.statement, [*trials.bounds, *where], family, deadline))


def _has_family(trials: Trials, low: Fraction | None, high: Fraction | None) -> bool:
    """Towards infinity |C| <= m for some whole m, and towards zero 1/m <= |C|."""
    name = unused_name(trials.statement, "m", "t")
    is_far, is_negative = None in (low, high), high is not None and high <= 0
    tied: Expression = Variable(name) if is_far else Binary("/", rational(1), Variable(name))
    tied = Negative(tied) if is_negative else tied
    reach = Relation(Variable(trials.name), "<=" if is_far != is_negative else ">=", tied)
    given = [*trials.bounds, *_within(trials, (low, high)), reach]
    proves = partial(refutation, trials.statement, given)
    search = Divergence(trials.statement, trials.name, name, tied)
    return bool(search.find(proves, FAMILIES, share(trials.deadline, 0.2)))


def _only_gets_worse(trials: Trials, bad: Fraction, beyond: Sequence[Relation]) -> bool:
    """Each claim's margin is no larger beyond the refuted value, at any point whatever."""
    statement, there = trials.statement, trials.at(bad)
    if any(trials.name in names(condition).all for condition in statement.given):
        return False
    if outcome_at(compiled(there), trials.witnesses[bad]) != "fails":
        return False
    claims = []
    for free, fixed in zip(statement.claims, there.claims, strict=True):
        sign: Comparison = (
            "==" if free.comparison == "==" else "<=" if "<" in free.comparison else ">="
        )
        margins = (Binary("-", each.right, each.left) for each in (free, fixed))
        claims += [Relation(next(margins), sign, next(margins))] if free != fixed else []
    given = (*statement.given, *trials.bounds, *beyond)
    worse = part_of(statement, claims, given)
    return bool(proof(worse, deadline=share(trials.deadline, 0.5), work=WORK))


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    whole = math.floor(low)
    if whole + 1 < high:
        return Fraction(whole + 1)
    if low == whole:
        return whole + Fraction(1, math.floor(1 / (high - whole)) + 1)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
