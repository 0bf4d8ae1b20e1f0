"""Feed exporters. They take any item that `itemadapter` reads."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, ClassVar
from xml.parsers import expat

from itemadapter import ItemAdapter
from scrapy.exporters import BaseItemExporter, CsvItemExporter, JsonItemExporter, XmlItemExporter
from scrapy.utils.serialize import ScrapyJSONEncoder

from ..archive.formats.xml_text import NOT_IN_XML
from ..archive.json import json_line
from ..archive.notes import section
from ..archive.records import Record
from ._feeds.csv_layout import RECORD_COLUMNS, flattened, is_blank, read_layout
from ._feeds.sinks import Sink
from ._scrapy_internals import exporter_options
from .items import ArticleItem

__all__ = ["CsvExporter", "JsonExporter", "JsonLinesExporter", "MarkdownExporter", "XmlExporter"]

_FORMULA_START = re.compile(r"\s*[=+@-]|[\t\r]")
_SURROGATE = re.compile("[\ud800-\udfff]")  # a page's own JSON may hold half a pair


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


class CsvExporter(CsvItemExporter):
    """Scrapy's CSV, with flat metadata columns, and with no text that a spreadsheet would run as a formula.

    Rows that are appended to a local file follow its header, delimiter and encoding.
    """

    def __init__(self, file: Any, **options: Any) -> None:
        self._file = file
        self._options = {"errors": "xmlcharrefreplace", **options}
        self._is_started = False
        super().__init__(file, **self._options)

    def export_item(self, item: Any) -> None:
        is_record = isinstance(item, ArticleItem) or (
            isinstance(item, dict) and {"content_hash", "metadata"} <= {*item}
        )
        if not self._is_started:
            self._is_started = True
            self._follow_existing_file([*ItemAdapter(item).field_names(), *(RECORD_COLUMNS if is_record else ())])
        super().export_item(flattened(item) if is_record else item)
        self._file.flush()  # so that a kill leaves whole rows

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        value = super().serialize_field(field, name, value)
        return f"'{value}" if isinstance(value, str) and _FORMULA_START.match(value) else value

    def _follow_existing_file(self, item_fields: list[str]) -> None:
        name = getattr(self._file, "name", None)
        if not (self.include_headers_line and isinstance(name, str) and Path(name).is_file()) or is_blank(Path(name)):
            return
        names = self._options.get("fields_to_export") or item_fields
        with suppress(ValueError):  # other items' rows; these get a header of their own, as in Scrapy
            layout = read_layout(Path(name), self.encoding or "utf-8", names)
            self.stream.detach()
            as_in_file: dict[str, Any] = {
                "include_headers_line": False,
                "fields_to_export": layout.fields(names),
                "encoding": layout.encoding,
                "delimiter": layout.delimiter,
                "lineterminator": layout.line_end,
            }
            super().__init__(self._file, **self._options | as_in_file)
            self.stream.write(layout.missing_end)


class JsonExporter(JsonItemExporter):
    """Scrapy's JSON array, with text that can always be encoded."""

    def get_serialized_fields(self, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        fields = dict(super().get_serialized_fields(*args, **kwargs))
        return dict(_cleaned(fields, _SURROGATE, lambda key: _cleaned(key, _SURROGATE, str))).items()


class XmlExporter(XmlItemExporter):
    """Scrapy's XML, always well-formed. A key that is no XML name, such as JSON-LD's `@type`, becomes `_type`."""

    def get_serialized_fields(self, *args: Any, **kwargs: Any) -> Iterable[tuple[str, Any]]:
        return dict(_cleaned(dict(super().get_serialized_fields(*args, **kwargs)), NOT_IN_XML, _xml_name)).items()


def _cleaned(value: Any, unwritable: re.Pattern[str], clean_key: Callable[[Any], Any]) -> Any:
    """A copy of nested data, with U+FFFD for each unwritable character."""
    if isinstance(value, str):
        return unwritable.sub("\ufffd", value)
    if isinstance(value, list | tuple):
        return [_cleaned(each, unwritable, clean_key) for each in value]
    if not isinstance(value, Mapping):
        return value
    copy = {}
    for key, each in value.items():
        name = clean_key(key)
        while name in copy:
            name += "_"
        copy[name] = _cleaned(each, unwritable, clean_key)
    return copy


@lru_cache(maxsize=1024)
def _xml_name(key: object) -> str:
    name = re.sub(r"[^\w.-]", "_", str(key))
    for candidate in (name, f"_{name}"):
        with suppress(expat.ExpatError):
            expat.ParserCreate().Parse(f"<{candidate}/>", True)
            return candidate
    return "_" + re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)  # it has letters that XML 1.0 does not know
