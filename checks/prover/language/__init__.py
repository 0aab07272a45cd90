"""Text in, a syntax tree out. Text is only ever matched against a grammar, never evaluated."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from checks.prover.language.clashes import refuse_clashes, refuse_side_conditions
from checks.prover.language.completion import completed
from checks.prover.language.reading import Chain, Reading, Refusal
from checks.prover.language.texts import read_text, read_together
from checks.prover.syntax import Expression, Indexed, Relation, Statement, Variable, names

MAX_TOTAL_LENGTH = 50_000

Part = TypeVar("Part")
_SHARED_BOUNDS = "0 < a, b < M is ambiguous: it could be 0 < a; b < M, or 0 < a < M; 0 < b < M"

Texts = str | Iterable[str]


@dataclass(frozen=True)
class Question:
    """A statement as a user wrote it. The constant of `<~` may depend on the `parameters`.

    `atoms` gives the LaTeX that a name stands for, and `evident` are the conditions on their signs.
    `a <= x, y <= b` is read as two conditions: `shared_bounds` are what it would add if it bounded
    both x and y on both sides.
    """

    statement: Statement
    hints: tuple[Relation, ...] = ()
    parameters: frozenset[str] = frozenset()
    atoms: Mapping[str, str] = field(default_factory=dict)
    evident: tuple[Relation, ...] = ()
    shared_bounds: tuple[Relation, ...] = ()


def parse_statement(claim: str, given: Texts = (), integers: Texts = ()) -> Statement:
    return parse_question(claim, given, integers).statement


def parse_question(
    claim: str | Sequence[Relation],
    given: str | Iterable[str | Sequence[Relation]] = (),
    integers: Texts = (),
    hints: str | Iterable[str | Sequence[Relation]] = (),
    depends_on: Texts = (),
    macros: str = "",
    is_expression: bool = False,
) -> Question:
    """Each part is text, or relations that are read already. `macros` is a LaTeX preamble.

    With `is_expression` the claim is one expression, which is set equal to itself. Raises
    ValueError, with one line that names the cause, on anything it cannot read.
    """
    stated = [claim, *listed(given)]
    parts = [*stated, *listed(hints)]
    texts = [part for part in parts if isinstance(part, str)]
    if sum(map(len, texts[isinstance(claim, str) :])) > MAX_TOTAL_LENGTH:
        raise ValueError(f"the conditions may have at most {MAX_TOTAL_LENGTH:,} characters in all")
    readings, atoms, evident = read_together(texts, macros)
    if is_expression and isinstance(claim, str):
        expression = _expression(claim, readings[claim])
        parts[0] = [Relation(expression, "==", expression)]
    read = [relations_in(x, readings[x]) if isinstance(x, str) else tuple(x) for x in parts]
    conditions = sum(read[1 : len(stated)], ())
    statement = completed(read[0], conditions + evident, parse_names(integers))
    refuse_clashes(statement, readings)
    for first, second in _sharing(readings[claim]) if isinstance(claim, str) else ():
        if not names(first.sides[-2]).all:
            raise Refusal(second.at, _SHARED_BOUNDS).located(str(claim))
    if isinstance(claim, str) and readings[claim].latex_spellings:
        refuse_side_conditions(claim, readings[claim])
    return Question(
        statement,
        sum(read[len(stated) :], ()),
        frozenset(parse_names(depends_on)),
        atoms,
        evident,
        tuple(y for x in stated[1:] if isinstance(x, str) for y in shared_bounds(readings[x])),
    )


def parse_relations(text: str, stored: bool = False) -> tuple[Relation, ...]:
    """Each link of each chain in `text`: `0 < q < 1, n >= 1` gives three."""
    return relations_in(text, _read(text, stored))


def parse_expression(text: str, stored: bool = False) -> Expression:
    return _expression(text, _read(text, stored))


def _expression(text: str, reading: Reading) -> Expression:
    match reading.chains:
        case [Chain((expression,))]:
            return expression
    raise ValueError(f"{text[:60]!r} must be one expression, without a relation")


def parse_name(text: str) -> str:
    """The name of a variable, so that `α` is `alpha` and `x[j]` is `x`."""
    node = parse_expression(text)
    if not isinstance(node, Variable | Indexed):
        raise ValueError(f"{text[:60]!r} is not the name of a variable")
    return node.name


def parse_names(texts: Texts) -> list[str]:
    return [parse_name(word) for text in listed(texts) for word in text.replace(",", " ").split()]


def listed(parts: str | Iterable[Part]) -> list[str | Part]:
    every: list[str | Part] = [parts] if isinstance(parts, str) else [*parts]
    return [part for part in every if part != ""]


def _read(text: str, stored: bool) -> Reading:
    return read_text(text, stored=True) if stored else read_together([text], "")[0][text]


def relations_in(text: str, reading: Reading) -> tuple[Relation, ...]:
    if not all(chain.signs for chain in reading.chains):
        cause = "write each condition in full, as in a > 0, b > 0"
        cause = cause if len(reading.chains) > 1 else "compare two sides with <, <=, >, >= or =="
        raise ValueError(f"missing relation in {text[:60]!r}: {cause}")
    for first, second in _sharing(reading):
        if not names(first.sides[-2]).all and not names(second.sides[1]).all:
            raise Refusal(second.at, _SHARED_BOUNDS).located(text)
    return tuple(relation for chain in reading.chains for relation in chain.relations)


def _sharing(reading: Reading) -> list[tuple[Chain, Chain]]:
    """The neighbours that meet as in `0 < a, b < 1`."""
    return [
        (first, second)
        for first, second in pairwise(reading.chains)
        if second.after_comma
        and all(isinstance(side, Variable | Indexed) for side in (first.sides[-1], second.sides[0]))
        and first.signs
        and second.signs
        and first.sides[-1] not in second.sides[:2]
        and second.sides[0] != first.sides[-2]
        and {first.relations[-1].comparison[0], second.relations[0].comparison[0]} in ({"<"}, {">"})
    ]


def shared_bounds(reading: Reading) -> Iterator[Relation]:
    """What `a <= x, y <= b` would add if it bounded both x and y on both sides."""
    for first, second in _sharing(reading):
        before, after = first.relations[-1], second.relations[0]
        yield Relation(before.left, before.comparison, after.left)
        yield Relation(before.right, after.comparison, after.right)
