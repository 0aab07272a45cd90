"""Searches for a proof of each obligation of one declaration, or for a witness against it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from checks.proofs.declarations import Vocabulary
from checks.proofs.joins import Joined, Obligation, for_every_index
from checks.proofs.terms import Abstraction, applications, shown, unmarked
from checks.prover.decide import Guidance, contradiction, point_inside, proof, share, witness
from checks.prover.evaluation import judge
from checks.prover.explanation import explain
from checks.prover.kernel import Certificate, replay
from checks.prover.point import describe_point
from checks.prover.syntax import Call, Relation, Statement, mentions, names, rational

SHORT_PROOF = 500
Status = Literal["proved", "refuted", "unknown"]


@dataclass(frozen=True)
class Checked:
    """What was found for one obligation. An `exact` witness sets no opaque term."""

    role: str
    claim: str
    status: Status
    premises: tuple[str, ...] = ()
    witness: Mapping[str, str] = field(default_factory=dict)
    exact: bool = False
    proof: tuple[str, ...] = ()
    remark: str = ""


def declaration_job(
    joined: Joined, vocabulary: Vocabulary, deadline: float
) -> Iterator[list[Checked]]:
    """One entry for each obligation, and a last one for whether the premises can hold."""
    unmet = Checked("its premises", "", "unknown", remark="no point was found to meet its premises")
    found = [Checked(x.role, shown(x.claim), "unknown") for x in joined.obligations] + [unmet]
    yield found
    search = _Search(joined, vocabulary)
    found[-1] = search.consistency(unmet, share(deadline, 0.4))
    for k, obligation in enumerate(joined.obligations):
        try:
            found[k] = search.settle(obligation, found[k], share(deadline, 0.7))
        except ValueError as error:
            found[k] = replace(found[k], remark=str(error))
        if found[k].status != "proved":
            found[k] = replace(found[k], premises=tuple(map(shown, obligation.premises)))
        yield found
    yield found


def full_statement(
    joined: Joined, vocabulary: Vocabulary, obligation: Obligation
) -> tuple[Statement, bool]:
    """A point that breaks it breaks the obligation, and the step itself if the flag is true."""
    abstraction = _unfolded(joined, vocabulary, obligation)
    statement = abstraction.statement([obligation.claim])
    used = names(statement).all
    shared = (abstraction.relation(each) for each in joined.declaration.shared_bounds)
    more = (*(each for each in shared if names(each).all <= used), *abstraction.ties())
    return replace(statement, given=statement.given + more), abstraction.is_exact


def _unfolded(joined: Joined, vocabulary: Vocabulary, obligation: Obligation) -> Abstraction:
    return Abstraction(vocabulary, joined.parameters, obligation.premises, lambda *_: True)


class _Search:
    def __init__(self, joined: Joined, vocabulary: Vocabulary) -> None:
        self.joined, self.vocabulary = joined, vocabulary

    def consistency(self, unmet: Checked, deadline: float | None) -> Checked:
        """Arb cannot confirm an identity at a point, and need not confirm what the rest implies."""
        premises = self.joined.premises
        try:
            for equation in (each for each in premises if each.comparison == "=="):
                rest = tuple(each for each in premises if each != equation)
                if self._proof(Obligation("", equation, rest), share(deadline, 0.3), SHORT_PROOF):
                    premises = rest
            trivial = Obligation("", Relation(rational(0), "<=", rational(1)), premises)
            statement = _unfolded(self.joined, self.vocabulary, trivial).statement([trivial.claim])
        except ValueError as error:
            return replace(unmet, remark=str(error))
        if point_inside(statement, share(deadline, 0.7)):
            return replace(unmet, status="proved", remark="")
        remark = (
            "its premises are contradictory" if contradiction(statement, deadline) else unmet.remark
        )
        return replace(unmet, premises=tuple(map(shown, self.joined.premises)), remark=remark)

    def settle(self, obligation: Obligation, open_one: Checked, deadline: float | None) -> Checked:
        if obligation.claim in obligation.premises:
            return replace(open_one, status="proved", proof=("It is a premise.",))
        for work in (SHORT_PROOF, None):
            if certificate := self._proof(obligation, deadline, work):
                lines = tuple(map(unmarked, explain(certificate)))
                return replace(open_one, status="proved", proof=lines)
            statement, is_exact = full_statement(self.joined, self.vocabulary, obligation)
            if point := witness(statement, 3 if work else 24, deadline):
                there = judge(statement, point)
                marked = describe_point(point)
                # A parameter keeps its mark beside another name of the same spelling.
                values = {x if unmarked(x) in marked else unmarked(x): marked[x] for x in marked}
                values |= {"left side": there.left, "right side": there.right}
                return replace(open_one, status="refuted", witness=values, exact=is_exact)
        return open_one

    def _proof(
        self, obligation: Obligation, deadline: float | None, work: float | None
    ) -> Certificate | None:
        forms = list(self._forms(obligation))
        with suppress(ValueError):
            stronger = for_every_index(obligation, self.joined.parameters)
            forms += self._forms(stronger) if stronger else ()
        if work:
            with suppress(ValueError):
                forms.insert(0, next(self._forms(self._nearby(obligation))))
        for statement, guidance in dict(forms).items():
            certificate = proof(statement, guidance, share(deadline, 0.5), work)
            if certificate and not replay(certificate).vacuous:
                return certificate
        return None

    def _nearby(self, obligation: Obligation) -> Obligation:
        """Without the premises that bring in a new term, which mostly distract the search."""

        def terms(relations: Iterable[Relation]) -> set[object]:
            return {x for each in relations for x in (*mentions(each), *applications(each))}

        step = self.joined.declaration
        own = terms([obligation.claim, *step.standing, *step.given])
        premises = tuple(each for each in obligation.premises if terms([each]) <= own)
        return replace(obligation, premises=premises)

    def _forms(self, obligation: Obligation) -> Iterator[tuple[Statement, Guidance]]:
        """First with the definitions that are cited unfolded, then with ever more of them."""
        step, seen = self.joined.declaration, set[Statement]()
        for levels in count():

            def unfolds(call: Call, depth: int, levels: int = levels) -> bool:
                return call in step.unfold or depth < levels or levels > 2

            abstraction = Abstraction(
                self.vocabulary, self.joined.parameters, obligation.premises, unfolds
            )
            statement = abstraction.statement([obligation.claim])
            is_main = obligation.role == "its conclusion"
            hints, cases = (
                [
                    y
                    for y in map(abstraction.relation, group)
                    if names(y).all <= names(statement).all
                ]
                for group in ((step.hints, step.cases) if is_main else ((), ()))
            )
            if statement not in seen:
                seen.add(statement)
                yield statement, Guidance(hints, cases)
            if levels > 2:
                return
