"""Read the plain text, the pictures and the word count from laid-out content."""

import re
from collections.abc import Set

from lxml import etree
from lxml.html import HtmlElement

from .article import Image

_CONTAINERS = {
    **dict.fromkeys(("body", "blockquote", "figure", "details", "section"), "\n\n"),
    **dict.fromkeys(("ul", "ol", "li", "dl", "dd", "table", "thead", "tbody", "summary", "figcaption"), "\n"),
    **dict.fromkeys(("td", "th"), " "),
    "tr": "\t",
}
_BLOCKS = frozenset({*_CONTAINERS, "p", "pre", "dt", "caption", "h1", "h2", "h3", "h4", "h5", "h6"})
_RAISED = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_SIGNED_NUMBER = re.compile(r"[-+−]?\d+")

_IDEOGRAPHS = (
    "\u3005-\u3007\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U0003134f"
)
_UNSPACED_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
UNSPACED_CHARACTERS = _IDEOGRAPHS + _UNSPACED_LETTERS  # of scripts that put no spaces between words
_IDEOGRAPH_RUN = re.compile(f"[{_IDEOGRAPHS}]+")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED_LETTERS}]+")
_ANY_UNSPACED = re.compile(f"[{UNSPACED_CHARACTERS}]")
_WORD = re.compile(r"[^\W_][^\s—、。，；]*")
_CHARACTERS_IN_UNSPACED_WORD = 4


def count_words(text: str) -> int:
    """Each Chinese or Japanese character counts as a word, as in word processors; Thai and its kin are estimated."""
    count = 0
    if not text.isascii() and _ANY_UNSPACED.search(text):
        count += sum(map(len, _IDEOGRAPH_RUN.findall(text)))
        count += sum(max(1, round(len(run) / _CHARACTERS_IN_UNSPACED_WORD)) for run in _UNSPACED_RUN.findall(text))
        text = _UNSPACED_RUN.sub(" ", _IDEOGRAPH_RUN.sub(" ", text))
    return count + len(_WORD.findall(text))


def read_content(body: HtmlElement, omitted_notes: Set[str | None] = frozenset()) -> tuple[str, list[Image]]:
    """The text and the pictures. This changes the tree, so call it last."""
    _spell_out_inline_markup(body)
    images = _images(body)
    captions = {caption for caption in body.iter("figcaption") if _is_picture_caption(caption)}
    captions.update(paragraph for paragraph in body.iter("p") if _is_label(paragraph))
    notes = {note for note in body.iterfind("section/ol/li") if note.get("id") in omitted_notes}
    return _text(body, captions | notes) or _text(body, set()), images


def _spell_out_inline_markup(body: HtmlElement) -> None:
    etree.strip_elements(body, "rt", "rp", with_tail=False)
    for element in body.iter("br", "img", "sup", "sub", "section"):
        if element.tag == "br":
            element.text = "\n"
        elif element.tag == "img":
            element.text = " "
        elif element.tag == "section":
            for number, note in enumerate(element.iterfind("ol/li"), 1):
                first = note[0] if note.text is None and len(note) and note[0].tag == "p" else note
                first.text = f"[{number}] {first.text or ''}"
        elif len(element) and element[0].get("role") == "doc-noteref":
            element[0].text = f"[{element[0].text}]"
        elif _SIGNED_NUMBER.fullmatch(element.text or "") and _follows_digit(element):
            element.text = (element.text or "").translate(_RAISED[str(element.tag)])  # or 10⁶ would read 106


def _follows_digit(element: HtmlElement) -> bool:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return (previous.tail or previous.text_content())[-1:].isdigit()
    return parent is not None and (parent.text or "")[-1:].isdigit()


def _images(body: HtmlElement) -> list[Image]:
    captions: dict[HtmlElement, str] = {}
    for figure in body.iter("figure"):  # an inner figure comes later, so its own caption wins
        if caption := " ".join(" ".join(_text(each, set()) for each in figure.iterchildren("figcaption")).split()):
            captions.update(dict.fromkeys(figure.iter("img"), caption))
    return [
        Image(url, picture.get("alt") or None, captions.get(picture))
        for picture in body.iter("img")
        if (url := picture.get("src"))
    ]


def _is_label(paragraph: HtmlElement) -> bool:
    """A link that stands for an embed, or the line with a post's speaker."""
    return paragraph.get("data-embed") == "link" or paragraph.get("data-speaker") is not None


def _is_picture_caption(caption: HtmlElement) -> bool:
    """The caption of a table, a listing or a quotation is part of the text."""
    figure = caption.getparent()
    if figure is None or figure.tag != "figure":
        return True
    neighbours = (caption.getprevious(), caption.getnext())
    return not any(each is not None and each.tag in ("table", "pre", "blockquote") for each in neighbours)


def _text(block: HtmlElement, left_out: set[HtmlElement]) -> str:
    tag = str(block.tag)
    if tag == "pre":
        return block.text_content()
    if not len(block):
        return (block.text or "").strip()
    if tag not in _CONTAINERS:
        return _tidy(block.text_content())
    lead, parts = [block.text or ""], []
    for child in block:
        if child.tag not in _BLOCKS:
            lead += (child.text_content(), child.tail or "")
        elif child not in left_out:
            parts.append(_text(child, left_out))
    if tag == "tr":
        return "\t".join([part.replace("\n", " ") for part in parts]).rstrip()
    return _CONTAINERS[tag].join(filter(None, (_tidy("".join(lead)), *parts)))


def _tidy(text: str) -> str:
    if "  " in text or "\n" in text:
        return "\n".join(" ".join(filter(None, line.split(" "))) for line in text.strip().split("\n"))
    return text.strip()
