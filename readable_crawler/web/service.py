"""Turn a request into a record, with the work kept away from the event loop and from other requests."""

import asyncio
from contextlib import suppress

from .._workers import WorkerPool
from ..archive.json import json_line
from ..extraction.decoding import MAX_PAGE_BYTES
from ..extraction.errors import ReadableError
from ..extraction.options import ExtractOptions
from ..fetching.addresses import AddressPolicy
from ..fetching.article import fetch_article
from ..fetching.options import DynamicOptions
from .jobs import extract_record
from .problems import Problem, Refusal
from .schema import ExtractRequest

# Whatever the number of cores: slow pages then share them with quick ones, instead of making those wait.
WORKERS = 8
FETCHES_AT_ONCE = 32
SECONDS_A_PAGE = 60


class Service:
    def __init__(self, allow_private: bool, rules: str | None) -> None:
        self._policy = AddressPolicy("allow" if allow_private else "refuse")
        self._rules = rules
        self._pool = WorkerPool(WORKERS, SECONDS_A_PAGE)
        self._fetches = asyncio.Semaphore(FETCHES_AT_ONCE)

    async def warm_up(self) -> None:
        """Start one worker, so that the first request does not wait for its imports."""
        with suppress(ReadableError):
            await self._pool.run(extract_record, "<p>Ready.</p>", None, ExtractOptions(markdown=True))

    async def record(self, request: ExtractRequest) -> bytes:
        options = ExtractOptions(**request.given("options"), rules=self._rules)
        if (page := request.page) is not None:
            if len(page) > MAX_PAGE_BYTES:
                raise Refusal(Problem.TOO_LARGE, f"the page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
            return await self._pool.run(extract_record, page, request.url, options, request.saved_pictures)
        assert request.url is not None
        fetching = DynamicOptions(**request.given("dynamic_options"))
        async with self._fetches:
            article = await fetch_article(request.url, fetching, options, policy=self._policy, run=self._pool.run)
        return json_line(article.to_dict())

    def close(self) -> None:
        self._pool.close()
