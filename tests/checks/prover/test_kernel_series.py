"""The rules for series and for functions with laws, and the sums with a count or a subset."""

import itertools
from fractions import Fraction

import mpmath
import pytest

from checks.prover.functions import FUNCTIONS
from checks.prover.kernel import InvalidCertificate, replay
from checks.prover.language import parse_relations
from tests.checks.prover.proofs import certificate, one_step, step
from tests.checks.prover.test_kernel_arithmetic import value_of
from tests.checks.prover.test_kernel_rules import refused

HALVES = "sum(2^(-k), k = 0..inf)"
TRIANGLE = "sum(k, k = 1..n)"


def bound(side, series, shows, function, kept="0", factor="0", label=90, block=()):
    terms = [series, function, kept, factor]
    return step(f"series_{side}", shows, terms=terms, blocks=[block], label=label)


def test_a_series_telescopes():
    above = bound("above", HALVES, f"{HALVES} <= 2", "2^(1 - k)", label=10)
    below = bound("below", HALVES, f"{HALVES} >= 2", "2^(1 - k)", factor="2")
    replay(certificate(f"{HALVES} >= 2", "", above, below))
    claim = f"{TRIANGLE} <= n*(n + 1)/2"
    replay(certificate(claim, "n >= 2", bound("above", TRIANGLE, claim, "-k*(k - 1)/2", "2")))


@pytest.mark.parametrize(
    ("cause", "side", "series", "relation", "given", "terms"),
    [
        ("the conclusion needs", "above", HALVES, "<= 1", "", ["2^(-k)"]),
        ("the conclusion needs", "above", HALVES, "< 2", "", ["2^(1 - k)"]),
        ("the tail needs", "above", HALVES, "<= 1", "", ["2^(1 - k) - 1"]),
        ("the tail needs", "above", "sum(1, k = 0..inf)", "<= 0", "", ["-k"]),
        ("each term needs", "above", "sum(-1, k = 0..inf)", "<= 0", "", ["0"]),
        ("not shown to converge", "below", "sum(1/k, k = 1..inf)", ">= 0", "", ["0"]),
        ("the tail needs", "below", HALVES, ">= 3", f"{HALVES} <= 9", ["2^(1 - k) + 1", "0", "9"]),
        ("a division needs", "above", "sum(k/k, k = 0..n)", "<= n + 1", "n >= 0", ["-k"]),
        ("a division needs", "above", "sum(k/k, k = 0..n)", "<= n + 1", "n >= 0", ["-k", "1"]),
        ("a power needs", "above", "sum(k^0, k = 0..n)", "<= n + 1", "n >= 0", ["-k"]),
        ("the number of terms needs", "above", "sum(1, k = 0..n)", "<= n + 1", "", ["-k"]),
        ("the number of terms needs", "below", TRIANGLE, ">= 3", "n >= 1", ["0", "2"]),
        ("whole numbers", "above", "sum(1, k = 0..n/2)", "<= n/2 + 1", "n >= 0", ["-k"]),
        ("from 0 to", "above", HALVES, "<= 4", "", ["2^(1 - k)", "-1"]),
        ("holds a series", "above", HALVES, "<= 2", f"{HALVES} <= 9", [HALVES]),
    ],
)
def test_a_violated_condition_of_telescoping_is_named(cause, side, series, relation, given, terms):
    claim = f"{series} {relation}"
    refused(certificate(claim, given, bound(side, series, claim, *terms)), cause)


def test_a_series_is_undefined_until_it_is_bounded():
    refused(one_step("known", "0*sum(1/k, k = 1..inf) <= 0"), "not shown to be defined")


def test_a_series_does_not_move_with_a_derivative():
    function = "sum(t*2^(-k), k = 0..inf)"
    rule = step("monotone", "0 <= 0", terms=["t", function, "0", "1"], blocks=[[], []])
    refused(certificate("0 <= 0", f"{HALVES} <= 9", rule), "must be one of the statement")


def test_a_law_applies():
    replay(one_step("law", "1 <= floor(x)", "x >= 1", [], ["floor(x)", "4"]))


@pytest.mark.parametrize(
    ("cause", "claim", "given", "terms", "integers"),
    [
        ("the law needs", "1 <= floor(x)", "x > 0", ["floor(x)", "4"], ""),
        ("the conclusion needs", "floor(x) < x", "", ["floor(x)", "1"], ""),
        ("one of its laws", "floor(x) <= x", "", ["floor(x)", "9"], ""),
        ("one of its laws", "floor(x) <= x", "", ["abs(x)", "1"], ""),
        ("one of the statement", "floor(x) <= x", "", ["floor(2*x)", "1"], ""),
        ("a division needs", "floor(1/x) <= 1/x", "", ["floor(1/x)", "1"], ""),
        ("binom needs", "0 <= binom(n, 1)", "", ["binom(n, 1)", "1"], "n"),
        ("whole numbers", "0 <= binom(n/2, 1)", "n >= 0", ["binom(n/2, 1)", "1"], "n"),
    ],
)
def test_a_violated_condition_of_a_law_is_named(cause, claim, given, terms, integers):
    refused(one_step("law", claim, given, [], terms, integers), cause)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if FUNCTIONS[name].laws])
def test_each_law_holds_by_mpmath(name, monkeypatch):
    monkeypatch.setattr(mpmath, "binom", mpmath.binomial, raising=False)
    row = FUNCTIONS[name]
    grid = range(-2, 25) if row.whole_arguments else [Fraction(k, 4) for k in range(-12, 20)]

    def holds(text, point):
        for each in parse_relations(text) if text else ():
            gap = value_of(each.right, point) - value_of(each.left, point)
            sign = 0 if abs(gap) < 1e-30 else int(mpmath.sign(gap))
            if {1: "<", 0: "=", -1: ">"}[sign] not in each.comparison:
                return False
        return True

    with mpmath.workdps(80):
        values = [mpmath.mpf(x.numerator) / x.denominator for x in grid]
        points = [
            {"u": [u], "v": [v]}
            for u, v in itertools.product(values, values if row.arity == 2 else [0])
        ]
        for conditions, law in row.laws:
            inside = [x for x in points if holds(row.laws[0][0], x) and holds(conditions, x)]
            assert inside and all(holds(law, point) for point in inside), law


def test_a_condition_on_a_subset_says_nothing_of_the_terms_outside_it():
    proof = one_step("known", "0 < x[j]^2", "sum(1/x[j], j in S) >= 1")
    with pytest.raises(InvalidCertificate, match=r"step 1 .*a division needs"):
        replay(proof)


def test_each_sum_has_its_own_count():
    given = "x[i] <= 1, sum(y[j]) >= 0"
    replay(one_step("add_up", "sum(x[i], i = 1..n) <= n", given, [1]))
    refused(one_step("add_up", "sum(x[i], i = 1..n) <= d", given, [1]), "the conclusion needs")
    mixed = ["x[j]^2*y[j]^2"]
    refused(one_step("one_term", "sum(x[i], i = 1..n) <= 0", given, [], mixed), "different counts")
