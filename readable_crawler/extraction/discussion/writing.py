"""Write the line above a post, and an article's comments as a section of HTML or Markdown."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from ..markdown import prefix_footnotes, to_markdown
from ..sanitize import sanitize
from ..standardize import parse_fragment

_DEEPEST_REPLY = 8  # deeper replies stand at this level, so that they stay readable


def speaker_line(speaker: str | None, published: str | None) -> str:
    """A paragraph with the name and the date, to the minute; empty if neither is known."""
    when = (published or "")[: len("2000-01-01T00:00")].replace("T", " ")
    parts = [speaker and f"<strong>{escape(speaker)}</strong>", escape(when)]
    return f"<p>{' · '.join(filter(None, parts))}</p>" if any(parts) else ""


def comments_as_html(comments: Sequence[Mapping[str, Any]]) -> str:
    """A heading, then each of a record's comments as a quotation inside the one that it answers."""
    pieces, depths, open_quotes = ["<h2>Comments</h2>"], list[int](), 0
    for place, comment in enumerate(comments):
        parent = comment.get("parent")
        wanted = depths[parent] + 1 if isinstance(parent, int) and 0 <= parent < place else 1
        depths.append(depth := min(wanted, open_quotes + 1, _DEEPEST_REPLY))
        line = speaker_line(comment.get("author"), comment.get("published"))
        pieces += ["</blockquote>" * (open_quotes - depth + 1), "<blockquote>", line, sanitize(comment["html"])]
        open_quotes = depth
    return "".join(pieces) + "</blockquote>" * open_quotes if comments else ""


def comments_as_markdown(comments: Sequence[Mapping[str, Any]]) -> str:
    return prefix_footnotes(to_markdown(parse_fragment(comments_as_html(comments))), "comments") if comments else ""
