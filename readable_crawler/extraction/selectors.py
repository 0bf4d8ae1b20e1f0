"""Selectors as users write them: CSS, or XPath if the text begins with `/` or `(`."""

import re
from functools import lru_cache

from lxml import etree
from lxml.html import HtmlElement

from .errors import UsageError

_LITERAL = re.compile(r"'[^']*'|\"[^\"]*\"")
_PREDICATE = re.compile(r"\[([^\[\]]+)\]")


@lru_cache(maxsize=1024)
def compile_selector(selector: str) -> etree.XPath:
    """Compile a user's selector, or raise a `UsageError` that says what is wrong with it."""
    # Slow to import, and most pages are read without a selector.
    from cssselect import SelectorError
    from parsel.csstranslator import HTMLTranslator

    text = selector.strip()
    try:
        compiled = etree.XPath(text if text.startswith(("/", "(")) else HTMLTranslator().css_to_xpath(text))
        # Unknown functions and prefixes show only when they run, and a predicate runs only on a match.
        for expression in (compiled.path, *_PREDICATE.findall(_LITERAL.sub("''", compiled.path))):
            etree.Element("html").xpath(f"self::*[{expression}]")
    except (SelectorError, etree.XPathError, ValueError, RecursionError) as error:
        raise UsageError(f"bad selector {selector!r}: {error}") from None
    return compiled


def select(root: HtmlElement, selector: str) -> list[HtmlElement | str]:
    """The elements, attribute values and texts that a user's selector matches."""
    try:
        found = compile_selector(selector)(root)
    except etree.XPathError as error:
        raise UsageError(f"bad selector {selector!r}: {error}") from None
    matches = found if isinstance(found, list) else [found]
    return [match for match in matches if isinstance(match, HtmlElement | str)]


def select_elements(root: HtmlElement, selector: str) -> list[HtmlElement]:
    """The outermost elements that a user's selector matches, in document order."""
    elements = [match for match in select(root, selector) if isinstance(match, HtmlElement)]
    matched = set(elements)
    return [element for element in elements if matched.isdisjoint(element.iterancestors())]
