"""What a page says about itself: title, authors, dates and the rest."""

from .complete import complete_metadata
from .dates import read_date
from .declared import read_declared

__all__ = ["complete_metadata", "read_date", "read_declared"]
