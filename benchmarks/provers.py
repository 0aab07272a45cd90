"""The same inequalities through this prover, sympy, z3 and plain hypothesis, in one run.

Run from the project's root: python -m benchmarks.provers

Each tool gets each case in a fresh process, with the same limits. Times leave out imports. A
statement that is undefined somewhere counts as refuted when a tool shows a bad point, and one
with contradictory conditions counts as proved. Hypothesis cannot prove, so its passes are unknown.
"""

import math
import operator
import signal
import time
from collections import Counter
from functools import reduce
from statistics import median

from checks.prover.isolation import run_isolated
from checks.prover.syntax import (
    Binary,
    Call,
    Constant,
    Negative,
    Number,
    Relation,
    Variable,
    names,
)
from tests.checks.prover.cases import LABELLED

CPU_SECONDS = 5
WALL_SECONDS = 120
HYPOTHESIS_EXAMPLES = 1000
SHARED = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}


def translate(node, words):
    """`node` in a peer's terms. Raises KeyError for what the peer has no word for, such as sums."""
    match node:
        case Relation(left, sign, right) | Binary(sign, left, right):
            return (SHARED | words)[sign](translate(left, words), translate(right, words))
        case Number(value):
            return words["number"](value)
        case Variable(name):
            return words["variable"](name)
        case Constant(name):
            return words[name]
        case Negative(operand):
            return -translate(operand, words)
        case Call(function, arguments):
            return words[function](*(translate(part, words) for part in arguments))
    raise KeyError(node)


def ours():
    from checks.prover.decide import decide

    def solve(statement, deadline):
        *_, decision = decide(statement, deadline)
        return {"undefined": "refuted", "vacuous": "proved"}.get(decision.verdict, decision.verdict)

    return solve


def with_sympy():
    import sympy

    def solve(statement, deadline):
        """Simplification with signs declared, then `ask`, then `solveset` for one variable."""
        real = {"number": sympy.Rational, "e": sympy.E, "pi": sympy.pi, "==": sympy.Eq}
        real |= {"sqrt": sympy.sqrt, "log": sympy.log, "exp": sympy.exp, "abs": sympy.Abs}
        real |= {"min": sympy.Min, "max": sympy.Max}
        real["variable"] = lambda name: sympy.Symbol(
            name, **{"integer" if name in statement.integers else "real": True}
        )
        claim = sympy.And(*(translate(each, real) for each in statement.claims))
        given = [translate(each, real) for each in statement.given]
        positive = {
            each.gts: sympy.Dummy(positive=True, **each.gts.assumptions0)
            for each in given
            if each.is_Relational and not each.is_Equality and each.gts.is_Symbol
            if each.lts.is_positive or (each.lts == 0 and "=" not in each.rel_op)
        }
        answer = sympy.simplify(claim.subs(positive))
        if answer not in (True, False):
            answer = sympy.ask(claim, sympy.And(*given))
        if answer is None and len(claim.free_symbols) == 1 and not statement.integers:
            (x,) = claim.free_symbols
            sets = [sympy.solveset(each, x, sympy.Reals) for each in (~claim, *given)]
            answer = sympy.Intersection(*sets).is_empty
        return "unknown" if answer is None else "proved" if answer else "refuted"

    return solve


def with_z3():
    import z3

    def solve(statement, deadline):
        words = {
            "number": lambda value: z3.RealVal(str(value)),
            "variable": lambda x: z3.ToReal(z3.Int(x)) if x in statement.integers else z3.Real(x),
            "^": lambda base, exponent: base ** z3.simplify(exponent),
            "sqrt": z3.Sqrt,
            "abs": z3.Abs,
            "min": lambda *parts: reduce(lambda a, b: z3.If(a < b, a, b), parts),
            "max": lambda *parts: reduce(lambda a, b: z3.If(a > b, a, b), parts),
        }
        solver = z3.Solver()
        solver.add(*(translate(each, words) for each in statement.given))
        solver.add(z3.Not(z3.And(*(translate(each, words) for each in statement.claims))))
        return {"unsat": "proved", "sat": "refuted", "unknown": "unknown"}[str(solver.check())]

    return solve


def with_hypothesis():
    from hypothesis import HealthCheck, assume, given, settings
    from hypothesis import strategies as st

    from checks.prover.refuter.ranges import constant_bound

    def values(statement, name):
        """Floats between the variable's constant bounds, as one would write by hand."""
        low, high = -1e6, 1e6
        for variable, comparison, bound in filter(None, map(constant_bound, statement.given)):
            if variable.name == name:
                low = max(low, bound) if ">" in comparison else low
                high = min(high, bound) if "<" in comparison else high
        if name in statement.integers:
            return st.integers(math.ceil(low), math.floor(high)).map(float)
        return st.floats(float(low), float(high))

    def solve(statement, deadline):
        words = {"number": float, "e": math.e, "pi": math.pi, "^": math.pow, "abs": abs}
        words |= {"sqrt": math.sqrt, "log": math.log, "exp": math.exp, "min": min, "max": max}
        if names(statement).counts:
            raise KeyError("sum")

        def holds(relations, point):
            try:
                return all(translate(each, words | {"variable": point.get}) for each in relations)
            except OverflowError:
                assume(False)
            except (ValueError, ZeroDivisionError):
                return False

        @settings(
            max_examples=HYPOTHESIS_EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(st.fixed_dictionaries({x: values(statement, x) for x in names(statement).scalars}))
        def test(point):
            assume(holds(statement.given, point))
            assert holds(statement.claims, point)

        try:
            test()
        except AssertionError:
            return "refuted"
        return "unknown"

    return solve


TOOLS = {"minimax": ours, "sympy": with_sympy, "z3": with_z3, "hypothesis": with_hypothesis}


def attempt(tool, statement, deadline):
    """The job for one process. A tool that raises has given no answer."""
    solve = TOOLS[tool]()
    # The timer ends the process. It counts CPU time, so a busy machine is fair to every tool.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    start = time.process_time()
    try:
        answer = solve(statement, deadline)
    except Exception:
        answer = "unknown"
    yield answer, time.process_time() - start


def main():
    print(f"{len(LABELLED)} cases, {CPU_SECONDS} s each; times are CPU seconds")
    print(f"{'':12}{'proved':>8}{'refuted':>9}{'unknown':>9}{'wrong':>7}{'median':>8}{'total':>8}")
    for tool in TOOLS:
        tally, seconds = Counter(), []
        for case in LABELLED:
            run = run_isolated("benchmarks.provers:attempt", (tool, case.statement), WALL_SECONDS)
            answer, spent = run.answer or ("unknown", CPU_SECONDS)
            right = "proved" if case.truth in ("true", "vacuous") else "refuted"
            tally[answer if answer in (right, "unknown") else "wrong"] += 1
            seconds.append(spent)
        print(
            f"{tool:12}{tally['proved']:8}{tally['refuted']:9}{tally['unknown']:9}"
            f"{tally['wrong']:7}{median(seconds):8.3f}{sum(seconds):8.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
