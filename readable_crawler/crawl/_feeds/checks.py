"""Refuse a destination that cannot work, before anything is fetched."""

import codecs
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from scrapy import Spider
from scrapy.exceptions import UsageError as ScrapyUsageError
from scrapy.extensions.feedexport import apply_uri_params
from scrapy.settings import BaseSettings
from scrapy.utils.conf import feed_complete_default_values_from_settings, feed_process_params_from_cli

from ...extraction.errors import UsageError
from .._scrapy_internals import feed_uri_params
from .appending import exporter_of, why_not_appendable
from .destinations import Destination, OutputError, own_format
from .ftp import FtpFile
from .stores import store_at, writing_to

_PLACEHOLDER = re.compile(r"%\([^)]+\)")
_BATCH_PLACEHOLDER = re.compile(r"%\(batch_time\)s|%\(batch_id\)")


def set_feeds(settings: BaseSettings, feeds: list[str], *, overwrite: bool = False) -> None:
    """Set `FEEDS` from the values of `-o` or `-O`."""
    appended, replaced = ([], feeds) if overwrite else (feeds, None)
    try:
        parsed = feed_process_params_from_cli(settings, appended, overwrite_output=replaced)
    except ScrapyUsageError as error:
        raise UsageError(str(error)) from None
    settings.set("FEEDS", parsed, priority="cmdline")


def check_feeds(settings: BaseSettings, *, archived: bool = False, report: str | None = None) -> None:
    """Raise `UsageError` for the first bad feed, or a bad destination for the `report`.

    A run that is `archived` may start during an outage of S3, since a later run delivers what it stores.
    """
    seen: set[str] = set()
    for key, given in settings.getdict("FEEDS").items():
        uri = str(key.absolute() if isinstance(key, Path) else key)
        options = feed_complete_default_values_from_settings(given, settings, uri)
        destination = _destination(uri)
        if destination.address in seen:
            raise UsageError(f"two feeds would write to {destination}")
        seen.add(destination.address)
        _check_format(destination, options, settings)
        if destination.scheme in ("file", "s3"):
            _check_access(destination, settings, keeps_existing=not options.get("overwrite"), archived=archived)
        if not options.get("overwrite") and not _PLACEHOLDER.search(uri):
            _check_appending(destination, options, settings, archived=archived)
    if report:
        destination = _destination(report)
        if destination.scheme not in ("file", "s3"):
            raise UsageError(f"report must be a path or an s3:// address, not {destination}")
        if not destination.is_folder and destination.address in seen:
            raise UsageError(f"the report and a feed would both write to {destination}")
        _check_access(destination, settings, keeps_existing=False, archived=archived)


def check_placeholders(uri: str, options: Mapping[str, Any], spider: Spider) -> None:
    """Raise `UsageError` for a placeholder that Scrapy cannot fill. It would log that, and write no feed at all."""
    if not _PLACEHOLDER.search(uri):
        return
    try:
        apply_uri_params(uri, feed_uri_params(spider, options.get("uri_params")))
    except KeyError as error:
        raise UsageError(
            f"the feed {Destination.of(uri)} has the unknown placeholder %({error.args[0]})s; "
            "known are %(name)s, %(time)s, %(batch_id)d, %(batch_time)s and the spider's attributes"
        ) from None
    except (TypeError, ValueError) as error:
        raise UsageError(f"the feed {Destination.of(uri)} has a malformed placeholder: {error}") from None


def _destination(uri: str) -> Destination:
    try:
        destination = Destination.of(uri)
    except ValueError as error:
        raise UsageError(f"a feed's address is malformed: {error}") from None
    if destination.scheme == "s3" and not urlsplit(uri).hostname:
        raise UsageError(f"{destination} names no bucket: write s3://BUCKET/PREFIX/")
    if destination.is_ftp and not (urlsplit(uri).hostname and destination.location.rpartition("/")[2]):
        raise UsageError(f"{destination} names no file: write ftp://USER:PASSWORD@HOST/PATH")
    return destination


def _check_format(destination: Destination, options: Mapping[str, Any], settings: BaseSettings) -> None:
    for kind, name, setting in (
        ("scheme", destination.scheme, "FEED_STORAGES"),
        ("format", options["format"], "FEED_EXPORTERS"),
    ):
        known = sorted(key for key, value in settings.getwithbase(setting).items() if key and value)
        if name not in known:
            raise UsageError(f"the feed {destination} has the unknown {kind} {name!r}; known are {', '.join(known)}")
    if (check := getattr(exporter_of(options, settings), "why_unusable", None)) and (reason := check()):
        raise UsageError(f"the feed {destination} cannot be written, as {reason}")
    try:
        codecs.lookup(options["encoding"] or "utf-8")
    except LookupError:
        raise UsageError(f"the feed {destination} has the unknown encoding {options['encoding']!r}") from None
    if destination.is_folder and not own_format(options, settings):
        raise UsageError(
            f"{destination} is a folder, which takes only markdown or jsonl, in UTF-8 and without postprocessing"
        )
    if options["batch_item_count"] and not _BATCH_PLACEHOLDER.search(destination.uri):
        raise UsageError(
            f"the feed {destination} is cut into batches, so its name needs %(batch_id)d or %(batch_time)s"
        )


def _check_appending(
    destination: Destination, options: Mapping[str, Any], settings: BaseSettings, *, archived: bool
) -> None:
    try:
        if destination.is_local:
            with writing_to(destination):
                reason = why_not_appendable(options, settings, destination.path)
        elif destination.is_ftp and FtpFile(destination, settings).exists():
            reason = why_not_appendable(options, settings)
        else:
            reason = None
    except OutputError as error:
        if archived and error.is_outage:
            return
        raise UsageError(str(error)) from None
    if reason:
        raise UsageError(
            f"{destination} exists, and {reason}: use .jsonl, put %(time)s in the name, or replace the file with -O"
        )


def _check_access(destination: Destination, settings: BaseSettings, *, keeps_existing: bool, archived: bool) -> None:
    store, name = store_at(destination, settings, persistent=False)
    try:
        store.check(name)
        if (
            keeps_existing
            and name
            and not destination.is_local
            and not _PLACEHOLDER.search(destination.uri)
            and store.exists(name)
        ):
            raise UsageError(
                f"{destination} exists, and S3 cannot append: end the address with a slash for a new part each run, "
                "or replace the object with -O"
            )
    except OutputError as error:
        if not (archived and error.is_outage):
            raise UsageError(str(error)) from None
