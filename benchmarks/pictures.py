"""How many body pictures are kept, also once a page's text is cut away: `python -m benchmarks.pictures CORPUS`."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lxml.html import HtmlElement, tostring

from readable_crawler import NoContentError, extract
from readable_crawler.extraction.document import parse
from training.corpus import Corpus, Label

_CUTS = {"whole text": None, "two sentences": 2, "no text": 0}
_SENTENCE = re.compile(r".{20,300}?(?:[.!?](?=\s|$)|[。！？])", re.DOTALL)
_BLOCKS = ("p", "h2", "h3", "h4", "li", "blockquote", "div", "section", "td")
_SHORTEST_BLOCK = 12
_MATCHED_LENGTH = 40
_FEWEST_PICTURES = 5


def cut_text(corpus: Corpus, label: Label, html: str, sentences: int) -> str:
    """The page with its own frame, pictures and captions, but only so many sentences of its labelled text."""
    root = parse(html.replace('"articleBody"', '"cut"'), None).root
    for script in root.iter("script"):
        if "ld+json" not in script.get("type", ""):
            script.text = None  # or the whole text would be read from its data
    labelled = corpus.scoring.plain(label["text"])
    for block in list(root.iter(*_BLOCKS)):
        if block.xpath("ancestor::figure or ancestor-or-self::*[contains(@class, 'aption')]"):
            continue
        pieces = list(_own_text(block))
        text = "".join(getattr(element, part) or "" for element, part in pieces)
        plain = corpus.scoring.plain(text)
        if len(plain) >= _SHORTEST_BLOCK and any(
            end in labelled for end in (plain[:_MATCHED_LENGTH], plain[-_MATCHED_LENGTH:])
        ):
            for element, part in pieces:
                setattr(element, part, None)
            kept = _SENTENCE.findall(text)[:sentences] if block.tag in ("p", "div") else []
            block.text = "".join(kept)
            sentences -= len(kept)
    return tostring(root, encoding="unicode")


def _own_text(block: HtmlElement) -> Iterator[tuple[HtmlElement, str]]:
    yield block, "text"
    for child in block:
        if child.tag not in (*_BLOCKS, "figure", "script", "style", "ul", "ol", "table", "h1"):
            yield from _own_text(child)
        yield child, "tail"


def pictures_of(corpus: Corpus, html: str, url: str) -> set[str]:
    try:
        return {corpus.scoring.file_name(image.url) for image in extract(html, url=url).images}
    except NoContentError:
        return set()


def measure(corpus: Corpus, label: Label) -> Iterator[tuple[str, str, Counter[str]]]:
    html = corpus.page(label).html
    whole = pictures_of(corpus, html, label["url"])
    if label.get("images"):
        reference, wanted = "labelled", [set(map(corpus.scoring.file_name, urls)) for urls in label["images"]]
    elif len(whole) >= _FEWEST_PICTURES:
        reference, wanted = "kept with the whole text", [{name} for name in whole]
    else:
        return
    for cut, sentences in _CUTS.items():
        page = html if sentences is None else cut_text(corpus, label, html, sentences)
        found = whole if sentences is None else pictures_of(corpus, page, label["url"])
        kept = sum(bool(names & found) for names in wanted)
        yield reference, cut, Counter(pages=1, wanted=len(wanted), kept=kept, added=len(found - whole))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=4, help="take every Nth article without labelled pictures")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus)
    articles = [label for label in corpus.labels if label["kind"] == "article" and label.get("text")]
    others = [label for label in articles if not label.get("images")][:: arguments.every]
    totals: dict[tuple[str, str], Counter[str]] = {}
    for label in [*(label for label in articles if label.get("images")), *others]:
        for reference, cut, counts in measure(corpus, label):
            totals.setdefault((reference, cut), Counter()).update(counts)
    print(f"{'pictures':26}{'page with':15}{'pages':>6}{'pictures':>10}{'kept':>7}{'added a page':>14}")
    for (reference, cut), total in totals.items():
        share, added = total["kept"] / total["wanted"], total["added"] / total["pages"]
        print(f"{reference:26}{cut:15}{total['pages']:6}{total['wanted']:10}{share:7.3f}{added:14.2f}")


if __name__ == "__main__":
    main()
