from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from scrapy import Request, Spider
from scrapy.http import TextResponse


@dataclass
class Clipping:
    """The pipelines need `url` and `html`. Other fields are added to the record."""

    url: str
    html: str
    position: int


class FrontPageSpider(Spider):
    """scrapy crawl front -a url=URL -o clippings.jsonl"""

    name = "front"
    url: str

    async def start(self) -> AsyncIterator[Request]:
        yield Request(self.url)

    def parse(self, response: TextResponse) -> Iterator[Request]:
        for position, link in enumerate(response.css("h2 a"), 1):
            yield response.follow(link, self.parse_article, cb_kwargs={"position": position})

    def parse_article(self, response: TextResponse, position: int) -> Clipping:
        return Clipping(response.url, response.text, position)
