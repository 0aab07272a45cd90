"""The arguments that `check`, `replay`, `sharpest` and `rate` share."""

from pathlib import Path
from typing import Annotated

import typer

Claim = Annotated[
    str, typer.Argument(metavar="CLAIM", help='Such as "2*a*b <= a^2 + b^2", or LaTeX.')
]
Given = Annotated[
    list[str] | None,
    typer.Option("--given", metavar="COND", help='A condition, such as "0 < q < 1". Repeatable.'),
]
Integers = Annotated[
    list[str] | None,
    typer.Option("--integer", metavar="NAME", help="A variable that is whole. Repeatable."),
]
DependsOn = Annotated[
    list[str] | None,
    typer.Option("--depends-on", metavar="NAME", help="A constant may depend on this. Repeatable."),
]
Hints = Annotated[
    list[str] | None,
    typer.Option("--hint", metavar="STEP", help="A step to prove first. Repeatable."),
]
Macros = Annotated[
    Path | None,
    typer.Option(metavar="FILE", exists=True, dir_okay=False, help="A LaTeX preamble."),
]
Timeout = Annotated[float, typer.Option(metavar="S", help="The time limit, in seconds.")]

EXIT_STATUS = {"proved": 0, "refuted": 1, "undefined": 1, "unknown": 3, "vacuous": 3}


def preamble(path: Path | None) -> str:
    """Only comments and names are ever outside ASCII in a preamble, so bad bytes do no harm."""
    if path is None:
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(10**6)
