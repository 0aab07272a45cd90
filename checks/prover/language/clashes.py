"""Refuses what each text allows by itself, but which would be misread in the whole statement."""

import re
from collections.abc import Collection, Iterable, Mapping

from checks.prover.language.reading import Reading, two_readings
from checks.prover.syntax import (
    TERM_COUNT,
    Indexed,
    Series,
    Statement,
    Sum,
    Variable,
    mentions,
    names,
    walk,
)


def refuse_clashes(statement: Statement, readings: Mapping[str, Reading]) -> None:
    every = readings.values()
    refuse_shared_names(pair for reading in every for pair in reading.spellings)
    refuse_shared_names(pair for reading in every for pair in reading.latex_spellings)
    numbers = {name for reading in every for name in reading.numbers}
    typeset = {name for reading in every for name, _ in reading.latex_spellings}
    for text, reading in readings.items():
        for name in reading.applied.keys() - numbers:
            product = rf"a product, with \cdot or a condition on {name},"
            function = r"a function, named by a word as in \mathrm{risk}(x)"
            raise two_readings(reading.applied[name], product, function).located(text)
        for name in reading.numbers - typeset:
            if len(name) > 1 and set(name) <= typeset:
                raise ValueError(f"{name} is one variable in plain text; write {'*'.join(name)}")
    _refuse_hidden_indices(statement, _index_letters(statement, every))


def refuse_side_conditions(claim: str, reading: Reading) -> None:
    """A display often ends with the range of its variables, which is no claim."""
    seen: set[str] = set()
    for chain in reading.chains:
        sides = [side for side in chain.sides if names(side).all]
        used = {name for side in sides for name in mentions(side)}
        is_range = all(len([*mentions(side)]) == 1 for side in sides) and (
            len(sides) == 1 or any(isinstance(side, Variable | Indexed) for side in sides)
        )
        if is_range and used & seen and "==" not in (x.comparison for x in chain.relations):
            both = "a condition, to pass with --given,", "a claim, to check by itself"
            raise two_readings(chain.at, *both).located(claim)
        seen |= used


def refuse_shared_names(spellings: Iterable[tuple[str, str]]) -> None:
    spelt: dict[str, str] = {}
    for name, symbols in sorted(spellings):
        if spelt.setdefault(name, symbols) != symbols:
            raise ValueError(
                f"{spelt[name]} and {symbols} could be one variable or two; "
                "write both the same way, or give one another name"
            )


def _index_letters(statement: Statement, readings: Collection[Reading]) -> set[str]:
    counts: dict[str, str] = {}
    for reading in readings:
        sides = [side for chain in reading.chains for side in chain.sides]
        variables = {*names(statement).counts}.union(*(names(side).scalars for side in sides))
        for letter, count in sorted(reading.letters, key=str):
            if letter in variables:
                raise ValueError(
                    f"the index {letter} is not a variable; write it as in x[{letter}]"
                )
            if count and counts.setdefault(letter, count) != count:
                raise ValueError(
                    f"the index {letter} runs to both {counts[letter]} and {count}; "
                    "give each range a letter of its own, and each sum its range"
                )
    return set(counts)


def _refuse_hidden_indices(statement: Statement, letters: set[str]) -> None:
    """Beside a sum, x_j or j would be read as one number, which is never what was meant."""
    found, parts = names(statement), list(walk(statement))
    letters |= {part.index for part in parts if isinstance(part, Series)}
    letters |= {"i", "j"} if found.counts else set()
    for name in found.scalars:
        if name == "j" and found.counts:
            raise ValueError("the index j is not a variable; it may appear only as in x[j]")
        stem, _, subscript = name.rpartition("_")
        if stem and (subscript in letters or (subscript == "k" and stem in found.indexed)):
            raise ValueError(f"beside a sum, write {stem}[j] for {name}")
        is_one = subscript in found.counts or re.fullmatch(r"[1-9]\d*|[a-z]", subscript)
        if (is_one and stem in found.indexed) or _is_whole_vector(name, statement):
            own = name if name in found.indexed else stem
            raise ValueError(
                f"{name} could be a term of {own}[j] or another variable; "
                f"write {own}[j], with the letter of its sum, for every term, or use another name"
            )
    for part in parts:
        is_plain = isinstance(part, Sum) and part.count == TERM_COUNT
        if is_plain and not found.indexed and (inner := names(part).scalars):
            raise ValueError(f"nothing in the sum has an index; write x[j], not {inner[0]}")


def _is_whole_vector(name: str, statement: Statement) -> bool:
    """As in the condition x >= 0, when all else speaks of x[j] only."""
    users = [each for each in statement.claims + statement.given if name in names(each).scalars]
    is_apart = all(x in statement.given and name not in names(x).indexed for x in users)
    return is_apart and name in names(statement).indexed
