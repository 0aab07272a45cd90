import time
from fractions import Fraction

import pytest

import checks
from checks.prover.evaluation import judge, parse_point
from checks.prover.language import parse_statement
from checks.prover.sharpest import sharpest


@pytest.mark.parametrize(
    ("claim", "given", "best", "smallest"),
    [
        ("(a + b + c)^2 <= C*(a^2 + b^2 + c^2)", (), 3, True),
        ("C*a*b <= a^2 + b^2", "a > 0, b > 0", 2, False),
        ("a*b <= a^3/3 + C*b^(3/2)", "a >= 0, b >= 0", Fraction(2, 3), True),
        ("x^2 - 7*x >= C", (), Fraction(-49, 4), False),
        ("1234567*x <= x^2 + C", "C > 0", Fraction(1234567**2, 4), True),
        ("sum(x[j]) <= C*sqrt(d*sum(x[j]^2))", "x[j] >= 0", 1, True),
        ("x^2 <= 9", "0 <= x <= C", 3, False),
    ],
)
def test_the_best_constant_is_bracketed_within_one_percent(claim, given, best, smallest):
    statement = parse_statement(claim, given)
    bracket = sharpest(statement, "C")
    assert bracket.is_tight
    assert bracket.best == ("smallest" if smallest else "largest")
    if smallest:
        assert bracket.refuted_at < best <= bracket.proved_at
    else:
        assert bracket.proved_at <= best < bracket.refuted_at
    point = parse_point({**bracket.witness, "C": str(bracket.refuted_at)})
    assert judge(statement, point).outcome == "fails"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x <= C*sqrt(x)", "x > 0"),
        ("sum(x[j])^2 <= C*sum(x[j]^2)", ()),
        ("C*x <= x^2", "C > 0"),
        ("(x - C)^2 <= 1/2", "5 <= x <= 7"),
    ],
)
def test_where_no_constant_works_it_says_so(claim, given):
    bracket = sharpest(parse_statement(claim, given), "C")
    assert bracket.no_constant
    assert bracket.proved_at is None
    assert bracket.summary.startswith("No constant works")


def test_a_window_between_the_values_tried_is_found():
    bracket = sharpest(parse_statement("(x - C)^2 <= 2", "5 <= x <= 7"), "C")
    assert not bracket.no_constant
    assert 7 - 2**0.5 <= bracket.proved_at <= 5 + 2**0.5


def test_an_end_is_not_called_best_while_values_beyond_it_work():
    bracket = sharpest(parse_statement("x*(C - 1)*(C - 3) >= 0", "x > 0"), "C")
    assert (bracket.proved_at, bracket.best) == (1, None)
    assert "largest" not in bracket.summary


def test_none_is_not_claimed_from_the_values_tried():
    bracket = sharpest(parse_statement("10^200 <= C"), "C")
    assert not bracket.no_constant and "Another value may work" in bracket.summary


def test_an_exponent_that_works_at_one_value_only_is_found():
    bracket = sharpest(parse_statement("x*y <= x^C + y^4", "x > 0, y > 0"), "C")
    assert bracket.proved_at == Fraction(4, 3)


def test_a_divergence_beyond_the_search_is_not_taken_for_a_constant():
    bracket = sharpest(
        parse_statement("log(log(n)) <= C", "n >= 3"), "C", deadline=time.monotonic() + 2
    )
    assert bracket.proved_at is None


def test_where_every_constant_works_none_is_refuted():
    bracket = sharpest(parse_statement("0 <= C*x^2", "C > 0"), "C")
    assert (bracket.refuted_at, bracket.proved_at) == (None, 1)


def test_contradictory_conditions_prove_no_constant():
    assert sharpest(parse_statement("x <= C", "x > 2, x < 1"), "C").proved_at is None


def test_a_constant_that_is_not_in_the_claim_is_refused():
    with pytest.raises(ValueError, match="K is not a variable"):
        sharpest(parse_statement("x <= C"), "K")


def test_no_constant_is_not_said_where_another_reading_has_one():
    with pytest.raises(ValueError, match="a comma in the conditions"):
        checks.sharpest("x^2 <= C*M^2", "C", "0 <= x, y <= M")
    assert not checks.sharpest(r"\|f + g\| \le C\|f\| + C\|g\|", "C").no_constant


def test_an_irrational_bound_on_the_constant_is_not_rounded():
    assert checks.sharpest("x*C <= x", "C", "x > 0; C >= 1 + exp(-1000)").proved_at is None
    assert not checks.sharpest("x*C^2 <= 3*x", "C", "x > 0; C >= sqrt(3)").no_constant
