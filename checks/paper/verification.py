"""The main job: runs claims on every core and concludes their verdicts."""

from collections.abc import Callable, Sequence
from functools import cache

from joblib import delayed

from checks.experiments.workers import parallel
from checks.paper.catalogue import catalogue, claims_by_module
from checks.paper.engine.claim import Argument, Claim, Inequality, NoConstant
from checks.paper.engine.dependencies import Dependencies
from checks.paper.engine.outcomes import run_check, tested_part
from checks.paper.engine.result import Outcome, Result
from checks.paper.engine.verdicts import conclude

# Below this many batches, starting workers costs more than it saves.
_FEW_BATCHES = 12


@cache
def dependencies() -> Dependencies:
    return Dependencies(catalogue())


def needed_for(claims: Sequence[Claim]) -> set[str]:
    """The claims, and every step of those that are written arguments."""
    arguments = [claim.id for claim in claims if isinstance(claim.check, Argument)]
    steps = {step for name in arguments for step in dependencies().below(name)}
    return {claim.id for claim in claims} | steps


def verify(
    claims: Sequence[Claim], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Result]:
    """A result for each claim. `progress` hears how many checks are done, of how many."""
    needed = needed_for(claims)
    batches = _batches(needed)
    workers = parallel(1 if len(batches) < _FEW_BATCHES else -1, ordered=False)
    outcomes: dict[str, Outcome] = {}
    progress(0, len(needed))
    for finished in workers(delayed(_run_batch)(batch) for batch in batches):
        outcomes |= finished
        progress(len(outcomes), len(needed))
    results = conclude(catalogue(), outcomes, dependencies())
    return [results[claim.id] for claim in claims]


def _batches(needed: set[str]) -> list[list[str]]:
    """A module's computations share cached simulations, so they run together, and first."""
    shared, single = [], []
    for claims in claims_by_module().values():
        wanted = [claim for claim in claims if claim.id in needed]
        algebra = [claim.id for claim in wanted if _is_algebra(claim)]
        shared.append([claim.id for claim in wanted if claim.id not in algebra])
        single += [[name] for name in algebra]
    return [batch for batch in shared + single if batch]


def _is_algebra(claim: Claim) -> bool:
    return isinstance(tested_part(claim.check), Inequality | NoConstant)


def _run_batch(names: Sequence[str]) -> dict[str, Outcome]:
    return {name: run_check(catalogue()[name].check) for name in names}
