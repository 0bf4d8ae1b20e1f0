"""Make the content's URLs absolute, and mark the links that stay on the page."""

from urllib.parse import unquote

from lxml.html import HtmlElement

from ..document import Document
from .embeds import PLAYERS, SOURCE_ATTRIBUTES

FRAGMENT = "data-readable-fragment"  # the id that a link within the page leads to

_URL_ATTRIBUTES = {"a": ("href",), "img": ("src",)}
_IN_URL_IGNORED = str.maketrans("", "", "\t\n\r")


def make_absolute(tree: HtmlElement, document: Document) -> None:
    for element in tree.iter("a", "img", "source", *PLAYERS):
        if element.tag == "a" and (fragment := fragment_of(element, document)) is not None:
            element.set(FRAGMENT, fragment)
        for name in _URL_ATTRIBUTES.get(str(element.tag), SOURCE_ATTRIBUTES):
            value = element.get(name)
            if value and not (value.startswith(("https://", "http://", "data:")) and value.isprintable()):
                base = document.url if value.startswith("#") else None
                plain = value if value.isprintable() else value.translate(_IN_URL_IGNORED)
                url = base.partition("#")[0] + value if base else document.resolve(plain)
                element.set(name, url or "")


def fragment_of(link: HtmlElement, document: Document) -> str | None:
    address, is_fragment, fragment = link.get("href", "").strip().partition("#")
    if not is_fragment:
        return None
    if address:
        own = (document.url or "").partition("#")[0]
        if not own or _page(document.resolve(address) or "") != _page(own):
            return None
    decoded = unquote(fragment)
    return decoded if decoded.isprintable() else None


def _page(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").removesuffix("index.html").rstrip("/")
