"""What the readers of plain text and of LaTeX both make of one text."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from checks.prover.language.symbols import COMPARISONS, REVERSED
from checks.prover.printing import to_text
from checks.prover.syntax import (
    Expression,
    Indexed,
    Number,
    Relation,
    Series,
    Sum,
    Variable,
    names,
    walk,
)

MAX_DIGITS = 1000
INFINITY = ("inf", "infty", "infinity", "oo")


class Refusal(Exception):
    """A position in the text, and why the text is not read."""

    def __init__(self, at: int, cause: str) -> None:
        self.at, self.cause = at, cause

    def located(self, text: str) -> ValueError:
        start, end = max(0, self.at - 25), self.at + 15
        excerpt = "..." * (start > 0) + text[start:end] + "..." * (end < len(text))
        return ValueError(f"column {self.at + 1} of {excerpt!r}: {self.cause}")


def two_readings(at: int, *readings: Expression | str) -> Refusal:
    one, other = (each if isinstance(each, str) else to_text(each)[:60] for each in readings)
    return Refusal(at, f"this could be {one} or {other}; write one of them")


@dataclass(frozen=True)
class Chain:
    """Expressions with a sign between each two. `at` is where it starts."""

    sides: tuple[Expression, ...]
    signs: tuple[str, ...]
    at: int
    after_comma: bool = False

    @property
    def relations(self) -> list[Relation]:
        return [
            Relation(b, "<~", a) if sign in REVERSED else Relation(a, COMPARISONS[sign], b)
            for sign, (a, b) in zip(self.signs, pairwise(self.sides), strict=True)
        ]


@dataclass
class Reading:
    """The chains of a text, and what is needed to read it together with others.

    `spellings` pairs each name with the symbols that it was written in, and `letters` pairs each
    index letter with the count of its sum, or with None outside a sum. In LaTeX a name that is
    `applied` to a bracket could be a function, unless it also stands somewhere among the `numbers`.
    """

    chains: list[Chain] = field(default_factory=list)
    spellings: set[tuple[str, str]] = field(default_factory=set)
    latex_spellings: set[tuple[str, str]] = field(default_factory=set)
    applied: dict[str, int] = field(default_factory=dict)
    numbers: set[str] = field(default_factory=set)
    letters: set[tuple[str, str | None]] = field(default_factory=set)


def number(digits: str, at: int) -> Number:
    mantissa, _, exponent = digits.lower().partition("e")
    if len(digits) <= 2 * MAX_DIGITS and abs(int(exponent or 0)) <= 3 * MAX_DIGITS:
        value = Fraction(mantissa) * Fraction(10) ** int(exponent or 0)
        if max(value.numerator, value.denominator) <= 10**MAX_DIGITS:
            return Number(value)
    raise Refusal(at, f"a number may have at most {MAX_DIGITS} digits; write a power")


def ranged_sum(
    body: Expression, letter: str, low: Expression, high: Expression | None, at: int
) -> Sum | Series:
    """A sum of indexed names has a count. Any other is a series, whose index is a number."""
    if any(x.lower() in INFINITY for end in (low, high or low) for x in names(end).scalars):
        raise Refusal(at, "only the upper end may be infinite, as in k = 1..inf")
    is_number = letter in names(body).scalars
    if not is_number and low == Number(Fraction(1)) and isinstance(high, Variable):
        return Sum(body, high.name)
    series = Series(body, letter, low, high)
    if any(isinstance(part, Indexed) for part in walk(series)):
        if is_number:
            raise Refusal(at, f"the index {letter} of x[{letter}] is not also a variable")
        raise Refusal(at, "indexed names run from 1 to a named count, as in i = 1..n")
    if any(isinstance(part, Sum | Series) and part is not series for part in walk(series)):
        raise Refusal(at, "a series cannot hold another sum")
    return series
