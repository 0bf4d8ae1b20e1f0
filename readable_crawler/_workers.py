"""Worker processes for extraction. A job that crashes or hangs its worker costs that job only.

These are plain subprocesses: `multiprocessing` would import the caller's main module, and so Scrapy, in each
of them, and `ProcessPoolExecutor` fails every queued job when one worker dies.
"""

import asyncio
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import IO, Any, TypeVar, cast

from ._cores import usable_cores
from ._heap import HeapTrimmer
from ._startup import begin_loading, end_loading
from .extraction.errors import LimitError, ReadableError

T = TypeVar("T")

_BOOT = f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {__name__} import _serve; _serve()"
# The main process cannot keep more than these busy, even with large pages.
_MOST_WORKERS = 8
_WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Without these, glibc never returns the memory that the largest page took.
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(8 * 2**20),
}


class WorkerCrashError(ReadableError):
    """The process that ran a job died."""


class _NotPortableError(Exception):
    """The job holds a class that another process cannot import."""


class WorkerPool:
    """Workers start when first needed. The first `inline_first` jobs run in the caller, to spare small runs."""

    def __init__(self, size: int | None = None, time_limit: float = 60, inline_first: int = 0) -> None:
        self.size = size or min(usable_cores(), _MOST_WORKERS)
        self._inline_left = inline_first
        self._heap = HeapTrimmer()
        self._workers = [_Worker(time_limit) for _ in range(self.size)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.size, thread_name_prefix="readable-worker")

    async def run(self, function: Callable[..., T], *args: Any, heavy: bool = False) -> T:
        """Return `function(*args)`, or raise what it raised. A `heavy` job always gets a worker and its time limit."""
        if self._inline_left > 0 and not heavy:
            self._inline_left -= 1
            return function(*args)
        try:
            return cast(T, await asyncio.wrap_future(self._threads.submit(self._on_idle_worker, function, args)))
        except _NotPortableError:
            return function(*args)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def _on_idle_worker(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        try:
            job = pickle.dumps((function, args))
        except (pickle.PicklingError, AttributeError) as error:
            raise _NotPortableError from error
        worker = self._idle.get()
        try:
            return worker.run(job)
        finally:
            self._idle.put(worker)
            self._heap.handled(len(job))


class _Worker:
    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: bytes) -> Any:
        process = self._running_process()
        assert process.stdin and process.stdout
        started = time.monotonic()
        watchdog = threading.Timer(self._time_limit, process.kill)
        watchdog.start()
        try:
            _send(process.stdin, job)
            reply = _receive(process.stdout)
        except (EOFError, OSError):
            self.reap()
            if time.monotonic() - started >= self._time_limit:
                raise LimitError(f"extraction took longer than {self._time_limit:g} seconds") from None
            raise WorkerCrashError(f"the extraction worker died with status {process.returncode}") from None
        finally:
            watchdog.cancel()
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def reap(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # closes the pipes and waits
                process.kill()

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.reap()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, json.dumps([str(path) for path in sys.path]), str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _WORKER_ENVIRONMENT,
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )
        return self._process


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(int(sys.argv[2]),), daemon=True).start()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a `print` in a user's site extractor must not end up among the replies
    heap = HeapTrimmer()
    begin_loading()  # the first job imports the extractor and loads its models
    with suppress(EOFError, BrokenPipeError):
        for number in count():
            job = _receive(sys.stdin.buffer)
            _send(replies, _answer(job))
            if not number:
                end_loading()
            heap.handled(len(job))
    os._exit(0)


def _answer(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
    except (ImportError, AttributeError):
        return pickle.dumps((None, _NotPortableError()))
    try:
        return pickle.dumps((function(*args), None))
    except ReadableError as error:
        return pickle.dumps((None, error))
    except Exception as error:  # as text, since not every exception can be unpickled
        return pickle.dumps((None, RuntimeError(f"{type(error).__name__}: {error}")))


def _exit_with_parent(parent: int) -> None:
    # An idle worker sees its pipe close; this is for a busy one. On Windows a launcher is the direct parent.
    while os.name == "nt" or os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
