"""Judges a claim that is written in the statement language."""

from collections.abc import Sequence
from dataclasses import replace

from checks.paper.engine.claim import Finding, Inequality, Mutant
from checks.paper.engine.result import Outcome, Trial
from checks.prover.decide import Guidance, decide
from checks.prover.evaluation import judge, parse_point
from checks.prover.explanation import explain
from checks.prover.kernel import Certificate, replay
from checks.prover.language import parse_relations, parse_statement
from checks.prover.point import Point, describe_point
from checks.prover.refuter import DEFAULT_EFFORT, refute
from checks.prover.syntax import Relation, Statement, names


def statement_of(inequality: Inequality) -> Statement:
    return parse_statement(inequality.claim, inequality.given, inequality.integers)


def relations_of(texts: Sequence[str]) -> tuple[Relation, ...]:
    return tuple(relation for text in texts for relation in parse_relations(text))


def edited(inequality: Inequality, old: str, new: str) -> Inequality:
    """`inequality` with the first `old` replaced: in the claim, or else in one condition."""
    given = list(inequality.given)
    if not new and old in given:
        given.remove(old)
        return replace(inequality, given=given)
    if old in inequality.claim:
        return replace(inequality, claim=inequality.claim.replace(old, new, 1))
    for index, condition in enumerate(given):
        if old in condition:
            given[index] = condition.replace(old, new, 1)
            return replace(inequality, given=given)
    raise KeyError(f"{old} is not in {inequality.claim} or its conditions")


def check_inequality(inequality: Inequality) -> Outcome:
    statement = statement_of(inequality)
    real_points = inequality.on_functions() if inequality.on_functions else ()
    judged = [(point, judge(statement, point)) for point in real_points]
    suggested = parse_point(inequality.at, names(statement)) if inequality.at else None
    tried = [(suggested, judge(statement, suggested)), *judged] if suggested else judged
    broken = (point for point, there in tried if there.outcome in ("fails", "undefined"))
    hints, cases = relations_of(inequality.hints), relations_of(inequality.cases)
    guidance = Guidance(hints, cases, next(broken, suggested))
    found = decide(statement, guidance, effort=DEFAULT_EFFORT)
    if found.is_broken and found.point:
        return _refuted(statement, found.point, found.tries)
    if found.point is None:
        summary = "No point was found at which the conditions hold."
        return Outcome(Finding(None, "none", summary, found.tries), {})
    summary = f"No proof, and no counterexample in {found.tries} tries."
    finding = Finding(True, "searched", summary, found.tries)
    if found.certificate:
        trusted = relied_on(found.certificate)
        summary = f"The kernel replayed a proof for all values, relying on {trusted}."
        finding = Finding(True, "proved", summary, tries=1)

    held = [judgement for _, judgement in judged if judgement.inside]
    slack = min((each.ratio for each in held if each.ratio is not None), default=None)
    return Outcome(
        replace(finding, slack=slack),
        {_describe(mutant): _is_caught(inequality, mutant) for mutant in inequality.mutants},
        proof=tuple(explain(found.certificate)) if found.certificate else (),
        inside=describe_point(found.point),
        on_functions=Trial(len(held), slack) if inequality.on_functions else None,
    )


def relied_on(certificate: Certificate) -> str:
    return ", ".join(sorted(replay(certificate).trusted))


def _refuted(statement: Statement, point: Point, tries: int) -> Outcome:
    judgement, witness = judge(statement, point), describe_point(point)
    if judgement.outcome == "fails":
        witness |= {"left side": judgement.left, "right side": judgement.right}
    how = "fails" if judgement.outcome == "fails" else "is undefined"
    summary = f"At this exact point every condition holds and the claim {how}."
    return Outcome(Finding(False, "witness", summary, tries, witness), {})


def _is_caught(inequality: Inequality, mutant: Mutant) -> bool:
    statement = statement_of(edited(inequality, mutant.old, mutant.new))
    if mutant.at and judge(statement, parse_point(mutant.at)).outcome == "fails":
        return True
    return refute(statement, simplest=False).witness is not None


def _describe(mutant: Mutant) -> str:
    return f"{mutant.new} for {mutant.old}" if mutant.new else f"without {mutant.old}"
