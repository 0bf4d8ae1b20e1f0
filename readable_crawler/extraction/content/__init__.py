"""Choose a page's main content: cut it into blocks, score them with a learned model, and keep the likely ones."""

from .choose import choose_content

__all__ = ["choose_content"]
