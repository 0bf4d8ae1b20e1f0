"""The flags that select articles, and the archive that they select from."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from .terminal import tell

if TYPE_CHECKING:
    from rich.progress import Progress

    from ..archive.reading import ArchiveReader, Selection

_FLAGS = {
    "site": ("SITE", "from this host or its subdomains"),
    "under": ("URL", "at this address or below it"),
    "language": ("CODE", "in this language; de covers de-AT"),
    "tag": ("TAG", "with this tag, in any letter case"),
    "state": ("STATE", "live, or gone from its site"),
    "match": ("WORDS", "with these words, as search finds them"),
    "published_since": ("WHEN", "published since a date, or within an age such as 7d"),
    "published_until": ("WHEN", "published up to and including a date"),
    "since": ("WHEN", "fetched since a date, or within an age"),
    "limit": ("N", "only the first N articles"),
}
_WORTH_ANNOUNCING = 1000  # revisions to index; fewer take about a second


def add_selection_flags(parser: argparse.ArgumentParser) -> list[str]:
    group = parser.add_argument_group("selection")
    for name, (metavar, meaning) in _FLAGS.items():
        group.add_argument(_flag(name), metavar=metavar, help=meaning)
    return list(map(_flag, _FLAGS))


def read_selection(args: argparse.Namespace) -> "Selection":
    from ..archive.reading import Selection

    return Selection.parse({name: getattr(args, name) for name in _FLAGS}, _flag)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def open_reader(folder: str | Path) -> Iterator["ArchiveReader"]:
    from ..archive.reading import ArchiveReader

    with closing(_IndexProgress()) as progress, closing(ArchiveReader(Path(folder), progress.show)) as reader:
        yield reader


def report_problems(reader: "ArchiveReader") -> int:
    """The exit status of a command that has used the index."""
    for line in reader.problems:
        tell(f"error: some articles are left out: {line}")
    return 1 if reader.problems else 0


class _IndexProgress:
    """A bar on a terminal. Elsewhere, one line if the wait will be noticed."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._is_announced = False

    def show(self, done: int, total: int) -> None:
        if not sys.stderr.isatty():
            if total >= _WORTH_ANNOUNCING and not self._is_announced:
                self._is_announced = True
                tell(f"indexing {total:,} revisions for search")
            return
        if not self._bar:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True)
            self._bar.add_task("Indexing for search", total=total)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done)
        if done >= total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
