"""Sanitize HTML with allow-lists of tags, attributes and URL schemes. All content passes through here."""

import re

import nh3

_TAGS = """
    p div section span br hr h1 h2 h3 h4 h5 h6 blockquote pre figure figcaption details summary
    article aside header footer main address
    ul ol li dl dt dd table caption thead tbody tfoot tr th td img
    a strong b em i del s ins u mark sub sup code kbd samp var abbr cite q small ruby rt rp
"""
UNSHOWN_TAGS = frozenset(
    """
    script style template title svg iframe object applet canvas video audio noembed noframes
    select textarea datalist annotation annotation-xml
    """.split()  # noqa: SIM905
)
_ATTRIBUTES = {
    "*": {"dir"},
    "a": {"href", "title", "role"},
    "abbr": {"title"},
    "blockquote": {"data-callout"},
    "code": {"class"},
    "img": {"src", "alt", "width", "height"},
    "li": {"id"},
    "ol": {"start"},
    "p": {"data-math", "data-embed", "data-callout-title", "data-speaker"},
    "section": {"role"},
    "span": {"data-math"},
    "sup": {"id"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align"},
}
_LINK_SCHEMES = frozenset({"http", "https", "ftp", "mailto", "tel"})
_SCHEME = re.compile(r"([^/?#:]*):")
_RASTER_DATA = re.compile(r"data:image/(?:png|jpeg|gif|webp|avif);base64,[A-Za-z0-9+/=]+")
_LANGUAGE_CLASS = re.compile(r"language-[\w+#.-]+")


def is_safe_link(url: str) -> bool:
    """Whether a URL is relative or has a listed scheme. However a scheme is disguised, it is then not listed."""
    scheme = _SCHEME.match(url)
    return scheme is None or scheme[1].lower() in _LINK_SCHEMES


def is_safe_picture(url: str) -> bool:
    return is_safe_link(url) or _RASTER_DATA.fullmatch(url) is not None


def _checked(tag: str, name: str, value: str) -> str | None:
    match name:
        case "href":
            keep = is_safe_link(value)
        case "src":
            keep = is_safe_picture(value)
        case "class":
            keep = _LANGUAGE_CLASS.fullmatch(value) is not None
        case _:
            keep = True
    return value if keep else None


_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    clean_content_tags=set(UNSHOWN_TAGS),
    attributes=_ATTRIBUTES,
    attribute_filter=_checked,
    url_schemes={*_LINK_SCHEMES, "data"},
    link_rel=None,
)


def sanitize(html: str) -> str:
    return _CLEANER.clean(html)
