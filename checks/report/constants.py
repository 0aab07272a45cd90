"""What `minimax constants` prints: the printed constants, then the ledger."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction

from flint import arb
from rich.console import Console
from rich.table import Table
from rich.text import Text

from checks.paper.constants.brackets import Comparison
from checks.paper.constants.ledger import (
    CONCLUSIONS,
    FROM_THE_KERNEL,
    INPUTS,
    PROOFS,
    Ledger,
    Row,
)
from checks.paper.constants.overrides import Doubt

PRINTED_NOTE = (
    "Each step is taken alone, from the repaired steps before it, so a display whose constant is "
    "'too small' may still be true by another route. 'needed' is what the repaired proof uses. "
    "The best constant lies between the refuted value and the proved one. 'sharp' means within 1% "
    "of a refuted value. A star marks a value that is counted exactly for small sizes, not proved."
)
KERNEL_NOTE = (
    f"{', '.join(FROM_THE_KERNEL)} depend on the kernel, through alpha, c_lambda and the "
    "eigenfunctions. Their defaults are the reference kernel's: for another kernel, set them too."
)


def value_text(value: arb) -> str:
    return str(value.str(4, radius=False)).replace("e+", "e")


def side_text(value: Fraction | None) -> str:
    return "-" if value is None else f"{float(value):.6g}"


def working_side(comparison: Comparison) -> str:
    value = comparison.bracket.proved_at
    return side_text(value) + ("*" if value and comparison.constant.exact else "")


def place_text(comparison: Comparison) -> str:
    """The piece of the formula that holds the constant, with K in the constant's place."""
    before, _, rest = comparison.constant.place.partition("{")
    piece = f"{before}K{rest.partition('}')[2]}"
    return piece + "...)" * (piece.count("(") - piece.count(")"))


def conclusions(ledger: Ledger, doubts: Sequence[Doubt] = ()) -> list[str]:
    """What each theorem's constant comes to and depends on, and where it is lost."""
    lines = [
        f"c of {title} is {value_text(ledger.rows[name].value)}. "
        f"It depends on {', '.join(ledger.rows[name].depends_on)}."
        for name, title in CONCLUSIONS.items()
        if name not in _withheld(doubts)
    ]
    for proof in PROOFS:
        if any(doubt.proof == proof for doubt in doubts):
            lines.append(f"{proof} gets no constant, as its proof does not stand at these values.")
            continue
        losses = (
            f"{row.entry.name} (10^{row.loss:.1f}, {row.entry.role})"
            for row in ledger.largest_losses(proof)
            if row.loss
        )
        lines.append(f"{proof} loses most at {'; '.join(losses)}.")
    return lines


def _withheld(doubts: Sequence[Doubt]) -> set[str]:
    """The constants of a proof that does not stand."""
    return {entry.name for doubt in doubts for entry in PROOFS[doubt.proof]}


def _doubt_lines(doubt: Doubt) -> list[str]:
    verb = "fails" if doubt.verdict == "refuted" else "was not proved"
    point = [f"  {name} = {value}" for name, value in (doubt.witness or {}).items()]
    return [
        f"The step {doubt.claim} {verb} at these values. It needs",
        f"  {doubt.relation}",
        *(["but here", *point] if point else []),
        "",
    ]


def print_comparisons(out: Console, comparisons: Sequence[Comparison]) -> None:
    out.print("Printed constants", style="bold")
    out.print(PRINTED_NOTE)
    table = Table(box=None, padding=(0, 1, 0, 0))
    table.add_column("claim, and the place of the constant K", overflow="fold")
    for title in ("printed", "needed", "refuted", "proved", ""):
        table.add_column(title, no_wrap=True)
    for each in comparisons:
        table.add_row(
            Text.assemble((each.constant.claim, "bold"), "  ", place_text(each)),
            str(each.constant.value),
            str(each.constant.needed),
            side_text(each.bracket.refuted_at),
            working_side(each),
            Text(each.standing, "bold red" if each.standing.startswith("too") else ""),
        )
    out.print(table)
    out.print()


def print_ledger(out: Console, ledger: Ledger, doubts: Sequence[Doubt]) -> None:
    out.print("Inputs, with sigma = R = 1 (change one with --set NAME=VALUE)", style="bold")
    _grid(out, [(name, value_text(x), INPUTS[name].meaning) for name, x in ledger.inputs.items()])
    out.print(KERNEL_NOTE)
    for proof, entries in PROOFS.items():
        if entries[0].name in _withheld(doubts):
            continue
        out.print(f"\nLedger of {proof}, by the paper's repaired route", style="bold")
        rows = (ledger.rows[entry.name] for entry in entries)
        _grid(out, [(row.entry.name, value_text(row.value), _account(row)) for row in rows])
    out.print()
    for line in [
        *(x for doubt in doubts for x in _doubt_lines(doubt)),
        *conclusions(ledger, doubts),
    ]:
        out.print(line)


def _account(row: Row) -> str:
    if row.overridden:
        return f"set by you, and {row.entry.claim} was proved again with it"
    moved = f"\nmoved from {value_text(row.default)}" if row.moved else ""
    return f"= {row.entry.formula}\n{row.entry.role}: {row.entry.claim}{moved}"


def _grid(out: Console, rows: Sequence[tuple[str, str, str]]) -> None:
    table = Table.grid(padding=(0, 2))
    for _ in range(3):
        table.add_column(overflow="fold")
    for name, value, account in rows:
        table.add_row(f" {name}", value, account)
    out.print(table)


def constants_document(
    comparisons: Sequence[Comparison], ledger: Ledger, doubts: Sequence[Doubt]
) -> dict[str, object]:
    def number(value: Fraction | arb | None) -> float | None:
        return None if value is None or not abs(value) < 10**308 else float(value)

    withheld = _withheld(doubts)
    return {
        "doubts": list(map(asdict, doubts)),
        "constants": [
            {
                "claim": each.constant.claim,
                "place": place_text(each),
                "printed": number(each.constant.value),
                "needed": number(each.constant.needed),
                "refuted_at": number(each.bracket.refuted_at),
                "proved_at": None if each.constant.exact else number(each.bracket.proved_at),
                "counted_at": number(each.bracket.proved_at) if each.constant.exact else None,
                "standing": each.standing,
                "witness": each.bracket.witness and dict(each.bracket.witness),
                "summary": each.bracket.summary,
            }
            for each in comparisons
        ],
        "inputs": {name: number(value) for name, value in ledger.inputs.items()},
        "ledger": [
            {
                "name": name,
                "expression": str(row.entry.expression),
                "value": None if name in withheld else number(row.value),
                "digits": None if name in withheld else value_text(row.value),
                "claim": None if row.overridden else row.entry.claim,
                "depends_on": row.depends_on,
                "decades_lost": row.loss,
                "moved": row.moved,
            }
            for name, row in ledger.rows.items()
        ],
    }
