"""Checks the steps of the proofs again at the values that a user has set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from flint import arb, ctx

from checks.paper.catalogue import catalogue
from checks.paper.constants.ledger import ENTRIES, PROOFS, Ledger, chosen
from checks.paper.engine.claim import Inequality
from checks.paper.engine.inequalities import relations_of, statement_of
from checks.paper.engine.outcomes import tested_part
from checks.prover.arithmetic import is_known, to_fraction
from checks.prover.decide import Guidance, decide
from checks.prover.evaluation import judge, value_of
from checks.prover.numerals import significant
from checks.prover.point import describe_point
from checks.prover.printing import to_text
from checks.prover.refuter import DEFAULT_EFFORT
from checks.prover.syntax import Binary, Relation, Statement, Variable, names, rational
from theory.upper_bound import PRECISION

WIDTH = Fraction(1, 10**11)
"""An irrational constant is held between two fractions this close to it."""
CLEAR_RATIO = 1 - 1e-6
"""So a failure counts only if it is by far more than that."""


@dataclass(frozen=True)
class Doubt:
    """A step of `proof` that does not stand at the values set, and what was found."""

    proof: str
    claim: str
    verdict: Literal["refuted", "unknown"]
    relation: str
    witness: Mapping[str, str] | None = None


def doubts(ledger: Ledger) -> list[Doubt]:
    """A step that quotes the formula of a constant that was set is decided again.

    Every other step was proved for all values that meet its conditions, so those are tested.
    """
    values = {**ledger.inputs, **{name: row.value for name, row in ledger.rows.items()}}
    overridden = [chosen(name) for name, row in ledger.rows.items() if row.overridden]
    found: list[Doubt] = []
    for claim in catalogue().values():
        step = tested_part(claim.check)
        if not isinstance(step, Inequality) or claim.recorded != "holds":
            continue
        for proof, entries in PROOFS.items():
            if any(chosen(entry.name) in step.given for entry in entries):
                given = [each for each in step.given if each not in overridden]
                statement = statement_of(replace(step, given=given))
                faults = list(_unmet(statement, values))
                if not faults and len(given) < len(step.given):
                    faults += _broken(statement, step, values)
                found += [replace(fault, proof=proof, claim=claim.id) for fault in faults]
    return found


def _unmet(statement: Statement, values: Mapping[str, arb]) -> Iterator[Doubt]:
    for condition in statement.given:
        own = names(condition).all
        if condition.comparison != "==" and own <= values.keys() and own & ENTRIES.keys():
            with ctx.workprec(PRECISION):
                gap = value_of(Binary("-", condition.right, condition.left), values)
            gap = gap if gap is None or "<" in condition.comparison else -gap
            is_strict = "=" not in condition.comparison
            if gap is None or not (gap > 0 if is_strict else gap >= 0):
                fails = gap is None or (gap <= 0 if is_strict else gap < 0)
                point = {name: values[name].str(6, radius=False) for name in sorted(own)}
                yield Doubt("", "", "refuted" if fails else "unknown", to_text(condition), point)


def _broken(statement: Statement, step: Inequality, values: Mapping[str, arb]) -> Iterator[Doubt]:
    defined = {name for name in ENTRIES if relations_of([chosen(name)])[0] in statement.given}
    free = sorted((names(statement).all & values.keys()) - defined)
    claim = to_text(statement.claims[0])
    if not all(is_known(values[name]) and abs(values[name].log()) < 2000 for name in free):
        yield Doubt("", "", "unknown", claim)
        return
    pins = [pin for name in free for pin in _pinned(name, values[name])]
    statement = replace(statement, given=(*statement.given, *pins))
    guidance = Guidance(relations_of(step.hints), relations_of(step.cases))
    finding = decide(statement, guidance, effort=DEFAULT_EFFORT)
    there = judge(statement, finding.point) if finding.is_broken and finding.point else None
    if finding.point and there and there.relation and (there.ratio or 0) < CLEAR_RATIO:
        sides = {"left side": there.left, "right side": there.right}
        yield Doubt(
            "", "", "refuted", to_text(there.relation), describe_point(finding.point) | sides
        )
    elif finding.verdict != "proved":
        yield Doubt("", "", "unknown", claim)


def _pinned(name: str, value: arb) -> list[Relation]:
    middle = to_fraction(value)
    # The steps take eta > 1, as the paper does, and (9) for one eta gives it for any larger.
    if value.is_exact() and name != "eta":
        return [Relation(Variable(name), "==", rational(middle))]
    low, high = (significant(middle * (1 + side * WIDTH), 13) for side in (-1, 1))
    return [
        Relation(Variable(name), ">=", rational(low)),
        Relation(Variable(name), "<=", rational(high)),
    ]
