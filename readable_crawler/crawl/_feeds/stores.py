"""Folders of whole files, on disk or in S3. Every call blocks, and may be made from several threads."""

import hashlib
import mimetypes
import os
import tempfile
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any, Protocol
from urllib.parse import unquote, urlsplit

from scrapy.settings import BaseSettings

from ...archive.errors import cause
from ...archive.files import write_whole
from .destinations import Destination, OutputError

S3_THREADS = 8
_S3_ATTEMPTS = 5  # with boto's back-off, they bridge several seconds
_CONTENT_TYPES = {".md": "text/markdown; charset=utf-8", ".jsonl": "application/x-ndjson", ".webp": "image/webp"}


class Store(Protocol):
    """Names are relative and use `/`. Each method raises `OutputError`."""

    threads: int

    def check(self, name: str) -> None:
        """Raise unless `name` could be written. Nothing is left behind."""

    def get(self, name: str) -> bytes | None: ...

    def exists(self, name: str) -> bool: ...

    def names(self, prefix: str) -> Iterator[str]:
        """All the files under a subfolder, which is given with its slash."""

    def put(self, name: str, data: bytes) -> None:
        """The file appears whole or not at all."""


def store_at(
    destination: Destination, settings: BaseSettings, *, durable: bool = True, persistent: bool = True
) -> tuple[Store, str]:
    """The store for a folder, or for the folder around a file, and that file's name in it."""
    if destination.is_local:
        folder, name = (
            (destination.path, "") if destination.is_folder else (destination.path.parent, destination.path.name)
        )
        return LocalStore(destination, folder, durable), name
    store = S3Store(destination, settings, persistent=persistent)
    return store, destination.location.removeprefix(store.prefix)


@contextmanager
def writing_to(destination: Destination) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"cannot write to {destination}: {cause(error)}") from None


class LocalStore:
    threads = 2

    def __init__(self, destination: Destination, folder: Path, durable: bool) -> None:
        self._destination = destination
        self._folder = folder
        self._durable = durable

    def check(self, name: str) -> None:
        path = self._folder / name
        with writing_to(self._destination):
            if name and path.exists():
                if path.is_file() or not os.access(path, os.W_OK):  # opening a pipe would wait for its reader
                    path.open("ab").close()
                return
            with tempfile.TemporaryFile(dir=next(folder for folder in (path, *path.parents) if folder.exists())):
                pass

    def get(self, name: str) -> bytes | None:
        with writing_to(self._destination), suppress(FileNotFoundError):
            return (self._folder / name).read_bytes()
        return None

    def exists(self, name: str) -> bool:
        with writing_to(self._destination):
            return (self._folder / name).exists()

    def names(self, prefix: str) -> Iterator[str]:
        for folder, _, names in os.walk(self._folder / prefix):
            within = Path(folder).relative_to(self._folder).as_posix()
            yield from (name if within == "." else f"{within}/{name}" for name in names)

    def put(self, name: str, data: bytes) -> None:
        with writing_to(self._destination):
            write_whole(self._folder / name, data, sync=self._durable)


class S3Store:
    threads = S3_THREADS

    def __init__(
        self, destination: Destination, settings: BaseSettings, *, persistent: bool = True, action: str = "write to"
    ) -> None:
        self.prefix = destination.location[: destination.location.rfind("/") + 1]
        self._destination = destination
        self._bucket = urlsplit(destination.uri).hostname
        self._settings = settings
        self._persistent = persistent
        self._action = action  # for error messages
        self._boto_client: Any = None
        self._client_lock = threading.Lock()

    def check(self, name: str) -> None:
        with self._client() as client:
            # Some stores create a missing bucket at the first write, so a mistyped name would pass unnoticed.
            with self._ignoring("403"):
                client.head_bucket(Bucket=self._bucket)
            # Beginning an upload needs the same permission as a write (s3:PutObject), and makes no object.
            target = self._target(name or "readable-crawler-check")
            upload = client.create_multipart_upload(**target)
            with self._ignoring("AccessDenied"):
                client.abort_multipart_upload(**target, UploadId=upload["UploadId"])

    def get(self, name: str) -> bytes | None:
        with self._client() as client, self._ignoring("NoSuchKey"):
            return bytes(client.get_object(**self._target(name))["Body"].read())
        return None

    def exists(self, name: str) -> bool:
        with self._client() as client, self._ignoring("404"):
            client.head_object(**self._target(name))
            return True
        return False

    def names(self, prefix: str) -> Iterator[str]:
        return (name for name, _ in self.entries(prefix))

    def entries(self, prefix: str) -> Iterator[tuple[str, datetime]]:
        """Each object's name, and when it was written."""
        with self._client() as client:
            pages = client.get_paginator("list_objects_v2").paginate(Bucket=self._bucket, Prefix=self.prefix + prefix)
            for page in pages:
                for entry in page.get("Contents", ()):
                    yield entry["Key"].removeprefix(self.prefix), entry["LastModified"]

    def download(self, name: str, file: IO[bytes]) -> None:
        """`get` for a file of any size."""
        with self._client() as client:
            client.download_fileobj(**self._target(name), Fileobj=file)

    def put(self, name: str, data: bytes) -> None:
        with self._client() as client:
            client.put_object(**self._target(name), Body=data, **self._headers(name))

    def upload(self, name: str, file: IO[bytes]) -> None:
        """`put` for a file of any size."""
        with self._client() as client:
            client.upload_fileobj(file, **self._target(name), ExtraArgs=self._headers(name))

    def _target(self, name: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self.prefix + name}

    def _headers(self, name: str) -> dict[str, str]:
        guessed, compression = mimetypes.guess_type(name)
        kind = None if compression else _CONTENT_TYPES.get(Path(name).suffix, guessed)
        headers = {"ContentType": kind, "ACL": self._settings.get("FEED_STORAGE_S3_ACL")}
        return {key: value for key, value in headers.items() if value}

    @contextmanager
    def _ignoring(self, code: str) -> Iterator[None]:
        try:
            yield
        except self._boto_client.exceptions.ClientError as error:
            if error.response["Error"].get("Code") != code:
                raise

    @contextmanager
    def _client(self) -> Iterator[Any]:
        from boto3.exceptions import Boto3Error
        from botocore import exceptions

        try:
            with self._client_lock:
                self._boto_client = self._boto_client or self._make_client()
            yield self._boto_client
        except exceptions.ClientError as error:
            status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 500)
            words = "the bucket does not exist" if status == 404 else cause(error)
            raise OutputError(f"cannot {self._action} {self._destination}: {words}", is_outage=status >= 500) from None
        except (exceptions.BotoCoreError, Boto3Error, OSError, ValueError) as error:
            outage = isinstance(error, exceptions.ConnectionError | exceptions.HTTPClientError)
            raise OutputError(f"cannot {self._action} {self._destination}: {cause(error)}", is_outage=outage) from None

    def _make_client(self) -> Any:
        import boto3
        from botocore.config import Config

        settings, address = self._settings, urlsplit(self._destination.uri)
        attempts = int(os.environ.get("AWS_MAX_ATTEMPTS", _S3_ATTEMPTS if self._persistent else 2))
        client = boto3.Session().client(
            "s3",
            aws_access_key_id=unquote(address.username or "") or settings.get("AWS_ACCESS_KEY_ID"),
            aws_secret_access_key=unquote(address.password or "") or settings.get("AWS_SECRET_ACCESS_KEY"),
            aws_session_token=settings.get("AWS_SESSION_TOKEN"),
            endpoint_url=settings.get("AWS_ENDPOINT_URL") or None,
            region_name=settings.get("AWS_REGION_NAME") or None,
            config=Config(
                connect_timeout=10,
                read_timeout=30,
                retries={"mode": "standard", "total_max_attempts": attempts},
                max_pool_connections=S3_THREADS + 2,
                request_checksum_calculation="when_required",  # several S3-compatible stores refuse the newer kinds
            ),
        )
        for operation in ("PutObject", "UploadPart"):
            client.meta.events.register(f"before-call.s3.{operation}", _add_checksum)
        return client


def _add_checksum(params: dict[str, Any], **_: object) -> None:
    """A bucket with Object Lock refuses an upload without one, and every store understands `Content-MD5`."""
    body, digest = params["body"], hashlib.md5(usedforsecurity=False)
    if isinstance(body, bytes):
        digest.update(body)
    else:
        start = body.tell()
        while chunk := body.read(2**20):
            digest.update(chunk)
        body.seek(start)
    params["headers"]["Content-MD5"] = b64encode(digest.digest()).decode()
