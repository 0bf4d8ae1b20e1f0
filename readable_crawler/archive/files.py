"""Writing files so that a crash leaves each whole or absent."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def draft_of(path: Path) -> Path:
    """Where a file is written before it is renamed. The name is fixed, so writing again clears a killed run's draft."""
    return path.with_name(f".{path.name}.part")


def write_whole(path: Path, data: bytes | Iterable[bytes], *, sync: bool = True) -> None:
    """Create or replace `path`."""
    draft = draft_of(path)
    try:
        try:
            file = draft.open("wb")
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = draft.open("wb")
        with file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and path.exists():
            return  # another shard wrote the same picture at the same moment
        with suppress(OSError):
            draft.unlink()
        raise


def write_all(descriptor: int, data: bytes) -> None:
    """`os.write` may stop short, as it does when the disk fills."""
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def sync_folder(folder: Path) -> None:
    """Make a new file's name outlive a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
