"""How many mutants of the paper's algebra the generated hypothesis tests catch.

Run as `python -m benchmarks.property_tests`. Each mutant gets 30 examples, as in `make test`.
"""

from hypothesis import settings

from checks.paper.catalogue import catalogue
from checks.paper.engine.claim import Inequality
from checks.paper.engine.inequalities import edited, statement_of
from checks.paper.engine.outcomes import tested_part
from checks.prover.strategies import run_examples


def mutants():
    for claim in catalogue().values():
        if isinstance(step := tested_part(claim.check), Inequality):
            yield from (statement_of(edited(step, m.old, m.new)) for m in step.mutants)


if __name__ == "__main__":
    settings.register_profile("quick", max_examples=30, derandomize=True)
    settings.load_profile("quick")
    caught = [run_examples(mutant).counterexample is not None for mutant in mutants()]
    print(f"{sum(caught)} of {len(caught)} mutants caught")
