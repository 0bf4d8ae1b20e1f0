"""A range of a page's outline events. It need not coincide with one element."""

from typing import NamedTuple


class Span(NamedTuple):
    """A range of the outline's events."""

    start: int
    stop: int

    def __bool__(self) -> bool:
        return self.start < self.stop

    def total(self, running_total: list[int]) -> int:
        return running_total[self.stop] - running_total[self.start]

    def holds(self, event: int) -> bool:
        return self.start <= event < self.stop


NOTHING = Span(0, 0)
