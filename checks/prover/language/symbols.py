"""What each letter and sign means, and what to say about those that the language lacks."""

import re
import unicodedata

from checks.prover.syntax import Comparison

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξρστυφχψωπΓΔΘΛΞΠΣΦΨΩ",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
        "upsilon phi chi psi omega pi Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
        strict=True,
    )
)
_SIGNS: dict[Comparison, str] = {
    "<": "<",
    ">": ">",
    "<=": "<= =< ≤ ⩽ ≦",
    ">=": ">= ≥ ⩾ ≧",
    "==": "== =",
    "<~": "<~ ≲ >~ ≳",
}
COMPARISONS = {sign: meaning for meaning, signs in _SIGNS.items() for sign in signs.split()}
REVERSED = (">~", "≳")
"""`a >~ b` is kept as `b <~ a`."""

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""East Asian keyboards type ASCII in these wider forms."""

_ADVICE = {
    r"!=|≠|<>": "'not equal' is not supported; check < and > separately",
    r"=>|->|[⇒→⟹]": "write >= for 'at least'; the premise of an implication is a condition",
    r"<<|>>|[≪≫≈∼≍~]": "this sign has no exact meaning; write <~ for 'up to a constant'",
    r"!": "factorials are not supported",
    r"∞": "infinity is not a number here; leave that bound out",
    r"[‖∥]": r"name the norm, write sqrt(sum(x[j]^2)), or use LaTeX's \|x\|",
    r"\bin\b|∈": "write a range as inequalities, such as 0 < q < 1",
    r"\bor\b": "'or' is not supported; check each case separately",
    r"∧": "a ∧ b could be min(a, b) or 'a and b'; write one of them",
    r"∨": "a ∨ b could be max(a, b) or 'a or b', which is not supported",
    r"ˆ": "xˆ could be x with a hat or the start of a power; write x_hat or x^",
    r"[\u0300-\u036f¯˜'′]": "give a letter with an accent or a prime a name, such as x_hat",
    r"\b(if|for|when|where|given)\b|∀": "give each condition separately, with --given or given=",
    r"[∑Σ].": "a sum sign does not show where it ends; write sum(x[j]^2) or sum(x[j])^2",
}


def advice(text: str, at: int) -> str | None:
    """What to write in place of the sign that covers this position, if it is a familiar one."""
    for pattern, cause in _ADVICE.items():
        if any(found.start() <= at < found.end() for found in re.finditer(pattern, text)):
            return cause
    return None


def glyph(character: str) -> str:
    """One character for all that show the same symbol: a PDF sets x in italics, as 𝑥."""
    name = unicodedata.name(character, "")
    if name.startswith(("MATHEMATICAL ITALIC", "PLANCK CONSTANT", "MICRO", "OHM")):
        return chr(int(unicodedata.decomposition(character).split()[-1], 16))
    return "Δ" if character == "∆" else character


def spelt(character: str) -> str | None:
    """The ASCII for a letter or digit of any typeface and height. None for anything else."""
    plain = unicodedata.normalize("NFKC", glyph(character)).replace("ɑ", "α").replace("ɛ", "ε")
    if "DOUBLE-STRUCK" in unicodedata.name(character, "") or glyph(character) == "ϖ":
        return None
    return plain if re.fullmatch(r"[A-Za-z0-9]", plain) else GREEK.get(plain)
