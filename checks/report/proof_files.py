"""Terminal and JSON views of the verdicts on a proof file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from rich.console import Console
from rich.text import Text

from checks.proofs.terms import shown
from checks.proofs.verdicts import Result, failure_lines

_STYLES = {"holds": "green", "false": "bold red", "gap": "bold red", "open": "bold yellow"}


def proof_document(results: Sequence[Result]) -> dict[str, object]:
    """A proof file records no mistakes: each of its steps is expected to hold."""
    return {"claims": list(map(_entry, results)), "mistakes": []}


def _entry(result: Result) -> dict[str, object]:
    step = result.declaration
    return {
        "id": step.name,
        "kind": step.kind,
        "file": step.file,
        "line": step.line,
        "verdict": result.verdict,
        "evidence": result.evidence,
        "says": step.says,
        "source": step.source or None,
        "claim": ", ".join(map(shown, step.conclusions)),
        "given": list(map(shown, step.given)),
        "fails": step.fails and shown(step.fails),
        "events": result.events,
        "uses": result.uses,
        "assumes": result.assumes,
        "witness": result.witness,
        "problems": result.problems,
        "obligations": list(map(asdict, result.obligations)),
    }


def print_proof_summary(console: Console, title: str, results: Sequence[Result]) -> None:
    """What fails comes first, then each theorem with the facts that it assumes."""
    if title:
        console.print(title, style="bold")
    for result in results:
        if result.problems:
            _print_head(console, result)
            _print_lines(console, failure_lines(result))
    theorems = [x for x in results if x.declaration.kind == "theorem" and not x.problems]
    for result in theorems:
        _print_head(console, result)
        _print_lines(console, _statement_lines(result))
    assumed = {name for result in theorems for name in result.assumes}
    for result in (each for each in results if each.declaration.name in assumed):
        _print_head(console, result)
        _print_lines(console, _statement_lines(result))
    tally = Counter(result.verdict for result in results)
    console.print("\n" + ", ".join(f"{verdict}: {count}" for verdict, count in tally.items()) + ".")


def print_declaration(console: Console, result: Result) -> None:
    _print_head(console, result)
    _print_lines(console, [*_statement_lines(result), *failure_lines(result)])
    for obligation in (each for each in result.obligations if each.proof):
        _print_lines(console, [f"Proof of {obligation.role}, {obligation.claim}:"])
        _print_lines(console, [f"  {line}" for line in obligation.proof])


def _statement_lines(result: Result) -> list[str]:
    step = result.declaration
    rows = {
        "": step.says,
        "States: ": ", ".join(map(shown, step.conclusions)),
        "Given: ": ", ".join(map(shown, step.given)),
        "Under: ": ", ".join(map(shown, dict.fromkeys(step.standing))) * (step.kind == "theorem"),
        "On the events: ": ", ".join(result.events),
        "Fails with probability at most: ": shown(step.fails) if step.fails else "",
        **{
            f"{x} depends only on: ": ", ".join(sorted(y)) or "numbers"
            for x, y in step.constants.items()
        },
        "Source: ": step.source,
        "Assumes: ": ", ".join(result.assumes),
    }
    return [label + text for label, text in rows.items() if text]


def _print_head(console: Console, result: Result) -> None:
    step = result.declaration
    letters = ", ".join(each.name[:-1] for each in step.parameters)
    evidence = f" ({result.evidence})" * (result.evidence != "none")
    name = f"\n{step.kind} {step.name}" + f"({letters})" * bool(letters)
    console.print(
        Text.assemble(
            (name, "bold"), " ", (result.verdict + evidence, _STYLES.get(result.verdict, ""))
        )
    )


def _print_lines(console: Console, lines: Sequence[str]) -> None:
    for line in lines:
        indent = 2 + len(line) - len(line.lstrip())
        for k, part in enumerate(Text(line.strip()).wrap(console, console.width - indent - 2)):
            console.print(" " * (indent + 2 * bool(k)) + part.plain.rstrip())
