from pathlib import Path
from typing import Annotated

import typer

from checks.cli.options import AsJson


def verify(
    ids: Annotated[
        list[str] | None,
        typer.Argument(help="Statements of the paper, or a proof file or folder. Default: all."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="For a proof file: the seconds for each step.")
    ] = 60,
    as_json: AsJson = False,
) -> None:
    """Give every statement of the paper, or of your own proof, a computed verdict.

    Exits 1 if a verdict differs from the recorded one or a mutant survives. A fault of the paper
    that is already recorded does not fail the run. In a proof file every step must hold.

    \b
    Examples:
      minimax verify
      minimax verify eq-26 lemma-1
      minimax verify mine.proof
    """
    paths = [
        x
        for x in map(Path, ids or ())
        if x.suffix == ".proof" or "/" in str(x) or any(x.glob("*.proof"))
    ]
    if paths and len(ids or ()) > 1:
        raise ValueError("give one proof file, or one folder of them, and nothing else")
    raise typer.Exit(
        _proof_file(paths[0], timeout, as_json) if paths else _paper(ids or [], as_json)
    )


def _paper(ids: list[str], as_json: bool) -> int:
    from checks.paper import catalogue, verification
    from checks.report.terminal import console, counting, print_json
    from checks.report.verdicts_json import verdicts_document
    from checks.report.verdicts_summary import print_summary

    claims = catalogue.select(ids)
    with counting("Checking claims") as progress:
        results = verification.verify(claims, progress)
    if as_json:
        print_json(verdicts_document(results))
    else:
        print_summary(console(), results)
    return int(any(result.problems for result in results))


def _proof_file(path: Path, timeout: float, as_json: bool) -> int:
    from checks.proofs.reading import read_paper
    from checks.proofs.source import files_of
    from checks.proofs.verdicts import Verifier
    from checks.report.proof_files import print_proof_summary, proof_document
    from checks.report.terminal import console, counting, print_json

    verifier = Verifier(read_paper(files_of(path)), timeout)
    with counting("Checking steps") as progress:
        results = verifier.results(verifier.joined, progress)
    if as_json:
        print_json(proof_document(results))
    else:
        print_proof_summary(console(), verifier.paper.title, results)
    return int(any(result.problems for result in results))
