"""What a proof file says, once it is read.

A formula is a tree of the statement language with three additions. A definition, an opaque term
and an indexed name are each a `Call`. The running index of a range is the leaf `running(count)`. A
parameter is a variable whose name ends in a mark, so that no other name can be taken for it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from checks.prover.syntax import Expression, Indexed, Relation

LOCAL, FIXED, BOUND = MARKS = ("′", "‴", "″")
"""These end the name of a parameter, of one that is an index, and of the index of a series."""


def running(count: str) -> Indexed:
    return Indexed(f"·{count}")


@dataclass(frozen=True)
class Parameter:
    """An index has the `count` of its range. A `closed` parameter is one that a union covers."""

    name: str
    count: str | None = None
    whole: bool = False
    closed: bool = False


@dataclass(frozen=True)
class Definition:
    parameters: tuple[Parameter, ...]
    body: Expression


@dataclass(frozen=True)
class Citation:
    name: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Declaration:
    """Under the `standing` hypotheses and its own `given`, the conclusions hold.

    With `fails`, for each fixed value of the open parameters that is so except with this
    probability. A union is `over` one parameter of its one citation, between `ends` if that is no
    index. `constants` gives each the names that it may depend on. `unfold`, `hints` and `cases`
    only guide the search. A witness must meet the `shared_bounds`, which a comma could also mean.
    """

    kind: Literal["fact", "step", "union", "theorem"]
    name: str
    file: str
    line: int
    parameters: tuple[Parameter, ...] = ()
    conclusions: tuple[Relation, ...] = ()
    standing: tuple[Relation, ...] = ()
    given: tuple[Relation, ...] = ()
    citations: tuple[Citation, ...] = ()
    fails: Expression | None = None
    over: Parameter | None = None
    ends: tuple[Expression, ...] = ()
    constants: Mapping[str, frozenset[str]] = field(default_factory=dict)
    source: str = ""
    says: str = ""
    unfold: tuple[Expression, ...] = ()
    hints: tuple[Relation, ...] = ()
    cases: tuple[Relation, ...] = ()
    shared_bounds: tuple[Relation, ...] = ()


@dataclass
class Vocabulary:
    """`indices` gives each index letter its count. `integers` and `random` are names."""

    indices: dict[str, str] = field(default_factory=dict)
    integers: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)
    opaque: set[str] = field(default_factory=set)
    subsets: set[str] = field(default_factory=set)
    definitions: dict[str, Definition] = field(default_factory=dict)


@dataclass
class Paper:
    title: str = ""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    declarations: dict[str, Declaration] = field(default_factory=dict)
