"""The `readable-crawler` command: choose a subcommand, and turn its errors into one line and an exit status."""

import argparse
import difflib
import io
import os
import signal
import sys
from collections.abc import Collection, Sequence
from typing import Any, NoReturn

from .._version import __version__
from ..extraction.errors import ReadableError, UsageError
from . import crawl, export, extract, find, forget, imports, serve, show, status, verify
from .terminal import PROGRAM, tell

# Each imports what is slow only when it runs.
_COMMAND_MODULES = (extract, crawl, imports, status, find, show, export, forget, verify, serve)
_DEFAULT_COMMAND = "extract"
_CLOSED_PIPE = 128 + 13  # as if stopped by SIGPIPE, which Windows does not have
_EXAMPLES = f"""\
examples:
  {PROGRAM} page.html --markdown               one saved page (extract is the default command)
  {PROGRAM} https://example.com/story --json   one article from the web, with all its pages
  {PROGRAM} crawl https://example.com -o articles/:markdown
  {PROGRAM} crawl -a sources=sites.toml --archive archive -o articles.jsonl
  {PROGRAM} status archive
  {PROGRAM} search archive tide gauge
  {PROGRAM} serve --archive archive            read the archive in a browser

`{PROGRAM} COMMAND --help` says more about each."""


class _Parser(argparse.ArgumentParser):
    """Subcommands' parsers are of this class too."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        options.setdefault("allow_abbrev", False)  # what works today would break with tomorrow's new flag
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except ReadableError as error:
        tell(f"error: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        tell(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error.strerror or error}")
        return 1


def _run(argv: list[str]) -> int:
    parser = _Parser(prog=PROGRAM, description="Keep the web's articles, whole and clean.", epilog=_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _COMMAND_MODULES:
        module.add_commands(commands)
    if not argv:
        parser.print_help(sys.stderr)
        return 2
    if argv[0] in ("-h", "--help", "--version"):
        parser.parse_args(argv)  # prints and exits
    name, rest = _split_command(argv, commands.choices)
    # Parsed by the command's own parser, so that URLs and flags may alternate and errors point to its help.
    command = commands.choices[name]
    arguments = command.parse_intermixed_args((command.get_default("prepare") or list)(rest))
    status: int = arguments.run(arguments)
    return status


def _split_command(argv: list[str], commands: Collection[str]) -> tuple[str, list[str]]:
    first = argv[0]
    if first in commands:
        return first, argv[1:]
    if first.isalpha() and not os.path.lexists(first) and (close := difflib.get_close_matches(first, commands, n=1)):
        raise UsageError(f"{first!r} is neither a command nor a file; did you mean {close[0]!r}?")
    return _DEFAULT_COMMAND, argv
