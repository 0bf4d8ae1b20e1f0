"""A feed's destination, parsed from its URI."""

import codecs
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any, Self
from urllib.parse import urlsplit

from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object
from w3lib.url import file_uri_to_path

from ...extraction.errors import ReadableError

_CREDENTIALS = re.compile(r"(?<=://).*@")


class OutputError(ReadableError):
    """A feed or a report cannot be stored."""

    def __init__(self, message: str, *, is_outage: bool = False) -> None:
        super().__init__(message)
        self.is_outage = is_outage  # the store does not answer, so a later attempt may work


@dataclass(frozen=True, slots=True, repr=False)
class Destination:
    uri: str
    scheme: str  # `file` for every local path
    location: str  # an absolute path; for S3, the key or prefix
    is_folder: bool

    @classmethod
    def of(cls, uri: str) -> Self:
        scheme = "" if PureWindowsPath(uri).drive else urlsplit(uri).scheme
        if scheme in ("", "file"):
            path = file_uri_to_path(uri) if scheme else uri
            is_folder = uri.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112 (it never raises)
            is_device = path.startswith("/dev/")  # /dev/stdout resolves to nothing that can be opened
            return cls(uri, "file", path if is_device else os.path.realpath(path), is_folder)
        key = urlsplit(uri).path.removeprefix("/")
        return cls(uri, scheme, key, scheme == "s3" and (not key or key.endswith("/")))

    @property
    def is_local(self) -> bool:
        return self.scheme == "file"

    @property
    def is_ftp(self) -> bool:
        return self.scheme in ("ftp", "ftps")

    @property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def is_stream(self) -> bool:
        """A pipe or a device, which can be neither read back nor cut."""
        return self.is_local and not self.is_folder and self.path.exists() and not self.path.is_file()

    @property
    def address(self) -> str:
        """The same for each spelling of one destination."""
        return self.location if self.is_local else str(self)

    def __str__(self) -> str:
        return _CREDENTIALS.sub("", self.uri) if not self.is_local else self.uri


def own_format(options: Mapping[str, Any], settings: BaseSettings) -> str | None:
    """`jsonl` or `markdown`, if the feed is written by one of our exporters with nothing in between."""
    exporter = settings.getwithbase("FEED_EXPORTERS").get(options.get("format", ""))
    if not exporter or "postprocessing" in options or codecs.lookup(options.get("encoding") or "utf-8").name != "utf-8":
        return None
    return getattr(load_object(exporter), "feed_format", None)
