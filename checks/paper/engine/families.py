"""Judges a family of points that is meant to beat every constant."""

from checks.paper.engine.claim import Finding, NoConstant
from checks.paper.engine.inequalities import relations_of, relied_on
from checks.paper.engine.result import Outcome
from checks.prover.decide import Guidance, proof
from checks.prover.evaluation import judge, parse_point
from checks.prover.explanation import explain
from checks.prover.families import Family
from checks.prover.kernel import replay
from checks.prover.language import parse_expression, parse_relations, parse_statement
from checks.prover.syntax import Statement

# The sides are shown at the first of these where Arb can tell them apart.
_SHOWN_CONSTANTS = ("1000", "10", "1")


def check_family(check: NoConstant) -> Outcome:
    family = Family({(name, None): parse_expression(text) for name, text in check.family.items()})
    printed = parse_statement(check.claim, check.given)
    (breaking,) = family.breaking(printed, parse_relations(f"{check.constant} >= 1"))
    certificate = proof(breaking, Guidance(relations_of(check.hints)))
    if certificate is None or replay(certificate).vacuous:
        return Outcome(Finding(None, "none", "The family was not proved to diverge.", 1), {})

    witness = dict(check.family)
    for shown in _SHOWN_CONSTANTS:
        example = judge(Statement(breaking.claims[:1]), parse_point({check.constant: shown}))
        if example.outcome == "holds":
            witness[f"left side at {check.constant} = {shown}"] = example.left
            witness[f"right side at {check.constant} = {shown}"] = example.right
            break
    summary = (
        f"No constant works. The kernel proved that for every {check.constant} >= 1 this point "
        f"meets the conditions and breaks the claim, relying on {relied_on(certificate)}."
    )
    return Outcome(
        Finding(False, "witness", summary, 1, witness), {}, proof=tuple(explain(certificate))
    )
