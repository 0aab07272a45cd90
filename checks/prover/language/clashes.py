"""Refuses what each text allows by itself, but which would be misread in the whole statement."""

from collections.abc import Collection, Iterable, Mapping

from checks.prover.language.reading import Reading, two_readings
from checks.prover.syntax import TERM_COUNT, Series, Statement, Sum, names, walk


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
    for part in parts:
        is_plain = isinstance(part, Sum) and part.count == TERM_COUNT
        if is_plain and not found.indexed and (inner := names(part).scalars):
            raise ValueError(f"nothing in the sum has an index; write x[j], not {inner[0]}")
