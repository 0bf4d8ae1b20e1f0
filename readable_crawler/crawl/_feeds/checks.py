"""Refuse a destination that cannot work, before anything is fetched."""

import codecs
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings
from scrapy.utils.conf import feed_complete_default_values_from_settings

from ...extraction.errors import UsageError
from .places import OutputError, Place, our_format
from .stores import store_at

_PLACEHOLDER = re.compile(r"%\(\w+\)")
_BATCH_PLACEHOLDER = re.compile(r"%\(batch_time\)s|%\(batch_id\)")


def check_feeds(settings: BaseSettings, *, archived: bool = False, report: str | None = None) -> None:
    """Raise `UsageError` for the first bad feed, or a bad place for the `report`.

    A run that is `archived` may start during an outage of S3, since a later run delivers what it stores.
    """
    seen: set[str] = set()
    for key, given in settings.getdict("FEEDS").items():
        uri = str(key.absolute() if isinstance(key, Path) else key)
        options = feed_complete_default_values_from_settings(given, settings, uri)
        place = _place(uri)
        if place.address in seen:
            raise UsageError(f"two feeds would write to {place}")
        seen.add(place.address)
        _check_form(place, options, settings)
        if place.scheme in ("file", "s3"):
            _check_access(place, settings, keeps_existing=not options.get("overwrite"), archived=archived)
    if report:
        place = _place(report)
        if place.scheme not in ("file", "s3"):
            raise UsageError(f"report must be a path or an s3:// address, not {place}")
        if not place.is_folder and place.address in seen:
            raise UsageError(f"the report and a feed would both write to {place}")
        _check_access(place, settings, keeps_existing=False, archived=archived)


def _place(uri: str) -> Place:
    try:
        place = Place.of(uri)
    except ValueError as error:
        raise UsageError(f"a feed's address is malformed: {error}") from None
    if place.scheme == "s3" and not urlsplit(uri).hostname:
        raise UsageError(f"{place} names no bucket: write s3://BUCKET/PREFIX/")
    return place


def _check_form(place: Place, options: Mapping[str, Any], settings: BaseSettings) -> None:
    for kind, name, setting in (
        ("scheme", place.scheme, "FEED_STORAGES"),
        ("format", options["format"], "FEED_EXPORTERS"),
    ):
        known = sorted(key for key, value in settings.getwithbase(setting).items() if key and value)
        if name not in known:
            raise UsageError(f"the feed {place} has the unknown {kind} {name!r}; known are {', '.join(known)}")
    try:
        codecs.lookup(options["encoding"] or "utf-8")
    except LookupError:
        raise UsageError(f"the feed {place} has the unknown encoding {options['encoding']!r}") from None
    if place.is_folder and not our_format(options, settings):
        raise UsageError(
            f"{place} is a folder, which takes only markdown or jsonl, in UTF-8 and without postprocessing"
        )
    if options["batch_item_count"] and not _BATCH_PLACEHOLDER.search(place.uri):
        raise UsageError(f"the feed {place} is cut into batches, so its name needs %(batch_id)d or %(batch_time)s")


def _check_access(place: Place, settings: BaseSettings, *, keeps_existing: bool, archived: bool) -> None:
    store, name = store_at(place, settings, patient=False)
    try:
        store.check(name)
        if keeps_existing and name and not place.is_local and not _PLACEHOLDER.search(place.uri) and store.exists(name):
            raise UsageError(
                f"{place} exists, and S3 cannot append: end the address with a slash for a new part each run, "
                "or replace the object with -O"
            )
    except OutputError as error:
        if not (archived and error.is_outage):
            raise UsageError(str(error)) from None
