"""Regular expressions that are compiled when first used. There are hundreds, and one page needs few of them."""

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # later look-ups find it without this method
        return value


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))


def any_of(lines: str) -> str:
    """One pattern from alternatives separated by a comma and a space, or by line ends."""
    return "(?:" + "|".join(filter(None, (each.strip() for each in lines.replace("\n", ", ").split(", ")))) + ")"
