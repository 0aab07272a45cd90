"""LaTeX as papers write it is read as its plain form, or refused with its cause."""

import pytest
from hypothesis import given, settings

from checks import check
from checks.prover.evaluation import judge
from checks.prover.language import parse_question, parse_statement
from checks.prover.latex import to_latex
from checks.prover.refuter import refute
from checks.prover.syntax import Relation, Statement, rational
from tests.checks.prover.test_pasted import TREES

MACROS = r"""\usepackage{amsmath} % \newcommand{\eps}{x}
\newcommand*{\eps}{\epsilon} \def\half{\frac{1}{2}} \newcommand{\tot}{u + v}
\newcommand{\norm}[2][2]{\left\| #2 \right\|_{#1}} \DeclarePairedDelimiter\abs{\lvert}{\rvert}
\DeclareMathOperator*{\E}{\mathbb{E}} \let\oldphi\phi \renewcommand{\phi}{\psi}
\def\loop{x\loop} \def\twice#1{\twice{#1#1}} \def\odd#1.{#1}"""


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\begin{equation}\label{a<b} 2uv \leq u^2 + v^2. \end{equation}", "2*u*v <= u^2 + v^2"),
        (r"w &\le (1 + s) \\[2pt] &\quad \times \sqrt{m}\, r", "w <= (1 + s)*sqrt(m)*r"),
        (r"u \le 2v, \\ w \geq v/3 \quad x < 1", "u <= 2*v; w >= v/3; x < 1"),
        (r"a &\stackrel{(i)}{\le} b \nonumber \\ &= c \\ &\quad - f", "a <= b == c - f"),
        (r"\underbrace{h + s}_{\text{bias}} + 1 \ge 0 % - 1", "h + s + 1 >= 0"),
        (r"\rho < 1 \text{ and } \rho \leqslant \tfrac\tau4", "rho < 1; rho <= tau/4"),
        (r"(u \vee v)(u \wedge 1) \le (u)_+", "max(u, v)*min(u, 1) <= max(u, 0)"),
        (r"\abs*{u - v} \le \eps + \half", "abs(u - v) <= epsilon + 1/2"),
        (r"2\tot \le \tot^2", "2*u + v <= u + v^2"),
        (r"\oldphi \le \phi", "phi <= psi"),
        (r"|\hat\mu - \mu^*| \le \mu'_{\min}", "abs(mu_hat - mu_star) <= mu_prime_min"),
        (r"\tau \ge s \log p / m + \log^2 n \log 2m", "tau >= s*log(p)/m + log(n)^2*log(2*m)"),
        (r"\rho \left( 1 - \rho \right) \le z^2w", "rho*(1 - rho) <= z^2*w"),
        (r"\sqrt2 w \le \sqrt[3]{w} + \log_2 w", "sqrt(2)*w <= w^(1/3) + log(w)/log(2)"),
        (r"e_1 \pi_0 \le \mathrm{e}^{-1} \pi", "e_1*pi_0 <= e^(-1)*pi"),
        (r"\lfloor x \rfloor \lesssim \max\{x, {1 \over 2}\}", "floor(x) <~ max(x, 1/2)"),
        (r"\sum_{i=1}^n x_i^2 + 1 \ge x_i", "sum(x[i]^2, i = 1..n) + 1 >= x[i]"),
        (r"\sum_{k > N} k^{-2} \le 1", "sum(k^(-2), k = N + 1..inf) <= 1"),
        (r"\sum_{j \in S^c} |x_j| \le |S|", "sum(abs(x[j]), j not in S) <= sum(1, j in S)"),
        (r"\sum_j x_j \le d", "sum(x[j], j = 1..terms) <= d"),
        (
            r"\bigl| |a| - |b| \bigr| \le ||a| - |b||",
            "abs(abs(a) - abs(b)) <= abs(abs(a) - abs(b))",
        ),
    ],
)
def test_latex_reads_as_its_plain_form(latex, plain):
    assert parse_question(latex, macros=MACROS).statement == parse_statement(plain)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"w^{(2)} \le w", "a power of w or a name"),
        (r"\sum_{i=1}^m w_i + v_i \ge 0", "inside the sum"),
        (r"\sup_t |x_t| + t \ge 0", "inside the sum or supremum"),
        (r"1 \le O(\tau) + O", "big O"),
        (r"\psi(m) \ge 1", "a product.* or a function"),
        (r"u + v \vee w \ge u", r"max\(u \+ v, w\) or u \+ max\(v, w\)"),
        (r"\log p \sqrt{m} \le 1", r"log\(p\)\*sqrt\(m\) or log\(p\*sqrt\(m\)\)"),
        (r"\log 1/\delta \le 1", "could be"),
        (r"\log(n)^2 \le n", "could be"),
        (r"n^{-1/2\alpha} \le 1", r"1/2\*alpha or 1/\(2\*alpha\)"),
        (r"z \le 3\frac{1}{4}", "mixed number"),
        (r"x^10 \le 1", "more digits"),
        (r"n \ge 1{,}000", "one number"),
        (r"\lg m \le m", r"log_2"),
        (r"0 \le (u - 2)(v - 7", "not closed"),
        (r"a \le b \\ -c \le f", "start one"),
        (r"a \le b \quad \text{by Jensen}", "words are not read"),
        (r"X \overset{d}{=} Y", "reason over a comparison"),
        (r"|a - 2|b| + c| \ge 0", "side by side"),
        (r"\epsilon \le \varepsilon", "one variable or two"),
        (r"n^{-alpha} \le 1", r"\\alpha or the product"),
        (r"\mathbf{A}x \le 1", "only inside a norm"),
        (r"\mystery \le 1", "--macros"),
        (r"\sum_j \|\mystery\| \le 1", "may hide an index"),
        (r"\sum_i \sum_j x_i y_j \le 1", "one index"),
        (r"\loop \le 1", "never ends"),
        (r"\twice x \le 1", "never ends"),
        (r"\odd x. \le 1", "is not read"),
        (r"\input{other} \le 1", r"unexpected \\input"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(latex, cause):
    with pytest.raises(ValueError, match=cause):
        parse_question(latex, macros=MACROS)


@pytest.mark.parametrize(
    ("atom", "signs"),
    [
        (r"\norm[\infty]{\hat f - f}", 1),
        (r"\mathbb{P}(|Z| \geq \tau)", 2),
        (r"\mathbb{P}_n(f)", 0),
        (r"\E\Big[ \sup_{g \in \mathcal{G}} |Z_g| \,\big|\, W \Big]", 1),
        (r"\E (X - Y)^2 e^{tX}", 1),
        (r"\E X^2 Y", 0),
        (r"\E[|X| - |Y|]", 0),
        (r"\max_{1 \le j \le d} |x_j|", 1),
        (r"\sup_t \log|x_t|", 0),
        (r"\langle u, v \rangle", 0),
        (r"\operatorname{Var}(X)", 1),
    ],
)
def test_an_atom_has_its_evident_sign_and_no_other(atom, signs):
    question = parse_question(rf"{atom} \le {atom} + 1", macros=MACROS)
    assert (len(question.atoms), len(question.evident)) == (1, signs)


def test_an_atom_that_holds_the_index_varies_with_it():
    claim = r"\sum_{j=1}^d \|f_j\|^2 \le \Big(\sum_{j=1}^d \|f_j\|\Big)^2"
    assert check(claim)
    assert not check(r"\sum_{j=1}^d \|f_j\| = d \|f_j\|")


def test_each_link_has_its_verdict_and_a_witness_on_an_atom_refutes_nothing():
    chain = r"\|f + g\| &\le \|f\| + \|g\| \\ &\le 2 \max\{\|f\|, \|g\|\}"
    result = check(chain)
    assert [link.verdict for link in result.links] == ["unknown", "proved"]
    assert result.verdict == "unknown" and "does not follow from algebra" in result.details[-1]
    assert check(chain, given=r"\|f + g\| \le \|f\| + \|g\|").certificate
    assert [link.verdict for link in check(r"-\|f\| \le x^2 \le x").links] == ["proved", "refuted"]


@settings(max_examples=200)
@given(TREES)
def test_typeset_formulas_are_read_back_or_refused(tree):
    relation = Relation(tree, "<=", rational(0))
    try:
        (read,) = parse_statement(to_latex(relation)).claims
    except ValueError as refusal:
        assert "this could be" in str(refusal) or "index" in str(refusal)
    else:
        same = Statement((Relation(read.left, "==", tree),))
        witness = read.left != tree and refute(same, effort=1, simplest=False).witness
        assert not witness or judge(same, witness).outcome == "undefined"
