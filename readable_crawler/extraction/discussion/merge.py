"""Join the posts and the comments of several pages."""

from dataclasses import replace
from itertools import takewhile

from lxml.html import HtmlElement

from ..page import Page, PageComment
from .copying import POST_NUMBER


def merge_thread_pages(trees: list[HtmlElement]) -> None:
    """Remove the question or first post that some forums show again at the top of each page."""
    seen: set[tuple[str, ...]] = set()
    for tree in trees:
        posts = [(_identity(post), post) for post in tree.iterfind(f".//*[@{POST_NUMBER}]")]
        for _, post in takewhile(lambda each: each[0] in seen, posts):
            post.drop_tree()
        seen.update(identity for identity, _ in posts)


def _identity(post: HtmlElement) -> tuple[str, ...]:
    return " ".join(post.text_content().split()), *(picture.get("src", "") for picture in post.iter("img"))


def merge_comments(pages: list[Page]) -> list[PageComment]:
    """Each comment once, though every page of an article usually shows them all."""
    merged: list[PageComment] = []
    earlier: dict[tuple[str | None, str | None, str], int] = {}
    for page in pages:
        places: list[int] = []  # in `merged`, of this page's comments
        for comment in page.comments:
            places.append(earlier.get((comment.author, comment.published, comment.content_html), len(merged)))
            if places[-1] == len(merged):
                merged.append(replace(comment, parent=None if comment.parent is None else places[comment.parent]))
        earlier.update({(each.author, each.published, each.content_html): at for at, each in enumerate(merged)})
    return merged
