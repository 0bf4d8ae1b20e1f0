"""Turn footnotes, sidenotes and citations into one form. A *mark* is the number in the text that cites a note."""

from .collect import collect_footnotes
from .numbering import number_notes
from .sidenotes import collect_sidenotes, find_sidenotes

__all__ = ["collect_footnotes", "collect_sidenotes", "find_sidenotes", "number_notes"]
