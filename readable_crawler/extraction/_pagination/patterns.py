"""Word lists as regular expressions."""

import re
from collections.abc import Callable
from functools import cached_property

_Matcher = Callable[[str], re.Match[str] | None]


def any_of(lines: str) -> str:
    """One pattern from alternatives separated by a comma and a space, or by line ends."""
    return "(?:" + "|".join(filter(None, (each.strip() for each in lines.replace("\n", ", ").split(", ")))) + ")"


class Pattern:
    """Compiled when first used: most pages need few of the lists, and compiling all would slow every start."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, self._flags)

    @cached_property
    def search(self) -> _Matcher:
        return self.compiled.search

    @cached_property
    def fullmatch(self) -> _Matcher:
        return self.compiled.fullmatch
