import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.theory.strategies import QS, assert_at_most, designs, functions, kernels, many_examples
from theory import (
    AdditiveFunction,
    BrownianKernel,
    CosineKernel,
    Design,
    PeriodicSobolevKernel,
    design_constant,
    lq_norm,
)

COSINE = CosineKernel(1)


@many_examples
@given(st.data(), kernels(), st.integers(1, 4), QS, designs())
def test_the_chain_of_norms_in_steps_1_and_2(data, kernel, d, q, x):
    """Each L2 norm is at most the RKHS norm, and the sup norm at most the l_1 and l_q norms."""
    g = data.draw(functions(kernel, d))
    X, norms = np.column_stack([np.roll(x, j) for j in range(d)]), g.rkhs_norms()
    assert g.empirical_norms(X) ** 2 == pytest.approx((g.components(X) ** 2).mean(axis=0))
    assert_at_most(g.empirical_norms(X), norms)
    assert_at_most(g.l2_norms(), kernel.eigenvalues(1) ** 0.5 * norms)
    assert_at_most(np.abs(g(X)).max(), g.lq_norm(1), label="sup norm")
    assert_at_most(g.lq_norm(1), g.lq_norm(q))
    assert g.lq_norm(q) ** q == pytest.approx((norms**q).sum(), rel=1e-9)


@given(st.data(), kernels(), st.integers(1, 4), QS, designs())
def test_the_q_th_power_of_the_lq_norm_is_subadditive_as_step_1_needs(data, kernel, d, q, x):
    f, g = (data.draw(functions(kernel, d)) for _ in "fg")
    X = np.column_stack([np.roll(x, j) for j in range(d)])
    assert (f - g)(X) == pytest.approx(f(X) - g(X), abs=1e-12)
    assert_at_most((f - g).lq_norm(q) ** q, f.lq_norm(q) ** q + g.lq_norm(q) ** q, label="l_q")


@given(st.data(), kernels(), st.integers(1, 4), st.sampled_from([0, 0.1, 0.5, 0.9]))
def test_9_holds_with_the_design_constant_and_with_nothing_less(data, kernel, d, correlation):
    g, design = data.draw(functions(kernel, d)), Design(d, correlation)
    terms = g.coefficients.shape[1]
    eta = design_constant(kernel, design, terms)
    whole, parts = g.squared_norm(design), (g.l2_norms() ** 2).sum()
    assert_at_most(whole / eta, parts)
    assert_at_most(parts / eta, whole)
    moments = np.eye(d * terms) + np.kron(1 - np.eye(d), design.cross_moments(kernel, terms))
    assert whole == pytest.approx(
        g.coefficients.ravel() @ moments @ g.coefficients.ravel(), abs=1e-12
    )
    least, *_, most = np.repeat(np.linalg.eigvalsh(moments), 2)
    assert 1 / eta == pytest.approx(min(least, 1 / most), abs=1e-9)


def test_values_and_norms_of_two_waves():
    g = AdditiveFunction(COSINE, [[1, 0], [0, 0], [0, 2]])
    assert g([[0, 0.7, 0.5]]) == pytest.approx([-(2**0.5)])
    assert g.l2_norms() == pytest.approx([1, 0, 2])
    assert g.empirical_norms([[0, 0.7, 0.5]]) == pytest.approx([2**0.5, 0, 8**0.5])
    assert g.rkhs_norms() == pytest.approx(np.array([1, 0, 4]) * np.pi / 3**0.5)
    assert g.lq_norm(0.5) == pytest.approx(9 * np.pi / 3**0.5)


@pytest.mark.parametrize("kernel", [COSINE, BrownianKernel()], ids=str)
@pytest.mark.parametrize("correlation", [0, 0.6])
def test_the_squared_norm_agrees_with_a_sample(kernel, correlation):
    g, design = AdditiveFunction(kernel, [[1, 0.5], [1, -1], [0.5, 0.3]]), Design(3, correlation)
    squares = g(design.sample(100_000)) ** 2
    assert g.squared_norm(design) == pytest.approx(squares.mean(), abs=4 * squares.std() / 316)


@pytest.mark.parametrize("correlation", [0.1, 0.5, 0.9])
def test_eta_of_a_correlated_design_nears_the_gaussian_maximal_correlation(correlation):
    for d in (2, 50):
        limit = max(1 + (d - 1) * correlation, 1 / (1 - correlation))
        assert 0.95 * limit < design_constant(COSINE, Design(d, correlation), terms=64) <= limit


def test_eta_of_a_product_design_depends_on_centring():
    assert design_constant(COSINE, Design(10**6)) == 1
    assert design_constant(BrownianKernel(), Design(1000)) >= (3 * 1000 + 1) / 4
    assert design_constant(PeriodicSobolevKernel(1), Design(2)) == np.inf
    assert design_constant(PeriodicSobolevKernel(1), Design(2, 0.5)) == np.inf
    assert design_constant(PeriodicSobolevKernel(1), Design(1)) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: AdditiveFunction(COSINE, [1, 2]), "coefficients must be a matrix"),
        (lambda: AdditiveFunction(COSINE, [[1]])([[0.5, 0.5]]), "2 columns"),
        (lambda: AdditiveFunction(COSINE, [[1]]).squared_norm(Design(2)), "d = 2"),
        (lambda: AdditiveFunction(COSINE, [[1]]) - AdditiveFunction(COSINE, [[1], [1]]), "same d"),
        (lambda: lq_norm([1], 0), "q must"),
        (lambda: Design(2, 1), "correlation must"),
        (lambda: Design(0), "d must"),
        (lambda: design_constant(COSINE, Design(2, 1 - 1e-9)), "too fine"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
