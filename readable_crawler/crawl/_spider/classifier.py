"""Correct the kind that extraction gave a page by what the crawl knows of its URL."""

from urllib.parse import urlsplit

from ...archive.records import Role
from ...extraction.navigation.teasers import is_index_path, is_utility_path
from ...extraction.page import Page, PageKind
from ...extraction.urls import is_home
from .recorder import WALLS
from .tasks import Task

_NOTICE_LENGTH = 200  # characters
_LONGEST_INDEX_PATH = 2  # in steps, as in /tag/boats/ and /2026/03/


def kind_of_given_page(task: Task, page: Page) -> PageKind:
    """The `pages` spider takes any kind of page, but a wall must not replace a stored copy."""
    return page.kind if task.is_recheck and page.kind in WALLS else PageKind.ARTICLE


def kind_of_found_page(task: Task, page: Page, *, was_listing: bool) -> PageKind:
    if page.kind is not PageKind.ARTICLE or task.is_last_resort:
        return page.kind
    # A listing stays one on the day that it shows a notice, or a single post.
    if task.lead.role is Role.LISTING or was_listing or is_home(page.url or ""):
        return PageKind.INDEX
    path = urlsplit(page.url or "").path.lower()
    is_linked_index = task.lead.role is Role.LINK and not task.is_start and is_index_path(path)
    return PageKind.INDEX if is_linked_index and path.rstrip("/").count("/") <= _LONGEST_INDEX_PATH else page.kind


def is_notice(page: Page) -> bool:
    """Short and undated, as an empty section or a maintenance page is."""
    return len(page.text) < _NOTICE_LENGTH and not page.metadata.published


def is_utility_page(task: Task, page: Page) -> bool:
    """An undated page about the site itself, such as `/contact`, that no listing presents as an article."""
    is_plain_link = task.lead.role is Role.LINK and not task.is_start
    return is_plain_link and not page.metadata.published and is_utility_path(urlsplit(task.lead.url).path.lower())
