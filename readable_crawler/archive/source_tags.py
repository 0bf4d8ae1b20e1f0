"""Tags that the user gave a source, as in a bookmark. No page holds them, so they are stored with each revision."""

from collections.abc import Iterable

from .records import Record

OPTION_NAME = "source_tags"  # beside the extraction options, in `Capture.options`


def add_tags(record: Record, tags: Iterable[str]) -> None:
    """Add them after the page's own, except those that differ from an earlier tag only in case."""
    own = record["metadata"]["tags"]
    known = {tag.casefold() for tag in own}
    for tag in tags:
        if tag.casefold() not in known:
            known.add(tag.casefold())
            own.append(tag)
