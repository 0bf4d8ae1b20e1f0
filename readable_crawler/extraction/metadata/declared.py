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
from .authors import declared_authors, tagged_authors
from .head import HeadTags
from .json_ld import read_blocks
from .language import date_language, first_language
from .names import Byline
from .published import best_declared
from .schema import SchemaGraph, as_list, text_of, types_of
from .site_names import SITE_SEPARATOR, SiteNames
from .strings import MAX_VALUE_LENGTH, match_key
from .title import find_title, logo_text

_MOST_TAGS = 50
_MAX_TAG_LENGTH = 100
_TAG_SEPARATOR = lazy_pattern(r"[,;，、；|]")
_NOT_IN_URL = lazy_pattern(r"[\x00-\x1f\x7f-\x9f<>\"]|\{\{")


@dataclass(kw_only=True, slots=True)
class Declarations(Declared):
    """`Declared`, with what `complete_metadata` weighs against the visible page."""

    site: SiteNames
    date_language: str | None
    schema_authors: Byline
    tagged_authors: Byline
    vague_date: str | None


def read_declared(document: Document, options: ExtractOptions) -> Declarations:
    root, outline = document.root, document.outline
    head = HeadTags(outline)
    objects = read_blocks(outline.tagged("script"))
    canonical = _first_url([*head.links("canonical"), *head.raw("og:url")], document.base_url)
    addresses = [url for url in (document.url, canonical) if url and is_web_url(url)]
    host = urlsplit(addresses[0]).hostname if addresses else None
    base = document.base_url if document.base_url and is_web_url(document.base_url) else canonical
    tagged_titles = [*head.all(*vocabulary.TITLE_TAGS)[:4], *filter(None, [head.title])]
    schema = SchemaGraph(objects, addresses, " ".join(tagged_titles))
    site_name, site = _site_names(head, schema, host, logo_text(outline))
    title = find_title(outline, [*schema.texts("headline")[:2], *tagged_titles], site)
    language = first_language(
        [root.get("lang"), root.get("xml:lang"), *head.raw(*vocabulary.LANGUAGE_TAGS), *schema.texts("inLanguage")]
    )
    preferred = first_language([options.language])
    reading = date_language(language, preferred, host)
    authors, tagged = declared_authors(schema, site), tagged_authors(head, site)
    images = [*head.raw(*vocabulary.IMAGE_TAGS), *schema.texts("image", "url", "contentUrl")]
    metadata = Metadata(
        author=", ".join(authors.people or tagged.people) or None,
        description=head.first(*vocabulary.DESCRIPTION_TAGS) or next(iter(schema.texts("description")), None),
        published=best_declared([*schema.texts("datePublished"), *head.raw(*vocabulary.PUBLISHED_TAGS)], reading),
        modified=best_declared([*schema.texts("dateModified"), *head.raw(*vocabulary.MODIFIED_TAGS)], reading),
        canonical_url=canonical,
        domain=host.removeprefix("www.") if host else None,
        site_name=site_name,
        language=language or preferred,
        image=_first_url([*images, *schema.texts("thumbnailUrl"), *head.links("image_src")], base),
        favicon=_first_url(head.links("icon", "apple-touch-icon", "apple-touch-icon-precomposed"), base),
        tags=_tags(head, schema),
        schema_org=objects,
    )
    vague = [*schema.texts("dateCreated"), *schema.texts("uploadDate"), *head.raw(*vocabulary.VAGUE_DATE_TAGS)]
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
        date_language=reading,
        schema_authors=authors,
        tagged_authors=tagged,
        vague_date=best_declared(vague, reading),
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


def _tags(head: HeadTags, schema: SchemaGraph) -> list[str]:
    sources = (head.all("article:tag"), schema.texts("keywords", "name"), *map(head.all, vocabulary.KEYWORD_TAGS))
    values = next(filter(None, sources), [])
    # In a list, a comma is part of the tag.
    tags = values if len(set(values)) > 1 else _TAG_SEPARATOR.split(values[0]) if values else []
    unique: dict[str, str] = {}
    for tag in map(str.strip, tags):
        if match_key(tag) and len(tag) <= _MAX_TAG_LENGTH:
            unique.setdefault(tag.casefold(), tag)
    return list(unique.values())[:_MOST_TAGS]


def _is_paywalled(schema: SchemaGraph) -> bool:
    parts = [part for node in schema.own for part in (node, *schema.values(node, "hasPart")) if isinstance(part, dict)]
    return any(str(part.get("isAccessibleForFree")).lower().rpartition("/")[2] == "false" for part in parts)
