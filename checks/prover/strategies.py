"""Property-based testing of a statement: hypothesis draws exact points, and Arb judges each."""

import contextlib
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from hypothesis import HealthCheck, given, settings, target
from hypothesis import strategies as st

from checks.prover.evaluation import compiled, judge, outcome_at
from checks.prover.point import Point
from checks.prover.refuter import find_inside
from checks.prover.refuter.descent import Descent, Plan
from checks.prover.refuter.landscape import Landscape
from checks.prover.refuter.rounding import FINEST, exact_points, exact_value
from checks.prover.refuter.space import Batch, Space
from checks.prover.syntax import Statement

ANCHORS = 48
_COORDINATES = st.integers(-30, 30).map(lambda k: k / 10) | st.integers(-200, 200).map(float)


@dataclass(frozen=True)
class Examples:
    """`inside` counts the examples at which the conditions were confirmed."""

    inside: int
    counterexample: Point | None


def points(statement: Statement) -> st.SearchStrategy[Point]:
    """Exact points, mostly inside the conditions, of every size and on the edges.

    Drawing at random would hardly ever meet ten coupled conditions. So each point starts from
    an anchor that was moved inside, and redraws as many of its values as the conditions allow.
    """
    program = compiled(statement)
    sizes = (1, 2, 3) if program.names.indexed else (int(bool(program.names.counts)),)
    spaces = [Space(program, blocks) for blocks in sizes]
    anchors = [
        (space, anchor)
        for space in spaces
        if not space.is_empty
        for anchor in _anchors(space, ANCHORS // len(sizes))
    ]
    if not anchors:
        inside = find_inside(statement)
        return st.just(inside) if inside else st.nothing()
    return st.sampled_from(anchors).flatmap(lambda anchor: _near(*anchor))


def run_examples(statement: Statement) -> Examples:
    """Runs hypothesis on `statement`, for as long as the loaded settings profile says."""
    strategy = points(statement)
    inside, failures = 0, []

    @settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(strategy)
    def statement_holds(point: Point) -> None:
        nonlocal inside
        judgement = judge(statement, point)
        inside += judgement.inside
        if judgement.outcome in ("fails", "undefined"):
            failures.append(point)
            raise _Counterexample
        if judgement.inside and judgement.ratio:
            target(-math.log(judgement.ratio), label="tightness")

    if not strategy.is_empty:
        with contextlib.suppress(_Counterexample):
            statement_holds()
    # Hypothesis ends by running its smallest failure again.
    return Examples(inside, failures[-1] if failures else None)


class _Counterexample(Exception):
    pass


def _anchors(space: Space, count: int) -> list[Batch]:
    with np.errstate(all="ignore"):
        starts = space.resolved(space.sample(np.random.default_rng(0), count))
        descent = Descent(Landscape(space), starts, Plan.plain(starts))
        columns = [column for arrived in descent.run(15) for column in arrived]
    anchors = [descent.batch.take([column]) for column in columns]
    return sorted(anchors, key=lambda anchor: float(space.plainness(anchor)[0]))


@st.composite
def _near(draw: st.DrawFn, space: Space, anchor: Batch) -> Point:
    changes: dict[int, Fraction] = {}
    for row, within in enumerate(space.ranges):
        way = draw(st.integers(0, 3))
        if way == 1 and space.simple[row]:
            changes[row] = draw(st.sampled_from(space.simple[row]))
        elif way > 1:
            # A step away from the anchor, or a fresh value.
            start = float(anchor.u[row, 0]) if way == 2 else 0.0
            changes[row] = exact_value(within, start + draw(_COORDINATES), anchor.side[row, 0], 3)
    while True:
        for point in exact_points(space, anchor, FINEST, changes):
            if outcome_at(space.program, point) != "outside":
                return point
        if not changes:
            return point
        changes = dict(list(changes.items())[1::2])
