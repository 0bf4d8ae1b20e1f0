"""Complete what a page declares with what it shows beside its content."""

from dataclasses import replace

from ..article import Metadata
from ..document import Document
from ..findings import Content, SiteFindings
from ..options import ExtractOptions
from .authors import PageAuthors
from .dates import read_date
from .declared import Declarations
from .lines import PageLines
from .places import Places
from .published import PageDates
from .script_dates import date_in_scripts
from .strings import tidy
from .tags import choose_tags


def complete_metadata(
    document: Document, declared: Declarations, findings: SiteFindings, content: Content, options: ExtractOptions
) -> tuple[str | None, Metadata]:
    """The title and the metadata. What a site extractor found wins."""
    places = Places(PageLines(document.outline, declared.title_element, content), document.url)
    title = tidy(findings.title or "") or declared.title or ""
    author = (
        tidy(findings.author or "")
        or PageAuthors(declared.authors, places, declared.site, title, content.text).choose()
    )
    dates, language = PageDates(declared.dates, places, declared.urls, title), declared.dates.language
    published = (
        read_date(findings.published or "", language)
        or dates.published()
        or date_in_scripts(document.outline, title, document.url, language)
        or declared.dates.partial
    )
    tags = choose_tags(declared.tags, places, declared.site)
    return title or None, replace(
        declared.metadata, author=author, published=published, modified=dates.modified(), tags=tags
    )
