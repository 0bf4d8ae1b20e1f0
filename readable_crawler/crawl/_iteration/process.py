"""The caller's end of a crawl's process."""

import json
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from ...extraction.errors import ReadableError, UsageError
from .._spider.exit_status import OK, SOURCE_IN_TROUBLE, WRONG_CALL
from .protocol import STOP, TAKEN, CrawlEnd, CrawlJob

_BOOT = f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {__package__}.child import main; main()"
_SECONDS_TO_STOP = 30  # then it is killed, which an archive survives
_LOG_TAIL_BYTES = 2000


class CrawlProcess:
    def __init__(self, job: CrawlJob) -> None:
        try:
            message = pickle.dumps(job)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise UsageError(f"a crawl runs in another process, and a value cannot be sent there: {error}") from None
        self.thread = ThreadPoolExecutor(1, "readable-crawl")  # for an async caller; it starts when first used
        self._log = None if _asks_for_output(job.settings) else tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, json.dumps([str(path) for path in sys.path])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            start_new_session=True,  # Ctrl-C is the caller's to handle
        )
        self._to_crawl, self._from_crawl = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._unsent = message

    def receive(self) -> dict[str, Any] | None:
        """Wait for the next record. At the end, return None or raise the crawl's error."""
        self._send(b"")
        line = self._from_crawl.readline()
        if not line.endswith(b"\n"):
            raise ReadableError(f"the crawl's process ended with status {self._process.wait()}{self._last_words()}")
        if isinstance(message := json.loads(line), dict):
            return message
        end = CrawlEnd(*message)
        if end.status not in (OK, SOURCE_IN_TROUBLE):
            error = UsageError if end.status == WRONG_CALL else ReadableError
            raise error("; ".join(end.problems) or "the crawl was stopped by a signal")
        return None

    def confirm(self) -> None:
        """The last record is being handed over, and so counts as delivered."""
        self._send(TAKEN)

    def stop(self) -> None:
        """Ask the crawl to stop, without waiting."""
        self._send(STOP)

    def close(self) -> None:
        """Stop the crawl, and wait until its process has ended."""
        try:
            self.stop()
            self._from_crawl.close()  # it may be waiting to write a record
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_STOP)
        finally:
            self._process.kill()
            self._process.wait()
            for file in filter(None, (self._to_crawl, self._log)):
                with suppress(OSError):
                    file.close()
            self.thread.shutdown(wait=False)

    def _send(self, data: bytes) -> None:
        """The job goes with the first message: a long one blocks until the process has started."""
        data, self._unsent = self._unsent + data, b""
        with suppress(OSError):  # the process has ended, as `receive` will find
            self._to_crawl.write(data)
            self._to_crawl.flush()

    def _last_words(self) -> str:
        if not self._log:
            return ""
        self._log.seek(max(0, self._log.seek(0, 2) - _LOG_TAIL_BYTES))
        return "".join(f": {line}" for line in self._log.read().decode(errors="replace").splitlines()[-1:])


def _asks_for_output(settings: dict[str, Any]) -> bool:
    wants_log = settings.get("LOG_ENABLED", "LOG_LEVEL" in settings) and not settings.get("LOG_FILE")
    return bool(wants_log or settings.get("READABLE_PROGRESS"))
