"""`iter_articles`: a crawl in a child process, whose records come back through a pipe.

A process of its own lets it run any number of times, in any thread and beside any event loop, which Twisted's reactor
cannot. The caller's side imports no Scrapy.
"""

from .api import aiter_articles, iter_articles

__all__ = ["aiter_articles", "iter_articles"]
