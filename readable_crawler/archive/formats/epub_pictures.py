"""Which downloaded pictures an EPUB may hold."""

import re
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from ..pictures import MEDIA_TYPES

_CORE_TYPES = {"jpg", "png", "gif", "webp", "svg"}  # those that every reading system must show
_SVG = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_ACTIVE_TAGS = {f"{_SVG}{tag}" for tag in ("script", "foreignObject", "metadata")}
_OUTSIDE_URL = re.compile(r"@import|url\(\s*(?![\s'\"]*(?:#|data:))", re.IGNORECASE)


class EpubPicture(NamedTuple):
    data: bytes
    media_type: str


def read_for_epub(path: Path) -> EpubPicture | None:
    """None if the file is missing, or of a kind that reading systems need not show."""
    kind = path.suffix.removeprefix(".")
    if kind not in _CORE_TYPES or not path.is_file():
        return None
    data = _inert_svg(path.read_bytes()) if kind == "svg" else path.read_bytes()
    return EpubPicture(data, MEDIA_TYPES[kind]) if data else None


def _inert_svg(data: bytes) -> bytes | None:
    """The drawing without scripts, editors' additions, and references to other files."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", remove_pis=True))
    except etree.XMLSyntaxError:
        return None
    if root.tag != f"{_SVG}svg":
        return None
    for element in list(root.iter(etree.Element)):
        is_outside_style = element.tag == f"{_SVG}style" and _OUTSIDE_URL.search(element.text or "")
        if element.tag in _ACTIVE_TAGS or not str(element.tag).startswith(_SVG) or is_outside_style:
            element.tag = "unwanted"
        for name, value in element.items():
            if name in ("href", _XLINK_HREF):
                is_kept = value.startswith(("#", "data:image/"))
            else:
                is_kept = not name.lower().startswith(("on", "{")) and not _OUTSIDE_URL.search(value)
            if not is_kept:
                del element.attrib[name]
    etree.strip_elements(root, "unwanted", with_tail=False)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8")
