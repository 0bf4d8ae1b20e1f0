"""Find a page's place in an article of several pages."""

import re

from .._document import Document
from .._findings import Content, Declared, SiteFindings
from .._page import Pagination

_NUMBER = re.compile(r"(?:[?&]page=|/page/|[/_-])(\d{1,2})(?:/|\.html?)?$")


def find_pagination(document: Document, declared: Declared, findings: SiteFindings, content: Content) -> Pagination:
    if findings.next_page_url:
        return Pagination(next_url=document.resolve(findings.next_page_url), trusted=True)
    own = document.url or ""
    numbered = _NUMBER.search(own)
    stem, number = (own[: numbered.start()], int(numbered[1])) if numbered else (own.rstrip("/"), 1)
    for link in document.root.iter("a", "link"):
        url = document.resolve(link.get("href", "")) or ""
        if (found := _NUMBER.search(url)) and url[: found.start()] == stem and int(found[1]) == number + 1:
            return Pagination(next_url=url, number=number)
    return Pagination(number=number)
