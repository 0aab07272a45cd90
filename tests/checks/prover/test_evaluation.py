from fractions import Fraction

import mpmath
import pytest
from flint import arb, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.prover.arithmetic import OPERATORS, apply
from checks.prover.evaluation import constant_value, judge, parse_point
from checks.prover.language import parse_expression, parse_statement
from checks.prover.point import Block, Point, describe_point
from tests.checks.prover.cases import LABELLED


def outcome(claim, given=(), integers=(), **values):
    point = parse_point({name.replace("_j", "[j]"): text for name, text in values.items()})
    return judge(parse_statement(claim, given, integers), point).outcome


@pytest.mark.parametrize("case", [c for c in LABELLED if c.witness], ids=lambda case: case.id)
def test_known_witnesses_are_confirmed(case):
    expected = "fails" if case.truth == "false" else "undefined"
    assert judge(case.statement, parse_point(case.witness)).outcome == expected


@pytest.mark.parametrize(
    ("claim", "x", "expected"),
    [
        # mpmath's intervals say that this holds.
        ("exp(x) <= 1 + x", "2^-40", "fails"),
        ("exp(x) <= 1 + x", "10^-300", "fails"),
        # sympy cancels these, and takes decimals for floats.
        ("x/x <= 1", "0", "undefined"),
        ("log(x) - log(x) <= 0", "-1", "undefined"),
        ("0*log(x) <= 1", "0", "undefined"),
        ("0.1 + 0.2 <= 0.3", "0", "holds"),
        ("x < 1/3", "0.33333333333333333333333333333333333333333333", "holds"),
        # Arb makes the first 1, the second nan, and the last two False both ways.
        ("log(x)^0 <= 1", "-1", "undefined"),
        ("(sqrt(x)^2 - x)^2 < 1", "2", "holds"),
        ("sqrt(x)^2 <= x", "2", "undecided"),
        ("sqrt(x)^2 > x", "2", "undecided"),
        ("(1/(sqrt(x)^2 - x))^0 <= 1", "2", "undecided"),
        ("0*log(sqrt(x)^2 - x) <= 1", "2", "undecided"),
        # z3's powers and quotients are total.
        ("x^-2 == 0", "0", "undefined"),
        ("1/x == 0", "0", "undefined"),
        ("x^x <= 1", "0", "undefined"),
        ("x^(1/3) <= 1", "-8", "undefined"),
        ("x^pi <= 1", "-8", "undefined"),
        ("x^pi == 0", "0", "holds"),
        ("x^3 == -8", "-2", "holds"),
        # In floats, these ties come out on the wrong side.
        ("x^(3/2) <= 8/27", "4/9", "holds"),
        ("x^(3/2) < 8/27", "4/9", "fails"),
        ("log(x) < log(x)", "3", "fails"),
        ("max(x, sqrt(2), 1) == x", "3/2", "holds"),
        # sympy hangs on these.
        ("9^9^9 < x", "1", "fails"),
        ("9^9^9^9 < x", "1", "undecided"),
    ],
)
def test_library_traps(claim, x, expected):
    assert outcome(claim, x=x) == expected


@pytest.mark.parametrize("radius", [0.5, 1 - 2**-30, 1, 2])
def test_a_power_of_a_ball_around_zero_holds_its_ends(radius):
    assert apply(OPERATORS["^"], arb(0, radius), fmpq(3)).contains(arb(-radius) ** 3)


def test_sums_are_exact_for_a_huge_d_and_for_a_block_per_index():
    assert outcome("sum(x[j]^2) == d/4 - 1/4", x_j="1/2, 0", d="10^30, 1") == "holds"
    blocks = tuple(Block(1, {"k": Fraction(k)}) for k in range(1, 301))
    exact = sum(min(Fraction(1, k * k), Fraction(1, 10**4)) for k in range(1, 301))
    statement = parse_statement("sum(min(k[j]^-2, 1e-4)) == s")
    assert judge(statement, Point({"s": exact}, blocks)).outcome == "holds"


def test_a_free_index_speaks_of_every_block():
    assert outcome("x[j] > 0", x_j="1, 0") == "fails"
    assert outcome("1 < 0", ["x[j] > 0"], x_j="1, 0") == "outside"
    assert outcome("sum(x[j]/sum(x[j])) == 1", x_j="1, 2", d="3, 4") == "holds"


def test_undefined_conditions_and_fractional_integers_are_outside():
    assert outcome("x > 0", ["log(x) < 1"], x="-1") == "outside"
    assert outcome("n > 1", integers=["n"], n="1/2") == "outside"


def test_an_undecided_condition_confirms_nothing():
    assert outcome("x < 0", ["sqrt(x)^2 > x"], x="2") == "undecided"


def test_a_solved_value_is_the_root_of_its_equality():
    assert outcome("t < 0.1098", ["t == log(d)/n"], t="log(3)/10", d="3", n="10") == "fails"
    assert outcome("x^2 > 2 + 1e-90", ["x^2 == 2"], x="~1.4142136") == "fails"
    assert outcome("x < 0", ["x^2 == 2"], x="1.4142136") == "outside"


@pytest.mark.parametrize(
    "conditions",
    [
        ["x^2 == -1e-200"],
        ["(x^2 - 2)^2 == -10^-2000"],
        ["1/(x^2 - 2) == 0"],
        ["abs(x^2 - 2)/(x^2 - 2) == 0"],
        ["x^2 == 2", "x^2 == 2 + 1e-900"],
        ["x^2 == 2", "x^2 > 2"],
    ],
)
def test_no_root_is_invented(conditions):
    assert outcome("x < 0", conditions, x="~1.4142136") in ("outside", "undecided")


def test_a_difference_that_arb_cannot_tell_from_zero_is_no_root():
    assert outcome("x < 0", ["(sqrt(x)^2 - 2)^2 == -1e-900"], x="~2") in ("outside", "undecided")


def test_the_tightest_claim_is_reported_with_its_slack():
    judgement = judge(parse_statement("1 <= x <= 5"), parse_point({"x": "4"}))
    assert (judgement.left, judgement.right, judgement.ratio) == ("4", "5", 1.25)


def test_sides_that_differ_are_shown_to_differ():
    for x in ("10^-5", "10^-100"):
        judgement = judge(parse_statement("exp(x) <= 1 + x"), parse_point({"x": x}))
        assert judgement.left != judgement.right


def test_a_missing_value_is_named():
    with pytest.raises(ValueError, match=r"no value for y, x\[j\], d"):
        judge(parse_statement("sum(x[j]) < y"), Point({}))


@settings(max_examples=100)
@given(st.fractions(max_denominator=10**6), st.integers(-300, 300), st.sampled_from([0, 1]))
def test_a_described_point_parses_back(value, tens, offset):
    value = offset + value * Fraction(10) ** tens
    point = Point({"a": value}, (Block(10**30, {"x": -value}), Block(2, {"x": Fraction(0)})))
    assert parse_point(describe_point(point)) == point


@given(*[st.fractions(Fraction(1, 100), 20, max_denominator=100)] * 2)
def test_values_agree_with_mpmath(a, b):
    text = f"({a})^({b}) + log({a})*exp(-{b}) + sqrt({b})/pi + max({a}, e)"
    with mpmath.workdps(60):
        x, y = (mpmath.mpf(v.numerator) / v.denominator for v in (a, b))
        expected = x**y + mpmath.log(x) * mpmath.exp(-y) + mpmath.sqrt(y) / mpmath.pi
        value, _ = constant_value(parse_expression(text))
        found = mpmath.mpf(value.numerator) / value.denominator
        assert mpmath.almosteq(found, expected + max(x, +mpmath.e), 1e-35)
