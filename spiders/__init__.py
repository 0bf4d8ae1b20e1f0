"""The Scrapy project. Add your own spiders beside `news` and `pages`."""
