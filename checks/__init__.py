"""Verdicts on the statements of the paper, and on any inequality or rate of your own.

Each function takes plain text, LaTeX or sympy objects, whose symbols' assumptions count as
conditions. `macros` is the text of a LaTeX preamble. The work runs in another process, within
`timeout` seconds and 2 GB. What cannot be read raises ValueError.
"""

from typing import Any

from checks.prover.answers import Bracket, Decision, Rate

__all__ = ["Bracket", "Decision", "Rate", "check", "rate", "sharpest"]


def check(
    claim: Any,
    given: Any = (),
    integers: Any = (),
    timeout: float = 10,
    *,
    hints: Any = (),
    depends_on: Any = (),
    macros: str = "",
) -> Decision:
    """Decide whether `claim` holds wherever the conditions `given` do.

    The `verdict` is proved, refuted, undefined, vacuous or unknown, and only a proved result is
    true, so `assert check("2*a*b <= a^2 + b^2")` is a test. The constant of `<~` may depend on
    the names in `depends_on`. `hints` are steps that are proved first.
    """
    from checks.prover.arguments import question_of
    from checks.prover.questions import check_claim

    return check_claim(question_of(claim, given, integers, hints, depends_on, macros), timeout)


def sharpest(
    claim: Any,
    constant: Any,
    given: Any = (),
    integers: Any = (),
    timeout: float = 30,
    *,
    hints: Any = (),
    macros: str = "",
) -> Bracket:
    """Bracket the best value of `constant` between one that is refuted and one that is proved."""
    from checks.prover.arguments import name_text, question_of
    from checks.prover.questions import bracket_constant

    question = question_of(claim, given, integers, hints, (), macros)
    return bracket_constant(question, name_text(constant), timeout)


def rate(
    expression: Any,
    over: Any,
    given: Any = (),
    integers: Any = (),
    timeout: float = 30,
    *,
    depends_on: Any = (),
    macros: str = "",
) -> Rate:
    """Minimise a sum of positive terms over the name `over`, up to constants, and prove it.

    The constants may depend on the names in the exponents, and on those in `depends_on`.
    """
    from dataclasses import replace

    from checks.prover.arguments import name_text, question_of
    from checks.prover.questions import find_rate

    question = question_of(expression, given, integers, (), depends_on, macros, is_expression=True)
    symbols = {name_text(symbol): symbol for symbol in getattr(expression, "free_symbols", ())}
    return replace(find_rate(question, name_text(over), timeout), symbols=symbols)
