"""Section 4.1: Varshamov-Gilbert codes, their exact sizes, and the functions g_A."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.additive import AdditiveFunction
from theory.arrays import finite_array, whole_number
from theory.floats import from_logs, power_product
from theory.parameters import Real, brief, require_instance, require_positive, require_sparsity
from theory.rkhs import Kernel

Code = NDArray[np.int64]
_Bits = NDArray[np.bool_]

LONGEST_WORD = 10_000
MOST_WORDS = 2**16
MOST_ENTRIES = 2**22
"""A code is built only if its words times their length stay within this."""
MOST_BITS = 200_000
"""An exact count is made only if the number of all words has at most this many binary digits."""


def constant_weight_count(d: int, s: int, distance: Real) -> int:
    """Gilbert's count for (a) and (b): all words of weight s, over those too close to one."""
    d, s, distance = whole_number("d", d), whole_number("s", s, 0), _least_distance(distance)
    if s > d:
        raise ValueError(f"the weight s = {brief(s)} exceeds the length d = {brief(d)}")
    _require_countable(min(d, min(s, d - s) * d.bit_length()))
    too_close = swapped = 1
    for swaps in range(min((distance - 1) // 2, s, d - s)):
        swapped = swapped * (s - swaps) * (d - s - swaps) // (swaps + 1) ** 2
        too_close += swapped
    return -(-math.comb(d, s) // too_close)


def sign_count(length: int, distance: Real) -> int:
    """Gilbert's count for (a'): all words of signs, over those too close to one."""
    length, distance = whole_number("length", length), _least_distance(distance)
    _require_countable(length)
    too_close = flipped = 1
    for flips in range(min(distance - 1, length)):
        flipped = flipped * (length - flips) // (flips + 1)
        too_close += flipped
    return -(-(1 << length) // too_close)


def constant_weight_packing(d: int, s: int, distance: Real) -> Code:
    """(a), (b): rows of 0/1 with s ones each, at Hamming distance at least `distance`.

    There are at least `constant_weight_count` rows.
    """
    d, s = _word_length("d", d), whole_number("s", s, 0)
    count = _buildable(constant_weight_count(d, s, distance), d)
    if _is_small(total := math.comb(d, s), d):
        words = np.zeros((total, d), dtype=bool)
        supports = np.array(list(itertools.combinations(range(d), s)), dtype=int)
        np.put_along_axis(words, supports, True, axis=1)
        return _maximal_code(words, distance)
    first = np.arange(d) < s
    if count == 2:
        return np.array([first, first[::-1]], dtype=np.int64)
    return _random_code(
        lambda rng, rows: rng.permuted(np.tile(first, (rows, 1)), axis=1), d, distance, count
    )


def sign_packing(length: int, distance: Real) -> Code:
    """(a'): rows of -1/+1 at Hamming distance at least `distance`, at least `sign_count` of them.

    The squared Frobenius distance of (a') is four times the Hamming distance.
    """
    length = _word_length("length", length)
    count = _buildable(sign_count(length, distance), length)
    if _is_small(2**length, length):
        bits = _maximal_code(np.arange(2**length)[:, None] >> np.arange(length) & 1 > 0, distance)
    elif count == 2:
        bits = np.repeat([[0], [1]], length, axis=1)
    else:
        bits = _random_code(
            lambda rng, rows: rng.random((rows, length)) < 0.5, length, distance, count
        )
    return 1 - 2 * bits


def packing_matrices(d: int, s: int, N: int) -> Code:
    """The matrices A(theta, Gamma) of Section 4.1, as an M by d by N array."""
    s, N = whole_number("s", s), whole_number("N", N)
    supports = constant_weight_packing(d, s, Fraction(s, 2))
    signs = sign_packing(N * s, Fraction(N * s, 8)).reshape(-1, s, N)
    d = supports.shape[1]
    _buildable(len(supports) * len(signs), d * N)
    matrices = np.zeros((len(supports), len(signs), d, N), dtype=np.int64)
    for block, support in zip(matrices, supports, strict=True):
        block[:, support == 1] = signs
    return matrices.reshape(-1, d, N)


def packing_function(kernel: Kernel, A: ArrayLike, q: Real) -> AdditiveFunction:
    """g_A of Section 4.1: row j of the d by N matrix A signs the frequencies N + 1..2N of x_j."""
    require_instance("kernel", kernel, Kernel)
    q = require_sparsity(q, allow_one=True)
    matrix = finite_array("A", A, 2)
    if not (np.isin(matrix, (-1, 0, 1)).all() and matrix.any()):
        raise ValueError("A must hold only -1, 0 and 1, and not only 0")
    N, s = matrix.shape[1], int(matrix.any(axis=1).sum())
    # Every coefficient has the same share of the RKHS norm, so none may underflow.
    name = "a coefficient of g_A"
    logs = kernel.log_eigenvalues(2 * N)[N:] / 2 + math.log(
        power_product(name, (N, -0.5), (s, -1 / q))
    )
    from_logs(name, logs.min(keepdims=True))
    return AdditiveFunction(kernel, np.pad(matrix * np.exp(logs), ((0, 0), (N, 0))))


def _maximal_code(words: _Bits, distance: Real) -> Code:
    """No word can be added, so the balls around those kept cover all: that is Gilbert's bound."""
    return words[_far_apart(_packed(words), distance)].astype(np.int64)


def _random_code(
    draw: Callable[[np.random.Generator, int], _Bits], length: int, distance: Real, count: int
) -> Code:
    """Below Gilbert's count the balls cannot cover all words, so random draws find a new one.

    A count of 2 is the exception, since one ball can hold nearly every word. The callers then take
    two words that are as far apart as can be.
    """
    rng = np.random.default_rng(0)
    code = np.zeros((0, length), dtype=bool)
    while len(code) < count:
        words = np.vstack([code, draw(rng, count // 2 + 64)])
        code = words[_far_apart(_packed(words), distance)]
    return code[:count].astype(np.int64)


def _packed(words: _Bits) -> NDArray[np.uint64]:
    """One column for each word, 64 letters to an entry."""
    padded = np.pad(words, ((0, 0), (0, -words.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(padded, axis=1).view(np.uint64).T)


def _far_apart(words: NDArray[np.uint64], distance: Real) -> NDArray[np.bool_]:
    """Marks each word that lies at least `distance` from all marked before it."""
    kept = np.ones(words.shape[1], dtype=bool)
    least = min(_least_distance(distance), LONGEST_WORD + 1)
    for index in range(len(kept)):
        if kept[index]:
            differences = np.bitwise_count(words[:, index + 1 :] ^ words[:, index, None])
            kept[index + 1 :] &= differences.sum(axis=0, dtype=np.uint16) >= least
    return kept


def _least_distance(distance: Real) -> int:
    return math.ceil(require_positive("distance", distance))


def _word_length(name: str, length: int) -> int:
    if whole_number(name, length) > LONGEST_WORD:
        raise ValueError(f"the code is too large to build: {name} may be at most {LONGEST_WORD:,}")
    return int(length)


def _is_small(words: int, length: int) -> bool:
    return words <= MOST_WORDS and words * length <= MOST_ENTRIES


def _buildable(words: int, length: int) -> int:
    if not _is_small(words, length):
        raise ValueError(
            f"the code is too large to build: about 10^{math.log10(words):.1f} words of length "
            f"{length}, against limits of {MOST_WORDS:,} words and {MOST_ENTRIES:,} entries"
        )
    return words


def _require_countable(bits: int) -> None:
    if bits > MOST_BITS:
        raise ValueError(f"the code is too large to count exactly: the limit is {MOST_BITS:,} bits")
