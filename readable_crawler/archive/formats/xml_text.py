"""Put a page's text into XML."""

import re

from lxml import etree

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z]{4})?(?:-(?:[A-Za-z]{2}|\d{3}))?(?=-|$)")
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def xml_safe(text: object) -> str:
    return NOT_IN_XML.sub(" ", str(text))


def add(parent: etree._Element, tag: str, text: object = None, /, **attributes: object) -> etree._Element:
    """A new last child. It takes its parent's namespace unless `tag` names one; attributes of None are left out."""
    name = tag if tag.startswith("{") else etree.QName(etree.QName(parent).namespace, tag).text
    child = etree.SubElement(parent, name, {key: xml_safe(value) for key, value in attributes.items() if value})
    child.text = None if text is None else xml_safe(text)
    return child


def language_tag(declared: object) -> str | None:
    """The well-formed start of a language tag."""
    found = _LANGUAGE_TAG.match(str(declared or "").replace("_", "-"))
    return found and found[0]
