"""`export`: any feed, from an archive."""

import argparse
from typing import Any

from ..archive.errors import ArchiveError
from ..extraction.errors import UsageError
from .crawl import name_and_value
from .selection import add_selection_flags, open_reader, read_selection
from .terminal import counted, tell

_EXAMPLES = """examples:
  readable-crawler export archive -o articles.jsonl           adds what the file lacks
  readable-crawler export archive -o vault/:markdown --since 30d --local-links
  readable-crawler export archive -O manual.epub --under https://example.com/docs/
  readable-crawler export archive -O news.parquet --language en --published-since 2026-01-01
  readable-crawler export archive -o s3://bucket/news/:jsonl --reextract
"""


def add_commands(subparsers: Any) -> None:
    purpose = "write feeds from an archive, without fetching anything"
    parser = subparsers.add_parser("export", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("archive", metavar="DIR", help="the archive")
    feeds = parser.add_mutually_exclusive_group(required=True)
    feeds.add_argument("-o", "--output", action="append", metavar="FEED", help="add to this feed what it lacks")
    feeds.add_argument("-O", "--overwrite-output", action="append", metavar="FEED", help="write this feed afresh")
    parser.add_argument("--latest", action="store_true", help="only the latest revision of each article")
    parser.add_argument("--local-links", action="store_true", help="point links between archived pages at their notes")
    parser.add_argument("--reextract", action="store_true", help="run today's extractor over the stored responses")
    parser.add_argument("--rules", metavar="FILE", help="site rules for --reextract, in place of the crawl's")
    parser.add_argument(
        "-s",
        dest="settings",
        action="append",
        default=[],
        type=name_and_value,
        metavar="NAME=VALUE",
        help="a Scrapy setting, such as AWS_ENDPOINT_URL",
    )
    add_selection_flags(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ..crawl.export import ExportJob, run_export
    from ..sites.registry import check_rules

    selection = read_selection(args)
    if args.rules:
        if not args.reextract:
            raise UsageError("--rules needs --reextract")
        check_rules(args.rules)

    def select(latest: bool) -> list[int]:
        with open_reader(args.archive) as reader:
            serials = list(reader.selected_revisions(selection, latest=latest))
            if reader.problems:
                raise ArchiveError(f"the selection would lack some articles: {reader.problems[0]}")
            return serials

    job = ExportJob(
        archive=args.archive,
        feeds=args.output or args.overwrite_output,
        overwrite=not args.output,
        select=select,
        latest=args.latest,
        local_links=args.local_links,
        reextract=args.reextract,
        options={"rules": args.rules} if args.rules else {},
        settings=dict(args.settings),
    )
    result = run_export(job)
    for line in result.warnings:
        tell(f"warning: {line}")
    for line in result.errors:
        tell(f"error: {line}")
    if result.errors:
        return 1
    kept = f"; {result.left_alone:,} were there already, or had been edited or deleted" if result.left_alone else ""
    kept += f"; links were updated in {result.linked_notes:,}" if result.linked_notes else ""
    tell(f"exported {counted(result.revisions, 'record')}{kept}")
    return 0
