"""Make glibc return freed memory, so that a long run does not grow. Without glibc this does nothing."""

import ctypes
import sys

_BYTES_BETWEEN_TRIMS = 4 * 2**20  # a trim takes about a millisecond, and what it gives back must be mapped again
_M_ARENA_MAX = -8

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def share_one_heap() -> None:
    """Use one malloc arena. Otherwise each thread's arena stays as large as the largest page that it handled."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


class HeapTrimmer:
    """Calls `malloc_trim` after every few megabytes of work."""

    def __init__(self) -> None:
        self._handled = 0

    def handled(self, size: int) -> None:
        """Count a job of `size` bytes, whose memory is free again."""
        self._handled += size
        if self._handled >= _BYTES_BETWEEN_TRIMS and (malloc_trim := getattr(_LIBC, "malloc_trim", None)):
            self._handled = 0
            malloc_trim(0)
