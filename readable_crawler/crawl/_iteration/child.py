"""The crawl's process: run the caller's job, with one more feed that leads back to the caller."""

import json
import os
import pickle
import sys

from ..._startup import begin_loading
from ...extraction.errors import UsageError
from .protocol import CrawlEnd, CrawlJob


def main() -> None:
    begin_loading()
    # Whatever a user's component prints must not get between the records.
    to_caller = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    # Not `sys.stdin`: a thread that is still reading from that would upset the interpreter's exit.
    from_caller = os.fdopen(os.dup(0), "rb")
    from .._spider.exit_status import WRONG_CALL
    from .feed import Caller

    caller = Caller(from_caller, to_caller)
    try:
        job = pickle.load(from_caller)
    except (AttributeError, ImportError) as error:
        advice = "a crawl runs in another process, so its classes must be in a module that can be imported"
        end = CrawlEnd(WRONG_CALL, [f"{advice}: {error}"])
    else:
        caller.listen()
        try:
            end = _crawl(job, caller.settings(job.settings))
        except UsageError as error:
            end = CrawlEnd(WRONG_CALL, [str(error)])
    caller.say_last(json.dumps(end).encode() + b"\n")
    sys.exit(0)


def _crawl(job: CrawlJob, settings: dict[str, object]) -> CrawlEnd:
    from ...sites import register
    from ..run import run_crawl

    for extractor in job.site_extractors:
        register(extractor)
    ended = run_crawl(job.spider, job.arguments, [], settings, overwrite=False)
    return CrawlEnd(ended.code, ended.problems)
