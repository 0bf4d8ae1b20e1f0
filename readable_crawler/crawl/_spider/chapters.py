"""With `scope=site`, keep a manual's chapters from being joined, and keep their lists of sections as content."""

from html import escape

from ...extraction.length import text_length
from ...extraction.page import Page, PageKind, Pagination
from ...extraction.pagination.page_urls import PageUrl
from .frontier import Frontier
from .scratch import State
from .tasks import Mark, key_of

_INTRODUCTION = 200  # characters


def keep_chapters_apart(page: Page, frontier: Frontier) -> None:
    """A manual's "Next" leads to another page, even if it says "Next page" or the URLs are numbered.

    A link between a URL and the same one with a page number stays as it is. Any other is dropped if the site lists
    its target as a page of its own, and is otherwise followed only to compare the titles.
    """
    pagination, own = page.pagination, PageUrl(page.url or "")
    later, earlier = (
        pagination.next_url or pagination.maybe_next_url,
        pagination.earlier_url or pagination.maybe_earlier_url,
    )
    steps = {url: own.step_to(PageUrl(url)) for url in (later, earlier) if url}
    if not steps or pagination.trusted or any(step and None in (step.here, step.there) for step in steps.values()):
        return
    in_menus = {url for links in page.navigation.lists if links.is_menu for url in links.urls}

    def may_be_part(url: str | None) -> str | None:
        if not url or url in in_menus or not (steps[url] or own.is_parent_of(PageUrl(url))):
            return None
        seen = frontier.get(key_of(url))
        is_own_page = seen and (Mark.LIST_ITEM in seen.marks or seen.state in (State.OPEN, State.STORED, State.KNOWN))
        return None if is_own_page else url

    page.pagination = Pagination(
        maybe_next_url=may_be_part(later), maybe_earlier_url=may_be_part(earlier), titles=pagination.titles
    )


def restore_list_of_sections(page: Page) -> None:
    """Extraction takes a list of links for clutter. In a chapter that has little else, it is the content."""
    navigation = page.navigation
    entries = [link for link in navigation.links if link.is_entry]
    missing = [link for link in entries if not link.in_content]
    if len(missing) <= len(entries) / 2 or (text_length(page.text) >= _INTRODUCTION and navigation.lead_length):
        return
    folder = (page.url or "").removesuffix("index.html").removesuffix(".html").rstrip("/") + "/"
    has_sections = any(link.url == navigation.next_url or link.url.startswith(folder) for link in entries)
    is_list = page.kind is PageKind.EMPTY or (page.kind is PageKind.INDEX and not page.metadata.published)
    if not (has_sections or is_list) or navigation.claims_article:
        return
    items = "".join(f'<li><a href="{escape(link.url)}">{escape(link.label)}</a></li>' for link in missing)
    page.content_html = f"<div>{page.content_html}<ul>{items}</ul></div>"
    page.text = "\n".join(filter(None, [page.text, *(link.label for link in missing)]))
