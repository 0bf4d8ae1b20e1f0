"""How much of a page is teasers: headlines that link to other pages of the site, each with its excerpt."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from .._navigation.links import HEADINGS, Resolver, is_file, links_within
from .._navigation.teasers import is_headline, is_index_path
from .._pagination.labels import link_text
from .._urls import site_of
from .evidence import Evidence, weight

_LEAD_IN = 25  # characters before a link, such as a date; more make it part of a sentence
_SENTENCE = 40
_SHARED = ""  # the owner of an element that holds several teasers, or the page's own title

_MARGINS = ("nav", "footer", "aside")


@dataclass(frozen=True, slots=True)
class Cards:
    links: int  # to other pages of the site, outside menus and sentences
    headlines: int  # those of them that are headings or read as headlines
    with_content: int  # teasers that hold some of the chosen content
    teaser_text: int  # characters of the content that are in teasers, without the longest
    own_prose: int  # characters of the content in sentences outside teasers
    beside_title: int  # headlines in the smallest element that holds the page's title and more than it


def count_cards(page: Evidence) -> Cards:
    links, headlines = _links(page)
    title = page.declared.title_element
    if title is not None and any(link in headlines for link in (*title.iter("a"), title.getparent())):
        title = None
    owners: dict[HtmlElement, str] = {}
    if title is not None:
        owners = dict.fromkeys([title, *title.iterancestors()], _SHARED)
    for link, url in headlines.items():
        _claim(link, url, owners)
    for parent in [element for element, owner in owners.items() if owner == _SHARED]:
        _claim_siblings(parent, owners)
    sizes: Counter[str] = Counter()
    own_prose = 0
    for anchor in page.content.anchors:
        loose = weight("".join([anchor.text or "", *(child.tail or "" for child in anchor)]).strip())
        size = loose + sum(weight(link_text(child)) for child in anchor if child.tag != "a" and not len(child))
        if owner := _owner_of(anchor, owners):
            sizes[owner] += size + sum(weight(link_text(link)) for link in anchor.iterchildren("a"))
        elif size >= _SENTENCE:
            own_prose += size
    longest = max(sizes.values(), default=0)
    return Cards(
        links=links,
        headlines=len(set(headlines.values())),
        with_content=len(sizes),
        teaser_text=sizes.total() - longest,
        own_prose=own_prose + (longest if longest > sizes.total() * 0.7 and len(sizes) != 2 else 0),
        beside_title=_beside_title(title, page, headlines),
    )


def _links(page: Evidence) -> tuple[int, dict[HtmlElement, str]]:
    root = page.document.root
    resolve = Resolver(page.document)
    in_margin, in_heading = links_within(root, _MARGINS), links_within(root, HEADINGS)
    own = resolve(page.document.url or "")
    site = ".".join(site_of(own[0]).split(".")[-2:]) if own else ""
    urls: set[str] = set()
    headlines: dict[HtmlElement, str] = {}
    for link in root.iter("a"):
        if link in in_margin or _is_in_sentence(link):
            continue
        href = link.get("href", "")
        found = resolve(href) if own else None if href.startswith(("#", "mailto:")) else (href, href.lower())
        if not found or (own and found[1].rstrip("/") == own[1].rstrip("/")) or is_file(found[1]):
            continue
        url, path = found
        if site in url[: len(url) - len(path)].lower() and path not in ("", "/"):
            urls.add(url)
            if (link in in_heading or is_headline(link_text(link)) or _wraps_heading(link)) and not is_index_path(path):
                headlines[link] = url
    return len(urls), headlines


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


def _beside_title(title: HtmlElement | None, page: Evidence, headlines: dict[HtmlElement, str]) -> int:
    """An index's teasers share an element with its title and introduction; an article's are further out."""
    marks = [each for each in (title, *page.content.anchors[:1]) if each is not None]
    if not marks:
        return len(set(headlines.values()))
    around_first = set(marks[0].iterancestors())
    common = next((each for each in marks[-1].iterancestors() if each in around_first), marks[0])
    return len({headlines[link] for link in common.iter("a") if link in headlines})
