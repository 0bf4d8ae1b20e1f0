"""Forum threads and readers' comments. Both are runs of posts, and are found by their repeated structure.

`markers` sorts a page's text into speakers, dates, clutter and prose. `posts` divides the page into posts, `bodies` and
`headers` read each one, and `classify` tells a thread from comments. `apply` then changes the page's content.
"""

from .apply import DiscussionResult, apply_discussion
from .merge import merge_comments, merge_thread_pages
from .writing import comments_as_html, comments_as_markdown

__all__ = [
    "DiscussionResult",
    "apply_discussion",
    "comments_as_html",
    "comments_as_markdown",
    "merge_comments",
    "merge_thread_pages",
]
