"""One URL without Scrapy; browser handling and the address policy. Private."""
