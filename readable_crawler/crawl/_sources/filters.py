"""Apply a source's `since`, `until` and `languages` to an article, and its dates to a URL that is not yet fetched."""

from ...archive.records import Lead, Role
from ...archive.times import is_after, is_before
from ...extraction.url_dates import latest_day_in_url
from .records import Source


def reason_to_drop(source: Source, published: str | None, language: str | None) -> str | None:
    """None if the article is wanted, as it is when its date or its language is unknown."""
    if is_before(published, source.since):
        return "too_old"
    if is_after(published, source.until):
        return "too_new"
    if (
        source.languages
        and language
        and not f"{language.lower()}-".startswith(tuple(f"{tag}-" for tag in source.languages))
    ):
        return "language"
    return None


def reason_not_to_fetch(source: Source, lead: Lead) -> str | None:
    """Judged by the date that a feed, a sitemap or the URL gives."""
    if is_before(lead.published, source.since):
        return "too_old"
    # A listing is dated by its newest entry, and may hold older ones.
    if source.until is None or lead.published is None or lead.role is Role.LISTING:
        return None
    # The date of a URL is the latest that it can stand for, so only its month is certain.
    may_be_earlier = lead.published == latest_day_in_url(lead.url) and not _names_day(lead.url, lead.published)
    return "too_new" if is_after(lead.published[:7] if may_be_earlier else lead.published, source.until) else None


def _names_day(url: str, day: str) -> bool:
    return day.replace("-", "/") + "/" in url
