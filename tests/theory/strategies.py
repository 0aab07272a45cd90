"""Kernels, designs and parameters for the property tests."""

import math

import numpy as np
from hypothesis import settings, target
from hypothesis import strategies as st

from theory import AdditiveFunction, BrownianKernel, CosineKernel, PeriodicSobolevKernel

# For properties that are cheap enough to give `target` room to climb.
many_examples = settings(max_examples=max(100, settings().max_examples))


def log_uniform(low, high):
    return st.floats(math.log(low), math.log(high)).map(math.exp)


# At whole and half-whole alpha the kernels' series change their form.
ALPHAS = log_uniform(0.01, 8).map(lambda excess: 0.5 + excess) | st.sampled_from([1, 1.5, 2])
QS = st.floats(0.05, 0.95)
UNIT = st.floats(0, 1).map(lambda x: round(x, 12))
WEIGHTS = st.floats(-3, 3).map(lambda w: round(w, 6))
SIGNS = st.sampled_from([-1.0, 1.0])
# (d, s, N) with s <= d/4, for packings small enough to build.
SMALL_SIZES = st.tuples(st.integers(4, 7), st.just(1), st.integers(1, 4)) | st.tuples(
    st.integers(8, 9), st.just(2), st.just(1)
)


def kernels(alphas=ALPHAS):
    """Each has lambda_k <= k^(-2 alpha) and |phi_k| <= sqrt(2): c_1 = 1 and c_2^2 = 2."""
    return st.one_of(
        alphas.map(CosineKernel), alphas.map(PeriodicSobolevKernel), st.just(BrownianKernel())
    )


def vectors(entries, size):
    return st.lists(entries, min_size=size, max_size=size).map(np.array)


def matrices(entries, rows, columns):
    return vectors(entries, rows * columns).map(lambda flat: flat.reshape(rows, columns))


@st.composite
def designs(draw, most=10):
    """Points of [0, 1]: scattered, at the ends, tied, and clustered about an earlier one."""
    points = [draw(UNIT)]
    for _ in range(draw(st.integers(0, most - 1))):
        gaps = st.sampled_from([0, 1e-7, -1e-5, 1e-3, -0.02])
        near = st.tuples(st.sampled_from(list(points)), gaps).map(sum)
        points.append(draw(UNIT | st.sampled_from([0, 1]) | near))
    return np.clip(np.array(points, dtype=float), 0, 1)


@st.composite
def samples(draw, values=WEIGHTS, most=10):
    """A design, and a value at each of its points."""
    x = draw(designs(most))
    return x, draw(vectors(values, len(x)))


@st.composite
def functions(draw, kernel, d, terms=4):
    """Coefficients in units of sqrt(lambda_k), so that each frequency counts in the RKHS norm."""
    terms = draw(st.integers(1, terms))
    return AdditiveFunction(
        kernel, draw(matrices(WEIGHTS, d, terms)) * kernel.eigenvalues(terms) ** 0.5
    )


def assert_at_most(left, right, *, rel=1e-9, absolute=0.0, label=None):
    """left <= right up to rounding. With a label, hypothesis searches for where it is tight."""
    if label and right > 0:
        target(float(left / right), label=label)
    assert np.all(left <= right + rel * np.abs(right) + absolute)
