"""The rigorous values of series, floors and binomial coefficients, against mpmath."""

import mpmath
import pytest
from flint import arb, ctx

from checks.prover.arithmetic import floor, is_known
from checks.prover.evaluation import value_of
from checks.prover.language import parse_expression


def value(text, precision=128):
    with ctx.workprec(precision):
        return value_of(parse_expression(text), {})


@pytest.mark.parametrize(
    ("text", "exact", "accuracy"),
    [
        ("sum(1/k^2, k = 1..inf)", lambda: mpmath.zeta(2), 1e-3),
        ("sum(k^(-1.01), k = 7..inf)", lambda: mpmath.zeta(mpmath.mpf("1.01"), 7), 1e-3),
        ("sum(-1/(k*(k + 1)), k = 1..inf)", lambda: -1, 1e-2),
        ("sum(1/(k^2 - 1/4), k = 1..inf)", lambda: 2, 1e-2),
        ("sum(0.999^k, k = 0..inf)", lambda: 1000, 1e-12),
        ("sum(k*2^(-k), k = -3..inf)", lambda: -32, 1e-6),
        ("sum(exp(-k^2/900), k = 1..inf)", lambda: (30 * mpmath.sqrt(mpmath.pi) - 1) / 2, 0.2),
        ("sum(log(k)/k^3, k = 1..inf)", lambda: -mpmath.zeta(3, derivative=1), 1e-1),
        ("sum(min(1/k^2, 1/100), k = 1..inf)", lambda: 0.1 + mpmath.zeta(2, 11), 1e-2),
        ("sum(1/k, k = 1..10^9)", lambda: mpmath.harmonic(10**9), 1e-2),
        ("sum(k^2, k = 1..10^6)", lambda: 10**6 * (10**6 + 1) * (2 * 10**6 + 1) // 6, 1e-5),
        ("sum(2^k, k = 0..200)", lambda: 2**201 - 1, 1e-12),
        ("sum(k, k = 5..2)", lambda: 0, 0),
        ("binom(10^6, 10^5)", lambda: mpmath.binomial(10**6, 10**5), 1e-12),
        ("binom(3, 5) + floor(-pi) + ceil(8^(1/3))", lambda: -2, 0),
    ],
)
def test_the_enclosure_holds_the_value_and_is_narrow(text, exact, accuracy):
    with mpmath.workdps(80), ctx.workprec(256):
        found, true = arb(value(text)), arb(mpmath.nstr(mpmath.mpf(exact()), 70))
        assert found.overlaps(true * (1 + arb(0, 1e-15)))
        assert found.rad() <= accuracy * abs(true)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "sum(1/k, k = 1..inf)",
            "sum(-1/sqrt(k + 3), k = 1..inf)",
            "sum(1.001^k/k^9, k = 1..inf)",
        ),
        *("sum(1/(k - 3)^2, k = 1..inf)", "sum(k, k = 1/2..3)", "binom(-1, 1)", "binom(5/2, 1)"),
    ],
)
def test_what_diverges_or_has_an_undefined_term_is_undefined(text):
    assert value(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "sum((-1)^k/k, k = 1..inf)",
        "sum(1/(k - 900)^2, k = 1..inf)",
        "sum(1/(k*log(k)^2), k = 2..inf)",
    ],
)
def test_what_the_tail_cannot_tell_is_unknown(text):
    assert (found := value(text)) is not None and not is_known(found)


def test_a_floor_is_unknown_across_its_jump():
    assert not is_known(floor(arb(3, 1e-9)))
    assert floor(arb(3.5, 0.4)) == 3
