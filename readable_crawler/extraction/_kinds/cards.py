"""How much of a page is teasers: headlines that link to other pages of the site, each with its excerpt."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from lxml.html import HtmlElement

from .._navigation.links import HEADINGS, Resolver, is_file, links_within
from .._navigation.teasers import is_headline, is_index_path
from .._pagination.labels import link_text
from .._pagination.words import CONTINUE
from .._urls import site_of
from .evidence import Evidence, weight
from .phrases import ASIDE_HEADING

_LEAD_IN = 25  # characters before a link, such as a date; more make it part of a sentence
_LABEL = 40
_EXCERPT = 300
_DOMINANT = 0.75
_SHARED = ""  # the owner of an element that holds several teasers, or the page's own title

_MARGINS = ("nav", "footer", "aside")
_BLOCKS = frozenset({"p", "div", "ul", "ol", "table", "section", "article", "script", "style", *HEADINGS})
_ASIDE_HEADING = re.compile(ASIDE_HEADING)
_READ_MORE = re.compile(rf"\W*(?:{CONTINUE}|more|full story|mehr|leer más|leggi tutto|阅读全文|もっと読む|더 ?보기)\W*$")


@dataclass(frozen=True, slots=True)
class Cards:
    headlines: int  # other pages of the site that are linked by a heading, a headline or "Read more"
    links_below_title: int  # pages linked after the title, outside menus, sentences and lists of related articles
    headlines_below_title: int
    with_content: int  # teasers that hold some of the chosen content
    teaser_text: int  # characters of the content that are in teasers
    own_text: int  # those outside teasers and links
    longest_paragraph: int  # outside teasers


@dataclass(slots=True)
class _Links:
    headlines: dict[HtmlElement, str] = field(default_factory=dict)
    below_title: dict[HtmlElement, str] = field(default_factory=dict)


def count_cards(page: Evidence) -> Cards:
    title = page.declared.title_element
    links = _links(page, title)
    owners: dict[HtmlElement, str] = {}
    if title is not None and not any(link in links.headlines for link in (*title.iter("a"), *title.iterancestors("a"))):
        owners = dict.fromkeys([title, *title.iterancestors()], _SHARED)
    for link, url in links.headlines.items():
        _claim(link, url, owners)
    for parent in [element for element, owner in owners.items() if owner == _SHARED]:
        _claim_siblings(parent, owners)
    teasers: Counter[str] = Counter()
    own = [0]
    for anchor in page.content.anchors:
        loose = weight("".join([anchor.text or "", *(child.tail or "" for child in anchor)]).strip())
        inner = [(child.tag == "a", weight(link_text(child))) for child in anchor if child.tag not in _BLOCKS]
        if owner := _owner_of(anchor, owners):
            teasers[owner] += loose + sum(size for _, size in inner)
        elif anchor.tag not in HEADINGS and anchor.tag != "a":
            own.append(loose + sum(size for is_link, size in inner if not is_link))
    # One teaser that holds nearly everything is the article itself, around a link to another.
    for url, size in teasers.most_common(1):
        if size > _DOMINANT * teasers.total() and size > _EXCERPT:
            own.append(teasers.pop(url))
    return Cards(
        headlines=len(set(links.headlines.values())),
        links_below_title=len(set(links.below_title.values())),
        headlines_below_title=len({url for link, url in links.below_title.items() if link in links.headlines}),
        with_content=len(teasers),
        teaser_text=teasers.total(),
        own_text=sum(own),
        longest_paragraph=max(own),
    )


def _links(page: Evidence, title: HtmlElement | None) -> _Links:
    root = page.document.root
    other_page = _OtherPages(page)
    in_margin, in_heading = links_within(root, _MARGINS), links_within(root, HEADINGS)
    links = _Links()
    below_title, aside = title is None, False
    for element in root.iter("a", *HEADINGS, *([] if title is None else [title.tag])):
        if element is title:
            below_title, aside = True, False
        elif element.tag in HEADINGS:
            if not len(element) and element.text:
                aside = len(element.text) < _LABEL and bool(_ASIDE_HEADING.search(element.text.lower()))
        elif element.tag == "a" and element not in in_margin and (found := other_page(element.get("href", ""))):
            url, path = found
            text = link_text(element)
            reads_on = len(text) < _LABEL and bool(_READ_MORE.match(text.lower()))
            if not reads_on and _is_in_sentence(element):
                continue
            if below_title and not aside:
                links.below_title[element] = url
            if (reads_on or element in in_heading or is_headline(text) or _wraps_heading(element)) and not is_index_path(path):
                links.headlines[element] = url
    return links


class _OtherPages:
    """Resolves a link, if it leads to another page of this site or of a sister under the same domain."""

    def __init__(self, page: Evidence) -> None:
        self._resolve = Resolver(page.document)
        self._own = self._resolve(page.document.url or "")
        self._domain = ".".join(site_of(self._own[0]).split(".")[-2:]) if self._own else ""

    def __call__(self, href: str) -> tuple[str, str] | None:
        if self._own is None:
            return (href, href.lower()) if href.strip("/") and not href.startswith(("#", "mailto:")) else None
        found = self._resolve(href)
        if found is None or found[1].rstrip("/") in ("", self._own[1].rstrip("/")) or is_file(found[1]):
            return None
        return found if self._domain in found[0][: len(found[0]) - len(found[1])].lower() else None


def _wraps_heading(link: HtmlElement) -> bool:
    return bool(len(link)) and any(part.tag in HEADINGS for part in islice(link.iter(), 12))


def _is_in_sentence(link: HtmlElement) -> bool:
    before, parent = link.getprevious(), link.getparent()
    lead = (parent.text if parent is not None else None) if before is None else before.tail
    return lead is not None and len(lead) > _LEAD_IN / 3 and weight(lead.strip()) > _LEAD_IN


def _claim(link: HtmlElement, url: str, owners: dict[HtmlElement, str]) -> None:
    """A teaser is the largest element around a headline that holds no other. Each is written at most twice."""
    element: HtmlElement | None = link
    while element is not None and owners.get(element) not in (url, _SHARED):
        owners[element] = _SHARED if element in owners else url
        element = element.getparent()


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
