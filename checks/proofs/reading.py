"""From proof files to a paper. Whatever cannot be read is refused with its file, line and cause."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from checks.proofs.declarations import (
    FIXED,
    LOCAL,
    Citation,
    Declaration,
    Definition,
    Paper,
    Parameter,
)
from checks.proofs.formulas import Formulas
from checks.proofs.source import CLAUSES, QUOTED, Block, Clause, blocks_of
from checks.prover.functions import FUNCTIONS
from checks.prover.language import parse_name
from checks.prover.language.reading import INFINITY
from checks.prover.syntax import Call, Expression, Relation, Variable, children, rational

MAX_UNFOLDED = 5000
"""Operations in a term once its definitions are unfolded, which could double at each level."""
MAX_NESTING = 20

_NAME = r"[\w.-]+"
_HEAD = rf"({_NAME})\s*(?:\((.*?)\))?\s*:(.*)"
_LET = r"([^\s(\[=:]+)\s*(?:[(\[](.*?)[)\]])?\s*:?=(.*)"
_DOTS = r"\s*(?:\.\.\.?|…)\s*"
_ALLOWED = {
    "fact": ("given", "fails", "source", "says"),
    "step": CLAUSES,
    "theorem": CLAUSES,
    "union": ("fails", "source", "says"),
    **dict.fromkeys(("let", "opaque", "random", "integer", "index", "assume"), ("says",)),
    "title": (),
}


def read_paper(files: list[Path]) -> Paper:
    blocks, reader = list(blocks_of(files)), _Reader()
    # What a name is must not depend on where that is said.
    for block in blocks:
        reader.declare(block)
    for block in blocks:
        reader.read(block)
    if not reader.paper.declarations:
        raise ValueError(f"{files[0]} has no fact, step or theorem")
    return reader.paper


@contextmanager
def _at(clause: Clause) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise clause.refusal(error) from None


class _Reader:
    def __init__(self) -> None:
        self.paper = Paper()
        self.vocabulary = self.paper.vocabulary
        self.formulas = Formulas(self.vocabulary)
        self.standing: tuple[Relation, ...] = ()
        self.shared: tuple[Relation, ...] = ()
        self.kinds: dict[str, str] = {}
        self.later: set[str] = set()
        self.sizes: dict[str, tuple[int, int, list[int]]] = {}

    def declare(self, block: Block) -> None:
        head, vocabulary = block[0], self.vocabulary
        if head.keyword not in _ALLOWED:
            cause = f"unknown declaration {head.keyword[:30]}; they are {', '.join(_ALLOWED)}"
            raise head.refusal("a clause must be indented" if head.keyword in CLAUSES else cause)
        for clause in block[1:]:
            if clause.keyword not in _ALLOWED[head.keyword]:
                raise clause.refusal(f"a {head.keyword} takes no {clause.keyword}")
        with _at(head):
            match head.keyword:
                case "index":
                    letters, count = _parts(
                        rf"(.+?)\s*(?:\bin\b|∈|=)\s*1{_DOTS}(.+)", head, "i, j in 1..d"
                    )
                    own = dict.fromkeys(self._new(letters, "index"), parse_name(count))
                    for name in {*own.values()} - {*vocabulary.indices.values()}:
                        self.standing += (Relation(Variable(name), ">=", rational(1)),)
                    vocabulary.indices |= own
                    vocabulary.integers.update(own.values())
                    self.formulas.signatures |= dict.fromkeys(own.values(), ())
                case "opaque" | "random":
                    getattr(vocabulary, head.keyword).update(self._new(head.text, head.keyword))
                case "integer":
                    vocabulary.integers.update(_names(head.text))
                case "let":
                    name, *_ = _parts(_LET, head, "name = term, or name(u) = term")
                    self.formulas.defined_later.update(self._new(name, "let"))
                case "fact" | "step" | "theorem" | "union":
                    self.later.add(_parts(_HEAD, head, "name(parameters): statement")[0])

    def _new(self, text: str, kind: str) -> list[str]:
        for name in (names := _names(text)):
            before = self.kinds.get(name)
            if name in FUNCTIONS or (before and {before, kind} != {"opaque", "random"}):
                raise ValueError(f"{name} is declared twice")
            self.kinds[name] = kind
        return names

    def read(self, block: Block) -> None:
        head = block[0]
        if head.keyword in ("fact", "step", "theorem", "union"):
            self._declaration(block)
            return
        with _at(head):
            if head.keyword == "title":
                self.paper.title = self.paper.title or _text(head)
            elif head.keyword == "assume":
                self.standing += self._relations(head, {})
                self.shared += self.formulas.shared_bounds(head.text, {})
            elif head.keyword == "let":
                self._definition(head)
            elif counts := self.kinds.keys() & self.vocabulary.indices.values():
                raise ValueError(f"the count {min(counts)} cannot be declared as anything else")

    def _definition(self, head: Clause) -> None:
        written, letters, text = _parts(_LET, head, "")
        name, scope = parse_name(written), self._scope(letters)
        if name in self.vocabulary.integers:
            raise ValueError(f"{name} is defined, so it cannot be declared an integer")
        body = self.formulas.number(text, scope)
        size, depth = self._measured(body)
        uses = [self._uses(body, each.name) for each in scope.values()]
        self.sizes[name] = size, depth + 1, uses
        self.vocabulary.definitions[name] = Definition(tuple(scope.values()), body)

    def _measured(self, node: Expression | Relation) -> tuple[int, int]:
        """Bounds on its size when unfolded, and on how deep its definitions nest."""
        inner = [self._measured(child) for child in children(node)]
        size, depth = 1 + sum(s for s, _ in inner), max((k for _, k in inner), default=0)
        if isinstance(node, Call) and node.function in self.sizes:
            body, nesting, uses = self.sizes[node.function]
            size = body + sum(k * s for k, (s, _) in zip(uses, inner, strict=True))
            depth += nesting
        if size > MAX_UNFOLDED or depth > MAX_NESTING:
            raise ValueError(
                f"definitions may nest {MAX_NESTING} deep and unfold to {MAX_UNFOLDED:,} operations"
            )
        return size, depth

    def _uses(self, node: Expression, name: str) -> int:
        """How often a parameter stands in the node once that is unfolded."""
        inner = [self._uses(child, name) for child in children(node)]
        if isinstance(node, Call) and node.function in self.sizes:
            return sum(k * n for k, n in zip(self.sizes[node.function][2], inner, strict=True))
        return sum(inner) + (node == Variable(name))

    def _scope(self, text: str) -> dict[str, Parameter]:
        names, vocabulary = _names(text), self.vocabulary
        if len(set(names)) < len(names):
            raise ValueError("a parameter is declared twice")
        if counts := set(names) & set(vocabulary.indices.values()):
            raise ValueError(f"{min(counts)} is the count of an index, and cannot be a parameter")
        counted = ((name, vocabulary.indices.get(name)) for name in names)
        return {
            x: Parameter(x + (FIXED if n else LOCAL), n, x in vocabulary.integers and not n)
            for x, n in counted
        }

    def _relations(self, clause: Clause, scope: Mapping[str, Parameter]) -> tuple[Relation, ...]:
        relations = self.formulas.relations(clause.text, scope)
        for relation in relations:
            self._measured(relation)
        return relations

    def _declaration(self, block: Block) -> None:
        head = block[0]
        with _at(head):
            name, letters, text = _parts(_HEAD, head, "")
            if name in self.paper.declarations or name in self.formulas.defined_later:
                raise ValueError(f"{name} is declared twice")
            kind: Any = head.keyword
            found = Declaration(
                kind, name, head.file, head.line, standing=self.standing, shared_bounds=self.shared
            )
            if kind == "union":
                found = self._union(found, letters, replace(head, text=text.strip()))
                scope = {each.name[:-1]: each for each in found.parameters}
            else:
                scope = self._scope(letters)
                conclusions = self._relations(replace(head, text=text), scope)
                found = replace(found, parameters=tuple(scope.values()), conclusions=conclusions)
        for clause in block[1:]:
            with _at(clause):
                found = self._with_clause(found, clause, scope)
        self.paper.declarations[name] = found

    def _union(self, union: Declaration, letters: str, head: Clause) -> Declaration:
        shape = rf"({_NAME})\s+over\s+([^\s=]+)(?:\s*(?:=|\bin\b)(.+?){_DOTS}(.+))?"
        name, letter, low, high = _parts(shape, head, "name: step over i, or over m = 0..inf")
        scope = {each.name[:-1]: each for each in self._earlier(name).parameters}
        if letters or (letter := parse_name(letter)) not in scope:
            raise ValueError(f"a union keeps the parameters of {name}, and is over one of them")
        over = scope[letter]
        if over.count and low and (low.strip(), parse_name(high)) != ("1", over.count):
            raise ValueError(f"the index {letter} runs over 1..{over.count}")
        if not (over.count or low):
            raise ValueError(f"{letter} is no index, so give its range, as in {letter} = 0..inf")
        texts = (
            [] if over.count else [low] if high.strip().lower() in (*INFINITY, "∞") else [low, high]
        )
        ends = tuple(self.formulas.number(text, scope) for text in texts)
        cited = (Citation(name, ()),)
        return replace(
            union, parameters=tuple(scope.values()), citations=cited, over=over, ends=ends
        )

    def _with_clause(
        self, found: Declaration, clause: Clause, scope: Mapping[str, Parameter]
    ) -> Declaration:
        match clause.keyword:
            case "given":
                given = found.given + self._relations(clause, scope)
                shared = found.shared_bounds + self.formulas.shared_bounds(clause.text, scope)
                return replace(found, given=given, shared_bounds=shared)
            case "hint":
                return replace(found, hints=found.hints + self._relations(clause, scope))
            case "cases":
                return replace(found, cases=found.cases + self._relations(clause, scope))
            case "source":
                return replace(found, source=f"{found.source} {_text(clause)}".strip())
            case "says":
                return replace(found, says=f"{found.says} {_text(clause)}".strip())
            case "fails" if found.fails:
                raise ValueError("it has two clauses fails")
            case "fails":
                self._measured(fails := self.formulas.number(clause.text, scope))
                return replace(found, fails=fails)
            case "constant":
                written, allowed = _parts(r"(\S+)(?:\s+of\s+(.*))?", clause, "c of alpha, eta")
                definition = self.vocabulary.definitions.get(name := parse_name(written))
                if definition is None or definition.parameters:
                    raise ValueError(f"the constant {name} needs a let, without parameters")
                return replace(
                    found, constants={**found.constants, name: frozenset(_names(allowed))}
                )
        for name, text in _citations(clause.text):
            nodes = self.formulas.terms(text) if text.strip() else []
            definition = self.vocabulary.definitions.get(name)
            wanted = (definition or self._earlier(name)).parameters
            try:
                arguments = tuple(self.formulas.together(nodes, scope, wanted))
            except ValueError as error:
                raise ValueError(f"in the citation of {name}: {error}") from None
            for argument in arguments:
                self._measured(argument)
            if definition:
                found = replace(found, unfold=(*found.unfold, Call(name, arguments)))
            else:
                found = replace(found, citations=(*found.citations, Citation(name, arguments)))
        return found

    def _earlier(self, name: str) -> Declaration:
        if name in self.paper.declarations:
            return self.paper.declarations[name]
        if name in self.later:
            raise ValueError(
                f"{name} does not come before this, and citing it could close a circle"
            )
        near = get_close_matches(name[:80], self.paper.declarations, n=1)
        raise ValueError(
            f"unknown name {name[:80]}" + "".join(f"; did you mean {x}?" for x in near)
        )


def _parts(pattern: str, clause: Clause, shape: str) -> tuple[str, ...]:
    if not (found := re.fullmatch(pattern, clause.text, re.DOTALL)):
        raise ValueError(f"write {clause.keyword} {shape}")
    return found.groups("")


def _names(text: str) -> list[str]:
    """Commas must part them, or an indented declaration would pass for more names."""
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if words := next((piece.split() for piece in pieces if len(piece.split()) > 1), None):
        raise ValueError(
            f"write a comma between {words[0][:30]} and {words[1][:30]}, or unindent it"
        )
    return list(map(parse_name, pieces))


def _text(clause: Clause) -> str:
    """Control characters go, so that a terminal shows the text as it is."""
    if not re.fullmatch(QUOTED, clause.text):
        raise ValueError(f'{clause.keyword} takes one text in double quotes, as in "..."')
    return "".join(filter(str.isprintable, " ".join(clause.text[1:-1].split())))


def _citations(text: str) -> Iterator[tuple[str, str]]:
    """Each name, and what stands in its brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character in ",;" and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    for piece in filter(str.strip, pieces):
        if not (found := re.fullmatch(rf"\s*({_NAME})\s*(?:[(\[](.*)[)\]])?\s*", piece, re.DOTALL)):
            raise ValueError(f"{piece.strip()[:60]!r} is no citation; write name or name(terms)")
        yield found[1], found[2] or ""
