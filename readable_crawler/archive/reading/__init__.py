"""Read an archive without changing it: selection, search and history. It works while a crawl runs."""

from .changes import Changes, DiffPiece, Edit, compare_revisions
from .index import Summary
from .indexing import Progress
from .reader import ArchiveReader, Hit
from .selection import Selection
from .snippets import Snippet
from .stored import NoSuchArticleError
from .terms import Query

__all__ = [
    "ArchiveReader",
    "Changes",
    "DiffPiece",
    "Edit",
    "Hit",
    "NoSuchArticleError",
    "Progress",
    "Query",
    "Selection",
    "Snippet",
    "Summary",
    "compare_revisions",
]
