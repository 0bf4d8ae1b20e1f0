"""Choose a page's content pictures, each with its caption and its best real URL."""

from .choose import choose_pictures

__all__ = ["choose_pictures"]
