"""How our spiders find and fetch articles.

`base` connects to Scrapy, and `dispatcher` shares the downloader among the sources. Each source has a `source_crawl`,
which takes its tasks from `leads` and `rechecks`. A `visit` fetches one task, `pages` and `listings` read the
response, `review` judges the pages that had to wait for others, and `recorder` records each URL's outcome.

Terms:
- A *source* is a start URL with its arguments, and its *bounds* are the limits that those set.
- A *listing* is an index page, a feed or a sitemap.
- A *lead* is a URL to fetch, with how it was found. It is a *candidate* in the queue, and a *task* while it is fetched.
- A URL's *key* is its `url_key`, the same for each spelling.
- A *wall* is a challenge, consent, login or error page that is served instead of an article.
- A *held* page has been fetched, and waits on disk until enough of the site is known to judge it.
"""
