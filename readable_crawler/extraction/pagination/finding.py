"""Find a page's place in an article of several pages, from its links' words, URLs and places."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from ..document import Document
from ..findings import Content, Declared, SiteFindings
from ..page import Pagination
from ..patterns import lazy_pattern
from ..urls import is_web_url, same_origin, url_key, without_tracking
from . import words
from .addresses import MOST_BARE_NUMBER, Address, Mark, Step, without_page_number
from .labels import Cue, Label, follows_current_number, link_text, read_label
from .pager import remove_pager
from .places import Place, places_of
from .sieve import possible_page_links, says_page_turn
from .titles import page_in_title

_FEW_PAGES = 20
_NO_URL = "http://unknown.invalid/"

_COMMENTS_IN_URL = lazy_pattern(words.COMMENTS_IN_URL, re.IGNORECASE)


class _Belief(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


@dataclass(frozen=True, slots=True)
class _Candidate:
    element: HtmlElement
    url: str
    label: Label
    step: Step | None
    by_name: bool = False  # it may be a further page whose URL has a name and no number: /story/the-tide


@dataclass(frozen=True, slots=True)
class _Target:
    url: str
    address: Address
    step: Step | None


def find_pagination(document: Document, declared: Declared, findings: SiteFindings, content: Content) -> Pagination:
    """Find the next and the earlier page of this same article, and take the pager out of `content`."""
    own_urls = _own_urls(document, declared)
    candidates = _candidates(document, own_urls)
    titles = _titles(document, declared)
    pagination = Pagination(titles=titles)
    if candidates:
        places = places_of({each.element for each in candidates}, document, content)
        candidates = [each for each in candidates if places[each.element] is not Place.COMMENTS]
        pagination = _weigh(candidates, places, titles)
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
    address, other = Address(own), Address(canonical)
    # Many sites name the home page, a section or page 1 as canonical.
    if not same_origin(own, canonical) or address.plain == other.plain or address.step_to(other):
        return [own]
    return [own] if other.is_above(address) or not (other.plain.path or other.plain.query) else [own, canonical]


def _candidates(document: Document, own_urls: list[str]) -> list[_Candidate]:
    """The links to this URL with another number, and those that say "next page" wherever they lead."""
    links = possible_page_links(document.outline, own_urls)
    if not own_urls:
        found = (_candidate_without_url(link, document.resolve(link.get("href", ""))) for link in links)
        return list(filter(None, found))
    addresses = [Address(url) for url in own_urls] if links else []
    based = document if document.base_url else replace(document, base_url=own_urls[0])
    targets: dict[str, _Target | None] = {}
    candidates = []
    for link in links:
        href = _without_fragment(link.get("href", ""))
        if href not in targets:
            targets[href] = _target(based.resolve(href), own_urls[0], addresses)
        if (target := targets[href]) and (candidate := _candidate(link, target, own_urls[0], addresses[0])):
            candidates.append(candidate)
    return candidates


def _without_fragment(href: str) -> str:
    """A script's route stays."""
    page, _, fragment = href.partition("#")
    return href if fragment.startswith(("/", "!/")) else page


def _target(url: str | None, own_url: str, addresses: list[Address]) -> _Target | None:
    """None for another site, and for the page itself."""
    if not url or not (url.startswith(_root_of(own_url)) or same_origin(url, own_url)):
        return None
    address = Address(url)
    if any(address.plain == own.plain for own in addresses):
        return None
    return _Target(url, address, next(filter(None, (own.step_to(address) for own in addresses)), None))


def _root_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"


def _candidate(link: HtmlElement, target: _Target, own_url: str, own: Address) -> _Candidate | None:
    url, step = target.url, target.step
    is_below = own.is_above(target.address)
    if step is None and not is_below and not says_page_turn(link):
        return None
    label = read_label(link)
    to_comments = len(_COMMENTS_IN_URL.findall(url)) > len(_COMMENTS_IN_URL.findall(own_url))
    if to_comments or label.elsewhere or label.older:
        return None
    is_beside = label.forward is Cue.PAGE and own.shares_article_folder(target.address)
    return _Candidate(link, url, label, step, is_beside or (is_below and label.forward >= Cue.WORD))


def _candidate_without_url(link: HtmlElement, url: str | None) -> _Candidate | None:
    """With nothing to compare to, only a link that names page 2 in its URL will do."""
    if not url or "2" not in url or not is_web_url(url if ":" in url.partition("/")[0] else _NO_URL + url):
        return None
    label = read_label(link)
    if _COMMENTS_IN_URL.search(url) or label.elsewhere or label.older or not (label.forward or label.number):
        return None
    step = Address(without_page_number(url)).step_to(Address(url))
    return _Candidate(link, url, label, step) if step and step.there == 2 else None


def _titles(document: Document, declared: Declared) -> tuple[str, ...]:
    shown = [*islice(document.outline.tagged("title"), 1), *islice(document.outline.tagged("h1"), 3)]
    return tuple(dict.fromkeys(filter(None, [declared.title, *map(link_text, shown)])))


def _weigh(candidates: list[_Candidate], places: dict[HtmlElement, Place], titles: tuple[str, ...]) -> Pagination:
    titled = next(filter(None, map(page_in_title, titles)), None)
    in_pager = titled is not None or any(map(_proves_pager, candidates))
    forward: list[tuple[_Belief, int, int, _Candidate]] = []
    backward: list[tuple[_Belief, int, int, _Candidate]] = []
    # The link labelled 1 is the page itself under another URL, or page 1: never the next.
    first_pages = {each.url for each in candidates if each.label.number == 1}
    for each in candidates:
        most = _Belief.MAYBE if places[each.element] is Place.FAR else _Belief.YES
        there = (each.step.there if each.step else None) or 0
        if each.url not in first_pages and (belief := _leads_forward(each, in_pager)):
            forward.append((min(belief, most), _forward_cue(each), -there, each))
        if belief := _leads_back(each, in_pager):
            backward.append((min(belief, most), each.step is not None, -there, each))
    pagination = Pagination(titles=titles)
    if forward:
        belief, *_, best = max(forward, key=lambda row: row[:3])
        sure = belief is _Belief.YES
        pagination = replace(pagination, next_url=best.url if sure else None, maybe_next_url=None if sure else best.url)
    if backward:
        belief, *_, best = max(backward, key=lambda row: row[:3])
        if belief is _Belief.MAYBE:
            return replace(pagination, maybe_earlier_url=best.url)
        counted = best.step.here if best.step and best.step.mark is not Mark.OFFSET else None
        return replace(pagination, earlier_url=best.url, number=max(titled or counted or 0, 2))
    return pagination


def _is_numbered(candidate: _Candidate) -> bool:
    """The link is labelled with the page number that its URL holds, counted from 1 or from 0."""
    number, step = candidate.label.number, candidate.step
    if number is None or step is None:
        return False
    if step.mark is Mark.OFFSET:
        return number == 1 if not step.there else follows_current_number(candidate.element, number)
    return number - (step.there or 0) in (0, 1)


def _proves_pager(candidate: _Candidate) -> bool:
    step, label = candidate.step, candidate.label
    if step is None:
        return False
    back_to_stem = step.there is None and step.here == 2 and label.backward >= Cue.HINT and not step.in_collection
    return back_to_stem or _is_numbered(candidate) or label.names_page or Cue.PAGE in (label.forward, label.backward)


def _forward_cue(candidate: _Candidate) -> Cue:
    label = candidate.label
    if _is_numbered(candidate) or (label.names_page and label.number is None):
        return Cue.PAGE
    return label.forward


def _leads_forward(candidate: _Candidate, in_pager: bool) -> _Belief:
    step, label, cue = candidate.step, candidate.label, _forward_cue(candidate)
    if step is None or not step.is_forward:
        is_worth_asking = candidate.by_name or label.is_only_next_page
        return _Belief.MAYBE if is_worth_asking and not (step and step.is_backward) else _Belief.NO
    if label.backward > label.forward:
        return _Belief.NO
    if cue is Cue.NONE:
        # A table of contents links to the next page by its heading.
        listed = step.mark is Mark.NAMED and step.there != 1 and not step.in_collection and label.number is None
        return _Belief.YES if listed else _Belief.NO
    belief = _trust(step, cue, in_pager)
    if belief is _Belief.MAYBE and step.mark is Mark.BARE and step.stem_is_specific and not step.in_collection:
        # /walk-1.html is more often the first of a series than a first page.
        begins_series = step.here == 1 and not step.stem.name
        return belief if begins_series or (step.there or 0) > _FEW_PAGES else _Belief.YES
    return belief


def _leads_back(candidate: _Candidate, in_pager: bool) -> _Belief:
    step, label = candidate.step, candidate.label
    if step is None:
        return _Belief.MAYBE if label.backward is Cue.PAGE else _Belief.NO
    if not step.is_backward or label.forward > label.backward:
        return _Belief.NO
    # /story?page=1 is the first page, unless the site counts from 0.
    if step.here == 1 and not label.backward:
        return _Belief.MAYBE if label.number == 1 else _Belief.NO
    if _is_numbered(candidate) or label.names_page:
        return _trust(step, Cue.PAGE, in_pager)
    if label.backward:
        return _trust(step, label.backward, in_pager)
    by_title = step.mark is Mark.NAMED or (in_pager and step.mark is Mark.BARE)
    return _Belief.MAYBE if by_title and not step.in_collection else _Belief.NO


def _trust(step: Step, cue: Cue, in_pager: bool) -> _Belief:
    """How far a step in the right direction can be believed, given what its link says."""
    by_page = _Belief.MAYBE if cue is Cue.PAGE else _Belief.NO
    is_id = step.mark < Mark.OFFSET and max(step.here or 0, step.there or 0) > MOST_BARE_NUMBER
    if is_id or (step.in_collection and step.here is not None and (step.mark < Mark.OFFSET or not step.stem.path)):
        return by_page
    if step.mark >= Mark.OFFSET:
        return _Belief.YES
    if step.mark is Mark.UNKNOWN:
        return by_page
    if step.mark is Mark.LOOSE:
        return _Belief.YES if cue is Cue.PAGE else _Belief.MAYBE
    return _Belief.YES if step.here is None or in_pager else _Belief.MAYBE


def _guess_first_page(pagination: Pagination, url: str) -> Pagination:
    """A last page may have no link back at all."""
    if not any(map(str.isdigit, url)) or (Address(url).named_number or 0) < 2:
        return pagination
    first = without_tracking(without_page_number(url))
    stem = Address(first).plain
    guessable = (stem.path or stem.query) and url_key(first) != url_key(url)
    return replace(pagination, maybe_earlier_url=first) if guessable else pagination
