"""Removes the steps that a proof does not use, and numbers the rest in order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from checks.prover.kernel.steps import Step


def pruned(steps: Sequence[Step]) -> tuple[Step, ...]:
    return _renumbered(_needed(steps, set()), {}, count(1))


def _needed(steps: Sequence[Step], used: set[int]) -> list[Step]:
    """A noted step may settle a side condition anywhere later, so it stays."""
    kept: list[Step] = []
    for step in reversed(steps):
        if (
            not kept
            or step.label in used
            or step.noted
            or step.rule in ("claim", "define", "substitute", "series_above", "series_below")
        ):
            used.update(step.uses)
            kept.append(replace(step, blocks=tuple(tuple(_needed(b, used)) for b in step.blocks)))
    return kept[::-1]


def _renumbered(
    steps: Sequence[Step], labels: dict[int, int], numbers: "count[int]"
) -> tuple[Step, ...]:
    result = []
    for step in steps:
        blocks = tuple(_renumbered(block, labels, numbers) for block in step.blocks)
        labels[step.label] = next(numbers)
        uses = tuple(labels[label] for label in step.uses)
        result.append(replace(step, label=labels[step.label], uses=uses, blocks=blocks))
    return tuple(result)
