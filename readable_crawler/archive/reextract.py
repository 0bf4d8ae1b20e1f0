"""Run today's extractor over a revision's stored responses. This is a job for a worker process."""

from dataclasses import replace
from typing import Any

from .._extract import read_page
from ..extraction.compose import compose
from ..extraction.options import OPTION_TYPES, ExtractOptions
from ..extraction.page import Page, Story
from ..sites import SiteExtractor, register
from . import source_tags
from .errors import ArchiveError
from .pictures import picture_paths
from .records import Original, Record, content_hash
from .warc import unpack

# These describe the download, not the page, so extraction cannot find them again.
_WARNINGS_OF_FETCHING = ("page_failed", "image_failed")


def reextract(
    record: Record, responses: bytes, stored_options: dict[str, Any], extractors: list[type[SiteExtractor]]
) -> Record:
    """The record with fresh content. It keeps its identity, its times and its downloaded pictures."""
    for extractor in reversed(extractors):
        register(extractor)
    options = ExtractOptions(**{name: value for name, value in stored_options.items() if name in OPTION_TYPES})
    options = replace(options, markdown=True)
    pages = [_page(original, options) for original in unpack(responses)]
    if not pages:
        raise ArchiveError("no response was stored with it")
    warnings = [warning for warning in record["warnings"] if warning in _WARNINGS_OF_FETCHING]
    article = compose(Story(pages, record["complete"], record["next_page_url"], warnings), options).to_dict()
    source_tags.add_tags(article, stored_options.get(source_tags.OPTION_NAME, ()))
    paths = picture_paths(record)
    for image in article["images"]:
        if image["url"] in paths:
            image["path"] = paths[image["url"]]
    return record | article | {"content_hash": content_hash(article)}


def _page(original: Original, options: ExtractOptions) -> Page:
    headers = {name.lower(): value for name, value in original.headers}
    headers["link"] = ", ".join(value for name, value in original.headers if name.lower() == "link")
    return read_page(original.body, original.url, options, headers)
