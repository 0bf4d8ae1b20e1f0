"""`crawl` and `discover`: the `news` spider, from any folder."""

import argparse
from typing import Any

from .._startup import begin_loading
from ..extraction.errors import UsageError

_CRAWL_EXAMPLES = """examples:
  readable-crawler crawl https://example.com/                 Markdown files in articles/
  readable-crawler crawl https://example.com/feed -o news.jsonl -a since=7d
  readable-crawler crawl -a sources=sites.toml --archive archive -o s3://bucket/news/:jsonl
"""
_DISCOVER_EXAMPLES = """examples:
  readable-crawler discover https://example.com/ -a depth=1 -a deny=/video/
"""


def add_commands(subparsers: Any) -> None:
    crawl = _add_command(subparsers, "crawl", "find a site's articles and store them", _CRAWL_EXAMPLES)
    crawl.add_argument(
        "-o", "--output", action="append", metavar="FEED", help="news.jsonl, all.md, folder/:markdown or s3://..."
    )
    crawl.add_argument("--archive", metavar="DIR", help="the folder that remembers across runs")
    discover = _add_command(subparsers, "discover", "list the articles that a crawl would fetch", _DISCOVER_EXAMPLES)
    discover.set_defaults(output=None, archive=None, stores=False)


def _add_command(subparsers: Any, name: str, purpose: str, examples: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=purpose, description=purpose, epilog=examples, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("urls", nargs="*", metavar="URL", help="an article, home page, section, feed or sitemap")
    for flag, dest, meaning in (("-a", "arguments", "a spider argument"), ("-s", "settings", "a Scrapy setting")):
        parser.add_argument(
            flag, dest=dest, action="append", default=[], type=name_and_value, metavar="NAME=VALUE", help=meaning
        )
    parser.set_defaults(run=_run, stores=True)
    return parser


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
    return run_crawl(arguments, args.output or [], dict(args.settings), discover=not args.stores)
