"""Reads plain text, typed or pasted. Where people mean two things by it, both are shown."""

import re
import unicodedata
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from checks.prover.functions import FUNCTIONS
from checks.prover.language.reading import (
    INFINITY,
    Chain,
    Reading,
    Refusal,
    number,
    ranged_sum,
    two_readings,
)
from checks.prover.language.symbols import FULL_WIDTH, GREEK, advice, glyph, spelt
from checks.prover.printing import to_text
from checks.prover.syntax import (
    TERM_COUNT,
    Binary,
    Call,
    Constant,
    Expression,
    Indexed,
    Negative,
    Operator,
    Sum,
    Variable,
    rational,
    rebuilt,
)

_OPERATORS: dict[str, Operator] = {
    "PLUS": "+",
    "MINUS": "-",
    "TIMES": "*",
    "OVER": "/",
    "POWER": "^",
}
_WRITTEN_BARE = ("sqrt", "log", "ln", "exp", "abs", "min", "max", "sum")
"""People write these without brackets, as in log x, so they cannot be variables."""


def read_plain(text: str, stored: bool = False, builder: "type[Builder] | None" = None) -> Reading:
    """A `stored` text was written by the printer, and means just what the grammar says."""
    text = text.translate(FULL_WIDTH)
    reader = (builder or Builder)(text, stored)
    try:
        reader.transform(_tree(text))
    except VisitError as error:
        raise error.orig_exc from None
    return reader.reading


@dataclass(frozen=True)
class Phrase:
    """An expression, and where it stands.

    `letter` is its free index. It ends with the part `last`, which a reader might take to go on
    through one of the operators in `swallows`: √x/2 could be sqrt(x/2).
    """

    node: Expression
    start: int
    end: int
    letter: Token | None = None
    last: Expression | None = None
    swallows: str = ""


@dataclass(frozen=True)
class Range:
    """From `low` to `high`, or else over the indices that `weight` picks."""

    letter: Phrase
    low: Expression | None = None
    high: Expression | None = None
    weight: Expression | None = None


@v_args(inline=True)
class Builder(Transformer_NonRecursive[Token, Any]):
    def __init__(self, text: str, stored: bool) -> None:
        super().__init__(visit_tokens=False)
        self.text, self.stored, self.reading = text, stored, Reading()

    def doubt(self, at: int, *readings: Expression | str) -> None:
        if not self.stored:
            raise two_readings(at, *readings)

    def relations(self, *parts: Any) -> None:
        for chain, comma in zip(parts[::2], (False, *parts[1::2]), strict=True):
            self.reading.chains.append(replace(chain, after_comma=comma))

    def separator(self, *tokens: Token) -> bool:
        is_comma = [token.type for token in tokens] == ["COMMA"]
        if is_comma and _is_between_digits(self.text, _start(tokens[0])):
            raise _comma_refusal(_start(tokens[0]))
        return is_comma

    def chain(self, *parts: Any) -> Chain:
        sides: tuple[Phrase, ...] = parts[::2]
        if letter := _one_letter(*sides):
            self.reading.letters.add((str(letter), None))
        for side in sides[1:-1]:
            if found := re.search(r"\n\s*[-−]", self.text[side.start : side.end]):
                self.doubt(side.start + found.start(), "one chain, on one line,", "two, with a ;")
        return Chain(
            tuple(side.node for side in sides), tuple(map(str, parts[1::2])), sides[0].start
        )

    def binary(self, left: Phrase, sign: Token, right: Phrase) -> Phrase:
        operator, at = _OPERATORS[sign.type], _start(sign)
        attached = at == left.end
        if operator == "*":
            self._check_product(left, sign, right)
        if left.last and self._may_go_on(left, operator, attached, right):
            self.doubt(at, *_both_scopes(left.last, operator, right.node))
        node = Binary(operator, left.node, right.node)
        phrase = replace(right, node=node, start=left.start, letter=_one_letter(left, right))
        if sign == "⁄" and isinstance(left.node, Binary) and left.node.operator == "^":
            self.doubt(at, *_both_scopes(left.node, "/", right.node))
        is_bare = self.text[right.start] not in "(["
        if operator == "^" and is_bare and _starts_a_fraction(right.node):
            return replace(phrase, last=node, swallows="/")
        return phrase

    def _may_go_on(self, left: Phrase, operator: str, attached: bool, right: Phrase) -> bool:
        if isinstance(left.last, Binary):
            return operator in left.swallows and attached
        return operator in left.swallows and self.text[right.start] != "√"

    def _check_product(self, left: Phrase, sign: Token, right: Phrase) -> None:
        at, before = _start(sign), self.text[left.end - 1]
        ends_in_name = re.search(r"[^\W\d]\w*$", self.text[max(left.start, at - 30) : left.end])
        is_signed = bool(re.match(r"[-+−–]", self.text[right.start]))
        if sign == "∗":
            is_starred = ends_in_name and (is_signed or at == left.end)
        else:
            is_starred = ends_in_name and sign == "*" and is_signed and at == left.end
        if is_starred and ends_in_name:
            name, rest = ends_in_name[0], to_text(right.node)[:30]
            self.doubt(at, f"the product {name}*({rest})", f"a starred name, {name}_star")
        digits = self.text[left.end + 1 : right.end]
        if sign in "·⋅∙" and before.isdecimal() and digits.isdecimal():
            self.doubt(at, f"{before}*{digits}", f"{before}.{digits}")

    def negative(self, sign: Token, operand: Phrase) -> Phrase:
        return replace(operand, node=Negative(operand.node), start=_start(sign))

    def positive(self, sign: Token, operand: Phrase) -> Phrase:
        return replace(operand, start=_start(sign))

    def raised(self, base: Phrase, token: Token) -> Phrase:
        at, exponent = _start(token), _exponent(token)
        node = Binary("^", base.node, exponent)
        if base.last and "^" in base.swallows:
            self.doubt(at, *_both_scopes(base.last, "^", exponent))
        if re.fullmatch("⁽[^⁺⁻/]*⁾|ᵀ", token):
            self.doubt(at, node, "a name with a mark, such as x_1 or x_T")
        is_open = token[-1] != "⁾" and _starts_a_fraction(exponent)
        return Phrase(node, base.start, at + len(token), base.letter, node, "/" * is_open)

    def root(self, sign: Token, operand: Phrase) -> Phrase:
        node, is_bare = Call("sqrt", (operand.node,)), self.text[operand.start] not in "(["
        return Phrase(node, _start(sign), operand.end, operand.letter, node, "*/" * is_bare)

    def bracketed(self, opening: Token, inside: Phrase, closing: Token) -> Phrase:
        return Phrase(inside.node, _start(opening), _start(closing) + 1, inside.letter)

    def rounded(self, opening: Token, inside: Phrase, closing: Token) -> Phrase:
        node = Call("floor" if opening == "⌊" else "ceil", (inside.node,))
        return self.bracketed(opening, replace(inside, node=node), closing)

    def absolute(self, opening: Token, inside: Phrase, closing: Token) -> Phrase:
        match inside.node:
            case Call("abs", (inner,)) if self.text[inside.start] in "|∣":
                self.doubt(_start(opening), inside.node, f"a norm of {to_text(inner)[:30]}, named")
        return self.bracketed(opening, replace(inside, node=Call("abs", (inside.node,))), closing)

    def number(self, token: Token) -> Phrase:
        return _leaf(number(token, _start(token)), token)

    def fraction(self, token: Token) -> Phrase:
        top, bottom = unicodedata.normalize("NFKC", token).split("⁄")
        return _leaf(rational(Fraction(int(top), int(bottom))), token)

    def name(self, token: Token) -> Phrase:
        name, at = self._spelling(token), _start(token)
        if name in _WRITTEN_BARE:
            raise Refusal(at, f"{name} needs round brackets, as in {name}(x)")
        if re.match(r"(sum|Sigma)_", name):
            raise Refusal(at, "write a sum over j = 1..d as sum(x[j]^2)")
        if token.endswith("_") and re.match(r"[-+−]", self.text[at + len(token) :]):
            self.doubt(at, f"a signed subscript, as a name such as {name}minus,", f"{name} - ...")
        if name in ("e", "pi"):
            if glyph(token[0]) not in "epπ":
                self.doubt(at, f"the constant {name}", f"another symbol, such as {name}_0")
            return _leaf(Constant("e" if name == "e" else "pi"), token)
        self.reading.numbers.add(name)
        return _leaf(Variable(name), token)

    def _spelling(self, token: Token) -> str:
        """The name in ASCII, with an underscore before a lowered run."""
        name, symbols, was_low = "", "", False
        for at, character in enumerate(token, _start(token)):
            is_low = unicodedata.decomposition(character).startswith("<sub>")
            letter = character if character == "_" else spelt(character)
            if letter is None and is_low:
                self.doubt(at, f"one name, such as {name[:30]}_next,", "a sum or a difference")
            if letter is None:
                raise Refusal(at, f"unexpected {character!r}")
            joint = "_" * (is_low and not was_low and not name.endswith("_"))
            symbol = unicodedata.normalize("NFKC", character) if is_low else glyph(character)
            name, symbols, was_low = name + joint + letter, symbols + joint + symbol, is_low
        if not set(symbols.split("_")) & set(GREEK.values()):
            self.reading.spellings.add((name, symbols))
        return name

    def indexed(self, token: Token, _: Token, index: Phrase, *rest: Any) -> Phrase:
        named, at = self.name(token).node, _start(token)
        if not isinstance(named, Variable) or named.name == TERM_COUNT:
            raise Refusal(at, f"{token} has a fixed meaning and cannot take an index")
        letter = _letter(index)
        if len(rest) > 1 or letter in (None, TERM_COUNT):
            raise Refusal(at, f"an index is the letter j, as in {token}[j]")
        is_operator = token in ("E", "P", "Pr", "Var", "var") and str(letter) not in "ijk"
        if is_operator or str(letter).isupper():
            self.doubt(
                at, f"an indexed name, written {token}[j],", f"a number, named {token}_{letter}"
            )
        return Phrase(Indexed(named.name), at, _start(rest[-1]) + 1, letter)

    def span(self, letter: Phrase, sign: Token, low: Phrase, _: Token, high: Any) -> Range:
        if sign not in ("=", "==", "in", "∈"):
            raise Refusal(_start(sign), "write a range as i = 1..n")
        is_endless = isinstance(high, Token) or to_text(high.node).lower() in INFINITY
        return Range(letter, low.node, None if is_endless else high.node)

    def subset(self, letter: Phrase, sign: Token, chosen: Phrase) -> Range:
        if not isinstance(chosen.node, Variable) or chosen.node.name == TERM_COUNT:
            raise Refusal(chosen.start, "a subset is a name, as in j in S")
        inside = Indexed(chosen.node.name)
        return Range(
            letter, weight=inside if sign.type == "IN" else Binary("-", rational(1), inside)
        )

    def call(self, token: Token, *parts: Any) -> Phrase:
        arguments, at, end = parts[1::2], _start(token), _start(parts[-1]) + 1
        name = {"ln": "log", "∑": "sum", "Σ": "sum"}.get(token, str(token))
        if name == "sum":
            total = self.summed(at, *arguments)
            return Phrase(total, at, end, None, total, "*/^" * (token != "sum"))
        if any(isinstance(argument, Range) for argument in arguments):
            raise Refusal(at, "only a sum takes a range")
        _check_call(name, len(arguments), at)
        self._check_commas(name, [_start(comma) for comma in parts[2:-1:2]])
        node = Call(name, tuple(argument.node for argument in arguments))
        return Phrase(node, at, end, _one_letter(*arguments))

    def _check_commas(self, function: str, commas: list[int]) -> None:
        """In max(n, 1,000) the last comma may part thousands or mark decimals."""
        is_spaced = any(self.text[at + 1].isspace() for at in commas)
        for at in commas:
            digits = re.match(r"\d*", self.text[at + 1 :])
            after = digits[0] if digits and _is_between_digits(self.text, at) else ""
            is_group = len(commas) > 1 and after and (is_spaced or len(after) == 3)
            if is_group or re.match(r"0\d", after):
                self.doubt(at, "one number, with no comma,", f"two arguments of {function}, spaced")

    def summed(self, at: int, body: Phrase, *rest: Phrase | Range) -> Expression:
        ranges = [each for each in rest if isinstance(each, Range)]
        if len({each.low is None for each in ranges}) < len(rest):
            raise Refusal(at, "a sum takes a term and its range: i = 1..n, or j in S")
        total: Expression = Sum(body.node)
        letter, count = body.letter, None if ranges else TERM_COUNT
        for over in sorted(ranges, key=lambda each: each.low is None):
            if not (own := _letter(over.letter)):
                raise Refusal(over.letter.start, "an index is one letter other than e")
            letter = _one_letter(replace(over.letter, letter=own), replace(body, letter=letter))
            if over.low:
                total = ranged_sum(body.node, str(own), over.low, over.high, at)
                count = total.count if isinstance(total, Sum) else None
            elif isinstance(total, Sum):
                total = replace(total, weight=over.weight)
            else:
                raise Refusal(at, "a series cannot run over a subset")
        if letter and isinstance(total, Sum):
            self.reading.letters.add((str(letter), count))
        return total


def _start(token: Token) -> int:
    return token.start_pos or 0


def _leaf(node: Expression, token: Token) -> Phrase:
    return Phrase(node, _start(token), _start(token) + len(token))


def _letter(index: Phrase) -> Token | None:
    if isinstance(index.node, Variable) and re.fullmatch(r"[A-Za-z]", index.node.name):
        return Token("NAME", index.node.name, index.start)
    return None


def _one_letter(*phrases: Phrase) -> Token | None:
    """Any one letter may stand for j, but x[i]*y[j] would be misread."""
    letters = [phrase.letter for phrase in phrases if phrase.letter]
    for letter in letters:
        if letter != letters[0]:
            raise Refusal(_start(letter), f"only one index is supported; use {letters[0]} here")
    return letters[0] if letters else None


def _starts_a_fraction(exponent: Expression) -> bool:
    """n^-1/2 and x^1/q are often meant with the fraction raised. x^2/2 is not."""
    return isinstance(exponent, Negative) or exponent == rational(1)


def _both_scopes(last: Expression, operator: Operator, right: Expression) -> list[Expression]:
    """`last` followed by the operator: with it outside, and with it taken in."""
    if isinstance(last, Binary):
        wider: Expression = Binary("^", last.left, Binary(operator, last.right, right))
    elif isinstance(last, Sum):
        wider = replace(last, body=Binary(operator, last.body, right))
    else:
        wider = rebuilt(last, lambda inside: Binary(operator, inside, right))
    return [Binary(operator, last, right), wider]


def _exponent(token: Token) -> Expression:
    """A raised run, such as ⁿ⁺¹. Each letter in it is a name of its own."""
    pieces = (spelt(c) or unicodedata.normalize("NFKC", c).replace("ᐟ", "/") for c in token)
    text = "".join(piece if piece.isdecimal() else f" {piece} " for piece in pieces)
    try:
        (chain,) = read_plain(text).chains
        (exponent,) = chain.sides
    except (Refusal, ValueError):
        raise Refusal(_start(token), "write this exponent after ^, in brackets") from None
    return exponent


def _check_call(name: str, count: int, at: int) -> None:
    if re.fullmatch(r"log_?(2|10)|log[₂₁]₀?|lg", name) or (name == "log" and count == 2):
        raise Refusal(at, "log is the natural logarithm; for base 2 write log(x)/log(2)")
    if name not in FUNCTIONS:
        near = get_close_matches(name.lower(), [*FUNCTIONS, "sum"], n=1, cutoff=0.7)
        hint = f"did you mean {near[0]}?" if near else f"for a product write {name}*(...)"
        raise Refusal(
            at, f"unknown function {name[:30]} (known: {', '.join(FUNCTIONS)}, sum); {hint}"
        )
    arity = FUNCTIONS[name].arity
    if count != arity and (arity or count < 2):
        wanted = ("two or more arguments", "one argument", "two arguments")[arity]
        raise Refusal(at, f"{name} takes {wanted}; a comma between digits parts two")


def _is_between_digits(text: str, at: int) -> bool:
    return bool(re.fullmatch(r"\d,\d", text[at - 1 : at + 2]))


def _comma_refusal(at: int) -> Refusal:
    return Refusal(at, "a comma between digits; write 0.5 or 1000, or put a space after it")


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", __file__, start="relations", parser="lalr", lexer="basic")


def _tree(text: str) -> Tree[Token]:
    try:
        return _parser().parse(text.rstrip().rstrip(" ;,."))
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        raise Refusal(at, advice(text, at) or f"unexpected {error.char!r}") from None
    except UnexpectedToken as error:
        raise _syntax_error(text, error.token) from None


def _syntax_error(text: str, token: Token) -> Refusal:
    if token.type == "$END":
        unclosed = text.count("(") + text.count("[") > text.count(")") + text.count("]")
        return Refusal(len(text), "a bracket is not closed" if unclosed else "it ends early")
    at = _start(token)
    if cause := advice(text, at):
        return Refusal(at, cause)
    if _is_between_digits(text, at):
        return _comma_refusal(at)
    found = re.search(r"([\w.]+|\)|\])$", text[:at].rstrip(" \t\n\u200b\u2062")[-30:])
    before, after = (_in_ascii(part) for part in (found[0] if found else "", token[:30]))
    if before in _WRITTEN_BARE:
        return Refusal(at, f"{before} needs round brackets, as in {before}(x)")
    if token.type == "NUMBER" and text[at - 1].isalpha():
        return two_readings(at, f"{before}^{after}", f"{before}_{after}")
    if token.type in ("POWER", "RAISED") and (before or text[at - 1] not in "^*"):
        return Refusal(at, "brackets must show what is raised: (x^2)^3 or x^(2^3), sqrt(x^2)")
    if before and (token.type in ("NAME", "NUMBER", "FRACTION") or token in "([√|∑"):
        return Refusal(at, f"missing operator; for a product write {before}*{after}")
    return Refusal(at, f"unexpected {text[at]!r}")


def _in_ascii(text: str) -> str:
    return "".join(spelt(character) or character for character in text)
