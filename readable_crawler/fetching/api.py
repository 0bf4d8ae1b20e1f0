"""Extraction from a URL. Cheap to import: the HTTP client and the browser are loaded on first use."""

from importlib import import_module

from ..extraction.article import Article
from ..extraction.options import ExtractOptions
from .options import DynamicOptions


def extract_from_url(
    url: str, dynamic_options: DynamicOptions | None = None, options: ExtractOptions | None = None
) -> Article:
    """Fetch an article, render it if it needs a browser, and merge its pages."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    def run() -> Article:
        return asyncio.run(aextract_from_url(url, dynamic_options, options))

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        # In a notebook this thread's loop is taken.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run).result()
    return run()


async def aextract_from_url(
    url: str, dynamic_options: DynamicOptions | None = None, options: ExtractOptions | None = None
) -> Article:
    """`extract_from_url()` as a coroutine. Parsing runs in a thread, so the caller's loop stays free."""
    import asyncio

    await asyncio.to_thread(import_module, ".article", __package__)  # a first import would stall the caller's loop
    from .addresses import default_policy
    from .article import fetch_article

    return await fetch_article(url, dynamic_options, options, policy=default_policy())
