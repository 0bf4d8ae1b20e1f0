"""Feed exporters for JSON Lines and Markdown. They take any item that `itemadapter` reads."""

from abc import abstractmethod
from typing import IO, Any, ClassVar

from itemadapter import ItemAdapter
from scrapy.exporters import BaseItemExporter
from scrapy.utils.serialize import ScrapyJSONEncoder

from ..archive.json import json_line
from ..archive.notes import section
from ..archive.records import Record
from ._feeds.sinks import Sink
from ._scrapy_internals import exporter_options

__all__ = ["JsonLinesExporter", "MarkdownExporter"]


class _Exporter(BaseItemExporter):
    """Writes to any file. Our storages hand it a sink instead, which brings folders and the archive's guarantees."""

    feed_format: ClassVar[str]

    def __init__(self, file: IO[bytes] | Sink, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file

    def export_item(self, item: Any) -> None:
        if not isinstance(self._file, Sink):
            self._file.write(self._render(item, self._record(item)))
        elif not self._file.failure:
            self._file.add(self._record(item), lambda record: self._render(item, record))

    def _record(self, item: Any) -> Record:
        return dict(item) if isinstance(item, dict) else ItemAdapter(item).asdict()

    @abstractmethod
    def _render(self, item: Any, record: Record) -> bytes: ...


class JsonLinesExporter(_Exporter):
    """One item a line, in UTF-8 and not escaped to ASCII."""

    feed_format = "jsonl"

    def __init__(self, file: IO[bytes] | Sink, **options: Any) -> None:
        super().__init__(file, **options)
        is_unicode = (self.encoding or "utf").lower().startswith("utf")
        self._encoder = ScrapyJSONEncoder(**{"ensure_ascii": not is_unicode, **exporter_options(self)})

    def _render(self, item: Any, record: Record) -> bytes:
        return json_line(dict(self.get_serialized_fields(item)), self._encoder, self.encoding or "utf-8")


class MarkdownExporter(_Exporter):
    """Each article under its title in one file; or, where the feed is a folder, one note an article."""

    feed_format = "markdown"

    def _render(self, item: Any, record: Record) -> bytes:
        return section(record).encode(self.encoding or "utf-8", "xmlcharrefreplace")
