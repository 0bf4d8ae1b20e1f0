"""`forget`: take articles out of an archive's listings, searches and exports, and stop fetching them."""

import argparse
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..extraction.errors import UsageError
from .listing import print_articles
from .selection import add_selection_flags, open_reader, read_selection
from .terminal import PROGRAM, counted, tell

if TYPE_CHECKING:
    from ..archive.reading import Summary

_BYTES_REMAIN = (
    "This erases nothing: their bytes remain in the archive's files, which never change, and in feeds written earlier"
)
_EXAMPLES = f"""examples:
  {PROGRAM} forget archive --under https://example.com/ads/          lists what would be forgotten
  {PROGRAM} forget archive --under https://example.com/ads/ --yes
  {PROGRAM} forget archive 5d41402a https://example.com/junk --yes

{_BYTES_REMAIN}.
"""


def add_commands(subparsers: Any) -> None:
    purpose = "leave articles out of listings, searches, exports and later crawls"
    parser = subparsers.add_parser("forget", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("archive", metavar="DIR", help="the archive")
    parser.add_argument("articles", nargs="*", metavar="ID|URL", help="with a selection too, only those that it covers")
    parser.add_argument("--yes", action="store_true", help="forget them; without this they are only listed")
    add_selection_flags(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ..archive.archive import Archive
    from ..archive.errors import ArchiveError

    chosen = _chosen(args)
    count = counted(len(chosen), "article")
    if chosen and args.yes:
        with closing(Archive.open(args.archive, create=False)) as archive:
            archive.forget_articles([summary.id for summary in chosen])
            if not archive.commit():
                raise ArchiveError(archive.failure)
    print_articles((summary, None) for summary in chosen)
    if not chosen:
        tell("no article matches")
    elif args.yes:
        tell(f"forgot {count}. {_BYTES_REMAIN}")
    else:
        tell(f"add --yes to forget {count}. {_BYTES_REMAIN}")
    return 0


def _chosen(args: argparse.Namespace) -> list["Summary"]:
    from ..archive.reading import Selection

    selection = read_selection(args)
    if not args.articles and selection == Selection():
        raise UsageError("name the articles to forget, or select them with flags such as --site")
    with open_reader(args.archive) as reader:
        named = {reader.stored.serial(reader.stored.require_id(each)) for each in args.articles}
        return list(reader.summaries([serial for serial in reader.newest(selection) if not named or serial in named]))
