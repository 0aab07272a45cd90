"""Checks a paper's declarations, each within its limits, and concludes their verdicts."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Literal

from checks.proofs.checking import Checked
from checks.proofs.declarations import Declaration, Paper, Vocabulary
from checks.proofs.joins import Joined, join
from checks.proofs.terms import names_below
from checks.prover.isolation import interrupt, run_isolated

TIMEOUT = 60
Verdict = Literal["holds", "false", "gap", "open", "cited", "assumed"]


@dataclass(frozen=True)
class Result:
    """`assumes` are the facts below it, and `problems` say why it does not hold.

    It is stated on its `events`, whose probabilities its own `fails` leaves out.
    """

    declaration: Declaration
    verdict: Verdict
    evidence: Literal["proved", "derived", "witness", "none"]
    obligations: tuple[Checked, ...] = ()
    assumes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    events: tuple[str, ...] = ()

    @property
    def uses(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.declaration.citations))

    @property
    def witness(self) -> Mapping[str, str] | None:
        return next((each.witness for each in self.obligations if each.witness), None)


class Verifier:
    """Checks each declaration once, when a verdict first needs it."""

    def __init__(self, paper: Paper, timeout: float = TIMEOUT) -> None:
        self.paper, self.timeout, self.joined = paper, timeout, join(paper)
        self._results: dict[str, Result] = {}
        self._position = {name: k for k, name in enumerate(self.joined)}

    def results(
        self, names: Iterable[str], progress: Callable[[int, int], None] = lambda done, total: None
    ) -> list[Result]:
        wanted = list(names)
        needed, pending = set[str](), list(wanted)
        while pending:
            if (name := pending.pop()) not in needed and name not in self._results:
                needed.add(name)
                pending += [each.name for each in self.paper.declarations[name].citations]
        ordered = sorted(needed, key=self._position.__getitem__)
        threads = ThreadPoolExecutor(os.cpu_count())
        try:
            for done, (name, found) in enumerate(
                zip(ordered, threads.map(self.check, ordered), strict=True)
            ):
                self._results[name] = self._concluded(self.joined[name], *found)
                progress(done + 1, len(ordered))
        except KeyboardInterrupt:
            threads.shutdown(wait=False, cancel_futures=True)
            interrupt()
            raise
        threads.shutdown()
        return [self._results[name] for name in wanted]

    def vocabulary_of(self, joined: Joined) -> Vocabulary:
        """Only what the declaration uses, so that its cost does not grow with the paper."""
        step, whole = joined.declaration, self.paper.vocabulary
        nodes = [*joined.premises, *step.hints, *step.cases, *(x.claim for x in joined.obligations)]
        used = names_below(nodes, whole)
        definitions = {name: whole.definitions[name] for name in used if name in whole.definitions}
        return Vocabulary(
            integers=used & whole.integers,
            opaque=used & whole.opaque,
            subsets=used & whole.subsets,
            definitions=definitions,
        )

    def check(self, name: str) -> tuple[list[Checked], str]:
        """Its own obligations alone, and why the work was stopped, if it was."""
        joined = self.joined[name]
        if joined.declaration.kind == "fact":
            return [], ""
        arguments = (joined, self.vocabulary_of(joined))
        run = run_isolated("checks.proofs.checking:declaration_job", arguments, self.timeout)
        return run.answer or [Checked("its obligations", "", "unknown")], run.stopped

    def _concluded(self, joined: Joined, found: list[Checked], stopped: str) -> Result:
        step = joined.declaration
        if step.kind == "fact":
            return Result(step, "cited" if step.source else "assumed", "none")
        below = [self._results[name] for name in dict.fromkeys(x.name for x in step.citations)]
        facts = {x.declaration.name for x in below if x.declaration.kind == "fact"}
        assumes = sorted(facts.union(*(x.assumes for x in below)), key=self._position.__getitem__)
        problems = [_problem(each) for each in found if each.status != "proved"]
        problems += [
            *joined.broken_rules,
            *([f"the work was {stopped}"] if stopped and problems else []),
        ]
        problems += [
            f"it rests on {x.declaration.name}, which does not hold" for x in below if x.problems
        ]
        events = tuple(sorted(joined.events, key=self._position.__getitem__))
        result = Result(step, "open", "none", tuple(found), tuple(assumes), tuple(problems), events)
        if witnesses := [each for each in found if each.status == "refuted"]:
            is_alone = not step.citations and step.fails is None
            is_false = is_alone and any(each.exact for each in witnesses)
            return replace(result, verdict="false" if is_false else "gap", evidence="witness")
        if problems:
            return result
        return replace(
            result,
            verdict="holds",
            evidence="derived" if step.kind == "theorem" and assumes else "proved",
        )


def _problem(checked: Checked) -> str:
    if not checked.claim:
        return checked.remark or f"{checked.role} were not checked"
    verb = "does not follow" if checked.status == "refuted" else "was not proved"
    return f"{checked.role} {verb}: {checked.claim}" + f" ({checked.remark})" * bool(checked.remark)


def failure_lines(result: Result) -> list[str]:
    """Where it stands and why it does not hold, with the first witness and its premises."""
    step = result.declaration
    lines = [f"{step.file}, line {step.line}: {problem}." for problem in result.problems]
    failed = [each for each in result.obligations if each.status != "proved"]
    for each in sorted(failed, key=lambda each: not each.witness)[:1]:
        lines += ["Witness:", *(f"  {x} = {y}" for x, y in each.witness.items())] * bool(
            each.witness
        )
        lines += ["Premises:", *(f"  {premise}" for premise in each.premises)] * bool(each.premises)
    return lines
