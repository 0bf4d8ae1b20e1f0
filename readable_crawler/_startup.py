"""Make one of our own commands start and end quickly. A library call never does this to its caller's process."""

import atexit
import gc
import os


def begin_loading() -> None:
    """Collecting garbage while modules load and on the way out, and numpy's threads, cost more than a small job."""
    gc.disable()
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def end_loading() -> None:
    gc.freeze()
    gc.enable()
