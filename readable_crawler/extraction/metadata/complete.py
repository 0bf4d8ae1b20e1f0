"""Complete what a page declares with what it shows beside its content."""

from dataclasses import replace
from datetime import date, timedelta

from ..article import Metadata
from ..document import Document
from ..findings import Content, SiteFindings
from ..options import ExtractOptions
from ..urls import is_web_url
from .authors import choose_authors
from .dates import day_in_url, read_date
from .declared import Declarations
from .headline_text import headline_text
from .published import DAY_LENGTH, Dates, marked_dates, shown_dates
from .stray_dates import stray_date
from .strings import tidy
from .surroundings import Surroundings
from .title import is_like_story, names_sections

_CLOCK_SLACK = timedelta(days=2)


def complete_metadata(
    document: Document, declared: Declarations, findings: SiteFindings, content: Content, options: ExtractOptions
) -> tuple[str | None, Metadata]:
    """The title and the metadata. What a site extractor found wins."""
    around = Surroundings(document.outline, declared.title_element, content)
    title = declared.title
    # Where the declared title names only sections, the content shows which heading is the headline.
    if names_sections(title or "") and (heading := around.heading_of_text()) is not None:
        text = headline_text(heading)
        if is_like_story(text) and not declared.site.is_name(text):
            title, around = text, Surroundings(document.outline, heading, content)
    title = tidy(findings.title or "") or title
    author = tidy(findings.author or "") or choose_authors(
        declared.schema_authors, declared.tagged_authors, around, declared.site, title or ""
    )
    dates = _dates(document, declared, findings, around, title or "")
    metadata = replace(declared.metadata, author=author, published=dates.published, modified=dates.modified)
    return title, metadata


def _checked(
    stated: str, modified: str | None, around: Surroundings, language: str | None, *, is_certain: bool
) -> Dates:
    """Some sites declare their last build as both dates, and show the true one."""
    if modified and (is_certain or stated[:DAY_LENGTH] < modified[:DAY_LENGTH]):
        return Dates(stated, modified)
    shown = shown_dates([line for line in around.first_lines if not line.links_to_story], around, language)
    if modified and shown.published and shown.is_marked and _day(stated) - _day(shown.published) > _CLOCK_SLACK:
        return Dates(shown.published, modified)
    return Dates(stated, modified or shown.modified)


def _day(iso: str) -> date:
    return date.fromisoformat(iso[:DAY_LENGTH])


def _dates(
    document: Document, declared: Declarations, findings: SiteFindings, around: Surroundings, title: str
) -> Dates:
    language, metadata = declared.date_language, declared.metadata
    stated = read_date(findings.published or "", language) or metadata.published
    if stated and len(stated) >= DAY_LENGTH:
        return _checked(stated, metadata.modified, around, language, is_certain=bool(findings.published))
    marked = marked_dates(around, language)
    shown = shown_dates(around.opening, around, language)
    if not (marked.published or shown.published):
        shown = shown_dates(around.opening + around.closing, around, language)
    urls = [url for url in (document.url, metadata.canonical_url) if url and is_web_url(url)]
    in_urls = map(day_in_url, urls)
    candidates = [iso for iso in (marked.published, shown.published, declared.vague_date, *in_urls, stated) if iso]
    whole = next((iso for iso in candidates if len(iso) >= DAY_LENGTH), None)
    published = whole or stray_date(around, title, document.url, language) or next(iter(candidates), None)
    return Dates(published, metadata.modified or marked.modified or shown.modified)
