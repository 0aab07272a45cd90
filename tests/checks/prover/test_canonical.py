"""Neither the names of the variables nor the order of the conditions changes a verdict."""

import random

import pytest

from checks.prover.canonical import Canonical
from checks.prover.decide import decide
from checks.prover.kernel import replay
from checks.prover.language import parse_statement
from checks.prover.syntax import Statement, names, renamed
from tests.checks.prover.cases import BROKEN, LABELLED
from tests.checks.prover.random_statements import random_statement

STATEMENTS = [case.statement for case in LABELLED + BROKEN] + list(
    map(random_statement, range(200))
)
POOL = "a b c f g h l m n p q r s u v w y z A B K Z t_1 u_1 v000 alpha".split()


def disguised(statement, seed):
    draw, found = random.Random(seed), names(statement)
    old = sorted(found.all - set(found.counts))
    free = [name for name in POOL + ["d"] * (not found.counts) if name not in found.counts]
    new = dict(zip(old, draw.sample(free, len(old)), strict=True))
    given = [renamed(each, new) for each in draw.sample(statement.given, len(statement.given))]
    claims = tuple(renamed(claim, new) for claim in statement.claims)
    return Statement(claims, tuple(given), frozenset(new.get(x, x) for x in statement.integers))


def test_the_searches_see_the_same_statement():
    for seed, statement in enumerate(STATEMENTS):
        assert Canonical(disguised(statement, seed)).statement == Canonical(statement).statement


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("s/d < 1", "0 < s < d", "proved"),
        ("1/d*s < 1", "0 < s < d", "proved"),
        ("log(1 + x) <= x/sqrt(1 + x)", "x > 0", "proved"),
        ("sum(x[j]*y[j]) <= t*sum(y[j])", "y[j] >= 0; x[j] <= t", "proved"),
        ("a < c", "a < b; b < c; c < f", "proved"),
        ("a*b <= c", "0 < a < c; 0 < b < c", "refuted"),
        ("a < 0", "a < b; b < a", "vacuous"),
    ],
)
def test_the_verdict_and_its_evidence_come_back_in_any_names(claim, given, verdict):
    for seed in range(8):
        statement = disguised(parse_statement(claim, given), seed)
        finding = decide(statement)
        assert finding.verdict == verdict
        assert finding.is_broken or replay(finding.certificate).statement == statement
