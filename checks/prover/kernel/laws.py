"""The laws of a function such as floor, at the arguments of one call."""

from functools import lru_cache

from checks.prover.functions import FUNCTIONS
from checks.prover.language import parse_relations
from checks.prover.syntax import Call, Expression, Relation, Variable, substitute

Law = tuple[tuple[Relation, ...], Relation]
"""Conditions, and a conclusion."""


@lru_cache(maxsize=1024)
def laws_of(call: Call) -> list[Law]:
    arguments: dict[Expression, Expression] = dict(
        zip(map(Variable, "uv"), call.arguments, strict=False)
    )

    def instance(text: str) -> tuple[Relation, ...]:
        return tuple(substitute(each, arguments) for each in parse_relations(text)) if text else ()

    return [(instance(given), instance(law)[0]) for given, law in FUNCTIONS[call.function].laws]
