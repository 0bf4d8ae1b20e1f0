"""Take an article's pager out of its content."""

from itertools import islice

from lxml.html import HtmlElement

from ..element_text import fold, text_before
from ..findings import Content
from ..patterns import lazy_pattern
from . import words
from .labels import Cue, read_label

_MOST_PARTS = 400  # elements in one pager
_MOST_TEXT = 600
_MOST_DEPTH = 5

_PAGER_WORD = lazy_pattern(
    f"(?:{words.NEXT_PAGE}|{words.PREVIOUS_PAGE}|{words.PAGE}|{words.CONTINUE}|{words.NEXT}|{words.PREVIOUS}"
    f"|{words.PAGER_FILLER})(?![a-z])"
)
_COUNTER = lazy_pattern(
    rf"\W*(?:{words.PAGE} ?\d+ ?(?:/|of|von|sur|de|di|van|из) ?\d+"
    rf"|第?\d+ ?/ ?共?\d+ ?{words.PAGE}|第\d+[页頁]\W*共\d+[页頁])\W*"
)


def remove_pager(content: Content, hrefs: set[str]) -> None:
    """Remove the links to `hrefs` that only turn the page, with the numbers and words around them."""
    links = [link for link in content.tree.iter("a") if link.get("href") in hrefs][-_MOST_PARTS:]
    turning = {link for link in links if _turns_page(link)}
    judged: dict[HtmlElement, bool] = {}
    pagers = dict.fromkeys(
        pager for link in links if (pager := _pager_of(link, content.tree, turning, judged)) is not None
    )
    for block in content.tree.iter("p", "div", "span"):
        if not len(block) and len(block.text or "") < 40 and _COUNTER.fullmatch(fold(block.text or "").strip()):
            pagers[block] = None
    pagers.pop(content.tree, None)
    gone = set()
    for pager in pagers:
        gone |= {_squash(part.text_content()) for part in islice(pager.iter(), _MOST_PARTS)}
        pager.drop_tree()
    if gone:
        gone -= {_squash(text) for text in content.tree.itertext()}
        content.text = "\n".join(line for line in content.text.split("\n") if _squash(line) not in gone)


def _turns_page(link: HtmlElement) -> bool:
    label = read_label(link)
    return label.number is not None or label.names_page or max(label.forward, label.backward) > Cue.NONE


def _pager_of(
    link: HtmlElement, tree: HtmlElement, turning: set[HtmlElement], judged: dict[HtmlElement, bool]
) -> HtmlElement | None:
    """The largest element around a link that holds nothing but a pager; None for a link within a sentence."""
    pager = None
    for ancestor in islice(link.iterancestors(), _MOST_DEPTH):
        if ancestor not in judged:
            judged[ancestor] = ancestor is not tree and _is_pager(ancestor, turning)
        if not judged[ancestor]:
            break
        pager = ancestor
    if pager is not None or link not in turning:
        return pager
    lead = text_before(link)
    in_sentence = lead.rstrip()[-1:].isalpha() or any(map(str.isalpha, _PAGER_WORD.sub("", fold(link.tail or ""))))
    return None if in_sentence else link


def _is_pager(element: HtmlElement, turning: set[HtmlElement]) -> bool:
    parts = list(islice(element.iter(), _MOST_PARTS + 1))
    if len(parts) > _MOST_PARTS:
        return False
    inside = {inner for part in parts if part in turning for inner in part.iter()}
    if not inside or any(part.tag in ("img", "video", "iframe") and part not in inside for part in parts):
        return False
    texts = [part.text or "" for part in parts if part not in inside]
    texts += [part.tail or "" for part in parts[1:] if part in turning or part not in inside]
    rest = " ".join(" ".join(texts).split())
    return len(rest) < _MOST_TEXT and not _has_other_words(rest)


def _has_other_words(text: str) -> bool:
    return any(map(str.isalpha, _PAGER_WORD.sub("", fold(text[:_MOST_TEXT]))))


def _squash(text: str) -> str:
    return "".join(text.split())
