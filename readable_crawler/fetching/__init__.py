"""Fetch one URL without Scrapy. The crawl shares the browser, the address policy and the HTTP rules. Private."""
