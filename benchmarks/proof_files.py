"""How many damaged copies of the example proofs are caught, and how time grows with length.

python -m benchmarks.proof_files mutants
python -m benchmarks.proof_files scale
"""

import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from checks.proofs.reading import read_paper
from checks.proofs.verdicts import Verifier
from checks.prover.syntax import Binary, rational

EXAMPLES = Path(__file__).parents[1] / "examples"
SECONDS = 10


def damaged(step):
    if step.kind in ("step", "theorem"):
        for k, citation in enumerate(step.citations):
            rest = step.citations[:k] + step.citations[k + 1 :]
            yield "a citation dropped", citation.name, replace(step, citations=rest)
        if step.fails:
            half = Binary("/", step.fails, rational(2))
            yield "a probability halved", "", replace(step, fails=half)


def mutants():
    tally = Counter()
    for path in sorted(EXAMPLES.glob("*.proof")):
        paper = read_paper([path])
        for step in paper.declarations.values():
            for kind, detail, mutant in damaged(step):
                changed = replace(paper, declarations=paper.declarations | {step.name: mutant})
                verifier = Verifier(changed, SECONDS)
                found, _ = verifier.check(step.name)
                is_refuted = any(each.status == "refuted" for each in found)
                survives = all(each.status == "proved" for each in found)
                outcome = "refuted" if is_refuted else "survived" if survives else "not proved"
                tally[kind, outcome] += 1
                if survives:
                    print(f"{path.name}: {step.name} survives {kind} {detail}", flush=True)
    print(dict(tally))


def scale():
    """A chain in which each step has its own definition and cites the one before."""
    times = []
    for steps in (330, 3300):
        text = "assume n >= 1\nfact s0: x <= 1\n" + "".join(
            f"let a{k} = x + {k}/n\nstep s{k}: x <= 1, a{k} <= {k + 1}\n  by s{k - 1}, a{k}\n"
            for k in range(1, steps + 1)
        )
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "chain.proof")).write_text(text)
            start = time.perf_counter()
            verifier = Verifier(read_paper([path]))
            assert not any(each.problems for each in verifier.results(verifier.joined))
            times.append(time.perf_counter() - start)
        print(f"{steps} steps: {times[-1]:.1f} s, {times[-1] / times[0]:.1f} times the first")


if __name__ == "__main__":
    {"mutants": mutants, "scale": scale}[sys.argv[1]]()
