"""`import`: keep the articles in WARC files and folders of saved pages."""

import argparse
import sys
import time
from contextlib import closing
from typing import TYPE_CHECKING, Any

from .._startup import begin_loading
from .crawl import add_feed_flags, add_scrapy_flags, scrapy_settings
from .terminal import PROGRAM, counted, tell

if TYPE_CHECKING:
    from rich.status import Status

    from ..crawl.imports import ImportProgress

_SECONDS_BETWEEN_LINES = 30
_EXAMPLES = f"""examples:
  {PROGRAM} import crawl.warc.gz -o articles.jsonl
  {PROGRAM} import mirror/ -a scope=site -o vault/:markdown
  {PROGRAM} import s3://bucket/warcs/ --archive archive -a languages=en,de -a shard=1/4
"""


def add_commands(subparsers: Any) -> None:
    purpose = "keep the articles in WARC or WACZ files, or in folders of saved pages"
    parser = subparsers.add_parser("import", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or either in s3://")
    add_feed_flags(parser)
    add_scrapy_flags(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    begin_loading()
    from ..crawl.imports import DEFAULT_FOLDER, ImportProgress, run_import

    arguments = dict(args.arguments) | ({"archive": args.archive} if args.archive else {})
    feeds, settings, progress = args.overwrite_output or args.output or [], scrapy_settings(args), ImportProgress()
    if not (feeds or "archive" in arguments or "FEEDS" in settings):
        feeds = [f"{DEFAULT_FOLDER}:markdown"]
        tell(f"no -o and no archive given: writing Markdown files to {DEFAULT_FOLDER}")
    with closing(_ProgressLine(progress)) as line:
        overwrite = bool(args.overwrite_output)
        status = run_import(
            args.paths, arguments, feeds, settings, overwrite=overwrite, progress=progress, on_progress=line.show
        )
    stored = f"{progress.new:,} new and {progress.changed:,} changed articles"
    tell(f"imported {stored} from {counted(progress.pages, 'page')} in {counted(progress.files, 'file')}")
    if progress.left_out:
        tell("left out: " + ", ".join(f"{reason} {count:,}" for reason, count in progress.left_out.most_common()))
    problems = progress.problems
    if not (problems or progress.pages or "shard" in arguments or status.code):
        problems = ["there is no web page in these files"]
    for problem in problems:
        tell(f"error: {problem}")
    return status.code or int(bool(problems))


class _ProgressLine:
    """A live line on a terminal; elsewhere, a line now and then."""

    def __init__(self, progress: "ImportProgress") -> None:
        self._progress = progress
        self._status: Status | None = None
        self._is_live = sys.stderr.isatty()
        self._due = time.monotonic() + (0 if self._is_live else _SECONDS_BETWEEN_LINES)

    def show(self) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + (0.2 if self._is_live else _SECONDS_BETWEEN_LINES)
        progress = self._progress
        if progress.done:
            line = f"{progress.done:,} of {progress.pages:,} pages done, {progress.new + progress.changed:,} stored"
        else:
            line = f"reading file {progress.files + 1:,} of {progress.all_files:,}: {progress.pages:,} pages"
        if not self._is_live:
            tell(line)
        elif self._status:
            self._status.update(line)
        else:
            from rich.console import Console

            self._status = Console(stderr=True).status(line)
            self._status.start()

    def close(self) -> None:
        if self._status:
            self._status.stop()
