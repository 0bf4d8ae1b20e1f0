"""The items that our spiders yield, and the records that the pipelines make of them."""

from dataclasses import dataclass
from typing import Any

from itemadapter import ItemAdapter
from scrapy.exceptions import DropItem

from ..archive.records import Capture, Record
from ..extraction.options import ExtractOptions
from ..extraction.page import PageKind, Story

__all__ = ["ArticleItem"]


@dataclass(kw_only=True, slots=True, repr=False)
class StoryItem:
    """One article's analysed pages, on their way to `ExtractPipeline`."""

    url: str
    source: str
    story: Story
    options: ExtractOptions
    capture: Capture
    kind: PageKind
    position: float | None = None  # in reading order, with `scope=site`

    def __repr__(self) -> str:
        return f"StoryItem({self.url!r})"


class ArticleItem(dict[str, Any]):
    """A JSON record. Its attributes are for our pipelines, and no exporter writes them."""

    def __init__(self, record: Record, capture: Capture | None = None, kind: PageKind = PageKind.ARTICLE) -> None:
        super().__init__(record)
        self._capture = capture or Capture()
        self._kind = kind


class Dropped(DropItem):
    """An item left out on purpose; the summary counts its `reason`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, log_level="DEBUG")
        self.reason = reason


def page_url(item: Any) -> str | None:
    """The URL of a user's item that holds a page, as `url` and `html`. None for any other item."""
    if not ItemAdapter.is_item(item):
        return None
    fields = ItemAdapter(item)
    url = fields.get("url")
    return url if isinstance(url, str) and isinstance(fields.get("html"), str | bytes) else None
