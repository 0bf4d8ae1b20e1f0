"""`list` and `search`: find articles in an archive."""

import argparse
import difflib
import sys
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from .listing import print_articles
from .selection import add_selection_flags, open_reader, read_selection, report_problems
from .terminal import PROGRAM, tell

if TYPE_CHECKING:
    from ..archive.reading import Selection

_ROWS_ON_A_TERMINAL = 50
_LIST_EXAMPLES = f"""examples:
  {PROGRAM} list archive --site example.com --published-since 30d
  {PROGRAM} list archive --state gone --json
"""
_SEARCH_EXAMPLES = f"""examples:
  {PROGRAM} search archive tide gauge            both words, anywhere
  {PROGRAM} search archive '"tide gauge"'        the phrase
  {PROGRAM} search archive 灯台 --language ja
"""


def add_commands(subparsers: Any) -> None:
    purpose = "list an archive's articles, newest first"
    parser = subparsers.add_parser("list", help=purpose, description=purpose, epilog=_LIST_EXAMPLES)
    _add_shared_arguments(parser)
    parser.set_defaults(run=_list)

    purpose = "search an archive's articles, best first"
    parser = subparsers.add_parser("search", help=purpose, description=purpose, epilog=_SEARCH_EXAMPLES)
    flags = _add_shared_arguments(parser)
    parser.add_argument("words", nargs="+", metavar="WORDS", help="all must occur; put a phrase in double quotes")
    parser.set_defaults(run=_search, prepare=partial(_protect_words, flags))


def _add_shared_arguments(parser: argparse.ArgumentParser) -> list[str]:
    parser.add_argument("archive", metavar="DIR", help="the archive; a crawl may be using it")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    return ["-h", "--help", "--json", *add_selection_flags(parser)]


def _protect_words(flags: list[str], arguments: list[str]) -> list[str]:
    """Whatever begins with a hyphen is a word too, unless it is a flag or looks like a mistyped one."""

    def is_flag(argument: str) -> bool:
        name = argument.partition("=")[0]
        return name in flags or bool(name.startswith("--") and difflib.get_close_matches(name, flags, cutoff=0.8))

    return [f" {each}" if each.startswith("-") and not is_flag(each) else each for each in arguments]


def _list(args: argparse.Namespace) -> int:
    selection = _within_a_screen(read_selection(args), args)
    with open_reader(args.archive) as reader:
        serials = reader.newest(selection)
        print_articles(((summary, None) for summary in reader.summaries(serials)), as_json=args.json)
        _explain_count(len(serials), args)
        return report_problems(reader)


def _search(args: argparse.Namespace) -> int:
    from ..archive.reading import Query

    selection, query = _within_a_screen(read_selection(args), args), Query.parse(" ".join(args.words))
    with open_reader(args.archive) as reader:
        serials = reader.best(query, selection)
        print_articles(((hit.summary, hit.snippet) for hit in reader.hits(serials, query)), as_json=args.json)
        _explain_count(len(serials), args)
        return report_problems(reader)


def _is_cut_short(args: argparse.Namespace) -> bool:
    return args.limit is None and not args.json and sys.stdout.isatty()


def _within_a_screen(selection: "Selection", args: argparse.Namespace) -> "Selection":
    return replace(selection, limit=_ROWS_ON_A_TERMINAL) if _is_cut_short(args) else selection


def _explain_count(count: int, args: argparse.Namespace) -> None:
    if not count and sys.stderr.isatty():
        tell("no article matches")
    elif count == _ROWS_ON_A_TERMINAL and _is_cut_short(args):
        tell(f"these are the first {count}; --limit N shows more, and a pipe gets all")
