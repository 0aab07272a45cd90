from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from checks.cli.options import AsJson


def show(
    words: Annotated[
        list[str], typer.Argument(metavar="ID", help="Such as 26, (26), eq-27.2 or theorem-1.")
    ],
    proof: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A proof file or folder of your own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print one statement with its proof, or its witness and repair.

    \b
    Examples:
      minimax show 26
      minimax show risk --proof examples/thresholding.proof
    """
    if proof:
        _declaration(" ".join(words), proof, as_json)
        return
    from checks.paper import catalogue, verification
    from checks.report.claim_detail import print_claims
    from checks.report.terminal import console, counting, print_json
    from checks.report.verdicts_json import verdicts_document

    found = catalogue.find(" ".join(words))
    claims = catalogue.select(name for claim in found for name in (claim.id, claim.repair) if name)
    with counting("Checking claims") as progress:
        results = verification.verify(claims, progress)
    if as_json:
        print_json(verdicts_document(results))
    else:
        print_claims(console(), results)


def _declaration(name: str, path: Path, as_json: bool) -> None:
    from checks.proofs.reading import read_paper
    from checks.proofs.source import files_of
    from checks.proofs.verdicts import Verifier
    from checks.report.proof_files import print_declaration, proof_document
    from checks.report.terminal import console, counting, print_json

    verifier = Verifier(read_paper(files_of(path)))
    if name not in verifier.joined:
        nearest = ", ".join(get_close_matches(name[:80], verifier.joined, cutoff=0))
        raise ValueError(f"no declaration {name[:40]!r}; the nearest are {nearest}")
    with counting("Checking steps") as progress:
        results = verifier.results([name], progress)
    if as_json:
        print_json(proof_document(results))
    else:
        print_declaration(console(), results[0])
