"""Recover an article body that a page holds only as data for its scripts.

`data` reads the scripts' values, `find` picks the body that belongs to this page, and `rich_text` writes it as HTML.
"""

from .find import with_script_body

__all__ = ["with_script_body"]
