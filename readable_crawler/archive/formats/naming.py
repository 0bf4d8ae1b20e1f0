"""The titles and bodies that EPUB and Atom share, with defaults for the fields that an item lacks."""

from collections import Counter
from html import escape

from ...extraction.sanitize import sanitize
from ...extraction.urls import is_web_url, site_of
from ..records import Record

_MOST_SITES_NAMED = 3


def title_of(record: Record) -> str:
    return str(record.get("title") or "").strip() or str(record.get("url") or "Untitled")


def site_name(record: Record) -> str | None:
    url = str(record.get("url") or "")
    return record["metadata"].get("site_name") or (site_of(url) if is_web_url(url) else None)


def body_html(record: Record) -> str:
    """Sanitized again, since a user's pipeline may have changed it."""
    lines = str(record.get("text_content") or "").splitlines()
    return sanitize(str(record.get("content_html") or "".join(f"<p>{escape(line)}</p>" for line in lines if line)))


class CollectionTitle:
    """Names a collection of articles after its main sites."""

    def __init__(self) -> None:
        self._names: dict[str, Counter[str]] = {}  # a site may give itself several names

    def add(self, record: Record) -> None:
        url = str(record.get("url") or "")
        if is_web_url(url):
            self._names.setdefault(site_of(url), Counter())[str(site_name(record))] += 1

    @property
    def title(self) -> str:
        sites = sorted(self._names.values(), key=Counter.total, reverse=True)
        named = ", ".join(names.most_common(1)[0][0] for names in sites[:_MOST_SITES_NAMED])
        return f"{named} and others" if len(sites) > _MOST_SITES_NAMED else named or "Articles"
