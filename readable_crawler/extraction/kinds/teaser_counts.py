"""Measure how much of a page is teasers: headlines that link to other pages of the site, each with its excerpt."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile

from lxml.html import HtmlElement

from ..document import Document
from ..domains import registrable_domain
from ..element_text import short_text, text_before
from ..findings import Content
from ..length import text_length
from ..navigation.links import HEADINGS, LinkResolver, is_file, links_within
from ..navigation.teasers import is_headline, is_index_path, is_utility_path
from ..navigation.words import ASIDE_HEADING
from ..pagination.words import CONTINUE, NEXT, NEXT_PAGE, PAGE, PREVIOUS, PREVIOUS_PAGE
from ..patterns import lazy_pattern
from ..urls import origin_of
from .phrases import READ_MORE

# Characters.
_LEAD_IN = 25  # before a link, such as a date; more make it part of a sentence
_LABEL = 40
_PARAGRAPH = 80
_EXCERPT = 300
_LARGE_MENU = 40  # links; past this they need no counting
_DOMINANT = 0.75
_SHARED = ""  # the owner of an element that holds several teasers, or the page's own title

_NAVIGATION_TAGS = ("nav", "footer", "aside")
_BLOCKS = frozenset({"p", "div", "ul", "ol", "table", "section", "article", "script", "style", *HEADINGS})
_ASIDE_HEADING = lazy_pattern(ASIDE_HEADING)
_PAGER_LABEL = lazy_pattern(rf"\W*(?:{NEXT_PAGE}|{PREVIOUS_PAGE}|{NEXT}|{PREVIOUS}|(?:{PAGE} )?\d+|\W)\W*")
_REPLY = lazy_pattern("(?:Re|RE|AW|回复)[:：]")
_PAGED = lazy_pattern(r"/?\?|/(?:page[/-]?|post-?|p)?\d+/?(?:\?|$)")
_READ_MORE = lazy_pattern(rf"\W*(?:{CONTINUE}|{READ_MORE})\W*")


@dataclass(frozen=True, kw_only=True, slots=True)
class TeaserCounts:
    """Links are counted as distinct other pages of the site, and text in characters of the chosen content."""

    links: int  # except picture links and most of a large menu
    headlines: int  # linked by a heading, a headline or "Read more"
    links_below_title: int  # outside menus, sentences and lists of related articles
    headlines_below_title: int
    subpages: int  # those below the title whose path extends the page's own
    with_content: int  # teasers that hold some of the content
    teaser_text: int
    own_text: int  # outside teasers, headings and links
    own_prose: int  # the part of `own_text` that is in paragraphs
    prose_before_teasers: int  # the part of `own_prose` before the second headline below the title
    linked_share: float  # of the content outside teasers


@dataclass(slots=True)
class _SiteLinks:
    urls: set[str] = field(default_factory=set)
    headlines: dict[HtmlElement, str] = field(default_factory=dict)
    below_title: dict[HtmlElement, str] = field(default_factory=dict)
    headed: set[str] = field(default_factory=set)  # linked by a heading or "Read more"
    subpages: set[str] = field(default_factory=set)


def count_teasers(document: Document, title: HtmlElement | None, content: Content) -> TeaserCounts:
    links = _read_links(document, title)
    owners = _owners(links, title)
    listed = {url: link for link, url in links.below_title.items() if link in links.headlines}
    early = _before(document.root, list(listed.values()))
    teasers: Counter[str] = Counter()
    own: dict[HtmlElement, int] = {}
    linked = 0
    for anchor in content.anchors:
        unlinked, in_links = _measure(anchor)
        if owner := _owner_of(anchor, owners):
            teasers[owner] += unlinked + in_links
        else:
            linked += in_links
            own[anchor] = 0 if anchor.tag in HEADINGS else unlinked
    body = sum(teasers.pop(url) for url in _own_sections(teasers, links))
    prose = {anchor: size for anchor, size in own.items() if size >= _PARAGRAPH}
    return TeaserCounts(
        links=len(links.urls),
        headlines=len(set(links.headlines.values())),
        links_below_title=len(set(links.below_title.values())),
        headlines_below_title=len(listed),
        subpages=len(links.subpages),
        with_content=len(teasers),
        teaser_text=teasers.total(),
        own_text=body + sum(own.values()),
        own_prose=body + sum(prose.values()),
        prose_before_teasers=body + sum(size for anchor, size in prose.items() if early is None or anchor in early),
        linked_share=linked / (linked + body + sum(own.values()) + 1),
    )


def _own_sections(teasers: Counter[str], links: _SiteLinks) -> list[str]:
    """The URLs of false teasers: the article itself, or one of its sections, with a headline-like link inside."""
    most = max(_DOMINANT * teasers.total(), _EXCERPT)
    return [url for url, size in teasers.items() if size > most or (size > 2 * _EXCERPT and url not in links.headed)]


def _read_links(document: Document, title: HtmlElement | None) -> _SiteLinks:
    root = document.root
    other_page = _OtherPages(document)
    in_navigation, in_heading = links_within(root, _NAVIGATION_TAGS), links_within(root, HEADINGS)
    links = _SiteLinks()
    below_title, aside = title is None, False
    for element in root.iter("a", *HEADINGS, *([] if title is None else [str(title.tag)])):
        if element is title:
            below_title, aside = True, False
        elif element.tag in HEADINGS and not len(element) and element.text:
            aside = len(element.text) < _LABEL and bool(_ASIDE_HEADING.search(element.text.lower()))
        elif element in in_navigation and len(links.urls) > len(links.headlines) + _LARGE_MENU:
            continue
        elif element.tag == "a" and (found := other_page(element.get("href", ""))):
            url, path = found
            if element in in_navigation or is_utility_path(path):
                links.urls.add(url)
                continue
            if text := short_text(element):
                links.urls.add(url)
            reads_on = len(text) < _LABEL and bool(_READ_MORE.fullmatch(text.lower()))
            if not reads_on and (_is_in_sentence(element) or _is_in_pager(text)):
                continue
            if below_title and not aside:
                links.below_title[element] = url
                if other_page.is_subpage(path) and text:
                    links.subpages.add(url)
            # A thread's posts link to themselves by their subjects.
            if not reads_on and ("#" in element.get("href", "").replace("#/", "") or _REPLY.match(text)):
                continue
            is_headed = reads_on or element in in_heading or _wraps_heading(element)
            if (is_headed or is_headline(text)) and not is_index_path(path):
                links.headlines[element] = url
                if is_headed:
                    links.headed.add(url)
    return links


class _OtherPages:
    """Resolves a link, if it leads to another page of this site or of another subdomain."""

    def __init__(self, document: Document) -> None:
        self._resolve = LinkResolver(document)
        own = self._resolve(document.url or "")
        self._path = own[1].rstrip("/") if own else None
        self._domain = registrable_domain(origin_of(own[0])[1]) if own else ""
        self._known: dict[str, tuple[str, str] | None] = {}

    def __call__(self, href: str) -> tuple[str, str] | None:
        if href not in self._known:
            self._known[href] = self._find(href)
        return self._known[href]

    def _find(self, href: str) -> tuple[str, str] | None:
        if self._path is None:
            return (href, href.lower()) if href.strip("/") and not href.startswith(("#", "mailto:")) else None
        if href.startswith("http") and self._domain not in href.lower():
            return None
        found = self._resolve(href)
        if found is None or found[1].rstrip("/") in ("", self._path) or is_file(found[1]):
            return None
        return found if self._domain in found[0][: len(found[0]) - len(found[1])].lower() else None

    def is_subpage(self, path: str) -> bool:
        own = self._path or ""
        return bool(own) and path.startswith(f"{own}/") and not _PAGED.match(path, len(own))


def _wraps_heading(link: HtmlElement) -> bool:
    return bool(len(link)) and any(part.tag in HEADINGS for part in islice(link.iter(), 12))


def _is_in_pager(text: str) -> bool:
    return len(text) < _LEAD_IN and bool(_PAGER_LABEL.fullmatch(text.lower()))


def _is_in_sentence(link: HtmlElement) -> bool:
    lead = text_before(link)
    return len(lead) > _LEAD_IN / 3 and text_length(lead.strip()) > _LEAD_IN


def _before(root: HtmlElement, links: list[HtmlElement]) -> set[HtmlElement] | None:
    """The elements that open before the second of these links; None, for all, if there is no second."""
    return set(takewhile(lambda element: element is not links[1], root.iter())) if len(links) > 1 else None


def _measure(anchor: HtmlElement) -> tuple[int, int]:
    """The length of an element's own text, outside links and within them."""
    pieces = [anchor.text or ""]
    unlinked = linked = 0
    for child in anchor:
        pieces.append(child.tail or "")
        if child.tag == "a":
            linked += text_length(short_text(child))
        elif child.tag not in _BLOCKS:
            unlinked += text_length(short_text(child) if len(child) else (child.text or "").strip())
    unlinked += text_length("".join(pieces).strip())
    return (0, unlinked + linked) if anchor.tag == "a" else (unlinked, linked)


def _owners(links: _SiteLinks, title: HtmlElement | None) -> dict[HtmlElement, str]:
    """Map elements to their teaser's URL. A teaser is the largest element that holds only one headline."""
    owners: dict[HtmlElement, str] = {}
    if title is not None and not any(link in links.headlines for link in (*title.iter("a"), *title.iterancestors("a"))):
        owners = dict.fromkeys([title, *title.iterancestors()], _SHARED)
    for link, url in links.headlines.items():
        element: HtmlElement | None = link
        # Each element is written at most twice, so this is linear.
        while element is not None and owners.get(element) not in (url, _SHARED):
            owners[element] = _SHARED if element in owners else url
            element = element.getparent()
    for parent in [element for element, owner in owners.items() if owner == _SHARED]:
        _claim_siblings(parent, owners)
    return owners


def _claim_siblings(parent: HtmlElement, owners: dict[HtmlElement, str]) -> None:
    """Where teasers have no wrappers, an excerpt belongs to the linked heading before it."""
    owner = _SHARED
    for child in parent:
        if child.tag in HEADINGS or child.tag == "dt":
            owner = owners.get(child, _SHARED)
        elif owner:
            owners.setdefault(child, owner)


def _owner_of(anchor: HtmlElement, owners: dict[HtmlElement, str]) -> str:
    path = []
    element: HtmlElement | None = anchor
    while element is not None and element not in owners:
        path.append(element)
        element = element.getparent()
    owner = _SHARED if element is None else owners[element]
    owners.update(dict.fromkeys(path, owner))
    return owner
