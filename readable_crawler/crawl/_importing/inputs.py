"""List the files that an import's paths name, on disk or in S3, and open them."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO

from scrapy.settings import BaseSettings

from ...extraction.errors import UsageError
from .._feeds.destinations import Destination, OutputError
from .._feeds.stores import S3Store


@dataclass(frozen=True, slots=True)
class InputFile:
    label: str  # for messages
    name: str  # from the folder that was given, that folder's own name included; the same on every machine
    modified: datetime
    is_named: bool  # the user gave this very file
    open: Callable[[], AbstractContextManager[IO[bytes]]]


def list_files(path: str, settings: BaseSettings) -> list[InputFile]:
    """Raises `UsageError` if there is nothing at this path."""
    files = list(_in_s3(path, settings) if path.startswith("s3://") else _on_disk(Path(path).expanduser()))
    if not files:
        raise UsageError(f"there is no file in {Destination.of(path)}")
    return files


def _on_disk(path: Path) -> Iterator[InputFile]:
    def entry(file: Path, name: str) -> InputFile:
        modified = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        return InputFile(str(file), name, modified, file is path, lambda: file.open("rb"))

    def refuse(error: OSError) -> None:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}")

    if path.is_file():
        yield entry(path, path.name)
        return
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders.sort()
        for file in filter(Path.is_file, (Path(folder, name) for name in sorted(names))):
            yield entry(file, Path(path.resolve().name, file.relative_to(path)).as_posix())


def _in_s3(path: str, settings: BaseSettings) -> Iterator[InputFile]:
    """The object at this address, or else all those under it."""
    destination = Destination.of(path)
    store = S3Store(destination, settings, action="read")
    last_step = destination.location.removeprefix(store.prefix)
    folder = "" if last_step else store.prefix.rstrip("/").rpartition("/")[2] + "/"

    @contextmanager
    def download(name: str) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile(prefix="import-", dir=settings["FEED_TEMPDIR"]) as file:
            store.download(name, file)
            file.seek(0)
            yield file

    try:
        for name, modified in store.entries(last_step):
            if (name == last_step or not last_step or name.startswith(f"{last_step}/")) and not name.endswith("/"):
                label = str(destination).removesuffix(last_step).rstrip("/") + f"/{name}"
                yield InputFile(
                    label, (folder + name).lstrip("/"), modified, name == last_step, partial(download, name)
                )
    except OutputError as error:
        raise UsageError(str(error)) from None
