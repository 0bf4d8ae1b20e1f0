"""The second half of extraction: the pages of a story in, one `Article` out."""

import time
from dataclasses import replace

from lxml import etree
from lxml.html import HtmlElement

from .article import Article, Comment, Debug
from .debug import without_kept_parts
from .discussion import merge_comments, merge_thread_pages
from .errors import NoContentError
from .markdown import to_markdown
from .options import ExtractOptions
from .page import PageComment, Story
from .pagination import drop_repeats, without_page_mark
from .sanitize import sanitize
from .standardize import lay_out, notes_outside_text, parse_fragment, standardize
from .text import count_words, read_content


def compose(story: Story, options: ExtractOptions) -> Article:
    """Merge, standardize and sanitize the pages, and write the result in each form."""
    started = time.perf_counter()
    first = story.pages[0]
    tree = _merge(story)
    if options.standardize:
        standardize(tree, first.title, options)
    html, laid_out = _write(tree, options)
    shown = laid_out
    if not options.include_images and laid_out.find(".//img[@src]") is not None:
        # Only now, so that the text is the same with pictures and without.
        _remove_pictures(tree)
        html, shown = _write(tree, options)
    markdown = to_markdown(shown) if options.markdown else None
    text, images = read_content(laid_out, notes_outside_text(tree))
    if not text and not images:
        raise NoContentError("the page has no text and no image")
    return Article(
        title=without_page_mark(first.title) if first.title and len(story.pages) > 1 else first.title,
        content_html=html,
        content_markdown=markdown,
        text_content=text,
        length=len(text),
        word_count=count_words(text),
        score=first.score,
        quality_score=first.quality,
        parse_time_ms=sum(page.parse_time_ms for page in story.pages) + (time.perf_counter() - started) * 1000,
        images=images if options.include_images else [],
        next_page_url=story.next_page_url,
        pages=[page.url for page in story.pages if page.url],
        complete=story.complete,
        warnings=_warnings(story),
        metadata=replace(first.metadata),
        debug=without_kept_parts(_debug(story), parse_fragment(html)) if options.debug else None,
        comments=[_comment(each, options) for each in merge_comments(story.pages)],
    )


def _merge(story: Story) -> HtmlElement:
    """One element whose children are the pages."""
    bodies = [parse_fragment(page.content_html) for page in story.pages]
    pages = [body[0] if len(body) == 1 else body for body in bodies]
    if len(pages) == 1:
        return bodies[0]
    if story.pages[0].is_thread:
        merge_thread_pages(pages)
    else:
        drop_repeats(pages, story.pages[0].title, [page.title for page in story.pages])
    merged = parse_fragment("")
    merged.extend(pages)
    return merged


def _write(tree: HtmlElement, options: ExtractOptions) -> tuple[str, HtmlElement]:
    """`content_html`, and the laid-out tree that text and Markdown are made from even without standardizing."""
    laid_out = sanitize(lay_out(tree))
    if options.standardize:
        return laid_out, parse_fragment(laid_out)
    for formula in tree.iter("math"):
        formula.tag = "span"  # or its characters would go with its tags
    as_found = "".join(etree.tostring(page, method="html", encoding="unicode") for page in tree)
    return sanitize(as_found), parse_fragment(laid_out)


def _comment(found: PageComment, options: ExtractOptions) -> Comment:
    tree = parse_fragment(found.content_html)
    if options.standardize:
        standardize(tree, None, options)
    if not options.include_images:
        _remove_pictures(tree)
    html, laid_out = _write(tree, options)
    text, _ = read_content(laid_out, notes_outside_text(tree))
    return Comment(author=found.author, published=found.published, text=text, html=html, parent=found.parent)


def _remove_pictures(tree: HtmlElement) -> None:
    for picture in tree.iter("img"):
        picture.tag, picture.text = "span", " "


def _warnings(story: Story) -> list[str]:
    codes = [code for page in story.pages for code in page.warnings] + story.warnings
    if any(page.needs_rendering for page in story.pages):
        codes.append("needs_rendering")
    return list(dict.fromkeys(codes))


def _debug(story: Story) -> Debug:
    removals = [gone for page in story.pages for gone in page.debug.removals]
    missed = dict.fromkeys(each for page in story.pages for each in page.debug.missed)
    return replace(story.pages[0].debug, removals=removals, missed=list(missed))
