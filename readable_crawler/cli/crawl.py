"""`crawl` and `discover`: our spiders, from any folder."""

import argparse
from typing import Any

from .._startup import begin_loading
from ..extraction.errors import UsageError

_CRAWL_EXAMPLES = """examples:
  readable-crawler crawl https://example.com/                 Markdown files in articles/
  readable-crawler crawl https://example.com/feed -o news.jsonl -a since=7d
  readable-crawler crawl -a sources=sites.toml --archive archive -o s3://bucket/news/:jsonl
  readable-crawler crawl --spider pages -a sources=bookmarks.html -O pages.jsonl
"""
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_DISCOVER_EXAMPLES = """examples:
  readable-crawler discover https://example.com/ -a depth=1 -a deny=/video/
"""


def add_commands(subparsers: Any) -> None:
    crawl = _add_command(subparsers, "crawl", "find a site's articles and store them", _CRAWL_EXAMPLES)
    crawl.add_argument(
        "--spider",
        choices=("news", "pages"),
        default="news",
        help="news (the default) finds articles; pages takes exactly the URLs given",
    )
    add_feed_flags(crawl)
    discover = _add_command(subparsers, "discover", "list the articles that a crawl would fetch", _DISCOVER_EXAMPLES)
    discover.set_defaults(output=None, overwrite_output=None, archive=None, spider="discover")


def _add_command(subparsers: Any, name: str, purpose: str, examples: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=purpose, description=purpose, epilog=examples, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("urls", nargs="*", metavar="URL", help="an article, home page, section, feed or sitemap")
    add_scrapy_flags(parser)
    parser.set_defaults(run=_run)
    return parser


def add_feed_flags(parser: argparse.ArgumentParser) -> None:
    feeds = parser.add_mutually_exclusive_group()
    feeds.add_argument(
        "-o", "--output", action="append", metavar="FEED", help="news.jsonl, all.md, folder/:markdown or s3://..."
    )
    feeds.add_argument(
        "-O", "--overwrite-output", action="append", metavar="FEED", help="like -o, but replace what is there"
    )
    parser.add_argument("--archive", metavar="DIR", help="the folder that remembers across runs")


def add_scrapy_flags(parser: argparse.ArgumentParser) -> None:
    for flag, dest, meaning in (("-a", "arguments", "a spider argument"), ("-s", "settings", "a Scrapy setting")):
        parser.add_argument(
            flag, dest=dest, action="append", default=[], type=name_and_value, metavar="NAME=VALUE", help=meaning
        )
    parser.add_argument(
        "-L",
        "--loglevel",
        type=str.upper,
        choices=_LOG_LEVELS,
        metavar="LEVEL",
        help="DEBUG (every request), INFO, WARNING (the default), ERROR or CRITICAL",
    )


def scrapy_settings(args: argparse.Namespace) -> dict[str, str]:
    return dict(args.settings) | ({"LOG_LEVEL": args.loglevel} if args.loglevel else {})


def name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def _run(args: argparse.Namespace) -> int:
    begin_loading()
    from ..crawl.run import run_crawl

    arguments = dict(args.arguments)
    if args.urls:
        arguments["start"] = " ".join([*args.urls, arguments.get("start", "")]).strip()
    if args.archive:
        arguments["archive"] = args.archive
    if not arguments.keys() & {"start", "sources"}:
        raise UsageError("give a URL, or a file of them with -a sources=FILE")
    settings = scrapy_settings(args)
    feeds = args.overwrite_output or args.output or []
    return run_crawl(args.spider, arguments, feeds, settings, overwrite=bool(args.overwrite_output)).code
