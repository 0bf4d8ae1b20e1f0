"""Decide whether a feed can be added to an existing file without spoiling it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scrapy.exporters import CsvItemExporter, JsonItemExporter, XmlItemExporter
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from .csv_layout import RECORD_COLUMNS, is_blank, read_layout

_EMPTY_DOCUMENT = re.compile(rb"\s*(?:\[\s*\]|<\?xml[^>]*>\s*<items>\s*</items>)?\s*")
_MAX_EMPTY_BYTES = 100


def exporter_of(options: Mapping[str, Any], settings: BaseSettings) -> Any:
    return load_object(settings.getwithbase("FEED_EXPORTERS")[options["format"]])


def is_document(options: Mapping[str, Any], settings: BaseSettings) -> bool:
    """Whether the feed is written whole, at the end. Its exporter says so with `can_append = False`."""
    return not getattr(exporter_of(options, settings), "can_append", True)


def holds_no_items(path: Path) -> bool:
    """Whether this is a file such as a run without items leaves. Nothing is lost by replacing it."""
    return (
        path.is_file()
        and path.stat().st_size <= _MAX_EMPTY_BYTES
        and bool(_EMPTY_DOCUMENT.fullmatch(path.read_bytes()))
    )


def why_not_appendable(
    options: Mapping[str, Any], settings: BaseSettings, path: Path | None = None, *, holds_records: bool = True
) -> str | None:
    """None if the feed can be appended. `path` is the file, if it is local and so can be read first."""
    if path and (not path.is_file() or holds_no_items(path)):
        return None
    exporter = exporter_of(options, settings)
    if issubclass(exporter, JsonItemExporter | XmlItemExporter) or is_document(options, settings):
        return f"{options['format']} cannot be appended to"
    if not issubclass(exporter, CsvItemExporter) or not options["item_export_kwargs"].get("include_headers_line", True):
        return None
    if not path or "postprocessing" in options:
        return "its CSV header cannot be read"
    if holds_records and not is_blank(path):
        try:
            read_layout(path, options["encoding"] or "utf-8", options["fields"] or RECORD_COLUMNS)
        except ValueError as error:
            return str(error)
    return None
