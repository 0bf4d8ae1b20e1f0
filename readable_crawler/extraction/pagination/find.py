"""Find the next and the earlier page of an article, from the labels, URLs and positions of a page's links."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from ..document import Document
from ..element_text import short_text
from ..findings import Content, Declared, SiteFindings
from ..page import Pagination
from ..patterns import lazy_pattern
from ..urls import is_web_url, same_origin, url_key, without_fragment, without_tracking
from . import words
from .labels import Cue, LinkLabel, follows_current_number, read_label
from .link_position import LinkPosition, positions_of
from .page_urls import MOST_BARE_NUMBER, NumberStyle, PageStep, PageUrl, without_page_number
from .pager import remove_pager
from .prefilter import possible_page_links, says_page_turn
from .titles import page_in_title

_FEW_PAGES = 20
_NO_URL = "http://unknown.invalid/"

_COMMENTS_IN_URL = lazy_pattern(words.COMMENTS_IN_URL, re.IGNORECASE)


class _Confidence(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


@dataclass(frozen=True, slots=True)
class _PageLink:
    element: HtmlElement
    url: str
    label: LinkLabel
    step: PageStep | None
    by_name: bool = False  # it may be a further page whose URL has a name and no number: /story/the-tide


@dataclass(frozen=True, slots=True)
class _LinkTarget:
    url: str
    address: PageUrl
    step: PageStep | None


def find_pagination(
    document: Document, declared: Declared, findings: SiteFindings, content: Content, *, is_thread: bool = False
) -> Pagination:
    """Find the next and the earlier page of this same article, and take the pager out of `content`."""
    own_urls = _own_urls(document, declared)
    candidates = _candidates(document, own_urls)
    titles = _titles(document, declared)
    pagination = Pagination(titles=titles)
    if candidates:
        positions = positions_of({each.element for each in candidates}, document, content)
        if not is_thread:  # whose posts may be called comments
            candidates = [each for each in candidates if positions[each.element] is not LinkPosition.COMMENTS]
        pagination = _choose_pages(candidates, positions, titles)
    if own_urls and not (pagination.earlier_url or pagination.maybe_earlier_url):
        pagination = _guess_first_page(pagination, own_urls[0])
    hrefs = {each.element.get("href", "") for each in candidates}
    named = document.resolve(findings.next_page_url) if findings.next_page_url else None
    if named and (not document.url or same_origin(named, document.url)):
        pagination = replace(pagination, next_url=named, maybe_next_url=None, trusted=True)
        hrefs |= {href for link in content.tree.iter("a") if document.resolve(href := link.get("href", "")) == named}
    if pagination != Pagination(titles=titles):
        remove_pager(content, hrefs)
    return pagination


def _own_urls(document: Document, declared: Declared) -> list[str]:
    """The URL of the page, and its canonical one, which pagers often build on."""
    own = document.url if document.url and is_web_url(document.url) else None
    canonical = declared.metadata.canonical_url
    if not canonical or canonical == own or not is_web_url(canonical):
        return [own] if own else []
    if not own:
        return [canonical]
    address, other = PageUrl(own), PageUrl(canonical)
    # Many sites name the home page, a section or page 1 as canonical.
    if not same_origin(own, canonical) or address.plain == other.plain or address.step_to(other):
        return [own]
    return [own] if other.is_parent_of(address) or not (other.plain.path or other.plain.query) else [own, canonical]


def _candidates(document: Document, own_urls: list[str]) -> list[_PageLink]:
    """The links to this page's URL with another page number, and those that say "next page" wherever they lead."""
    links = possible_page_links(document.outline, own_urls)
    if not own_urls:
        found = (_candidate_without_url(link, document.resolve(link.get("href", ""))) for link in links)
        return list(filter(None, found))
    addresses = [PageUrl(url) for url in own_urls] if links else []
    based = document if document.base_url else replace(document, base_url=own_urls[0])
    targets: dict[str, _LinkTarget | None] = {}
    candidates = []
    for link in links:
        href = without_fragment(link.get("href", ""))
        if href not in targets:
            targets[href] = _target(based.resolve(href), own_urls[0], addresses)
        if (target := targets[href]) and (candidate := _candidate(link, target, own_urls[0], addresses[0])):
            candidates.append(candidate)
    return candidates


def _target(url: str | None, own_url: str, addresses: list[PageUrl]) -> _LinkTarget | None:
    """None for another site, and for the page itself."""
    if not url or not (url.startswith(_root_of(own_url)) or same_origin(url, own_url)):
        return None
    address = PageUrl(url)
    if any(address.plain == own.plain for own in addresses):
        return None
    return _LinkTarget(url, address, next(filter(None, (own.step_to(address) for own in addresses)), None))


def _root_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"


def _candidate(link: HtmlElement, target: _LinkTarget, own_url: str, own: PageUrl) -> _PageLink | None:
    url, step = target.url, target.step
    is_below = own.is_parent_of(target.address)
    if step is None and not is_below and not says_page_turn(link):
        return None
    label = read_label(link)
    to_comments = len(_COMMENTS_IN_URL.findall(url)) > len(_COMMENTS_IN_URL.findall(own_url))
    if to_comments or label.elsewhere or label.older:
        return None
    is_beside = label.forward is Cue.PAGE and own.shares_article_folder(target.address)
    return _PageLink(link, url, label, step, is_beside or (is_below and label.forward >= Cue.WORD))


def _candidate_without_url(link: HtmlElement, url: str | None) -> _PageLink | None:
    """With nothing to compare to, only a link that names page 2 in its URL will do."""
    if not url or "2" not in url or not is_web_url(url if ":" in url.partition("/")[0] else _NO_URL + url):
        return None
    label = read_label(link)
    if _COMMENTS_IN_URL.search(url) or label.elsewhere or label.older or not (label.forward or label.number):
        return None
    step = PageUrl(without_page_number(url)).step_to(PageUrl(url))
    return _PageLink(link, url, label, step) if step and step.there == 2 else None


def _titles(document: Document, declared: Declared) -> tuple[str, ...]:
    shown = [*islice(document.outline.tagged("title"), 1), *islice(document.outline.tagged("h1"), 3)]
    return tuple(dict.fromkeys(filter(None, [declared.title, *map(short_text, shown)])))


def _choose_pages(
    candidates: list[_PageLink], positions: dict[HtmlElement, LinkPosition], titles: tuple[str, ...]
) -> Pagination:
    titled = next(filter(None, map(page_in_title, titles)), None)
    in_pager = titled is not None or any(map(_proves_pager, candidates))
    forward: list[tuple[_Confidence, int, int, _PageLink]] = []
    backward: list[tuple[_Confidence, int, int, _PageLink]] = []
    # The link labelled 1 is the page itself under another URL, or page 1: never the next.
    first_pages = {each.url for each in candidates if each.label.number == 1}
    for each in candidates:
        most = _Confidence.MAYBE if positions[each.element] is LinkPosition.FAR else _Confidence.YES
        there = (each.step.there if each.step else None) or 0
        if each.url not in first_pages and (confidence := _leads_forward(each, in_pager)):
            forward.append((min(confidence, most), _forward_cue(each), -there, each))
        if confidence := _leads_back(each, in_pager):
            backward.append((min(confidence, most), each.step is not None, -there, each))
    is_named = any(each.step and each.step.style >= NumberStyle.OFFSET for *_, each in forward + backward)
    says_page = any(Cue.PAGE in (each.label.forward, each.label.backward) for *_, each in forward + backward)
    pagination = Pagination(
        titles=titles, speaks_of_pages=bool(forward or backward) and (in_pager or is_named or says_page)
    )
    if forward:
        confidence, *_, best = max(forward, key=lambda row: row[:3])
        sure = confidence is _Confidence.YES
        pagination = replace(pagination, next_url=best.url if sure else None, maybe_next_url=None if sure else best.url)
    if backward:
        confidence, *_, best = max(backward, key=lambda row: row[:3])
        if confidence is _Confidence.MAYBE:
            return replace(pagination, maybe_earlier_url=best.url)
        counted = best.step.here if best.step and best.step.style is not NumberStyle.OFFSET else None
        return replace(pagination, earlier_url=best.url, number=max(titled or counted or 0, 2))
    return pagination


def _is_numbered(candidate: _PageLink) -> bool:
    """The link is labelled with the page number that its URL holds, counted from 1 or from 0."""
    number, step = candidate.label.number, candidate.step
    if number is None or step is None:
        return False
    if step.style is NumberStyle.OFFSET:
        return number == 1 if not step.there else follows_current_number(candidate.element, number)
    return number - (step.there or 0) in (0, 1)


def _proves_pager(candidate: _PageLink) -> bool:
    step, label = candidate.step, candidate.label
    if step is None:
        return False
    back_to_stem = step.there is None and step.here == 2 and label.backward >= Cue.HINT and not step.in_collection
    return back_to_stem or _is_numbered(candidate) or label.names_page or Cue.PAGE in (label.forward, label.backward)


def _forward_cue(candidate: _PageLink) -> Cue:
    label = candidate.label
    if _is_numbered(candidate) or (label.names_page and label.number is None):
        return Cue.PAGE
    return label.forward


def _leads_forward(candidate: _PageLink, in_pager: bool) -> _Confidence:
    step, label, cue = candidate.step, candidate.label, _forward_cue(candidate)
    if step is None or not step.is_forward:
        is_worth_fetching = candidate.by_name or label.is_only_next_page
        return _Confidence.MAYBE if is_worth_fetching and not (step and step.is_backward) else _Confidence.NO
    if label.backward > label.forward:
        return _Confidence.NO
    if cue is Cue.NONE:
        # A table of contents links to the next page by its heading.
        listed = step.style is NumberStyle.NAMED and step.there != 1 and not step.in_collection and label.number is None
        return _Confidence.YES if listed else _Confidence.NO
    confidence = _confidence_in(step, cue, in_pager)
    if (
        confidence is _Confidence.MAYBE
        and step.style is NumberStyle.BARE
        and step.stem_is_specific
        and not step.in_collection
    ):
        # /walk-1.html is more often the first of a series than a first page.
        begins_series = step.here == 1 and not step.stem.name
        return confidence if begins_series or (step.there or 0) > _FEW_PAGES else _Confidence.YES
    return confidence


def _leads_back(candidate: _PageLink, in_pager: bool) -> _Confidence:
    step, label = candidate.step, candidate.label
    if step is None:
        return _Confidence.MAYBE if label.backward is Cue.PAGE else _Confidence.NO
    if not step.is_backward or label.forward > label.backward:
        return _Confidence.NO
    # /story?page=1 is the first page, unless the site counts from 0.
    if step.here == 1 and not label.backward:
        return _Confidence.MAYBE if label.number == 1 else _Confidence.NO
    if _is_numbered(candidate) or label.names_page:
        return _confidence_in(step, Cue.PAGE, in_pager)
    if label.backward:
        return _confidence_in(step, label.backward, in_pager)
    by_title = step.style is NumberStyle.NAMED or (in_pager and step.style is NumberStyle.BARE)
    return _Confidence.MAYBE if by_title and not step.in_collection else _Confidence.NO


def _confidence_in(step: PageStep, cue: Cue, in_pager: bool) -> _Confidence:
    """How sure it is that a step in the right direction turns the page, given its link's label."""
    by_page = _Confidence.MAYBE if cue is Cue.PAGE else _Confidence.NO
    is_id = step.style < NumberStyle.OFFSET and max(step.here or 0, step.there or 0) > MOST_BARE_NUMBER
    if is_id or (
        step.in_collection and step.here is not None and (step.style < NumberStyle.OFFSET or not step.stem.path)
    ):
        return by_page
    if step.style >= NumberStyle.OFFSET:
        return _Confidence.YES
    if step.style is NumberStyle.UNKNOWN:
        return by_page
    if step.style is NumberStyle.LOOSE:
        return _Confidence.YES if cue is Cue.PAGE else _Confidence.MAYBE
    return _Confidence.YES if step.here is None or in_pager else _Confidence.MAYBE


def _guess_first_page(pagination: Pagination, url: str) -> Pagination:
    """A last page may have no link back at all."""
    if not any(map(str.isdigit, url)) or (PageUrl(url).named_number or 0) < 2:
        return pagination
    first = without_tracking(without_page_number(url))
    stem = PageUrl(first).plain
    guessable = (stem.path or stem.query) and url_key(first) != url_key(url)
    return replace(pagination, maybe_earlier_url=first) if guessable else pagination
