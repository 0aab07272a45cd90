"""Seeded random statements on the border between true and false.

Wholly random inequalities are nearly all false, and would test no proof. These start from a
known inequality between random parts, are built up by steps that keep it true, and are then
often spoilt a little: a constant, an exponent, a sign or a condition.
"""

import random
import re

from checks.prover.language import parse_statement

# A and B stand for parts that are usually not negative.
KNOWN = [
    ("2*A*B", "A^2 + B^2"),
    ("A*B", "A^3/3 + 2*B^(3/2)/3"),
    ("A^q*B^(1 - q)", "q*A + (1 - q)*B"),
    ("A^q*B^(1 - q)", "A + B"),
    ("(A + B)^q", "A^q + B^q"),
    ("(A + B)^2", "2*A^2 + 2*B^2"),
    ("(A + B)^p", "2^(p - 1)*(A^p + B^p)"),
    ("A^p + B^p", "(A + B)^p"),
    ("sqrt(A + B)", "sqrt(A) + sqrt(B)"),
    ("2*sqrt(A*B)", "A + B"),
    ("A*n^(-p)", "A*n^(-q)"),
    ("t^p*A", "t^q*A"),
    ("A^q", "1 + A"),
    ("min(A, B)", "A^q*B^(1 - q)"),
    ("A + B", "2*max(A, B)"),
    ("abs(A - B)", "A + B"),
    ("log(1 + A)", "A"),
    ("A/(1 + A)", "log(1 + A)"),
    ("log(A)", "A - 1"),
    ("q*log(n)", "n^q"),
    ("log(A) + log(B)", "log(A*B)"),
    ("1 + A", "exp(A)"),
    ("1 - A", "exp(-A)"),
    ("A*exp(-A)", "1/e"),
    ("A/(A + B)", "1"),
    ("(A^2)^(1/2)", "A"),
    ("A^q*A^(1 - q)", "A"),
    ("A*B/B", "A"),
    ("A", "B"),
    ("floor(A)", "A"),
    ("floor(A) + floor(B)", "floor(A + B)"),
    ("ceil(1 + A)", "2*(1 + A)"),
    ("binom(ceil(A) + 2, 2)", "(A + 3)^2/2"),
    ("2^floor(A)", "2^A"),
]
KNOWN_SUMS = [
    ("sum(A*B)", "sqrt(sum(A^2))*sqrt(sum(B^2))"),
    ("sum(A)^2", "d*sum(A^2)"),
    ("sum(A^2)", "sum(A)^2"),
    ("sum(A)^q", "sum(A^q)"),
    ("sum(A^q*B^(1 - q))", "sum(A)^q*sum(B)^(1 - q)"),
    ("sum(A^q)", "d^(1 - q)*sum(A)^q"),
    ("A", "sum(A)"),
    ("sum(A)", "d*sum(A)"),
    ("sum(A, j in S)", "sum(A)"),
    ("sum(A, j in S)^2", "sum(1, j in S)*sum(A^2)"),
    ("sum(A, j in S) + sum(B, j not in S)", "sum(A + B)"),
    ("sum(A, j = 1..m)^2", "m*sum(A^2, j = 1..m)"),
    ("sum((A + B)^p)^(1/p)", "sum(A^p)^(1/p) + sum(B^p)^(1/p)"),
]
KNOWN_SERIES = [
    ("sum(A/k^2, k = 1..inf)", "2*A"),
    ("sum(q^k, k = 1..inf)", "q/(1 - q)"),
    ("1/(p - 1)", "sum(k^(-p), k = 1..inf)"),
    ("sum(1/k, k = 1..n)", "1 + log(n)"),
    ("n^2*A/2", "sum(k*A, k = 1..n)"),
]
STEPS = ["{} + C", "C*({})", "sqrt({})", "({})^q", "log(1 + {})", "exp({})", "({})/(1 + C)"]
PARTS = ["U", "U", "U", "U", "2*U", "U^2", "U^q", "sqrt(U)", "U*V", "U + V", "U/n", "t*U", "U^p"]
RANGES = {
    "q": ["0 < q < 1"] * 6 + ["0 < q <= 1", "0 <= q <= 1"],
    "p": ["p > 1", "p >= 1", "1 <= p <= 2"],
    "n": ["n >= 1", "n >= 1", "n > 1", "n >= 2"],
    "t": ["0 < t <= 1", "0 <= t <= 1", "0 < t < 1"],
}
SPOILS = [
    (r"\b2\b", "1.99"),
    (r"\b2\b", "2.01"),
    (r"\b1\b(?!\.\.)", "0.999"),
    (r"\b1\b(?!\.\.)", "1.001"),
    (r"\bq\b", "(1.01*q)"),
    (r"\bq\b", "(0.99*q)"),
    (r"\bp\b", "q"),
    (r"\bd\b", "sqrt(d)"),
    (r"\+", "-"),
    (r"<=", "<"),
    (r"<=", ">="),
    (r"<=", "=="),
    (r"<= ", "<= 0.999*"),
    (r"<= ", "<= 2*"),
]


def random_statement(seed):
    draw = random.Random(seed)
    with_sum = draw.random() < 0.3
    letters = ["x[j]", "y[j]"] if with_sum else ["x", "y", "z"]

    def part(choices):
        text = draw.choice(PARTS)
        text = text.replace("U", draw.choice(choices)).replace("V", draw.choice(choices))
        return f"({text})"

    is_about_sums = with_sum and draw.random() < 0.5
    a, b = part(letters), part(letters)
    is_series = not with_sum and draw.random() < 0.08
    sides = draw.choice(KNOWN_SUMS if is_about_sums else KNOWN_SERIES if is_series else KNOWN)
    sides = [side.replace("A", a).replace("B", b) for side in sides]
    if with_sum and not is_about_sums:
        sides = [f"sum({side})" if "[j]" in "".join(sides) else side for side in sides]
    if draw.random() < 0.35:
        step = draw.choice(STEPS).replace("C", part(["x", "z"]))
        sides = [step.format(side) for side in sides]
    claim = " <= ".join(sides)
    if draw.random() < 0.4:
        claim = _spoilt(claim, draw)
    given = _conditions(claim, draw)
    integers = ["n"] if re.search(r"\bn\b", claim) and draw.random() < 0.2 else []
    return parse_statement(claim, given, integers)


def _spoilt(claim, draw):
    old, new = draw.choice([spoil for spoil in SPOILS if re.search(spoil[0], claim)])
    found = draw.choice(list(re.finditer(old, claim)))
    return claim[: found.start()] + new + claim[found.end() :]


def _conditions(claim, draw):
    used = sorted(set(re.findall(r"\b[npqtxyz]\b(?:\[j\])?", claim)))
    letters = [name for name in used if name not in RANGES]
    given = [draw.choice(RANGES[name]) for name in used if name in RANGES]
    given += [f"{name} {draw.choice(['> 0', '>= 0', '>= 0'])}" for name in letters]
    if letters and draw.random() < 0.25:
        u, v = draw.choice(letters), draw.choice(letters)
        extra = [f"{u} <= {v}", f"{u} <= 1", f"{u} + {v} <= 1", f"{u}^2 <= {v}", f"{u}*{v} == 0"]
        given.append(draw.choice([*extra, f"{u} < {v}"]))
    if given and draw.random() < 0.1:
        del given[draw.randrange(len(given))]
    return given
