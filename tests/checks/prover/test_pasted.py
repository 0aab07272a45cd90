"""Text from a PDF is read as it was meant, or refused with its column and both readings."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks import check
from checks.prover.language import parse_statement
from checks.prover.language.symbols import GREEK
from checks.prover.printing import ADDITION, ATOM, POWER, PRODUCT, precedence, to_text
from checks.prover.syntax import (
    Binary,
    Call,
    Indexed,
    Negative,
    Relation,
    Statement,
    Sum,
    Variable,
    rational,
)

LETTERS = {name: letter for letter, name in GREEK.items()}
RAISED = str.maketrans("0123456789+-−()nxa/α", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿˣᵃᐟᵅ", " ")
LOWERED = str.maketrans("0123456789n", "₀₁₂₃₄₅₆₇₈₉ₙ")
NAMES = ["x", "n", "a", "alpha", "sigma", "x_1", "a_n", "lambda_2"]
TREES = st.recursive(
    st.sampled_from(NAMES).map(Variable) | st.integers(1, 12).map(rational),
    lambda parts: (
        st.builds(Binary, st.sampled_from("+-*/^^"), parts, parts)
        | st.builds(Negative, parts)
        | st.builds(Call, st.sampled_from(["sqrt", "abs", "log", "floor"]), st.tuples(parts))
        | st.builds(lambda u: Sum(Binary("*", u, Indexed("w"))), parts)
    ),
    max_leaves=7,
)


def as_a_pdf(node, draw, is_lossy):
    """A lossy PDF drops what it shows by position alone: a product's sign, a root's bar."""

    def shown(part, least=ADDITION):
        text = as_a_pdf(part, draw, is_lossy)
        is_open = isinstance(part, Sum) or text[:1] == "√" or text[-1] in "¹²³⁴⁵⁶⁷⁸⁹⁰⁾ⁿˣᵃᵅ"
        needs = precedence(part) < least or (is_open and least > ADDITION and not is_lossy)
        return f"({text})" if needs or (is_open and least == ATOM) else text

    match node:
        case Variable(name):
            stem, _, subscript = name.partition("_")
            italic = chr(0x1D44E + ord(stem[0]) - ord("a"))
            return LETTERS.get(stem, draw.choice([stem, italic])) + subscript.translate(LOWERED)
        case Negative(operand):
            return "−" + shown(operand, POWER)
        case Sum(body):
            return f"∑({shown(body)})"
        case Call("sqrt", (u,)):
            return "√" + (shown(u, PRODUCT) if is_lossy else f"({shown(u)})")
        case Call("abs" | "floor" as name, (u,)):
            inside = f"({shown(u)})" if "|" in shown(u) and not is_lossy else shown(u)
            return f"|{inside}|" if name == "abs" else f"⌊{inside}⌋"
        case Call(name, (u,)):
            return f"{name}({shown(u)})"
        case Binary("^", base, exponent):
            plain = to_text(exponent).replace("alpha", "α")
            is_raised = all(ord(c) in RAISED for c in plain)
            return shown(base, ATOM) + (
                plain.translate(RAISED) if is_raised else f"^({shown(exponent)})"
            )
        case Binary("+" | "-" as sign, left, right):
            return f"{shown(left)} {sign.replace('-', '−')} {shown(right, PRODUCT)}"
        case Binary(operator, left, right):
            before, after = shown(left, PRODUCT), shown(right, POWER)
            signs = [" · ", " × "] if operator == "*" else ["/", " ÷ ", "∕"]
            is_dropped = is_lossy and operator == "*" and not (before[-1] + after[0]).isascii()
            return before + ("" if is_dropped else draw.choice(signs)) + after
    return to_text(node)


@settings(max_examples=400)
@given(TREES, TREES, st.integers(0, 99))
def test_what_a_pdf_shows_whole_is_read_back(left, right, seed):
    draw = random.Random(seed)
    text = f"{as_a_pdf(left, draw, False)} ≤ {as_a_pdf(right, draw, False)}"
    assert parse_statement(text) == Statement((Relation(left, "<=", right),))


@settings(max_examples=400)
@given(TREES, st.integers(0, 99))
def test_what_a_pdf_shows_by_position_is_read_back_or_refused(tree, seed):
    try:
        statement = parse_statement(f"{as_a_pdf(tree, random.Random(seed), True)} ≥ 0")
    except ValueError as refusal:
        assert str(refusal).startswith("column ")
    else:
        assert statement.claims[0].left == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(∑xᵢ)² ≤ ∑xᵢ²", r"column 3 .*sum\(x\[j\]\^2\) or sum\(x\[j\]\)\^2"),
        ("∑(x[j] − y[j])² ≤ 0", r"sum\(x\[j\] - y\[j\]\)\^2 or sum\(\(x\[j\] - y\[j\]\)\^2\)"),
        ("Σ(x[j])·y[j] ≤ 0", "could be"),
        ("aₙ ≤ aₙ₊₁", "column 8 .*one name"),
        ("x∗ − x ≤ 0", r"x\*\(-x\) or a starred name"),
        ("theta* - theta <= 0", "starred name"),
        ("x^1⁄2 ≤ x", r"\(x\^1\)/2 or x\^\(1/2\)"),
        ("x^3⁄2 ≤ x", r"x\^3/2 or x\^\(3/2\)"),
        ("n^-1/2 <= 1/n", r"n\^\(-1\)/2 or n\^\(-1/2\)"),
        ("n⁻¹/2 ≤ 1", "could be"),
        ("x**1/q <= x", "could be"),
        ("e^-x^2/2 <= 1", "could be"),
        ("||A*x|| >= ||A||*||x||", r"abs\(A\*x\) or a norm"),
        ("√log(d)/n ≤ 1", r"sqrt\(log\(d\)\)/n or sqrt\(log\(d\)/n\)"),
        ("0 ≤ a ∧ b ≤ a", r"min\(a, b\) or 'a and b'"),
        ("max(n, 1,000) >= 1000", "one number"),
        ("max(n, 0,5) >= 1", "one number"),
        ("0·5 < 1", r"0\*5 or 0.5"),
        ("σ2 ≥ 0", r"sigma\^2 or sigma_2"),
        ("𝑎𝑏 ≤ 1", r"a\*b"),
        ("x₁y ≤ 1", "missing operator"),
        ("a\u200bb ≤ 1", "missing operator"),
        ("xⁿᵐ ≤ 1", "exponent"),
        ("w⁽²⁾ ≥ 0", "a name with a mark"),
        ("fˆ − f ≤ 0", "hat"),
        ("x̂ ≤ x", "x_hat"),
        ("ε ≤ ϵ", "one variable or two"),
        ("ℓ ≤ l", "one variable or two"),
        ("𝐱 ≤ x", "one variable or two"),
        ("ϖ > 3", "unexpected"),
        ("𝔼[X] ≥ 0", "unexpected"),
        ("x_-1 <= x", "signed subscript"),
        ("2e−3 < 1", "missing operator"),
        ("x > 0\n-1 < y", "one chain"),
        ("0 <= x, y <= M", "ambiguous"),
        ("sum(x[i], i = 1..n) <= sum(x[j])", "both 1"),
        ("sum(x[i], i = 1..n) <= sum(y[i])", "runs to both"),
        ("sum(x[i], i = 0..n) <= 1", "from 1 to a named count"),
        ("sum(k*x[k], k = 1..n) <= 1", "not also a variable"),
        ("sum(1/k, k = 1..n) <= k", "no value outside"),
        ("sum(a_k/k, k = 1..inf) <= 1", r"write a\[j\]"),
        ("sum(x[j], j in S) <= S", "is a subset"),
        ("binom(n, 2) >= 0", "--integer n"),
    ],
)
def test_two_readings_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_statement(text)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("x¹ᐟ² + x¹⁄² ≤ n^-1 / 2", "x^(1/2) + x^(1/2) <= n^(-1)/2"),
        ("√a·√b ≤ √(a)/2", "sqrt(a)*sqrt(b) <= sqrt(a)/2"),
        ("a ∗ b ≤ 2·10^3", "a*b <= 2*10^3"),
        ("⌊x⌋ ≤ ⌈x⌉", "floor(x) <= ceil(x)"),
        ("（a＋b）＜ max(0,1,x)", "(a + b) < max(0, 1, x)"),
        ("sum(x[j], j ∈ S) ≲ |S|", "sum(x[j], j in S) <~ sum(1, j in S)"),
        ("sum(2^-k, k=0…∞) ≳ 1", "1 <~ sum(2^(-k), k = 0..inf)"),
        ("sum(x[i], i = 1..d) <= floor", "sum(x[j]) <= floor"),
    ],
)
def test_one_reading_is_read(typed, clean):
    assert parse_statement(typed) == parse_statement(clean)


def test_bounds_that_two_names_may_share_are_refused_only_where_the_answer_depends_on_it():
    with pytest.raises(ValueError, match="could also mean m <= y, x <= M"):
        check("x + y <= 2*M", "m <= x, y <= M")
    assert check("m + y <= x + M", "m <= x, y <= M")
    assert check("x + y <= 2*M", "m <= x; y <= M").verdict == "refuted"
    witness = check("x + y <= M", "0 <= x, y <= M").witness
    assert all(0 <= float(witness[name]) <= float(witness["M"]) for name in "xy")
