"""Remember what a function made of each string. Sites repeat their class names on every page."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_ROOM = 400_000  # characters
_LEAST_ROOM_A_KEY = 32


class Memo(dict[str, T]):
    """`memo[text]` is `function(text)`. A hit costs a third of `lru_cache`'s, and long keys cannot fill the memory."""

    __slots__ = ("_function", "_room")

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function
        self._room = _ROOM

    def __missing__(self, text: str) -> T:
        value = self._function(text)
        if self._room < 0:
            self.clear()
            self._room = _ROOM
        self._room -= len(text) + _LEAST_ROOM_A_KEY
        self[text] = value
        return value
