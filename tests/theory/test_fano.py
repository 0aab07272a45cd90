import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, norm

from tests.theory.strategies import (
    ALPHAS,
    QS,
    SMALL_SIZES,
    assert_at_most,
    functions,
    kernels,
    log_uniform,
    many_examples,
)
from theory.additive import Design
from theory.fano import decoder_errors, exact_fano, packing_fano, paper_fano
from theory.packing import constant_weight_count, packing_function, packing_matrices, sign_count
from theory.reference import ReferenceModel
from theory.rkhs import CosineKernel

NS, SCALES = st.integers(1, 10**6), log_uniform(0.1, 10)
SIZES = st.builds(
    lambda s, spare, N: (4 * s + spare, s, N),
    st.integers(1, 12),
    st.integers(0, 5) | st.integers(0, 10**9),
    st.integers(1, 20),
)


def quantities(bound):
    return float(bound.radius), float(bound.information), float(bound.log_size)


@many_examples
@given(NS, SIZES, ALPHAS, QS, SCALES, SCALES)
def test_the_display_before_17_with_its_radius_repaired(n, sizes, alpha, q, sigma, R):
    """The radius is half the printed one. The functions are scaled by R^(1/q) / sigma."""
    d, s, N = sizes
    bound = paper_fano(ReferenceModel.of(n, d, alpha, q, sigma, R), s, N)
    c_lambda, energy = (
        CosineKernel(alpha).c_lambda,
        R ** (2 / q) * N ** (-2 * alpha) * s ** (1 - 2 / q),
    )
    information, log_size = (
        2 * c_lambda * n * energy / sigma**2,
        s * math.log(d / s) / 4 + N * s / 8,
    )
    radius = 2 ** (-3 - 2 * alpha) * energy / c_lambda
    assert quantities(bound) == pytest.approx((radius, information, log_size), rel=1e-9, abs=0)
    assert float(bound.error_probability) == pytest.approx(
        1 - (information + math.log(2)) / log_size
    )


@many_examples
@given(NS, SIZES, ALPHAS, QS, SCALES, SCALES)
def test_16_with_exact_quantities_implies_the_papers(n, sizes, alpha, q, sigma, R):
    d, s, N = sizes
    model = ReferenceModel.of(n, d, alpha, q, sigma, R)
    paper, exact = paper_fano(model, s, N), exact_fano(model, s, N)
    assert_at_most(float(paper.radius), float(exact.radius), label="radius")
    assert exact.information < paper.information and exact.log_size > paper.log_size

    # The closest pairs that (b) and (a') allow: other supports, or flips at the last frequencies.
    swaps, flips = math.ceil(s / 4), math.ceil(N * s / 8)
    A = np.vstack([np.ones((s, N)), np.zeros((swaps, N))])
    flipped = A.copy()
    flipped[:s] = np.where(np.arange(N * s) < flips, -1, 1).reshape(N, s)[::-1].T
    g, *others = (packing_function(CosineKernel(alpha), B, q) for B in (A, A[::-1], flipped))
    design = Design(len(A))
    radius = R ** (2 / q) * min((g - other).squared_norm(design) for other in others) / 4
    divergence = n * R ** (2 / q) * g.squared_norm(design) / (2 * sigma**2)
    size = constant_weight_count(d, s, s / 2) * sign_count(N * s, flips)
    assert quantities(exact) == pytest.approx((radius, divergence, math.log(size)), 1e-9, 0)


@given(NS, SMALL_SIZES, ALPHAS, QS, SCALES)
@example(20, (8, 2, 2), 1, 0.5, 0.5)
@example(20, (4, 1, 9), 1, 0.5, 0.5)  # The least size with two flips.
def test_16_on_the_packing_as_built_implies_the_exact_quantities(n, sizes, alpha, q, sigma):
    d, s, N = sizes
    packing = [packing_function(CosineKernel(alpha), A, q) for A in packing_matrices(d, s, N)]
    radius, information, log_size = quantities(packing_fano(packing, n, sigma))
    exact = exact_fano(ReferenceModel.of(n, d, alpha, q, sigma), s, N)
    assert_at_most(float(exact.radius), radius)
    assert_at_most(information, float(exact.information))
    assert_at_most(float(exact.log_size), log_size)


@given(st.data(), kernels(), st.integers(1, 3), st.integers(2, 5), NS, SCALES)
def test_the_radius_and_the_information_after_16_for_any_functions(data, kernel, d, M, n, sigma):
    """The paper bounds the information by the mean divergence of two. From the mean it is less."""
    packing = [data.draw(functions(kernel, d)) for _ in range(M)]
    squares = [(f - g).squared_norm(Design(d)) for f, g in itertools.combinations(packing, 2)]
    radius, information, log_size = quantities(packing_fano(packing, n, sigma))
    assert radius == pytest.approx(min(squares) / 4, abs=1e-12)
    assert information * 2 * sigma**2 / n == pytest.approx(sum(squares) / M**2, abs=1e-12)
    assert log_size == pytest.approx(math.log(M))


@given(
    kernels(), st.integers(4, 8), st.integers(1, 3), QS, st.integers(1, 30), st.floats(0.05, 0.6)
)
def test_16_the_best_decoder_errs_as_often_as_fano_says(kernel, d, N, q, n, promise):
    packing = [packing_function(kernel, A, q) for A in packing_matrices(d, 1, N)]
    _, information, log_size = quantities(packing_fano(packing, n))
    sigma = math.sqrt(information / ((1 - promise) * log_size - math.log(2)))
    assert float(packing_fano(packing, n, sigma).error_probability) == pytest.approx(promise)
    assert decoder_errors(packing, n, sigma, trials=200) >= binom.ppf(1e-9, 200, promise)


@given(st.data(), kernels(), log_uniform(0.1, 1))
def test_the_decoder_of_16_has_the_least_error_of_any_test_of_two(data, kernel, sigma):
    """By Neyman and Pearson, for one observation at x that is P(Z > |f(x) - g(x)| / (2 sigma))."""
    f, g = (data.draw(functions(kernel, 1)) for _ in "fg")
    best = norm.sf(np.abs((f - g)((np.arange(1000)[:, None] + 0.5) / 1000)) / (2 * sigma)).mean()
    low, high = binom.interval(1 - 1e-9, 1000, best)
    assert low <= decoder_errors([f, g], 1, sigma, trials=1000) <= high


def test_the_decoder_is_the_best_one_between_two_functions():
    pair = [packing_function(CosineKernel(1), [[sign]], 0.5) for sign in (1, -1)]
    best = norm.sf(math.sqrt(400 * (pair[0].coefficients ** 2).sum()) / 5)
    assert binomtest(decoder_errors(pair, 400, 5, trials=2000), 2000, best).pvalue > 0.01


def test_a_weight_above_a_quarter_of_d_is_refused():
    with pytest.raises(ValueError, match="at most d/4"):
        paper_fano(ReferenceModel.of(20, 7, 1, 0.5), 2, 1)
