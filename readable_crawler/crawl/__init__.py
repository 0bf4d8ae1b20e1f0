"""The Scrapy parts. Modules whose names begin with an underscore are private."""
