"""What a page says about itself: title, authors, dates and the rest."""

import re
from dataclasses import replace

from .._article import Metadata
from .._document import Document
from .._findings import Content, Declared, SiteFindings
from .._options import ExtractOptions


def read_date(text: str, language: str | None = None) -> str | None:
    match = re.search(r"\d{4}-\d\d-\d\d(?:T[\d:]+(?:Z|[+-]\d\d:\d\d)?)?", text)
    return match[0] if match else None


def read_declared(document: Document, options: ExtractOptions) -> Declared:
    root = document.root
    tags = {meta.get("property") or meta.get("name"): meta.get("content") for meta in root.iter("meta")}
    headline = next(root.iter("h1"), None)
    title = tags.get("og:title") or root.findtext(".//title") or ("" if headline is None else headline.text_content())
    metadata = Metadata(
        author=tags.get("author"),
        description=tags.get("og:description") or tags.get("description"),
        published=read_date(tags.get("article:published_time") or ""),
        language=root.get("lang") or options.language,
    )
    return Declared(
        title=" ".join(title.split()) or None, title_element=headline, metadata=metadata, og_type=tags.get("og:type")
    )


def complete_metadata(
    document: Document, declared: Declared, findings: SiteFindings, content: Content, options: ExtractOptions
) -> tuple[str | None, Metadata]:
    metadata = declared.metadata
    published = read_date(findings.published or "") or metadata.published
    return findings.title or declared.title, replace(
        metadata, author=findings.author or metadata.author, published=published
    )
