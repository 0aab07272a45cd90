"""A question from Python's side, where each part may be text or a sympy object."""

from collections.abc import Iterable
from typing import Any

from checks.prover.language import Question, parse_question
from checks.prover.syntax import Relation, names


def question_of(
    claim: Any,
    given: Any,
    integers: Any,
    hints: Any,
    depends_on: Any,
    macros: str,
    is_expression: bool = False,
) -> Question:
    # sympy turns a condition that its assumptions settle into True, which then says nothing new.
    given = [each for each in _several(given) if str(each) != "True" or isinstance(each, str)]
    hints, whole = _several(hints), list(map(name_text, _several(integers)))
    letters: set[str] = set()
    if objects := [each for each in (claim, *given, *hints) if not isinstance(each, str)]:
        from checks.prover import symbolic  # sympy is slow to import

        if is_expression and not isinstance(claim, str):
            tree = symbolic.from_sympy(claim)
            claim = [Relation(tree, "==", tree)]
        elif not isinstance(claim, str):
            claim = symbolic.relations_from(claim)
        given, hints = (
            [each if isinstance(each, str) else symbolic.relations_from(each) for each in group]
            for group in (given, hints)
        )
        assumed, assumed_whole = symbolic.assumptions(objects)
        given, whole = [*given, assumed], whole + assumed_whole
        letters = symbolic.index_names(objects)
    parameters = map(name_text, _several(depends_on))
    question = parse_question(claim, given, whole, hints, parameters, macros, is_expression)
    if both := letters & names(question.statement).all:
        raise ValueError(f"{min(both)} is a variable, but an index stands for every term")
    _refuse_strangers(question)
    return question


def name_text(name: Any) -> str:
    if isinstance(name, str):
        return name
    from checks.prover.symbolic import name_of

    return name_of(name)


def _several(parts: Any) -> list[Any]:
    is_one = isinstance(parts, str) or not isinstance(parts, Iterable) or hasattr(parts, "is_Atom")
    return [parts] if is_one else list(parts)


def _refuse_strangers(question: Question) -> None:
    found = names(question.statement)
    hinted = {name for hint in question.hints for name in names(hint).all}
    roles = {"integer": question.statement.integers, "hint's name": hinted}
    for role, listed_names in (roles | {"parameter": question.parameters}).items():
        if strangers := set(listed_names) - found.all:
            raise ValueError(f"the {role} {min(strangers)} is not a variable of the statement")
    if varying := question.parameters - {*found.scalars, *found.counts}:
        raise ValueError(f"a constant cannot depend on {min(varying)}[j], which varies with j")
