"""Extract a fragment of HTML as an article's body, and render Markdown back."""

from markdown_it import MarkdownIt
from parsel import Selector

from readable_crawler import ExtractOptions, extract

URL = "https://example.com/post"
_RENDERER = MarkdownIt("commonmark", {"html": True, "maxNesting": 100}).enable(["table", "strikethrough"])
_RENDERER.validateLink = lambda url: True  # so that a dangerous link shows, rather than the renderer's care


def extract_body(body, *, head="", **options):
    """The whole of `body` is taken, so that nothing depends on detection."""
    head = f"<title>Harbour notes</title>{head}"
    html = f"<html><head>{head}</head><body><h1>Harbour notes</h1><div id='all'>{body}</div></body></html>"
    return extract(html, ExtractOptions(**{"markdown": True, "content_selector": "#all", **options}), url=URL)


def render(markdown):
    """As CommonMark with tables and strikethrough, but without footnotes or formulas."""
    return Selector(text=_RENDERER.render(markdown) or "<p></p>", type="html")
