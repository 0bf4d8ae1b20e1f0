"""One file on an FTP server. Every call blocks, and raises `OutputError`."""

import ftplib
import posixpath
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO
from urllib.parse import unquote, urlsplit

from scrapy.settings import BaseSettings
from scrapy.utils.ftp import ftp_makedirs_cwd

from ...archive.errors import cause
from .destinations import Destination, OutputError

_TIMEOUT_SECONDS = 60
_NO_SUCH_FILE = "550"


class FtpFile:
    def __init__(self, destination: Destination, settings: BaseSettings) -> None:
        self._destination = destination
        self._url = urlsplit(destination.uri)
        self._is_passive = not settings.getbool("FEED_STORAGE_FTP_ACTIVE")
        self._folder, self.name = posixpath.split(self._url.path)

    def exists(self) -> bool:
        with self._connection() as ftp:
            ftp.voidcmd("TYPE I")  # some servers give no size in text mode
            try:
                return ftp.size(self._url.path) != 0
            except ftplib.error_perm as error:
                if str(error).startswith(_NO_SUCH_FILE):
                    return False
            try:  # the server has no SIZE command
                return self.name in map(posixpath.basename, ftp.nlst(self._folder))
            except ftplib.error_perm:
                return False

    def upload(self, file: IO[bytes], name: str, *, append: bool) -> None:
        """`name` is in the destination's folder."""
        with self._connection() as ftp:
            ftp_makedirs_cwd(ftp, self._folder)
            file.seek(0)
            ftp.storbinary(f"{'APPE' if append else 'STOR'} {name}", file)

    @contextmanager
    def _connection(self) -> Iterator[ftplib.FTP]:
        url = self._url
        ftp = ftplib.FTP_TLS(context=ssl.create_default_context()) if url.scheme == "ftps" else ftplib.FTP()
        try:
            with closing(ftp):
                ftp.connect(url.hostname or "", url.port or ftplib.FTP_PORT, _TIMEOUT_SECONDS)
                ftp.login(url.username or "", unquote(url.password or ""))
                if isinstance(ftp, ftplib.FTP_TLS):
                    ftp.prot_p()
                ftp.set_pasv(self._is_passive)
                yield ftp
        except (ftplib.Error, OSError, EOFError, ValueError) as error:
            is_outage = not isinstance(error, ftplib.error_perm | ValueError)
            raise OutputError(f"cannot write to {self._destination}: {cause(error)}", is_outage=is_outage) from None
