"""From tokens to nested groups: layout goes, brackets are matched, and rows are joined."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from checks.prover.language.latex.macros import Token
from checks.prover.language.reading import Refusal
from checks.prover.language.symbols import COMPARISONS


@dataclass(frozen=True)
class Item:
    """A token, or a group, whose `text` is its two brackets, such as "()" or "||".

    `gap` is 1 after white space, and 2 after a space that the author asked for.
    """

    text: str
    at: int
    gap: int = 0
    items: tuple[Item, ...] | None = None

    @property
    def latex(self) -> str:
        """The same for all that typesets alike, as far as sizes and spaces go."""
        if self.items is None:
            return self.text + " " * (self.text[-1].isalpha() and len(self.text) > 1)
        left, right = _PRINTED.get(self.text, (self.text[0], self.text[1]))
        if self.text == "{}" and len(self.items) == 1 and self.items[0].items is None:
            return self.items[0].latex
        return left + latex_of(self.items) + right


_SPELLINGS = {
    "<=": r"\le \leq \leqslant \leqq ≤ ⩽",
    ">=": r"\ge \geq \geqslant \geqq ≥ ⩾",
    "<~": r"\lesssim ≲",
    ">~": r"\gtrsim ≳",
    "-": "− –",
    "*": r"\ast ∗",
    "&": r"\quad \qquad",
    r"\\": r"\cr \newline",
    "‖": r"\| \Vert",
    "❴": r"\{ \lbrace",
    "❵": r"\} \rbrace",
    r"\cdot": r"\times · × ⋅",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac",
    r"\binom": r"\dbinom \tbinom",
}
_SYNONYMS = {spelling: sign for sign, texts in _SPELLINGS.items() for spelling in texts.split()}
_SYNONYMS |= {r"\lt": "<", r"\gt": ">", r"\vert": "|", r"\lbrack": "[", r"\rbrack": "]"}
_SYNONYMS |= {r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉"}
_SYNONYMS |= {r"\lvert": "<|", r"\rvert": "|>", r"\lVert": "<‖", r"\rVert": "‖>"}
_SYNONYMS |= {r"\langle": "⟨", r"\rangle": "⟩", r"\lor": r"\vee", r"\land": r"\wedge"}
_SYNONYMS |= {r"\ln": r"\log", "∈": r"\in", "∞": r"\infty", "∑": r"\sum"}
_PRINTED = {
    "❴❵": (r"\{", r"\}"),
    "‖‖": (r"\|", r"\|"),
    "⌊⌋": (r"\lfloor ", r"\rfloor "),
    "⌈⌉": (r"\lceil ", r"\rceil "),
    "⟨⟩": (r"\langle ", r"\rangle "),
}
_OPENING, _CLOSING = ("(", "[", "{", "❴", "⌊", "⌈", "⟨", "<|", "<‖"), ")]}❵⌋⌉⟩"
_SPACES = (r"\,", r"\;", r"\:", "\\ ", "\\", "~", r"\thinspace", r"\enspace", r"\medspace")
_SILENT = r"""\! $ $$ \[ \] \( \) \nonumber \notag \displaystyle \textstyle \scriptstyle \limits
    \nolimits \middle \relax \ensuremath \xspace \mathop \mathrel \mathbin \mathord \allowbreak
    \big \Big \bigg \Bigg \bigm \Bigm \biggm \Biggm \qedhere \smash \MoveEqLeft \lefteqn""".split()
_LEFT, _RIGHT = ([rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg")] for side in "lr")
_LEFT, _RIGHT = [*_LEFT, r"\left", r"\mleft"], [*_RIGHT, r"\right", r"\mright"]
_LAYOUT = r"\label \tag \hspace \vspace \phantom \hphantom \vphantom \color \textcolor".split()
_DISPLAYS = """equation align gather multline eqnarray split aligned gathered flalign alignat
    displaymath math subequations dmath""".split()
_SWITCHES = {rf"\{face}": rf"\math{face}" for face in ("rm", "cal", "bf", "sf", "it")}
_OTHER_MEANINGS = "law dist distr def asy asymp approx iid whp".split()
_BREAKS = ("&", r"\\")
OPERATORS = ("+", "-", "/", r"\cdot", r"\vee", r"\wedge", *COMPARISONS)


def latex_of(items: Sequence[Item]) -> str:
    return "".join(item.latex for item in items)


def word_of(item: Item) -> str:
    return latex_of(item.items or (item,))


def grouped(tokens: Sequence[Token]) -> tuple[Item, ...]:
    stack: list[tuple[Item, list[Item]]] = [(Item("", 0), [])]
    for item in _plain(tokens):
        if item.text in _OPENING:
            stack.append((item, []))
        elif item.text in (*_CLOSING, "|>", "‖>"):
            opening, inside = stack.pop()
            # An interval such as [0, 1) may stand inside an atom, but braces must match.
            if not stack or (opening.text == "{") != (item.text == "}"):
                raise Refusal(item.at, "this bracket closes nothing")
            text = opening.text[-1] + item.text[0]
            stack[-1][1].append(replace(opening, text=text, items=_tidied(inside)))
        else:
            stack[-1][1].append(item)
    if len(stack) > 1:
        raise Refusal(stack[-1][0].at, "a bracket is not closed")
    return _tidied(stack[0][1])


def _plain(tokens: Sequence[Token]) -> Iterator[Item]:
    """One spelling for each sign, with each bar's side where the author gave it."""
    gap, side, texts, k = 0, "", [token.text for token in tokens] + [""], 0
    while k < len(tokens):
        token, text, k = tokens[k], _SYNONYMS.get(texts[k], texts[k]), k + 1
        gap = max(gap, token.spaced, text == "$", 2 * (text in _SPACES))
        if text in ("<", ">", "=") and texts[k] in ("=", "~") and not tokens[k].spaced:
            text, k = text + texts[k], k + 1
        if token.text == r"\\" and texts[k] == "[" and texts[k + 1] in list("-.0123456789"):
            closing = texts.index("]", k) if "]" in texts[k:] else k
            k = closing + 1 if "".join(texts[closing - 2 : closing]) in _UNITS else k
        if text in _LEFT + _RIGHT:
            side = "<%s" if text in _LEFT else "%s>"
        elif text not in (*_SPACES, *_SILENT):
            if not (side and text == "."):
                yield Item(side % text if side and text in "|‖" else text, token.at, gap)
            gap, side = 0, ""


_UNITS = ("pt", "mm", "cm", "em", "ex", "in")


def _tidied(items: list[Item]) -> tuple[Item, ...]:
    return tuple(_joined(_with_bars(_without_layout(items))))


def _without_layout(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    rest, reasons = iter(items), ""
    if len(items) > 1 and items[0].text in _SWITCHES:
        items = [items[0], replace(items[1], gap=0), *items[2:]]
        return [
            replace(items[0], text=_SWITCHES[items[0].text]),
            Item("{}", items[0].at, items=_tidied(items[1:])),
        ]
    for item in rest:
        if item.text not in (*_LAYOUT, r"\begin", r"\end", r"\stackrel", r"\overset", r"\underset"):
            kept.append(item)
            continue
        argument = next((each for each in rest if each.text != "*"), item)
        if item.text in (r"\begin", r"\end"):
            if (name := word_of(argument).rstrip("*")) not in _DISPLAYS:
                raise Refusal(item.at, f"the environment {name[:20]} is not supported")
            next(rest, None) if name == "alignat" and item.text == r"\begin" else None
        elif item.text not in _LAYOUT:
            sign = word_of(next(rest, item))
            if sign not in COMPARISONS or not _is_a_reason(argument, sign, reasons):
                raise Refusal(item.at, f"{item.text} is read only as a reason over a comparison")
            kept.append(Item(sign, item.at))
            reasons += word_of(argument)
    return kept


def _is_a_reason(label: Item, sign: str, earlier: str) -> bool:
    """A letter, a sign or a word such as "law" over a comparison changes its meaning."""
    text = word_of(label)
    if text.startswith(("(", r"\eqref", r"\ref")):
        return sign != "=" or text != "(d)" or "(c)" in earlier
    word = re.sub(r"\\(text|math)[a-z]* |\\rm |[{}.]", "", text).lower()
    is_short = sum(map(str.isalpha, word)) in (1, 2)
    return not (is_short or "\\" in word or word.strip("()") in _OTHER_MEANINGS)


def _with_bars(items: list[Item]) -> list[Item]:
    """A bar closes the last open one, unless an operand must follow. Others stay as they are."""
    done: list[Item] = []
    waiting: list[int] = []
    for item in items:
        can_close = (
            bool(waiting)
            and done[waiting[-1]].text == item.text
            and done[-1].text not in (*OPERATORS, "|", "‖")
        )
        if can_close:
            start = waiting.pop()
            opening, inside = done[start], tuple(_joined(done[start + 1 :]))
            is_double = item.text == "|" and [each.text for each in inside] == ["||"]
            text, inside = ("‖‖", inside[0].items or ()) if is_double else (item.text * 2, inside)
            done[start:] = [replace(opening, text=text, items=inside)]
        else:
            waiting += [len(done)] * (item.text in ("|", "‖"))
            done.append(item)
    return done


def _joined(items: list[Item]) -> Iterator[Item]:
    """A new row, a column or a wide space goes on with the formula only beside an operator."""
    runs = [list(run) for _, run in groupby(items, key=lambda item: item.text in _BREAKS)]
    texts, end = [item.text for item in items], 0
    for k, run in enumerate(runs):
        end += len(run)
        if run[0].text not in _BREAKS:
            goes_on = k + 2 < len(runs) and runs[k + 2][0].text in COMPARISONS
            yield from run[:-1] if goes_on and run[-1].text == "," else run
        elif 0 < k < len(runs) - 1:
            before, after = runs[k - 1][-1].text, texts[end]
            if before not in OPERATORS and after not in OPERATORS:
                yield replace(run[-1], text=";")
            elif after in "+-" and before not in COMPARISONS:
                row = takewhile(r"\\".__ne__, texts[end:])
                if before == "-" or all(set(x) & set(COMPARISONS) for x in (row, texts[:end])):
                    cause = "this could go on with the formula or start one; join it or add a comma"
                    raise Refusal(run[-1].at, cause)
