"""Pages with pictures in chosen places, and a short way to read what came out."""

from readable_crawler import ExtractOptions, extract
from tests.support.pages import paragraphs

URL = "https://example.com/story/"
TEXT = paragraphs("pictures", 6)


def story(inside="", *, head="", top="", above="", lead="", last="", after="", text=TEXT):
    """An article with `inside` in the middle of its text. The other places follow the page's order."""
    blocks = [f"<p>{paragraph}</p>" for paragraph in text]
    blocks.insert(len(blocks) // 2, inside)
    return f"""<html lang="en"><head><title>A day at the weir | Courier</title>{head}</head><body>
    <div class="top">{top}<a href="/">Front page</a> <a href="/local">Local news</a></div>
    <div class="page"><article>{above}<h1>A day at the weir</h1>{lead}
    <div class="body">{"".join(blocks)}{last}</div></article>{after}</div>
    <footer>All rights reserved</footer></body></html>"""


def pictures(page, **options):
    """Each picture as its URL from the story's folder, with `: caption` if it has one."""
    images = extract(page, ExtractOptions(**options), url=URL).images
    return [image.url.removeprefix(URL) + (f": {image.caption}" if image.caption else "") for image in images]
