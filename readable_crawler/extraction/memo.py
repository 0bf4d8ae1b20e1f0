"""Cache a function of one string, such as a class name, which a site repeats on every page."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_MOST_CHARACTERS = 400_000  # the cache is cleared when its keys exceed this
_OVERHEAD_OF_A_KEY = 32


class Memo(dict[str, T]):
    """`memo[text]` is `function(text)`. Unlike `lru_cache`, it is bounded by the length of its keys."""

    __slots__ = ("_function", "_room")

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function
        self._room = _MOST_CHARACTERS

    def __missing__(self, text: str) -> T:
        value = self._function(text)
        if self._room < 0:
            self.clear()
            self._room = _MOST_CHARACTERS
        self._room -= len(text) + _OVERHEAD_OF_A_KEY
        self[text] = value
        return value
