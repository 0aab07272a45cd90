from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.special import roots_legendre

from tests.theory.strategies import (
    UNIT,
    WEIGHTS,
    assert_at_most,
    designs,
    kernels,
    many_examples,
    samples,
    vectors,
)
from theory import BrownianKernel, CosineKernel, PeriodicSobolevKernel
from theory.rkhs import eigen_coefficients, eigen_norm, gram_norm, nystrom_eigenvalues

MIDPOINTS = (np.arange(2000) + 0.5) / 2000


def tail_bound(kernel, m):
    """At least the sum of lambda_k phi_k(x)^2 over k > m."""
    return 2 * m ** (1 - 2 * kernel.alpha) / (2 * kernel.alpha - 1)


@given(kernels(), designs())
@example(CosineKernel(0.5001), np.linspace(0, 1, 41))
@example(CosineKernel(1e300), np.linspace(0, 1, 41))
def test_the_kernel_of_section_2_1_is_positive_with_supremum_one(kernel, x):
    gram = kernel.gram(np.append(x, 1))
    assert gram == pytest.approx(gram.T, abs=1e-13)
    assert gram.max() == pytest.approx(1, abs=1e-13)
    assert np.linalg.eigvalsh(gram)[0] > -1e-12


@many_examples
@given(kernels(), designs(), st.integers(1, 2000))
def test_mercers_expansion_of_section_2_1_leaves_a_small_positive_rest(kernel, x, m):
    waves = kernel.eigenfunctions(x, m)
    rest = kernel.gram(x) - waves * kernel.eigenvalues(m) @ waves.T
    assert np.linalg.eigvalsh(rest)[0] > -1e-12
    assert_at_most(rest.max(), tail_bound(kernel, m), absolute=1e-13)


@given(kernels(), st.integers(1, 30))
def test_the_eigenfunctions_of_section_2_1_are_orthonormal_with_the_stated_means(kernel, m):
    nodes, weights = roots_legendre(120)
    waves = kernel.eigenfunctions((nodes + 1) / 2, m)
    assert waves.T * weights / 2 @ waves == pytest.approx(np.eye(m), abs=1e-11)
    assert weights / 2 @ waves == pytest.approx(kernel.means(m), abs=1e-11)


@given(kernels(), st.integers(1, 8))
def test_the_eigenvalues_of_section_2_1_are_those_of_the_gram_matrix(kernel, m):
    """The midpoint rule is exact for the first 64 terms, and Weyl's inequality bounds the rest."""
    gap = nystrom_eigenvalues(kernel, m, points=128) - kernel.eigenvalues(m)
    assert -1e-13 <= gap.min() <= gap.max() <= tail_bound(kernel, 64) + 1e-13


@given(kernels())
def test_10_holds_with_c_lambda_and_with_nothing_less(kernel):
    eigenvalues = kernel.eigenvalues(10**4)
    assert (np.diff(eigenvalues) <= 0).all()
    assert np.allclose(kernel.log_eigenvalues(10**4), np.log(eigenvalues), rtol=0, atol=1e-12)
    ratios = eigenvalues * np.arange(1.0, 10**4 + 1) ** (2 * kernel.alpha)
    least = max(ratios.max(), 1 / ratios.min())
    assert_at_most(least, kernel.c_lambda)
    assert kernel.c_lambda <= least * 1.001  # The Brownian kernel reaches it only in the limit.


@many_examples
@given(kernels(), samples(), st.integers(1, 2000))
def test_the_eigen_norm_of_section_2_1_rises_to_the_gram_norm(kernel, sample, m):
    x, weights = sample
    square, mass = weights @ kernel.gram(x) @ weights, np.abs(weights).sum() ** 2
    partial = eigen_norm(kernel, eigen_coefficients(kernel, x, weights, m)) ** 2
    assert_at_most(partial, square, absolute=1e-13 * mass)
    assert_at_most(square, partial + mass * tail_bound(kernel, m), absolute=1e-13 * mass)
    if square > 1e-9 * mass:  # Further down, rounding error takes over.
        assert gram_norm(kernel, x, weights) ** 2 == pytest.approx(square, abs=1e-13 * mass)


@many_examples
@given(st.data(), kernels(), UNIT, st.integers(1, 12))
def test_5_the_kernel_reproduces_and_so_the_norm_bounds_every_value(data, kernel, x, m):
    h = data.draw(vectors(WEIGHTS, m)) * kernel.eigenvalues(m) ** 0.5
    value, section = kernel.eigenfunctions(x, m)[0] @ h, eigen_coefficients(kernel, x, 1, m)
    product = (eigen_norm(kernel, h + section) ** 2 - eigen_norm(kernel, h - section) ** 2) / 4
    assert product == pytest.approx(value, abs=1e-11)
    assert_at_most(abs(value), eigen_norm(kernel, h), label="(5)")


@pytest.mark.parametrize(
    "alpha", [0.5 + 1e-9, 0.6, 1 - 1e-10, 1, 1.5 - 1e-13, 1.5, 1.5 + 1e-8, 2.5, 3.7, 27.5, 100]
)
def test_the_cosine_gram_matrix_holds_the_whole_tail(alpha):
    x, y = [0, 0.3, 1], [0.3 + 1e-9, 1 - 1e-12]
    with mpmath.workdps(60):
        s = 2 * mpmath.mpf(alpha)
        expected = [
            float(sum(mpmath.clcos(s, mpmath.pi * t).real for t in (a - b, a + b)) / mpmath.zeta(s))
            for a in map(mpmath.mpf, x)
            for b in map(mpmath.mpf, y)
        ]
    assert 2 * CosineKernel(alpha).gram(x, y).ravel() == pytest.approx(expected, abs=1e-13)


def test_closed_forms_at_alpha_one():
    x = np.linspace(0, 1, 9)
    cosine = 1 - 3 * np.maximum.outer(x, x) + 1.5 * np.add.outer(x**2, x**2)
    gap = np.abs(np.subtract.outer(x, x))
    assert CosineKernel(1).gram(x) == pytest.approx(cosine, abs=1e-14)
    assert PeriodicSobolevKernel(1).gram(x) == pytest.approx(
        1 - 6 / 13 * gap * (1 - gap), abs=1e-14
    )


def test_the_brownian_norm_is_that_of_the_derivative():
    coefficients = (
        MIDPOINTS * (2 - MIDPOINTS) @ BrownianKernel().eigenfunctions(MIDPOINTS, 50) / 2000
    )
    assert eigen_norm(BrownianKernel(), coefficients) ** 2 == pytest.approx(4 / 3, rel=1e-5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: CosineKernel(0.5), "alpha must"),
        (lambda: CosineKernel(Fraction(1, 2) + Fraction(1, 10**30)), "alpha must"),
        (lambda: PeriodicSobolevKernel(np.nan), "alpha must"),
        (lambda: CosineKernel(1).eigenvalues(2.5), "m must be a whole number"),
        (lambda: CosineKernel(1).eigenvalues(-1), "m must be a whole number"),
        (lambda: CosineKernel(1).gram([0.5], [1.5]), "y must lie in"),
        (lambda: CosineKernel(1).gram([0.5j]), "x must hold real numbers"),
        (lambda: CosineKernel(1).gram(["a"]), "x must hold real numbers"),
        (lambda: nystrom_eigenvalues(CosineKernel(1), 10, points=5), "points must be"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
