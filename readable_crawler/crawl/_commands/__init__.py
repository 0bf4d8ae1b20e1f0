"""Scrapy commands, by `COMMANDS_MODULE`."""
