"""Scrapy settings. Ours begin with READABLE_; docs/scrapy.md explains them."""

import os as _os

from .extraction.decoding import MAX_PAGE_BYTES as _MAX_PAGE_BYTES
from .fetching import redirects as _redirects
from .fetching.user_agent import USER_AGENT as _USER_AGENT

# Or the first Set-Cookie has tldextract download the public suffix list, blocking and with no time-out.
_os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")

BOT_NAME = "readable-crawler"
COMMANDS_MODULE = "readable_crawler.crawl._commands"

READABLE_SITE_EXTRACTORS: list[str] = []
READABLE_WORKERS = 0
READABLE_INLINE_PAGES = 25
READABLE_PAGE_TIME_LIMIT = 60
READABLE_MAX_WAIT = 300
READABLE_PROGRESS = True
READABLE_ALLOW_PRIVATE = False
READABLE_BROWSER: str | None = None
READABLE_RENDER_TIMEOUT = 30
READABLE_RENDER_PAGES = 4
READABLE_FEED_TITLE: str | None = None

# Gentle with each site, and many sites at once.
USER_AGENT = _USER_AGENT
ROBOTSTXT_OBEY = True
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 1.0
DOWNLOAD_DELAY = 0.25
CONCURRENT_REQUESTS_PER_DOMAIN = 2
CONCURRENT_REQUESTS = 64  # their answers may all wait in memory at once
REACTOR_THREADPOOL_MAXSIZE = 20

# Nothing listens, and a page can lead to nothing but the web.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
REFERRER_POLICY = "strict-origin-when-cross-origin"  # as in browsers: a private feed's URL must not reach other sites
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {
    **dict.fromkeys(["http", "https"], "readable_crawler.crawl.rendering.RenderingDownloadHandler"),
    **dict.fromkeys(["data", "file", "ftp", "s3"]),
}

DOWNLOAD_MAXSIZE = _MAX_PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
DOWNLOAD_TIMEOUT = 60
DNS_TIMEOUT = 20
REDIRECT_MAX_TIMES = _redirects.MAX_REDIRECTS
METAREFRESH_MAXDELAY = _redirects.REFRESH_DELAY_LIMIT

# The spiders choose the order themselves. The default queue would scan every host for each request.
SCHEDULER_PRIORITY_QUEUE = "scrapy.pqueues.ScrapyPriorityQueue"
SCHEDULER_MEMORY_QUEUE = "scrapy.squeues.FifoMemoryQueue"
CONCURRENT_ITEMS = 2  # Scrapy starts this many tasks for each response, and ours give one item

# The summary names every failure, so the log need not.
LOG_LEVEL = "WARNING"
RETRY_GIVE_UP_LOG_LEVEL = "INFO"

DOWNLOADER = "readable_crawler.crawl.downloader.StoppableDownloader"
DOWNLOADER_MIDDLEWARES = {
    "readable_crawler.crawl.downloader.OnSiteRedirectMiddleware": 30,
    "readable_crawler.crawl.caching.CachingMiddleware": 35,
    "readable_crawler.crawl.guard.AddressGuardMiddleware": 40,
    "readable_crawler.crawl.access.SourceAccessMiddleware": 90,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "readable_crawler.crawl.politeness.PoliteRobotsMiddleware": 100,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "readable_crawler.crawl.downloader.RefreshMiddleware": 580,
    "readable_crawler.crawl.pacing.PacingMiddleware": 990,
}
SPIDER_MIDDLEWARES = {"readable_crawler.crawl.spidermiddlewares.SiteExtractorMiddleware": 950}
ITEM_PIPELINES = {
    "readable_crawler.crawl.pipelines.ExtractPipeline": 100,
    "readable_crawler.crawl.pipelines.ArticleFilterPipeline": 200,
    "readable_crawler.crawl.pipelines.DuplicatePipeline": 300,
    "readable_crawler.crawl.archiving.ImagePipeline": 700,
    "readable_crawler.crawl.archiving.ArchivePipeline": 800,
}

FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {
    **dict.fromkeys(["jsonl", "jsonlines", "jl"], "readable_crawler.crawl.exporters.JsonLinesExporter"),
    **dict.fromkeys(["markdown", "md"], "readable_crawler.crawl.exporters.MarkdownExporter"),
    "csv": "readable_crawler.crawl.exporters.CsvExporter",
    "json": "readable_crawler.crawl.exporters.JsonExporter",
    "xml": "readable_crawler.crawl.exporters.XmlExporter",
    "parquet": "readable_crawler.crawl.document_exporters.ParquetExporter",
    "epub": "readable_crawler.crawl.document_exporters.EpubExporter",
    "atom": "readable_crawler.crawl.document_exporters.AtomExporter",
}
FEED_STORAGES = {
    **dict.fromkeys(["", "file"], "readable_crawler.crawl.storages.LocalFeedStorage"),
    "s3": "readable_crawler.crawl.storages.S3FeedStorage",
    **dict.fromkeys(["ftp", "ftps"], "readable_crawler.crawl.storages.FtpFeedStorage"),
}
