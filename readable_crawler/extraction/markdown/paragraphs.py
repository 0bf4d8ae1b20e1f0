"""Write paragraphs and headings. They are mostly escaping, so they need neither markdownify nor its tree."""

from collections.abc import Callable, Iterable

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from .emphasis import DELETED, EM, STRONG, Emphasis
from .escaping import BREAK, escape_label, escape_tex, finish, finish_heading, link_destination, link_label, markup

HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
PARAGRAPH_TAGS = frozenset({"p", *HEADINGS})

_Write = Callable[[HtmlElement, str], str]
_BACKTICKS = lazy_pattern(r"`+")
_AUTOLINK = lazy_pattern(r"https?://[^\s<>\\|`%]+")  # a renderer would show `%20` as a space


def write_paragraph(element: HtmlElement, text: str) -> str:
    """The Markdown of a paragraph or heading, given the draft of its content."""
    if hashes := HEADINGS.get(str(element.tag)):
        return f"{hashes} {' '.join(filter(None, finish_heading(text).strip().split(' ')))}"
    if element.get("data-math") is not None:
        return f"$$\n{escape_tex(text[2:-2], own_line=True)}\n$$"
    if element.get("data-embed") == "url" and finish(url := element.text_content()) == url:
        return str(url)
    return finish(text).strip(" \n")


def draft(text: str | None, elements: Iterable[HtmlElement]) -> str:
    """The draft of a run: some text, and the inline elements that follow it."""
    parts = [text or ""]
    for element in elements:
        inner = draft(element.text, element) if len(element) else element.text or ""
        write = _INLINE.get(element.tag)
        parts += (write(element, inner) if write else inner, element.tail or "")
    return "".join(parts)


def backticks_around(code: str) -> str:
    """The shortest run of backticks that is longer than any in `code`."""
    return "`" * (max(map(len, _BACKTICKS.findall(code)), default=0) + 1)


def _emphasis(kind: Emphasis) -> _Write:
    return lambda element, text: kind.opening + text + kind.closing


def _as_html(element: HtmlElement, text: str) -> str:
    return markup(f"<{element.tag!s}>") + text + markup(f"</{element.tag!s}>")


def _code(element: HtmlElement, text: str) -> str:
    if "`" not in text:
        return markup(text and f"`{text}`")
    backticks = backticks_around(text)
    return markup(f"{backticks} {text} {backticks}")


def _superscript(element: HtmlElement, text: str) -> str:
    if len(element) and element[0].get("role") == "doc-noteref" and (number := element[0].text_content()).isdecimal():
        return markup(f"[^{number}]")
    return _as_html(element, text)


def _link(element: HtmlElement, text: str) -> str:
    url = element.get("href")
    if not url:
        return text
    if text == url and _AUTOLINK.fullmatch(url):
        return markup(f"<{url}>")
    return markup("[") + link_label(text) + markup(f"]({link_destination(url)})")


def _picture(element: HtmlElement, text: str) -> str:
    url = element.get("src")
    return markup(f"![{escape_label(element.get('alt', ''))}]({link_destination(url)})") if url else ""


def _formula(element: HtmlElement, text: str) -> str:
    return text if element.get("data-math") is None else markup(f"${escape_tex(text[1:-1])}$")


_INLINE: dict[object, _Write] = {
    **dict.fromkeys(("sub", "mark", "ins", "ruby", "rt", "rp"), _as_html),
    **{kind.tag: _emphasis(kind) for kind in (STRONG, EM, DELETED)},
    "br": lambda element, text: BREAK,
    "code": _code,
    "kbd": _code,
    "sup": _superscript,
    "a": _link,
    "img": _picture,
    "span": _formula,
}
