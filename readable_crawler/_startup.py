"""Tune the garbage collector in our own processes. A library call never does this to its caller's process."""

import atexit
import gc
import os

# A page keeps thousands of objects alive until it is done. With Python's default, they are scanned again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def begin_loading() -> None:
    """Skip what costs more than a small job: collections during imports and at exit, and numpy's threads."""
    gc.disable()
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def end_loading() -> None:
    """Exempt the loaded modules from collection, and collect less often from now on."""
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
