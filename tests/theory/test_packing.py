import itertools
import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from tests.theory.strategies import (
    QS,
    SIGNS,
    SMALL_SIZES,
    assert_at_most,
    kernels,
    many_examples,
    matrices,
)
from theory.additive import Design, design_constant
from theory.packing import (
    constant_weight_count,
    constant_weight_packing,
    packing_function,
    packing_matrices,
    sign_count,
    sign_packing,
)
from theory.rkhs import CosineKernel

# distance: {length: largest code}, from A. E. Brouwer's table of binary codes.
LARGEST_BINARY = {
    4: {6: 4, 8: 16, 10: 40, 12: 144, 14: 512, 16: 2048},
    6: {7: 2, 9: 4, 11: 12, 13: 32, 15: 128},
    8: {8: 2, 10: 2, 12: 4, 14: 8, 16: 32, 18: 64, 20: 256, 22: 1024, 24: 4096},
    10: {11: 2, 13: 2, 15: 4, 17: 6, 19: 20},
    12: {12: 2, 14: 2, 16: 2, 18: 4, 20: 6, 22: 12, 24: 48},
}
# (distance, weight): {length: largest code}, from OEIS A001839, A001843 and A004035 to A004039.
LARGEST_CONSTANT_WEIGHT = {
    (4, 3): {4: 1, 6: 4, 8: 8, 10: 13, 12: 20, 14: 28, 16: 37, 18: 48, 20: 60},
    (4, 4): {5: 1, 7: 7, 9: 18, 11: 35, 13: 65, 15: 105, 17: 157, 19: 228},
    (4, 5): {5: 1, 7: 3, 9: 18, 11: 66},
    (4, 6): {6: 1, 8: 4, 10: 30, 12: 132},
    (6, 4): {5: 1, 7: 2, 9: 3, 11: 6, 13: 13, 15: 15, 17: 20, 19: 25},
    (6, 5): {6: 1, 8: 2, 10: 6, 12: 12, 14: 28, 16: 48},
    (6, 6): {6: 1, 8: 1, 10: 5, 12: 22, 14: 42, 16: 112},
}


def least_distance(code):
    return np.rint(pdist(code, "hamming").min(initial=2) * code.shape[1])


DISTANCES = st.integers(1, 24).map(lambda halves: halves / 2)


@many_examples
@given(st.integers(1, 9), DISTANCES)
def test_gilberts_bound_for_signs(length, distance):
    words = np.array(list(itertools.product((0, 1), repeat=length)))
    count = math.ceil(len(words) / (words.sum(axis=1) < distance).sum())
    code = sign_packing(length, distance)
    assert code.shape[1] == length and np.isin(code, (-1, 1)).all()
    assert len(code) == 1 or least_distance(code) >= distance
    assert sign_count(length, distance) == count <= len(code)


@many_examples
@given(st.data(), st.integers(1, 10), DISTANCES)
def test_gilberts_bound_for_supports(data, d, distance):
    s = data.draw(st.integers(0, d))
    words = np.array([word for word in itertools.product((0, 1), repeat=d) if sum(word) == s])
    count = math.ceil(len(words) / (np.abs(words - words[0]).sum(axis=1) < distance).sum())
    code = constant_weight_packing(d, s, distance)
    assert code.shape[1] == d and np.isin(code, (0, 1)).all() and (code.sum(axis=1) == s).all()
    assert len(code) == 1 or least_distance(code) >= distance
    assert constant_weight_count(d, s, distance) == count <= len(code)


@given(st.integers(20, 140), st.floats(0.4, 1))
def test_gilberts_bound_where_the_words_are_too_many_to_list(length, share):
    distance, s = share * length, length // 2
    signs, supports = (
        sign_packing(length, distance),
        constant_weight_packing(length, s, 2 * share * s),
    )
    assert len(signs) >= sign_count(length, distance) and least_distance(signs) >= distance
    assert len(supports) >= constant_weight_count(length, s, 2 * share * s)
    assert least_distance(supports) >= 2 * share * s and (supports.sum(axis=1) == s).all()


@many_examples
@given(st.integers(1, 300), st.integers(0, 50) | st.integers(0, 10**30))
def test_c_as_repaired_with_s_at_most_a_quarter_of_d(s, spare):
    d = 4 * s + spare
    assert_at_most(s * math.log(d / s) / 4, math.log(constant_weight_count(d, s, s / 2)), label="c")


@many_examples
@given(st.integers(1, 40), st.integers(1, 40))
def test_b_prime_as_printed(s, N):
    """A flip adds 4 to the squared Frobenius distance, so (a') asks for N s / 8 of them."""
    assert_at_most(N * s / 8, math.log(sign_count(N * s, N * s / 8)), label="b'")


@given(SMALL_SIZES)
@example((8, 2, 2))
@example((4, 1, 9))
@example((12, 3, 1))
def test_the_matrices_of_section_4_1_are_many_and_far_apart(sizes):
    d, s, N = sizes
    found = packing_matrices(d, s, N)
    assert found.shape[1:] == (d, N) and np.isin(found, (-1, 0, 1)).all()
    assert (found.any(axis=2).sum(axis=1) == s).all() and (found.all(axis=2).sum(axis=1) == s).all()
    assert math.log(len(found)) >= s * math.log(d / s) / 4 + N * s / 8
    assert len(found) >= constant_weight_count(d, s, s / 2) * sign_count(N * s, N * s / 8)
    assert pdist(found.reshape(len(found), -1), "sqeuclidean").min() >= N * s / 2


@given(st.integers(1, 7), st.integers(0, 2))
def test_the_matrices_meet_b_for_larger_s_too(s, spare):
    supports = np.unique(packing_matrices(s + spare, s, 1).any(axis=2), axis=0)
    assert len(supports) == 1 or least_distance(supports) >= s / 2


@many_examples
@given(st.data(), kernels(), QS, st.integers(1, 4), st.integers(1, 4))
def test_g_a_lies_in_the_unit_ball_and_on_its_sphere_if_the_rows_are_full(data, kernel, q, d, N):
    A = data.draw(matrices(st.sampled_from([1, -1, 0]), d, N).filter(np.any))
    g, filled = packing_function(kernel, A, q), np.abs(A).mean(axis=1)
    assert (np.sign(g.coefficients) == np.hstack([0 * A, A])).all()
    assert g.lq_norm(q) ** q == pytest.approx((filled ** (q / 2)).sum() / A.any(axis=1).sum())
    assert_at_most(g.lq_norm(q), 1)


@given(st.data(), kernels(), QS, st.integers(1, 3), st.integers(1, 4), st.sampled_from([0, 0.5]))
def test_the_printed_separation_and_energy_of_g_a(data, kernel, q, s, N, correlation):
    d = s + data.draw(st.integers(0, 2))
    A, B = np.zeros((2, d, N))
    for matrix in (A, B):
        matrix[data.draw(st.permutations(range(d)))[:s]] = data.draw(matrices(SIGNS, s, N))
    g_A, g_B, design = (
        packing_function(kernel, A, q),
        packing_function(kernel, B, q),
        Design(d, correlation),
    )
    slack, alpha = kernel.c_lambda * design_constant(kernel, design, 2 * N), kernel.alpha
    apart = 2 ** (-2 * alpha) * N ** (-1 - 2 * alpha) * s ** (-2 / q) * ((A - B) ** 2).sum()
    assert_at_most(apart / slack, (g_A - g_B).squared_norm(design), label="separation")
    assert_at_most(g_A.squared_norm(design), slack * N ** (-2 * alpha) * s ** (1 - 2 / q))


@pytest.mark.parametrize("distance", LARGEST_BINARY)
def test_sign_codes_lie_between_gilbert_and_the_optimum(distance):
    for length, largest in LARGEST_BINARY[distance].items():
        code = sign_packing(length, distance)
        assert code.shape[1] == length and np.isin(code, (-1, 1)).all()
        assert least_distance(code) >= distance
        assert sign_count(length, distance) <= len(code) <= largest


@pytest.mark.parametrize(("distance", "s"), LARGEST_CONSTANT_WEIGHT)
def test_constant_weight_codes_lie_between_gilbert_and_the_optimum(distance, s):
    for d, largest in LARGEST_CONSTANT_WEIGHT[distance, s].items():
        code = constant_weight_packing(d, s, distance)
        assert code.shape[1] == d and np.isin(code, (0, 1)).all() and (code.sum(axis=1) == s).all()
        assert least_distance(code) >= distance
        assert constant_weight_count(d, s, distance) <= len(code) <= largest


def test_counts_are_exact_far_beyond_what_can_be_built():
    assert constant_weight_count(10**100, 2, 2) == math.comb(10**100, 2)
    assert sign_count(4095, 2) == 2**4083


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sign_packing(200, 10), "too large to build"),
        (lambda: sign_packing(10**12, 10**11), "too large to build"),
        (lambda: constant_weight_packing(1000, 100, 50), "too large to build"),
        (lambda: constant_weight_count(10**100, 10**6, 4), "too large to count"),
        (lambda: constant_weight_packing(4, 5, 2), "exceeds the length"),
        (lambda: sign_packing(4.5, 2), "whole number"),
        (lambda: sign_packing(4, math.nan), "distance"),
        (lambda: packing_function(CosineKernel(1), [[0, 0]], 0.5), "not only 0"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(("d", "s", "distance"), [(40, 20, 40), (100, 50, 90), (60, 45, 30)])
def test_two_supports_far_apart(d, s, distance):
    first, second = constant_weight_packing(d, s, distance)
    assert (first.sum(), second.sum()) == (s, s)
    assert (first != second).sum() >= distance
