"""HTML in, Article out: no Scrapy, no network, no files but the models. Private."""
