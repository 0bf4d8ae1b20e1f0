"""What a page declares in its head and JSON-LD, before its content is known."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from ..article import Metadata
from ..document import Document
from ..findings import Declared
from ..options import ExtractOptions
from ..patterns import lazy_pattern
from ..urls import is_web_url, resolve
from . import vocabulary
from .authors import DeclaredAuthors, declared_authors
from .declared_titles import SEPARATOR, DeclaredTitle
from .head import HeadTags
from .headings import logo_text
from .json_ld import read_blocks
from .language import date_language, first_language
from .published import DeclaredDates, declared_dates
from .schema import SchemaGraph, as_list, text_of, types_of
from .site_names import SITE_SEPARATOR, SiteNames
from .strings import MAX_VALUE_LENGTH
from .tags import DeclaredTags, declared_tags
from .title import PageTitles

_NOT_IN_URL = lazy_pattern(r"[\x00-\x1f\x7f-\x9f<>\"]|\{\{")


@dataclass(kw_only=True, slots=True)
class Declarations(Declared):
    """`Declared`, with what `complete_metadata` weighs against the visible page."""

    site: SiteNames
    urls: list[str]  # the page's own and its canonical URL
    authors: DeclaredAuthors
    dates: DeclaredDates
    tags: DeclaredTags

    @property
    def date_language(self) -> str | None:
        return self.dates.language


class DeclaredSources:
    """A page's meta tags and JSON-LD, and the URLs and site names that they give."""

    def __init__(self, document: Document) -> None:
        self._outline = outline = document.outline
        self.head = head = HeadTags(outline)
        self.objects = read_blocks(outline.tagged("script"))
        self.canonical = _first_url([*head.links("canonical"), *head.raw("og:url")], document.base_url)
        self.urls = [url for url in (document.url, self.canonical) if url and is_web_url(url)]
        self.host = urlsplit(self.urls[0]).hostname if self.urls else None
        self._social_titles = head.all(*vocabulary.TITLE_TAGS)[:4]
        self.schema = SchemaGraph(self.objects, self.urls, " ".join([*self._social_titles, head.title or ""]))
        self.site_name, self.site = _site_names(head, self.schema, self.host, logo_text(outline))

    def titles(self) -> PageTitles:
        sources: dict[str, list[str]] = {
            "schema": self.schema.texts("headline")[:2],
            "social": self._social_titles,
            "tag": [self.head.title or ""],
        }
        declared = [
            DeclaredTitle(source, text, self.site)
            for source, texts in sources.items()
            for text in dict.fromkeys(texts)
            if text
        ]
        is_news = any(name.endswith(("NewsArticle", "LiveBlogPosting")) for name in self.schema.types)
        return PageTitles(self._outline, declared, self.site, next(iter(self.urls), ""), is_news)


def read_declared(document: Document, options: ExtractOptions) -> Declarations:
    sources = DeclaredSources(document)
    root, head, schema, site, host = document.root, sources.head, sources.schema, sources.site, sources.host
    base = document.base_url if document.base_url and is_web_url(document.base_url) else sources.canonical
    title = sources.titles().choose()
    # What follows the headline in <title> is the site's name, on a page that declares none.
    if not sources.site_name and title.text and (head.title or "").startswith(title.text):
        site.add_names(SEPARATOR.split((head.title or "").removeprefix(title.text))[2:][-1:])
    language = first_language(
        [root.get("lang"), root.get("xml:lang"), *head.raw(*vocabulary.LANGUAGE_TAGS), *schema.texts("inLanguage")]
    )
    preferred = first_language([options.language])
    dates = declared_dates(head, schema, date_language(language, preferred, host))
    authors = declared_authors(head, schema, site)
    images = [*head.raw(*vocabulary.IMAGE_TAGS), *schema.texts("image", "url", "contentUrl")]
    metadata = Metadata(
        author=", ".join(authors.in_schema.people or authors.in_meta.people) or None,
        description=head.first(*vocabulary.DESCRIPTION_TAGS) or next(iter(schema.texts("description")), None),
        published=dates.published,
        modified=dates.modified,
        canonical_url=sources.canonical,
        domain=host.removeprefix("www.") if host else None,
        site_name=sources.site_name,
        language=language or preferred,
        image=_first_url([*images, *schema.texts("thumbnailUrl"), *head.links("image_src")], base),
        favicon=_first_url(head.links("icon", "apple-touch-icon", "apple-touch-icon-precomposed"), base),
        schema_org=sources.objects,
    )
    bodies = (body for node in schema.own for body in as_list(node.get("articleBody")) if isinstance(body, str))
    return Declarations(
        title=title.text,
        title_element=title.element,
        metadata=metadata,
        article_body=next(filter(str.strip, bodies), None),
        og_type=(head.first("og:type") or "").lower() or None,
        schema_types=schema.types,
        paywalled=_is_paywalled(schema),
        site=site,
        urls=sources.urls,
        authors=authors,
        dates=dates,
        tags=declared_tags(head, schema),
    )


def _first_url(values: Iterable[str], base: str | None) -> str | None:
    for value in map(str.strip, values):
        if value and len(value) <= MAX_VALUE_LENGTH and not value.startswith("#") and not _NOT_IN_URL.search(value):
            url = value.replace(" ", "%20")
            url = url if url.startswith(("https://", "http://")) else resolve(base, url) or ""
            if is_web_url(url):
                return url
    return None


def _site_names(
    head: HeadTags, schema: SchemaGraph, host: str | None, logo: str | None
) -> tuple[str | None, SiteNames]:
    publishers = [each for node in schema.own for each in schema.values(node, "publisher")]
    named = [text_of(node, "name") for node in (*schema.of_type("WebSite"), *publishers)]
    names = [*head.all(*vocabulary.SITE_NAME_TAGS), *filter(None, named), *head.all(*vocabulary.OTHER_SITE_NAME_TAGS)]
    # Some templates repeat the page's title here.
    titles = {head.title, head.first("og:title")} if head.first("og:title") != head.title else set()
    names = [name for name in names if "://" not in name and not (name in titles and SITE_SEPARATOR.search(name))][:10]
    firms = [text_of(node, "name") for node in schema.of_type("Organization", "NewsMediaOrganization")[:3]]
    owners = [text_of(each, "name") for each in publishers if isinstance(each, dict) and "Person" in types_of(each)]
    return next(iter(names), None), SiteNames([*names, *filter(None, [*firms, logo])], host, filter(None, owners))


def _is_paywalled(schema: SchemaGraph) -> bool:
    parts = [part for node in schema.own for part in (node, *schema.values(node, "hasPart")) if isinstance(part, dict)]
    return any(str(part.get("isAccessibleForFree")).lower().rpartition("/")[2] == "false" for part in parts)
