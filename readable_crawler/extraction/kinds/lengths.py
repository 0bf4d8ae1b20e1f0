"""Lengths that mean the same in every script."""

from ..patterns import lazy_pattern

_UNSPACED = lazy_pattern(r"[^\x00-\u2fff]+")
MOST_MEASURED = 6_000  # above every threshold of length


def weight(text: str) -> int:
    """A text's length, where a Chinese, Japanese or Korean character counts three."""
    return len(text) if text.isascii() else len(text) + 2 * len("".join(_UNSPACED.findall(text[:MOST_MEASURED])))
