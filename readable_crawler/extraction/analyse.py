"""The first half of extraction: one page in, one `Page` out."""

import time

from lxml import etree

from .article import Debug
from .content import choose_content
from .debug import ElementNamer
from .discussion import apply_discussion
from .document import parse
from .findings import Content, SiteFindings, SiteReader
from .kinds import classify
from .language_detection import detect_language
from .metadata import complete_metadata, read_declared
from .navigation import find_navigation, with_content_facts
from .options import ExtractOptions
from .page import Page, PageKind
from .page_links import Navigation
from .pagination import find_pagination
from .script_body import with_script_body
from .standardize import gather_from_page
from .transport import with_transport_facts


def analyse(
    text: str,
    url: str | None,
    options: ExtractOptions,
    site: SiteReader | None = None,
    *,
    navigation: bool = False,
    tell_indexes: bool = True,
    encoding: str = "utf-8",
    link_header: str | None = None,
) -> Page:
    """Analyse a decoded page. Its links are collected only with `navigation`, since only a crawl needs them."""
    started = time.perf_counter()
    # A user's selectors may name anything in the page, and a crawl needs the links in its menus.
    trim = not site and not options.content_selector and options.remove_exact_selectors
    needs_whole = navigation or options.debug
    parsed = with_transport_facts(parse(text, url, trim=trim and not needs_whole), encoding, link_header)
    namer = ElementNamer(parsed.root) if options.debug else None
    document = parsed.trimmed() if trim and needs_whole else parsed
    declared = read_declared(document, options)
    # Before the site extractor, which may remove menus and pagers.
    links = find_navigation(parsed, declared.title_element) if navigation else Navigation()
    findings = SiteFindings()
    if site:
        findings = site.read(document)
        document = document.as_changed()
    content = choose_content(document, declared, findings, options)
    is_named = findings.content or options.content_selector
    if filled := None if is_named else with_script_body(document, declared, findings, content):
        document, findings = filled
        content = choose_content(document, declared, findings, options)
    discussion = apply_discussion(document, declared, findings, content, options)
    document, content, findings = discussion.document, discussion.content, discussion.findings
    title, metadata = complete_metadata(document, declared, findings, content, options)
    metadata.language = metadata.language or detect_language(content.text)
    pagination = find_pagination(document, declared, findings, content, is_thread=discussion.is_thread)
    # An index's next pages must not be joined, so a page that has any is always told.
    is_paged = any(
        (pagination.next_url, pagination.earlier_url, pagination.maybe_next_url, pagination.maybe_earlier_url)
    )
    may_be_index = (tell_indexes or is_paged) and not discussion.is_thread
    verdict = classify(document, declared, content, metadata, tell_indexes=may_be_index)
    gather_from_page(document, content, options)
    return Page(
        url=document.url,
        title=title,
        metadata=metadata,
        content_html=etree.tostring(content.tree, method="html", encoding="unicode"),
        text=content.text,
        score=content.score,
        quality=content.quality,
        kind=verdict.kind,
        # An index is wanted for its links, and those that a script holds were not collected.
        needs_rendering=verdict.needs_rendering or (bool(filled) and verdict.kind is PageKind.INDEX),
        pagination=pagination,
        navigation=with_content_facts(links, document, declared, content) if navigation else links,
        warnings=list(dict.fromkeys([*findings.warnings, *content.warnings, *verdict.warnings])),
        debug=_debug(namer, site, findings, content) if namer else Debug(),
        parse_time_ms=(time.perf_counter() - started) * 1000,
        is_thread=discussion.is_thread,
        comments=discussion.comments,
    )


def _debug(namer: ElementNamer, site: SiteReader | None, findings: SiteFindings, content: Content) -> Debug:
    kept = {*content.originals.values(), *content.anchors}
    return Debug(
        retries=content.retries,
        site_extractor=site.name if site else None,
        container=namer.selector(content.container) or None,
        removals=namer.removals([*findings.removals, *content.removals], kept),
        missed=["content_selector"] * ("selector_missed" in content.warnings) + findings.missed,
    )
