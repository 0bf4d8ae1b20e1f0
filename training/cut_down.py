"""Corpus articles cut down to a sentence or two, most of them with many pictures instead."""

import random
import re
from collections.abc import Iterator

from lxml.html import Element, HtmlElement, tostring

from readable_crawler.extraction.content.blocks import cut_blocks
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.outline import Outline
from readable_crawler.extraction.tags import CODE, HEADING

from .alignment import targets
from .corpus import Corpus, LabelledPage

_SENTENCE = re.compile(r".{30,400}?(?:[.!?](?=\s|$)|[。！？])")
_ARTICLE_BODY = re.compile(r'"articleBody"\s*:')
_LONGEST_TEXT = 800
_WITH_PICTURES = 0.7
_WEIGHT = 0.3
_EVERY = 3  # of the corpus's articles


def cut_down_pages(corpus: Corpus) -> Iterator[LabelledPage]:
    articles = [label for label in corpus.labels if label["kind"] == "article" and label.get("text")]
    return filter(None, (_cut_down(corpus.page(label)) for label in articles[::_EVERY]))


def _cut_down(page: LabelledPage) -> LabelledPage | None:
    """The page in its own frame, with the start of its first paragraph for all its text. None if it has none."""
    rng = random.Random(page.label["key"])
    outline = parse(_ARTICLE_BODY.sub('"cut":', page.html), None).outline
    for script in outline.tagged("script"):  # its data may hold the whole text
        script.text = script.text if "ld+json" in script.get("type", "") else None
    blocks = cut_blocks(outline)
    shares = targets(blocks.texts, page.label)
    content = (shares > 0.3).nonzero()[0].tolist()
    prose = [n for n in content if not HEADING[outline.tag[blocks.holder[n]]] and _SENTENCE.match(blocks.texts[n])]
    if len(prose) < 3:
        return None
    # The second, if it shows that the first is a lead outside the body.
    first = prose[int(outline.parent[blocks.holder[prose[0]]] != outline.parent[blocks.holder[prose[1]]])]
    text = "".join(_SENTENCE.findall(blocks.texts[first][:_LONGEST_TEXT])[: rng.randint(1, 2)])
    # Labels miss some of a body, so all that stands among its paragraphs goes too.
    beside = outline.parent[blocks.holder] == outline.parent[blocks.holder[first]]
    last = max(content[-1], beside.nonzero()[0][-1])
    removed = sorted({*range(prose[0], last + 1), *(n for n in content if outline.tag[blocks.holder[n]] != CODE["h1"])})
    for number in removed:
        for event in range(blocks.starts[number], blocks.stops[number]):
            _set_piece(outline, event, None)
    _set_piece(outline, blocks.starts[first], text)

    count = rng.randint(3, 20) if rng.random() < _WITH_PICTURES else 0
    urls = [f"https://pictures.example/{page.label['id']}/view{number}.jpg" for number in range(count)]
    holder = outline.elements[blocks.holder[first]]
    for url in reversed(urls):
        (holder.addnext if holder.tag == "p" else holder.append)(_picture(url))
    for number in removed:
        _drop_if_empty(outline.elements[blocks.holder[number]])
    label = {"set": "cut_down", "key": f"cut_down/{page.label['key']}", "kind": "pictures" if urls else "short"}
    label |= {"url": page.label["url"], "text": text}
    return LabelledPage(
        label | {"images": [[url] for url in urls]}, tostring(outline.elements[0], encoding="unicode"), _WEIGHT
    )


def _set_piece(outline: Outline, event: int, text: str | None) -> None:
    number = outline.element[event]
    setattr(outline.elements[number], "text" if outline.opens[number] == event else "tail", text)


def _picture(url: str) -> HtmlElement:
    paragraph = Element("p")
    paragraph.append(Element("img", src=url, width="900", height="600"))
    return paragraph


def _drop_if_empty(element: HtmlElement) -> None:
    if element.getparent() is not None and not element.text_content().strip() and element.find(".//img") is None:
        element.drop_tree()
