import mpmath
import numpy as np
import pytest
from scipy.stats import halfnorm

from tests.theory.oracles import (
    cone_supremum,
    gaussian_by_cvxpy,
    least_dual,
    rademacher_at_alpha_one,
)
from theory import (
    BrownianKernel,
    CosineKernel,
    PeriodicSobolevKernel,
    gaussian_complexity,
    rademacher_complexity,
)
from theory.complexity import (
    gaussian_draws,
    l2_entropy,
    quantile_bounds,
    rademacher_draws,
    sup_entropy,
)

KERNELS = [*map(CosineKernel, (0.51, 1, 1.5, 4, 40)), PeriodicSobolevKernel(0.8), BrownianKernel()]
BOTH = [rademacher_complexity, gaussian_complexity]


def sample(n):
    """With both ends of the interval and a tie."""
    generator = np.random.default_rng(n)
    x = np.append(generator.random(n - 4), [0, 1, 0.3, 0.3])
    return x, generator.choice([-1, 1], n), generator.normal(size=n)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("u", [0.01, 0.1, 0.4])
def test_gaussian_complexity_matches_cvxpy(kernel, u):
    x, _, noise = sample(25)
    expected = gaussian_by_cvxpy(kernel, x, noise, u)
    assert gaussian_complexity(kernel, x, noise, u) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("kernel", KERNELS[1:], ids=str)
@pytest.mark.parametrize("u", [0.05, 0.3])
def test_rademacher_complexity_matches_cvxpy(kernel, u):
    x, signs, _ = sample(15)
    eigenvalues = kernel.eigenvalues(3000)
    linear = np.sqrt(eigenvalues) * (signs @ kernel.eigenfunctions(x, 3000))
    # The later terms have almost no L2 norm, so one coordinate stands for them all.
    tail = max(signs @ kernel.gram(x) @ signs - linear @ linear, 0) ** 0.5
    expected = cone_supremum(np.append(linear, tail), np.append(eigenvalues, 0), u) / 15
    assert rademacher_complexity(kernel, x, signs, u) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("u", [1e-30, 1e-7, 0.003, 0.2])
def test_rademacher_complexity_matches_the_closed_form(u):
    x, signs = [0, 0.3, 0.3, 0.6, 0.6 + 1e-7, 1], [1, -1, -1, 1, -1, -1]
    found = rademacher_complexity(CosineKernel(1), x, signs, u)
    assert found == pytest.approx(rademacher_at_alpha_one(x, signs, u), rel=1e-9, abs=0)


@pytest.mark.parametrize("alpha", [0.501, 0.6, 0.9, 2.5])
def test_at_a_tiny_radius_the_sum_over_frequencies_is_an_integral(alpha):
    kernel, u, rho = CosineKernel(alpha), 1e-60, 1 / (2 * alpha)
    mu = u**2 * rho / (1 - rho)
    trace = np.pi * rho / np.sin(np.pi * rho) * (kernel.eigenvalues(1)[0] / mu) ** rho
    found = rademacher_complexity(kernel, [0.2, 0.5, 0.9], [1, -1, 1], u)
    assert found == pytest.approx(((u**2 + mu) * trace / 3) ** 0.5, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("alpha", "gap", "u"), [(2, 1e-10, 1e-4), (2, 1e-7, 1e-8), (6, 1e-3, 1e-8)]
)
def test_gaussian_complexity_where_the_gram_matrix_is_singular_in_floats(alpha, gap, u):
    x, noise = [0.1, 0.4, 0.4 + gap, 0.4 + 2 * gap, 0.8], mpmath.matrix([1, -2, 0.5, 1, 0.3])
    with mpmath.workdps(60):
        # At an even order the cosine series is a Bernoulli polynomial.
        points, order = list(map(mpmath.mpf, x)), 2 * alpha
        gram = mpmath.matrix(
            [
                [sum(mpmath.bernpoly(order, t / 2) for t in (abs(a - b), a + b)) for a in points]
                for b in points
            ]
        ) / (2 * mpmath.bernoulli(order))

        def dual(mu):
            fit = gram * mpmath.lu_solve(gram + 5 * mu * mpmath.eye(5), noise)
            return (u**2 + mu) * (noise.T * fit)[0] / 5

        expected = least_dual(dual, u)
    found = gaussian_complexity(CosineKernel(alpha), x, list(map(float, noise)), u)
    assert found == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("complexity", BOTH)
def test_the_result_has_the_shape_of_u(complexity):
    kernel, (x, signs, _) = CosineKernel(1), sample(8)
    one = complexity(kernel, x, signs, 0.1)
    assert isinstance(one, float)
    assert complexity(kernel, x, signs, np.full((2, 3), 0.1)) == pytest.approx(np.full((2, 3), one))
    assert complexity(kernel, x, signs, []).shape == (0,)


@pytest.mark.parametrize("complexity", BOTH)
def test_opposite_signs_at_one_point_cancel(complexity):
    assert complexity(CosineKernel(1), [0.3, 0.3], [1, -1], 0.5) == 0


@pytest.mark.parametrize("complexity", BOTH)
def test_a_point_at_which_every_function_vanishes_adds_nothing(complexity):
    assert complexity(BrownianKernel(), [0, 0], [1, 1], 0.1) < 1e-14


@pytest.mark.parametrize(
    ("x", "signs", "u", "cause"),
    [
        ([0.5, 2], [1, 1], 0.1, r"x must lie in \[0, 1\]"),
        ([0.5, np.nan], [1, 1], 0.1, "x must be finite"),
        ([0.5], [1, 1], 0.1, "1 points but signs has 2"),
        ([], [], 0.1, "at least one point"),
        ([[0.5]], [1], 0.1, "x must be a vector"),
        ([0.5], [0], 0.1, "signs must be -1 or"),
        ([0.5], [1], -0.1, "u must be 0 or at least"),
        ([0.5], [1], np.nan, "u must be finite"),
    ],
)
def test_bad_input_names_its_cause(x, signs, u, cause):
    with pytest.raises(ValueError, match=cause):
        rademacher_complexity(CosineKernel(1), x, signs, u)


def test_monte_carlo_bounds_hold_the_half_normal_law_of_one_point():
    draws = gaussian_draws(PeriodicSobolevKernel(1), n=1, u=[0.1, 1], draws=300, sigma=2)
    law = halfnorm(scale=2 * draws.radii)
    for estimate, truth in ((draws.mean(), law.mean()), (draws.quantile(0.8), law.ppf(0.8))):
        assert (estimate.lower <= truth).all()
        assert (truth <= estimate.upper).all()
        assert (estimate.upper < 1.5 * truth).all()


def test_draws_depend_on_the_seed_alone():
    first, again, other = (
        rademacher_draws(CosineKernel(1), 5, 0.1, 3, s).values for s in (1, 1, 2)
    )
    assert (first == again).all()
    assert (first != other).all()


def test_quantile_bounds_have_their_confidence():
    estimate = quantile_bounds(np.random.default_rng(0).random((40, 5000)), 0.7, confidence=0.9)
    assert 0.9 <= np.mean((estimate.lower <= 0.7) & (estimate.upper >= 0.7)) < 0.97


def test_too_few_samples_give_no_upper_bound():
    assert quantile_bounds([1, 2, 3], 0.9).upper == np.inf


@pytest.mark.parametrize("alpha", [0.75, 1, 2])
def test_l2_entropy_has_the_exponent_one_over_alpha(alpha):
    coarse, fine = (l2_entropy(CosineKernel(alpha), terms**-alpha) for terms in (1e3, 1e4))
    assert coarse.lower < coarse.upper < 6 * coarse.lower
    assert [fine.lower / coarse.lower, fine.upper / coarse.upper] == pytest.approx([10, 10], 0.02)


def test_entropy_of_a_ball_that_is_nearly_a_segment():
    kernel = CosineKernel(30)
    for entropy, half_length in ((l2_entropy, 0.5**0.5), (sup_entropy, 1)):
        found = entropy(kernel, 0.01)
        assert found.lower <= np.log(np.ceil(half_length / 0.01)) <= found.upper
        assert entropy(kernel, 1).upper == 0


@pytest.mark.parametrize("entropy", [l2_entropy, sup_entropy])
def test_a_net_too_fine_to_count_is_refused(entropy):
    with pytest.raises(ValueError, match="needs more than"):
        entropy(CosineKernel(0.6), 1e-30)
