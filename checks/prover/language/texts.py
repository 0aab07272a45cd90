"""Gives each text to the reader for plain text or for LaTeX, within the limits on size."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from checks.prover.language.plain import Builder, read_plain
from checks.prover.language.reading import Reading, Refusal
from checks.prover.syntax import TERM_COUNT, Relation, children

MAX_LENGTH = 10_000
MAX_DEPTH = 150

Result = TypeVar("Result")


@lru_cache(maxsize=4096)
def read_text(text: str, stored: bool = False, builder: type[Builder] = Builder) -> Reading:
    return _shallow(_located(partial(read_plain, stored=stored, builder=builder), text))


def read_together(
    texts: Sequence[str], preamble: str
) -> tuple[dict[str, Reading], Mapping[str, str], tuple[Relation, ...]]:
    """The reading of each text, the LaTeX that each atom stands for, and the atoms' signs."""
    typeset = [text for text in texts if re.search(r"[\\{}$]", text)]
    readings = {text: read_text(text) for text in texts if text not in typeset}
    if not typeset:
        return readings, {}, ()
    # Plain text, which is all that a certificate holds, never loads the reader of LaTeX.
    from checks.prover.language.latex.macros import read_preamble
    from checks.prover.language.latex.reader import Notation, index_letters, read_latex

    def read_all(notation: Notation) -> dict[str, Reading]:
        reader = partial(read_latex, notation=notation)
        return readings | {text: _shallow(_located(reader, text)) for text in typeset}

    macros = read_preamble(preamble)
    letters = {letter for reading in readings.values() for letter, _ in reading.letters}
    letters = letters.union(*(_located(partial(index_letters, macros=macros), x) for x in typeset))
    # A first pass finds the names in use, and the count that each index runs to where one is shown.
    first = read_all(Notation(macros, dict.fromkeys(letters, TERM_COUNT))).values()
    taken = frozenset(name for each in first for name in (*each.numbers, *each.applied))
    shown = {letter: count for each in first for letter, count in each.letters if count}
    unshown = "terms" if TERM_COUNT in taken and TERM_COUNT not in shown.values() else TERM_COUNT
    notation = Notation(macros, {letter: shown.get(letter, unshown) for letter in letters}, taken)
    final = read_all(notation)
    atoms = {node.name: latex for latex, node in notation.atoms.items()}
    return final, atoms, tuple(notation.evident)


def _located(reader: Callable[[str], Result], text: str) -> Result:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    if not text.strip(" \t\r\n;,."):
        raise ValueError("the text is empty; write an inequality such as 2*a*b <= a^2 + b^2")
    try:
        return reader(text)
    except Refusal as refusal:
        raise refusal.located(text) from None
    except RecursionError:
        raise ValueError("the text nests too deeply to be read") from None


def _shallow(reading: Reading) -> Reading:
    level = [side for chain in reading.chains for side in chain.sides]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in children(node)]
    if level:
        raise ValueError(f"the text nests or chains more than {MAX_DEPTH} operations, the limit")
    return reading
