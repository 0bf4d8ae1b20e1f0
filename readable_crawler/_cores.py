"""How many cores this process may keep busy."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def usable_cores(system_root: Path = Path("/")) -> int:
    """A container shows all of its host's cores, however small its quota is."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([visible, *_quotas(system_root)])


def _quotas(system_root: Path) -> Iterator[int]:
    """In whole cores, for the process's control group and each group above it."""
    for line in _read(system_root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:
            files = ["cpu.max"]
        elif "cpu" in controllers.split(","):  # version 1 of control groups
            files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        group = Path(path.lstrip("/"))
        for level in (group, *group.parents):
            folder = system_root / "sys/fs/cgroup" / controllers / level
            match " ".join(_read(folder / name) for name in files).split():
                case [quota, period] if quota.isdigit():
                    yield math.ceil(int(quota) / int(period))


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
