"""Item pipelines that download an article's pictures and store it in the archive."""

import asyncio
from typing import Any

from scrapy import Request, signals
from scrapy.crawler import Crawler
from twisted.internet.defer import CancelledError

from ..archive.errors import ArchiveError, cause
from ..archive.pictures import keep_picture, picture_paths
from ..archive.records import Record
from ..archive.revisions import StoreResult
from ..extraction.urls import is_web_url, same_origin, site_of
from ._feeds.backlog import FeedBacklog
from ._feeds.coordinator import FeedCoordinator
from ._feeds.destinations import OutputError
from ._own_spider import open_archive_of_own_spider
from ._sources import Source
from .items import ArticleItem
from .pipelines import _Pipeline

__all__ = ["ArchivePipeline", "ImagePipeline"]

_LEFT_PENDING = "storage_failed"  # the reason under which the spider leaves an article for the next run
_PICTURES_AT_ONCE = 4  # for each article
_MAX_PICTURE_BYTES = 32 * 2**20
_REMEMBERED_PICTURES = 10_000
_ACCEPT = "image/png,image/jpeg,image/webp,image/*;q=0.8,*/*;q=0.5"


class ImagePipeline(_Pipeline):
    """Downloads the pictures of sources with `images=download`, and gives each its `path`.

    A picture that fails keeps its link, and the record gets the warning `image_failed`.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._coordinator = FeedCoordinator.of(crawler)
        self._downloads: dict[str, asyncio.Future[str | None]] = {}
        self._abandoned = False

    async def process_item(self, item: Any) -> Any:
        source = self._context.sources.get(item["source"]) if isinstance(item, ArticleItem) else None
        if source is None or source.images != "download":
            return item
        archive = self._coordinator.archive
        stored = archive.revisions.latest(item["id"]) if archive else None
        # An article keeps the pictures that it has, since the site may have put others at their URLs.
        kept = self._existing_pictures(stored) if stored else {}
        if archive and stored:
            result = archive.judge(item, item._capture.reextracted)
            lacks_some = "image_failed" in stored["warnings"] or len(kept) < len(picture_paths(stored))
            if not (result is StoreResult.STORED or (result is StoreResult.UNCHANGED and lacks_some)):
                return item
        turns = asyncio.Semaphore(_PICTURES_AT_ONCE)

        async def add_path(image: dict[str, Any]) -> None:
            async with turns:
                if path := kept.get(image["url"]) or await self._path_of(image["url"], item["url"], source):
                    image["path"] = path
                elif "image_failed" not in item["warnings"]:
                    item["warnings"].append("image_failed")

        await asyncio.gather(*(add_path(image) for image in item["images"] if is_web_url(image["url"])))
        # Left to the next run, it becomes one revision with all its pictures.
        if archive and "image_failed" in item["warnings"] and (self._abandoned or self._coordinator.is_stopping):
            raise self._drop(_LEFT_PENDING)
        return item

    def _existing_pictures(self, record: Record) -> dict[str, str]:
        folder = self._coordinator.picture_folder()
        return {url: path for url, path in picture_paths(record).items() if (folder / path).exists()}

    async def _path_of(self, url: str, page_url: str, source: Source) -> str | None:
        if url not in self._downloads:
            if len(self._downloads) >= _REMEMBERED_PICTURES:
                del self._downloads[next(iter(self._downloads))]
            self._downloads[url] = asyncio.ensure_future(self._download(url, page_url, source))
        return await self._downloads[url]

    async def _download(self, url: str, page_url: str, source: Source) -> str | None:
        if self._coordinator.is_stopping:
            return None
        # Hosts refuse pictures without a referrer. As in a browser, another origin learns the site only.
        referrer = page_url if same_origin(url, page_url) else f"{page_url.partition(':')[0]}://{site_of(page_url)}/"
        meta = {"readable_source": source, "download_maxsize": _MAX_PICTURE_BYTES, "allow_offsite": True}
        try:
            request = Request(url, headers={"Accept": _ACCEPT, "Referer": referrer}, meta=meta)
            response = await self._crawler.engine.download_async(request)
        except CancelledError:  # the run is stopping
            self._abandoned = True
            return None
        except Exception:  # whatever the downloader and its middlewares raise costs this picture only
            response = None
        path = await self._keep(response.body) if response and response.status == 200 else None
        self._crawler.stats.inc_value(f"readable/images/{'stored' if path else 'failed'}")
        return path

    async def _keep(self, data: bytes) -> str | None:
        archive = self._coordinator.archive
        try:
            return await asyncio.to_thread(keep_picture, self._coordinator.picture_folder(), data)
        except OSError as error:
            if archive:
                archive.ledger.fail(error)
            line = archive.failure if archive else f"cannot write to the folder for temporary files: {cause(error)}"
            self._coordinator.fail(OutputError(str(line)), stops=True)
            return None


class ArchivePipeline(_Pipeline):
    """Stores each article in the spider's archive, and lets only new revisions pass on to the feeds."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._coordinator = FeedCoordinator.of(crawler)
        open_archive_of_own_spider(crawler)
        self._sending: asyncio.Future[None] | None = None
        # Pipelines are built after extensions, so this is called once Scrapy has set up the feeds.
        crawler.signals.connect(self._spider_opened, signals.spider_opened)

    def _spider_opened(self) -> None:
        if archive := self._coordinator.archive:
            self._backlog = FeedBacklog(self._crawler, archive)
            self._sending = asyncio.ensure_future(self._backlog.send())

    async def close_spider(self) -> None:
        if self._sending:
            await self._sending
            await self._backlog.send_state_changes()

    async def process_item(self, item: Any) -> Any:
        archive = self._coordinator.archive
        if archive is None or self._sending is None or not isinstance(item, ArticleItem):
            return item
        await self._sending  # so that feeds get revisions in order
        try:
            outcome = archive.store(item, item._capture)
        except ArchiveError as error:
            self._coordinator.fail(error, stops=True)
            raise self._drop(_LEFT_PENDING) from None
        if outcome is not StoreResult.STORED:
            raise self._drop(outcome.value)
        self._backlog.track(item)
        return item
