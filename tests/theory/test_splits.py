"""The splits of Section 4.2. Each holds everywhere, is attained, and implies the printed form."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.theory.strategies import (
    ALPHAS,
    QS,
    UNIT,
    assert_at_most,
    log_uniform,
    many_examples,
    vectors,
)
from theory.splits import lq_split, power_sum_split, sparse_split, young, young_split

POSITIVE, SIZES = log_uniform(0.01, 100), log_uniform(1, 1e8)
# Multiples of the point that attains the constant: a wrong point is beaten close by.
STRETCHES = log_uniform(1e-3, 1e3) | st.floats(0.9, 1.1)


@st.composite
def in_ball(draw, q, d):
    """d sizes whose q-th powers add up to 1, or to less."""
    shares = draw(vectors(UNIT, d))
    return (shares / max(shares.sum(), draw(st.sampled_from([1e-9, 1])))) ** (1 / q)


@many_examples
@given(st.floats(0.05, 1.9), POSITIVE, POSITIVE, STRETCHES)
def test_youngs_inequality(power, weight, t, stretch):
    split = young(power, weight, t)

    def sides(x):
        return t * x**power, weight * x**2 + split.constant * t ** (2 / (2 - power))

    assert_at_most(*sides(stretch * split.attained_at["x"]), label="young")
    assert np.divide(*sides(split.attained_at["x"])) == pytest.approx(1, rel=1e-9)


@many_examples
@given(ALPHAS, log_uniform(1, 20), SIZES, POSITIVE, STRETCHES)
def test_the_split_before_21_holds_with_less_than_the_printed_1(alpha, zeta, n, h, stretch):
    split = young_split(alpha, zeta, n, h)

    def sides(x):
        left = n**-0.5 * h ** (1 / (2 * alpha)) * x ** (1 - 1 / (2 * alpha))
        square = zeta ** (-4 * alpha / (2 * alpha - 1)) * x**2
        rest = (zeta ** (4 * alpha) * n ** (-2 * alpha) * h**2) ** (1 / (2 * alpha + 1))
        return left, square + split.constant * rest

    assert_at_most(*sides(stretch * split.attained_at["x"]), label="(21)")
    assert np.divide(*sides(split.attained_at["x"])) == pytest.approx(1, rel=1e-9)
    assert split.constant < 1


@many_examples
@given(ALPHAS, st.floats(0, 0.99), POSITIVE, SIZES, STRETCHES, UNIT | st.just(1))
def test_one_component_of_22(alpha, place, weight, n, stretch, share):
    """Case 2, where q >= 2/(2 alpha + 1), and the empirical norm x is at most the RKHS norm h."""
    least = 2 / (2 * alpha + 1)
    q = least + (1 - least) * max(place, 1e-9)
    split = sparse_split(alpha, q, weight, n)

    def sides(x, h):
        left = n**-0.5 * h ** (1 / (2 * alpha)) * x ** (1 - 1 / (2 * alpha))
        return left, weight * x**2 + split.constant * n ** -(1 - q / 2) * h**q

    h = stretch * split.attained_at["h"]
    assert_at_most(*sides(share * h, h), label="(22)")
    assert np.divide(*sides(**split.attained_at)) == pytest.approx(1, rel=1e-9)
    with pytest.raises(ValueError, match="no constant"):
        sparse_split(alpha, least * 0.999, weight, n)


@many_examples
@given(st.data(), ALPHAS, QS, log_uniform(1, 20), SIZES, st.integers(1, 6))
def test_23_as_printed_follows_from_the_splits(data, alpha, q, zeta, n, d):
    h = data.draw(in_ball(q, d)) + data.draw(in_ball(q, d))
    x = h * data.draw(vectors(UNIT, d))
    weight, smooth = zeta ** (-4 * alpha / (2 * alpha - 1)), 2 / (2 * alpha + 1)
    stretch = zeta ** (4 * alpha / (2 * alpha + 1))
    if q <= smooth:
        rest = young_split(alpha, zeta).constant * stretch * power_sum_split(q, smooth).constant
    else:
        rest = sparse_split(alpha, q, weight).constant * power_sum_split(q, q).constant
    left = n**-0.5 * (h ** (1 / (2 * alpha)) * x ** (1 - 1 / (2 * alpha))).sum()
    rate = n ** -(1 - max(q / 2, 1 / (2 * alpha + 1)))
    assert_at_most(left, weight * x @ x + rest * rate, label="(23)")
    assert rest <= 8 * stretch


@many_examples
@given(st.data(), QS, UNIT, st.integers(1, 5))
def test_the_sum_of_powers_before_21_is_at_most_the_printed_4(data, q, place, d):
    power = q + (2 - q) * place
    split, (a, b) = power_sum_split(q, power), (data.draw(in_ball(q, d)) for _ in "ab")
    assert_at_most(((a + b) ** power).sum(), split.constant, label="power sum")
    assert split.constant <= 4
    a, b = (np.array([split.attained_at[f"{name}_{j}"] for j in (1, 2)]) for name in "ab")
    assert (a**q).sum() == (b**q).sum() == 1
    assert ((a + b) ** power).sum() == pytest.approx(split.constant)
    with pytest.raises(ValueError, match="no constant"):
        power_sum_split(q, q * 0.999)


@many_examples
@given(
    st.data(), st.floats(0.1, 0.95), POSITIVE, log_uniform(0.1, 10), st.integers(1, 6), STRETCHES
)
def test_28_for_any_weight_and_radius(data, q, weight, R, d, stretch):
    split = lq_split(q, weight, R, d)

    def sides(x, t):
        return x.sum(), weight * t ** (-q / 4) * np.linalg.norm(x) + split.constant * t ** (
            (1 - q) / 2
        )

    equal, t = np.full(d, split.attained_at["x"]), split.attained_at["t"]
    assert (equal**q).sum() == pytest.approx(R)
    assert np.divide(*sides(equal, t)) == pytest.approx(1, rel=1e-9)
    assert_at_most(*sides(equal, stretch * t))
    assert_at_most(*sides(R ** (1 / q) * data.draw(in_ball(q, d)), stretch * t), label="(28)")


@given(QS)
def test_28_and_35_hold_with_the_printed_4(q):
    assert lq_split(q, weight=4, R=4).constant <= 4
