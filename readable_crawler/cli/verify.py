"""`verify`: check an archive's files against each other, and repair its ledger."""

import argparse
import shlex
from contextlib import closing
from pathlib import Path
from typing import Any

from .terminal import harmless

_LISTED_PROBLEMS = 100
_EXAMPLES = """examples:
  readable-crawler verify archive
  readable-crawler verify archive --repair     after the ledger was lost, or restored from an older backup
"""


def add_commands(subparsers: Any) -> None:
    purpose = "check an archive's ledger, records, responses and pictures"
    parser = subparsers.add_parser("verify", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("archive", type=Path, metavar="DIR", help="the archive")
    parser.add_argument("--repair", action="store_true", help="rebuild what can be rebuilt, and keep the old ledger")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ..archive.verify import lock_for_verifying, verify

    with closing(lock_for_verifying(args.archive)):
        result = verify(args.archive)
        losses = []
        if result.problems and args.repair:
            losses = _repair(args.archive)
            result = verify(args.archive)
    problems = [*losses, *result.problems]
    for line in problems[:_LISTED_PROBLEMS]:
        print(harmless(line))
    if len(problems) > _LISTED_PROBLEMS:
        print(f"and {len(problems) - _LISTED_PROBLEMS:,} more")
    if not result.problems:
        print(f"The archive is sound. Revisions checked: {result.revisions:,}; pictures: {result.pictures:,}.")
    elif args.repair:
        print("The next crawl with images=download fetches the missing pictures again.")
    elif not any("--repair" in line for line in problems):
        print(harmless(f"`readable-crawler verify {shlex.quote(str(args.archive))} --repair` rebuilds what it can."))
    return 1 if problems else 0


def _repair(folder: Path) -> list[str]:
    """Returns a line for each thing that is lost."""
    from ..archive.repair import repair

    result = repair(folder)
    lines = {
        f"Revisions recovered from the records: {result.recovered:,}. `export -o` adds those that a feed lacks.": (
            result.recovered
        ),
        f"Records extracted again from their responses: {result.rebuilt:,}.": result.rebuilt,
        f"Revisions left without their responses: {result.without_responses:,}.": result.without_responses,
        f"The old ledger is kept as {result.old_ledger}.": result.old_ledger,
    }
    for line, applies in lines.items():
        if applies:
            print(harmless(line))
    return result.losses
