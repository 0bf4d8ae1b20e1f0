"""`export`: any feed, from an archive."""

import argparse
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..extraction.errors import UsageError
from .crawl import _pair
from .terminal import tell

if TYPE_CHECKING:
    from scrapy.settings import Settings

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
        type=_pair,
        metavar="NAME=VALUE",
        help="a Scrapy setting, such as AWS_ENDPOINT_URL",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    import asyncio

    from ..archive.archive import Archive
    from ..crawl._feeds import check_feeds
    from ..crawl._feeds.export import Export, own_extractors, run_export
    from ..crawl._sources import parse_since
    from ..sites.registry import check_rules

    since = parse_since(args.since) if args.since else None
    if args.rules:
        if not args.reextract:
            raise UsageError("--rules needs --reextract")
        check_rules(args.rules)
    settings = _settings(args)
    extractors = own_extractors(settings)
    check_feeds(settings)
    with closing(Archive.open(args.archive, create=False)) as archive:
        overrides = {"rules": args.rules} if args.rules else {}
        export = Export(
            archive=archive, since=since, reextract=args.reextract, overrides=overrides, extractors=extractors
        )
        asyncio.run(run_export(export, settings))
    for line in export.warnings:
        tell(f"warning: {line}")
    for line in export.errors:
        tell(f"error: {line}")
    if export.errors:
        return 1
    kept = f"; {export.left_alone:,} were there already, or had been edited or deleted" if export.left_alone else ""
    tell(f"exported {export.revisions:,} {'record' if export.revisions == 1 else 'records'}{kept}")
    return 0


def _settings(args: argparse.Namespace) -> "Settings":
    from scrapy.exceptions import UsageError as ScrapyUsageError
    from scrapy.settings import Settings
    from scrapy.utils.conf import feed_process_params_from_cli

    from .. import settings as ours

    settings = Settings({name: value for name, value in vars(ours).items() if name.startswith("FEED_")})
    settings.setdict(dict(args.settings), priority="cmdline")
    try:
        feeds = feed_process_params_from_cli(settings, args.output, overwrite_output=args.overwrite_output)
    except ScrapyUsageError as error:
        raise UsageError(str(error)) from None
    settings.set("FEEDS", feeds, priority="cmdline")
    return settings
