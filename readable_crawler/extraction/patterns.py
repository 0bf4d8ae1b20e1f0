"""Regular expressions that are compiled when first used. There are hundreds, and one page needs few of them."""

import re
from typing import Any, AnyStr, cast

_PUBLIC = [name for name in dir(re.Pattern) if not name.startswith("_")]


class _Pattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags


class _LazyPattern(_Pattern):
    def __getattr__(self, name: str) -> Any:
        compiled = re.compile(self.pattern, self._flags)
        for each in _PUBLIC:
            setattr(self, each, getattr(compiled, each))
        self.__class__ = _Pattern  # type: ignore[assignment]  # a class with `__getattr__` is slower at every look-up
        return getattr(compiled, name)


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))


def any_of(lines: str) -> str:
    """One pattern from alternatives separated by a comma and a space, or by line ends."""
    return "(?:" + "|".join(filter(None, (each.strip() for each in lines.replace("\n", ", ").split(", ")))) + ")"
