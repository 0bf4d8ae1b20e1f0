"""How often an article's Markdown renders back to the words and structure of its `content_html`.

python -m benchmarks.fidelity CORPUS [--pages N]
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from lxml import etree
from lxml.html import HtmlElement, fragment_fromstring
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from readable_crawler import Article, ExtractOptions, NoContentError, extract

from ._corpus import sample

TARGET = 0.99
COUNTED = {
    "pictures": "//img",
    "headings": "//h1 | //h2 | //h3 | //h4 | //h5 | //h6",
    "tables": "//table",
    "code blocks": "//pre",
    "footnotes": "//section/ol/li",
    "list items": "//li",
    "quotations": "//blockquote",
    "links": "//a[@href][not(starts-with(@href, '#'))]",
}
_RENDERER = (
    MarkdownIt("commonmark", {"html": True, "maxNesting": 100})
    .enable(["table", "strikethrough"])
    .use(footnote_plugin, inline=False)
    .use(tasklists_plugin)
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)
)
_SEPARATING = ("p", "div", "br", "li", "td", "th", "dt", "dd", "pre", "img", "caption", "figcaption", "summary", "sup")
_CALLOUT_KIND = re.compile(r"^\[!\w+\]")


def _words(root: HtmlElement) -> list[str]:
    """Without what the two forms spell differently: a callout's kind and a footnote's mark."""
    for first in root.xpath("//blockquote/p[1]"):
        first.text = _CALLOUT_KIND.sub("", first.text or "")
    for mark in root.xpath("//sup[@class='footnote-ref']/a | //a[@role='doc-noteref']"):
        mark.text = None
    for element in root.iter(*_SEPARATING, "h1", "h2", "h3", "h4", "h5", "h6", "span"):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    return re.findall(r"\w+", etree.tostring(root, method="text", encoding="unicode"))


def differences(article: Article) -> list[str]:
    """The names of the things in which the rendered Markdown differs from the HTML."""
    html, rendered = (
        fragment_fromstring(text, create_parent="div")
        for text in (article.content_html, _RENDERER.render(article.content_markdown or ""))
    )
    names = [name for name, path in COUNTED.items() if len(html.xpath(path)) != len(rendered.xpath(path))]
    return names if _words(html) == _words(rendered) else ["words", *names]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=sys.maxsize, help="measure a sample of this many")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for page in sample(arguments.corpus, arguments.pages):
        try:
            found = differences(extract(page.html, ExtractOptions(markdown=True), url=page.url))
        except NoContentError:
            counts["empty"] += 1
            continue
        counts.update(["measured", *(found or ["faithful"])])
        if found:
            print(f"{page.url}: {', '.join(found)}")
    for name in ("words", *COUNTED):
        print(f"{name:12} differ on {counts[name]}")
    share = counts["faithful"] / max(counts["measured"], 1)
    print(f"{counts['faithful']} of {counts['measured']} pages are faithful: {share:.2%} (target {TARGET:.0%})")
    print(f"{counts['empty']} more have no content")
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main())
