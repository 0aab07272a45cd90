"""Nothing is both proved and refuted. RANDOM_STATEMENTS=10000 pytest -s runs the long version."""

import os
import time
from collections import Counter

import numpy as np

from checks.prover.evaluation import compiled, judge
from checks.prover.kernel import replay
from checks.prover.point import describe_point
from checks.prover.printing import read_as
from checks.prover.refuter import refute
from checks.prover.refuter.rounding import exact_points
from checks.prover.refuter.space import Space
from checks.prover.search import prove
from tests.checks.prover.random_statements import random_statement

SIZE = int(os.environ.get("RANDOM_STATEMENTS", "50"))
SECONDS_FOR_A_PROOF = 0.3
FEATURES = {"powers": "^q", "logs": "log(", "sums": "sum(", "zero edges": ">= 0"}
RARE = {
    "series": "k = ",
    "subsets": " in S",
    "counts": "1..m",
    "floors": "floor(",
    "binom": "binom(",
}


def random_points(statement, seed, count=12):
    program = compiled(statement)
    space = Space(program, 1 + seed % 3 if program.names.counts else 0)
    if space.is_empty:
        return []
    with np.errstate(all="ignore"):
        batch = space.resolved(space.sample(np.random.default_rng(seed), count))
    return [next(exact_points(space, batch.take([column]), 3)) for column in range(count)]


def test_nothing_is_both_proved_and_refuted(monkeypatch):
    # Deadlines count CPU time here, so that a busy machine proves as much as an idle one.
    monkeypatch.setattr(time, "monotonic", time.process_time)
    tally, wrong = Counter(), []
    for seed in range(SIZE):
        statement = random_statement(seed)
        text = read_as(statement)
        # The prover is asked about every statement, and is told nothing of the witness.
        certificate = prove(statement, deadline=time.monotonic() + SECONDS_FOR_A_PROOF)
        search = refute(statement, effort=2, seed=seed, simplest=False)
        if certificate is None:
            tally["refuted" if search.witness else "unknown"] += 1
            continue
        theorem = replay(certificate)
        assert theorem.statement == statement
        tally["vacuous" if theorem.vacuous else "proved"] += 1
        if not theorem.vacuous:
            marks = (FEATURES | RARE).items()
            tally.update(f"proved with {name}" for name, mark in marks if mark in text)
        for point in filter(None, [search.witness, search.inside, *random_points(statement, seed)]):
            judgement = judge(statement, point)
            tally["exact points"] += judgement.inside
            if judgement.outcome in ("fails", "undefined") or (
                theorem.vacuous and judgement.inside
            ):
                wrong.append((seed, text, describe_point(point)))
    print(dict(sorted(tally.items())))
    assert not wrong
    assert tally["proved"] >= SIZE / 5
    assert tally["refuted"] >= SIZE / 5
    assert all(tally[f"proved with {name}"] >= SIZE / 60 for name in FEATURES)
