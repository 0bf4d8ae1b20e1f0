"""What a page says about itself: title, authors, dates and the rest."""

from ._complete import complete_metadata
from ._dates import read_date
from ._declared import read_declared

__all__ = ["complete_metadata", "read_date", "read_declared"]
