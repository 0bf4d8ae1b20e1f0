"""Articles of several pages: finding the next page, fetching them in order, and joining them."""

from .chain import PageChain
from .find import find_pagination
from .repeats import drop_repeats
from .titles import without_page_mark

__all__ = ["PageChain", "drop_repeats", "find_pagination", "without_page_mark"]
