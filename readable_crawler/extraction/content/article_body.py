"""Use the body that a page declares in JSON-LD where the visible one is missing."""

import re

from lxml.html import HtmlElement

from ..document import new_element, parse
from ..findings import Picture
from .blocks import cut_blocks
from .text_stats import text_stats

_MARKUP = re.compile(r"</?(?:p|br|div|h[1-6]|li|a|em|strong)\b[^<>]*>", re.IGNORECASE)
_SHORTEST_BODY = 200
_MISSING = 0.4  # the page shows less than this share of the declared body


def missing_body(article_body: str | None, chosen: str) -> list[str]:
    """The paragraphs of the declared body, if the page itself has little of it."""
    if not article_body or len(article_body) < 1.5 * len(chosen):
        return []
    if not _MARKUP.search(article_body):
        article_body = "<p>".join(article_body.replace("<", "&lt;").splitlines())
    paragraphs = cut_blocks(parse(f"<div>{article_body}", None).outline).texts
    declared = text_stats([" ".join(paragraphs)])
    if declared.length[0] < _SHORTEST_BODY and chosen:
        return []
    on_page = declared.share_among(declared.pairs, text_stats([chosen]).pairs)[0]
    return paragraphs if on_page < _MISSING else []


def tree_of(paragraphs: list[str], pictures: list[Picture]) -> HtmlElement:
    tree = new_element("div")
    tree.extend(picture.replacement for picture in pictures)
    for text in paragraphs:
        tree.append(new_element("p"))
        tree[-1].text = text
    return tree
