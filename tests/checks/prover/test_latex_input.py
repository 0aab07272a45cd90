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
\def\loop{x\loop} \def\twice#1{\twice{#1#1}} \def\odd#1.{#1} \def\bars#1{|#1|}"""


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\begin{equation}\label{a<b} 2uv \leq u^2 + v^2. \end{equation}", "2*u*v <= u^2 + v^2"),
        (r"w &\le (1 + s) \\[2pt] &\quad \times \sqrt{m}\, r", "w <= (1 + s)*sqrt(m)*r"),
        (r"u \le 2v, \\ w \geq u + v \quad x < 1", "u <= 2*v; w >= u + v; x < 1"),
        (r"a &\stackrel{(i)}{\le} b \nonumber \\ &= c \\ &\quad - f", "a <= b == c - f"),
        (r"\underbrace{h + s}_{\text{bias}} + 1 \ge 0 % - 1", "h + s + 1 >= 0"),
        (r"\rho < 1 \text{ and } r \leqslant \tfrac\tau4", "rho < 1; r <= tau/4"),
        (r"\mathrm{Var} - {\rm Bias}^2 \le \mathrm{Var} \le 1", "Var - Bias^2 <= Var <= 1"),
        (r"\hat b^{\mathrm{ols}} \overset{\eqref{a}}{\le} \hat b^2", "b_hat_ols <= b_hat^2"),
        (r"\sum_{k > x} k^{-2} \le 1", "sum(k^(-2), k = floor(x) + 1..inf) <= 1"),
        (r"\sum_{k \ge n/2} k^{-2} \le 1", "sum(k^(-2), k = ceil(n/2)..inf) <= 1"),
        (r"\delta \in (0, 1], t \in [2, \infty)", "0 < delta <= 1; 2 <= t"),
        (r"\bars{a \bars{b} c} \ge 0", "abs(a*abs(b)*c) >= 0"),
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
        (r"x &\le |x| \\ -x &\le |x|", "start one"),
        (r"\log(1 + x) \le x, \quad x > -1", "a condition"),
        (r"\sum_{i=1}^n P_{ik} = \sum_{i=1}^n P_{ki}", "one variable or two"),
        (r"x_1 \le \sum_{i=1}^n x_i", "a term of x"),
        (r"x_n \le \sum_{i=1}^n x_i", "a term of x"),
        (r"\sum_{j \in \bar S} x_j \ge 0", "a complement"),
        (r"\pi(x + y) \ge 0", "a function"),
        (r"\sigma^2(x) \le \sigma^2", "a function"),
        (r"(EX)^2 \le EX^2", "a mean"),
        (r"\mathbf{1}^\top (x - y) \le 1", "a vector"),
        (r"\hat\beta^{JS} \ge 0", "a label"),
        (r"x_+ \ge x", "a part of x"),
        (r"\frac{d}{dt} t^2 = 2t", "a derivative"),
        (r"\frac{ln n}{n} \le 1", r"\\ln or the product"),
        (r"2ab \le a^2 + b^2 \text{ surely}", "words are not read"),
        (r"x \underset{\sim}{<} y", "reason over a comparison"),
        (r"X \overset{(d)}{=} Y", "reason over a comparison"),
        (r"X \stackrel{\text{law}}{=} Y", "reason over a comparison"),
        (r"\sup_{f, g} |f| - g \ge 0", "inside the sum or supremum"),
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
        (r"\mathbb{P}_n(AB)", 0),
        (r"\mathbb{P}(A - \hat\pi)", 0),
        (r"\mathbb{P}(A_n^c \mid B)", 2),
        (r"\mathbb{I}\{X > t\}", 2),
        (r"\mathbf{1}_{\{X > t\}}", 2),
        (r"\mathbf{1}(x - y)", 0),
        (r"\operatorname{Var} X_1", 1),
        (r"\operatorname{Var} X \cdot \log \delta", 0),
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
    for atom in (r"\|f_j\|", r"\mathbb{P}(\text{the $j$th test fails})"):
        assert check(rf"\sum_{{j=1}}^d {atom} = d {atom}").verdict == "unknown"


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
