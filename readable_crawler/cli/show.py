"""`show` and `diff`: read one article, and see how it has changed."""

import argparse
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .selection import open_reader
from .terminal import PROGRAM, harmless, harmless_json, one_line, tell

if TYPE_CHECKING:
    from ..archive.reading import Changes, DiffPiece
    from ..archive.records import Record

_SHOW_EXAMPLES = f"""examples:
  {PROGRAM} show archive 5d41402a
  {PROGRAM} show archive https://example.com/story --revision 1 --json
"""
_DIFF_EXAMPLES = f"""examples:
  {PROGRAM} diff archive 5d41402a        the last change
  {PROGRAM} diff archive 5d41402a 1      from revision 1 to the latest
  {PROGRAM} diff archive 5d41402a 1 2
"""
_BRACKETS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
_COLOURS = {"same": "", "removed": "red strike", "added": "green"}


def add_commands(subparsers: Any) -> None:
    purpose = "print one article of an archive"
    parser = subparsers.add_parser("show", help=purpose, description=purpose, epilog=_SHOW_EXAMPLES)
    _add_article_arguments(parser)
    parser.add_argument("--revision", type=int, metavar="N", help="an earlier revision, counted from 1")
    parser.add_argument("--json", action="store_true", help="print the record instead of Markdown")
    parser.set_defaults(run=_show)

    purpose = "compare two revisions of an article, word by word"
    parser = subparsers.add_parser("diff", help=purpose, description=purpose, epilog=_DIFF_EXAMPLES)
    _add_article_arguments(parser)
    parser.add_argument("old", nargs="?", type=int, metavar="FROM", help="default: the one before the latest")
    parser.add_argument("new", nargs="?", type=int, metavar="TO", help="default: the latest")
    parser.set_defaults(run=_diff)


def _add_article_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="DIR", help="the archive; a crawl may be using it")
    parser.add_argument("article", metavar="ID|URL", help="its id, the start of its id, or any of its URLs")


def _show(args: argparse.Namespace) -> int:
    with open_reader(args.archive) as reader:
        record = reader.stored.require(args.article, args.revision)
    if args.json:
        print(harmless_json(record))
        return 0
    from ..archive.notes import note

    markdown = harmless(note(record).decode())
    if sys.stdout.isatty():
        _print_in_colour(markdown)
    else:
        sys.stdout.write(markdown)
    return 0


def _print_in_colour(markdown: str) -> None:
    from rich.console import Console
    from rich.syntax import Syntax

    Console().print(Syntax(markdown, "markdown", theme="ansi_dark").highlight(markdown), end="", soft_wrap=True)


def _diff(args: argparse.Namespace) -> int:
    from ..archive.reading import compare_revisions

    with open_reader(args.archive) as reader:
        new = reader.stored.require(args.article, args.new)
        if args.old is None and new["revision"] == 1:
            tell("this article has only one revision")
            return 0
        old = reader.stored.require(new["id"], new["revision"] - 1 if args.old is None else args.old)
    lines = list(_lines(old, new, compare_revisions(old, new)))
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.text import Text

        coloured = (Text.assemble(*((one_line(text), _COLOURS[edit]) for edit, text in line)) for line in lines)
        Console().print(Text("\n").join(coloured))
    else:
        for line in lines:
            print("".join(_BRACKETS[edit].format(one_line(text)) for edit, text in line))
    return 0


def _lines(old: "Record", new: "Record", changes: "Changes") -> Iterator[list["DiffPiece"]]:
    """The two revisions, then the fields and the paragraphs that differ."""
    from ..archive.reading import DiffPiece, Edit

    for sign, record in (("---", old), ("+++", new)):
        yield [DiffPiece(Edit.SAME, f"{sign} revision {record['revision']}, fetched {record['fetched_at']}")]
    if changes.fields:
        yield []
    for name, before, after in changes.fields:
        values = (DiffPiece(Edit.REMOVED, ", ".join(before)), DiffPiece(Edit.ADDED, ", ".join(after)))
        yield [DiffPiece(Edit.SAME, f"{name}: "), *(value for value in values if value.text)]
    for paragraph in changes.paragraphs:
        if any(edit is not Edit.SAME for edit, _ in paragraph):
            yield from ([], paragraph)
