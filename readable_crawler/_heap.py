"""Keep glibc from holding on to freed memory, which would make a long run grow. Elsewhere these do nothing."""

import ctypes
import sys

_BYTES_BETWEEN_TRIMS = 4 * 2**20  # a trim takes about a millisecond, and what it gives back must be mapped again
_M_ARENA_MAX = -8

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def share_one_heap() -> None:
    """Or each thread gets its own, which keeps the size of the largest page that passed through it."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


class HeapTrimmer:
    def __init__(self) -> None:
        self._handled = 0

    def handled(self, size: int) -> None:
        """Count a job of `size` bytes, whose memory is free again."""
        self._handled += size
        if self._handled >= _BYTES_BETWEEN_TRIMS and (malloc_trim := getattr(_LIBC, "malloc_trim", None)):
            self._handled = 0
            malloc_trim(0)
