"""`export`: any feed, from an archive."""

import argparse
from typing import Any

from ..extraction.errors import UsageError
from .crawl import name_and_value
from .terminal import tell

_EXAMPLES = """examples:
  readable-crawler export archive -o articles.jsonl           adds what the file lacks
  readable-crawler export archive -o vault/:markdown --since 30d
  readable-crawler export archive -o s3://bucket/news/:jsonl --reextract
"""


def add_commands(subparsers: Any) -> None:
    purpose = "write feeds from an archive, without fetching anything"
    parser = subparsers.add_parser("export", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("archive", metavar="DIR", help="the archive")
    feeds = parser.add_mutually_exclusive_group(required=True)
    feeds.add_argument("-o", "--output", action="append", metavar="FEED", help="add to this feed what it lacks")
    feeds.add_argument("-O", "--overwrite-output", action="append", metavar="FEED", help="write this feed afresh")
    parser.add_argument("--since", metavar="WHEN", help="only revisions fetched since a date, or within an age like 7d")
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
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from .._values import parse_since
    from ..crawl.export import ExportJob, run_export
    from ..sites.registry import check_rules

    since = parse_since(args.since) if args.since else None
    if args.rules:
        if not args.reextract:
            raise UsageError("--rules needs --reextract")
        check_rules(args.rules)
    job = ExportJob(
        archive=args.archive,
        feeds=args.output or args.overwrite_output,
        overwrite=not args.output,
        since=since,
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
    tell(f"exported {result.revisions:,} {'record' if result.revisions == 1 else 'records'}{kept}")
    return 0
