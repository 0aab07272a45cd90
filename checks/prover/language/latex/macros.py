"""pylatexenc's tokens, with the author's macros expanded as TeX does it: as bare text."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream, LatexWalkerError
from pylatexenc.macrospec import LatexContextDb

from checks.prover.language.reading import Refusal

MAX_PREAMBLE = 200_000
MAX_EXPANSION = 10_000


@dataclass(frozen=True)
class Token:
    """A character, or a command with its backslash. `spaced` if white space stands before it."""

    text: str
    at: int
    spaced: bool = False


@dataclass(frozen=True)
class Macro:
    """`default` is for an optional first argument. A `body` of None was beyond this reader."""

    body: Sequence[Token] | None
    arguments: int = 0
    default: Sequence[Token] | None = None
    is_delimiter: bool = False


Macros = Mapping[str, Macro]
Stream = deque[Token]
_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_OTHERS = (r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand", r"\edef")


def read_preamble(text: str) -> Macros:
    """Its definitions. All else in it, such as the packages that it loads, is passed over."""
    if len(text) > MAX_PREAMBLE:
        raise ValueError(f"the macros may have at most {MAX_PREAMBLE:,} characters")
    macros: dict[str, Macro] = {}
    try:
        stream = deque(_tokens(text))
        while stream:
            _define(stream.popleft(), stream, macros)
    except Refusal as refusal:
        line = text.count("\n", 0, refusal.at) + 1
        raise ValueError(f"line {line} of the macros: {refusal.cause}") from None
    return macros


def expanded(text: str, preamble: Macros) -> list[Token]:
    stream, macros, done, work = deque(_tokens(text)), dict(preamble), list[Token](), 0
    while stream:
        token = stream.popleft()
        if token.text not in macros:
            done += (
                []
                if _define(token, stream, macros)
                else [replace(token, text=token.text.rstrip() or token.text)]
            )
            continue
        body = _call(token, macros[token.text], stream)
        if (work := work + len(body) + 1) > MAX_EXPANSION:
            raise Refusal(token.at, f"the macro {token.text} never ends, or is too long")
        stream.extendleft(reversed(body))
    return done


def _tokens(text: str) -> Iterable[Token]:
    walker, at, spaced = LatexWalker(text + " ", LatexContextDb()), 0, False
    while True:
        try:
            token = walker.get_token(at, environments=False)
        except LatexWalkerEndOfStream:
            return
        except LatexWalkerError:
            raise Refusal(at, "this is not LaTeX") from None
        at, spaced = token.pos + token.len, spaced or bool(token.pre_space)
        if token.tok == "comment" or (token.tok == "char" and token.arg.isspace()):
            spaced = True
            continue
        yield Token("\\" * (token.tok == "macro") + token.arg, token.pos, spaced)
        spaced = bool(token.post_space)


def _call(token: Token, macro: Macro, stream: Stream) -> list[Token]:
    if macro.body is None:
        raise Refusal(token.at, rf"the definition of {token.text} is not read; use \newcommand")
    if macro.is_delimiter:
        _skip(stream, "*")
        _optional(stream)
    arguments: list[Sequence[Token]] = []
    if macro.default is not None:
        chosen = _optional(stream)
        arguments.append(macro.default if chosen is None else chosen)
    while len(arguments) < macro.arguments:
        arguments.append(_argument(stream, token))
    body, result = deque(macro.body), list[Token]()
    # In print |a|b|c| has two readings, but the macro that set the bars knows their sides.
    bars = [k for k, part in enumerate(body) if part.text == "|"]
    if len(bars) == 2 and any(part.text == "#" for part in macro.body[bars[0] : bars[1]]):
        for k, side in zip(bars, (r"\lvert", r"\rvert"), strict=True):
            body[k] = replace(body[k], text=side)
    while body:
        part = body.popleft()
        if part.text == "#" and body and body[0].text in map(str, range(1, len(arguments) + 1)):
            result += arguments[int(body.popleft().text) - 1]
        else:
            result.append(replace(part, at=token.at))
    return [replace(part, spaced=True) for part in result[:1]] + result[1:]


def _define(token: Token, stream: Stream, macros: dict[str, Macro]) -> bool:
    """Takes a definition off the stream, if this token starts one."""
    kind = token.text
    known = (*_COMMANDS, *_OTHERS, r"\def", r"\gdef", r"\let", r"\DeclareMathOperator")
    if kind not in known and not kind.startswith(r"\DeclarePairedDelimiter"):
        return False
    _skip(stream, "*")
    name, macro = "".join(part.text for part in _argument(stream, token)), Macro(None)
    if kind in _COMMANDS:
        count, default = "".join(part.text for part in _optional(stream) or ()), _optional(stream)
        macro = Macro(
            _argument(stream, token), int(count) if count in list("123456789") else 0, default
        )
    elif kind in (r"\def", r"\gdef"):
        pattern = ""
        while stream and stream[0].text != "{":
            pattern += stream.popleft().text
        body, count_of = _argument(stream, token), pattern.count("#")
        is_plain = pattern == "".join(f"#{k + 1}" for k in range(count_of))
        macro = Macro(body if is_plain else None, count_of)
    elif kind == r"\let":
        _skip(stream, "=")
        (other, *_) = _argument(stream, token) or [token]
        # \let\abs\relax only clears a name, and a primitive keeps its meaning if redefined later.
        macro = macros.get(other.text, Macro([replace(other, text=other.text + " ")]))
    elif kind == r"\DeclareMathOperator":
        macro = Macro([*_tokens(r"\operatorname{"), *_argument(stream, token), Token("}", 0)])
    elif kind == r"\DeclarePairedDelimiter":
        left, right = _argument(stream, token), _argument(stream, token)
        body = [*_tokens(r"\left"), *left, *_tokens(r"#1\right"), *right]
        macro = Macro(body, 1, is_delimiter=True)
    if kind != r"\providecommand" or name not in macros:
        macros[name] = macro
    return True


def _skip(stream: Stream, text: str) -> bool:
    return bool(stream and stream[0].text == text and stream.popleft())


def _optional(stream: Stream) -> list[Token] | None:
    return _until(stream, "]", stream[0]) if stream and stream[0].text == "[" else None


def _argument(stream: Stream, owner: Token) -> list[Token]:
    if not stream or stream[0].text == "}":
        raise Refusal(owner.at, f"{owner.text} lacks an argument")
    return _until(stream, "}", owner) if stream[0].text == "{" else [stream.popleft()]


def _until(stream: Stream, closing: str, owner: Token) -> list[Token]:
    """What stands between the next token and its closing one."""
    stream.popleft()
    inside, depth = list[Token](), 0
    while stream:
        token = stream.popleft()
        if token.text == closing and not depth:
            return inside
        depth += (token.text == "{") - (token.text == "}")
        inside.append(token)
    raise Refusal(owner.at, "a brace or a bracket is not closed")
