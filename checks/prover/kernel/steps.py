"""What a proof is made of, and how it can be wrong."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from checks.prover.syntax import Expression, Relation, Statement


@dataclass(frozen=True)
class Step:
    """`rule`, applied to the steps labelled `uses` and to `terms`, shows the relation `shows`.

    A `noted` step also settles the side conditions of later steps. `blocks` are sub-proofs.
    """

    label: int
    rule: str
    shows: Relation
    uses: tuple[int, ...] = ()
    terms: tuple[Expression, ...] = ()
    noted: bool = False
    blocks: tuple[tuple[Step, ...], ...] = ()


@dataclass(frozen=True)
class Certificate:
    """`point` says where the conditions hold. It is for the evaluator, and not the kernel."""

    statement: Statement
    steps: tuple[Step, ...]
    point: Mapping[str, str] | None = None


class InvalidCertificate(ValueError):
    """The certificate proves nothing. The message is one line."""


class Refused(Exception):
    """A rule does not apply, or a term is past a limit on size."""


def insist(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)
