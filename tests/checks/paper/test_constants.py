from fractions import Fraction

import pytest
import sympy

from checks.paper.catalogue import catalogue
from checks.paper.constants.brackets import Comparison, Printed, best, with_unknown
from checks.paper.constants.ledger import ENTRIES, INPUTS, ledger
from checks.paper.constants.overrides import doubts
from checks.paper.constants.printed import PRINTED
from checks.paper.engine.outcomes import tested_part as part_that_runs
from checks.prover.answers import Bracket


def test_every_printed_constant_is_found_in_its_claim():
    for constant in PRINTED:
        assert constant.claim in catalogue()
        assert constant.exact or "K_best" in repr(with_unknown(constant))


@pytest.mark.parametrize(
    ("claim", "sharp", "standing"),
    [
        ("eq-22", 4, "slack"),
        ("squared-norm-transfer.1", 3, "too small"),
        ("fano-threshold", 3, "too small"),
        ("information-bound.5", 2, "sharp"),
        ("testing-reduction", Fraction(1, 4), "sharp"),
    ],
)
def test_brackets_hold_the_constants_known_in_closed_form(claim, sharp, standing):
    (constant,) = (each for each in PRINTED if each.claim == claim)
    bracket = best(constant)
    low, high = sorted((bracket.refuted_at, bracket.proved_at))
    assert bracket.is_tight
    assert low <= sharp <= high
    assert Comparison(constant, bracket).standing == standing


@pytest.mark.parametrize(
    ("printed", "refuted", "proved", "standing"),
    [
        ("2", "3", "1", "unknown"),
        ("4", "3", "1", "too large"),
        ("1/2", "3", "1", "slack"),
        ("4", "3", None, "unknown"),
        ("4", None, None, "unknown"),
    ],
)
def test_a_standing_needs_its_evidence(printed, refuted, proved, standing):
    bracket = Bracket("", refuted and Fraction(refuted), proved and Fraction(proved))
    assert Comparison(Printed("a", f"{{{printed}}}"), bracket).standing == standing


def test_each_ledger_value_is_the_one_that_its_claim_proves():
    for entry in ENTRIES.values():
        claim = catalogue()[entry.claim]
        assert claim.recorded == "holds"
        assert f"{entry.name} == {entry.formula}" in part_that_runs(claim.check).given


def test_arb_agrees_with_the_sympy_expressions():
    found = ledger({"alpha": Fraction(2), "q": Fraction(1, 3), "c_0": Fraction(1, 2)})
    values = {sympy.Symbol(name, positive=True): float(found.inputs[name]) for name in INPUTS}
    for name, entry in ENTRIES.items():
        value = values[sympy.Symbol(name, positive=True)] = float(entry.expression.subs(values))
        assert value == pytest.approx(float(found.rows[name].value), rel=1e-9)


def test_setting_an_input_moves_what_depends_on_it_and_nothing_else():
    rows = ledger({"C2": Fraction(3)}).rows
    assert {name for name in rows if rows[name].moved} == {
        name for name in rows if "C_2" in rows[name].depends_on
    }
    assert float(rows["C_3"].value) == pytest.approx(216 * float(ledger({}).inputs["C_1"]))


@pytest.mark.parametrize(
    ("settings", "broken"),
    [
        ({"C_2": 3, "alpha": 2}, set()),
        ({"C_4": 64}, set()),
        ({"C_4": 16}, {"talagrand-lower.2.repaired"}),
        ({"c_lower": 1}, {"lower-bound-sum.1"}),
        ({"C_1_18": Fraction(1, 2)}, {"eq-18.1.repaired", "eq-18.2"}),
    ],
)
def test_the_steps_are_checked_again_at_the_values_that_are_set(settings, broken):
    found = doubts(ledger({name: Fraction(value) for name, value in settings.items()}))
    assert {doubt.claim for doubt in found} == broken
    assert all(doubt.verdict == "refuted" and doubt.witness for doubt in found)
