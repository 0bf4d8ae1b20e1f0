"""How our spiders find and fetch articles.

`base` connects to Scrapy, and `dispatcher` shares the downloader among the sources. Each source has a `source_crawl`,
which takes its tasks from `leads`. A `visit` fetches one task; `pages` and `listings` read what it brought, `review`
judges the pages that had to wait for others, `rechecks` chooses the stored ones to fetch again,
 and `recorder` writes down what became of each URL.
"""
