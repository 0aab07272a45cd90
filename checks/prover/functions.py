"""The functions of the language, one row each. Whatever handles a function looks it up here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from checks.prover import arithmetic, logarithmic
from checks.prover.arithmetic import Value
from checks.prover.logarithmic import Wide


@dataclass(frozen=True)
class Function:
    """`latex` has %s for each argument. An `arity` of 0 means two or more.

    The kernel's normal form knows the functions without `laws`. Any other is to the kernel an
    unknown number that obeys its laws, which are therefore trusted. A law is its conditions and
    its conclusion, with the arguments called u and v, and the first law only says where the
    function is defined. `whole_arguments` are needed too, and `whole` says that its values are.
    """

    arity: int
    latex: str
    sympy: str
    rigorous: Callable[..., Value]
    rough: Callable[..., Wide]
    whole: bool = False
    whole_arguments: bool = False
    laws: tuple[tuple[str, str], ...] = ()


FUNCTIONS = {
    "sqrt": Function(1, r"\sqrt{%s}", "sqrt", arithmetic.root, logarithmic.root),
    "log": Function(1, r"\log", "log", arithmetic.logarithm, logarithmic.logarithm),
    "exp": Function(1, r"\exp", "exp", arithmetic.exponential, lambda u: Wide(None, u.plain())),
    "abs": Function(1, r"\left|%s\right|", "Abs", abs, lambda u: Wide(None, u.log)),
    "min": Function(
        0,
        r"\min",
        "Min",
        lambda *parts: -reduce(arithmetic.maximum, [-part for part in parts]),
        lambda *parts: reduce(logarithmic.minimum, parts),
    ),
    "max": Function(
        0,
        r"\max",
        "Max",
        lambda *parts: reduce(arithmetic.maximum, parts),
        lambda *parts: reduce(logarithmic.maximum, parts),
    ),
    "floor": Function(
        1,
        r"\left\lfloor %s\right\rfloor ",
        "floor",
        arithmetic.floor,
        logarithmic.floor,
        whole=True,
        laws=(
            ("", "floor(u) <= u"),
            ("", "u < floor(u) + 1"),
            ("u >= 0", "floor(u) >= 0"),
            ("u >= 1", "floor(u) >= 1"),
            ("u >= 1", "u < 2*floor(u)"),
        ),
    ),
    "ceil": Function(
        1,
        r"\left\lceil %s\right\rceil ",
        "ceiling",
        lambda u: -arithmetic.floor(-u),
        lambda u: logarithmic.negative(logarithmic.floor(logarithmic.negative(u))),
        whole=True,
        laws=(
            ("", "u <= ceil(u)"),
            ("", "ceil(u) < u + 1"),
            ("u >= 0", "ceil(u) >= 0"),
            ("u > 0", "ceil(u) >= 1"),
            ("u >= 1/2", "ceil(u) <= 2*u"),
        ),
    ),
    "binom": Function(
        2,
        r"\binom{%s}{%s}",
        "binomial",
        arithmetic.binomial,
        logarithmic.binomial,
        whole=True,
        whole_arguments=True,
        laws=(
            ("u >= 0", "binom(u, v) >= 0"),
            ("0 <= v <= u", "binom(u, v) >= 1"),
            ("v == 0", "binom(u, v) == 1"),
            ("v == 1", "binom(u, v) == u"),
            ("v == 2", "binom(u, v) == u*(u - 1)/2"),
            ("u >= 0", "binom(u, v) <= 2^u"),
            ("1 <= v <= u", "(u/v)^v <= binom(u, v)"),
            ("1 <= v <= u", "binom(u, v) <= (e*u/v)^v"),
            ("u >= 1, v >= 0", "binom(u, v) <= u^v"),
            ("1 <= v < u", "binom(u, v) <= (u/v)^v*(u/(u - v))^(u - v)"),
            ("1 <= v < u", "(u/v)^v*(u/(u - v))^(u - v) <= (u + 1)*binom(u, v)"),
        ),
    ),
}
