"""Decide whether an imported page is kept. Unlike a crawl, an import knows nothing of the links that lead to it."""

from ...extraction.navigation.teasers import is_utility_path
from ...extraction.page import Page, PageKind, Story
from ...extraction.urls import is_home
from .._sources import Source
from .._sources.filters import reason_to_drop
from .._spider.chapters import restore_list_of_sections
from .._spider.judging.judge import has_index_name, is_post, looks_like_listing
from .._spider.judging.profiles import profile_of
from .._spider.tasks import Mark


def is_filtered(url: str, source: Source) -> bool:
    return bool((source.deny and source.deny.search(url)) or (source.allow and not source.allow.search(url)))


def reason_to_leave_out(page: Page, source: Source) -> str | None:
    whole_site = source.scope == "site"
    if whole_site:
        restore_list_of_sections(page)
    profile = profile_of(Story.of_one(page))
    if page.kind not in (PageKind.ARTICLE, PageKind.INDEX):
        return page.kind
    if is_home(profile.url) and not (whole_site and page.kind is PageKind.ARTICLE):
        return PageKind.INDEX
    if not is_post(profile, Mark.NONE):
        is_chapter = not (profile.has_pager or profile.leads_with_headline or profile.title_key)
        if looks_like_listing(profile, Mark.NONE) and not (whole_site and is_chapter and not has_index_name(profile)):
            return PageKind.INDEX
        if profile.noindex:
            return "noindex"
        if not (whole_site or profile.published) and is_utility_path(profile.path):
            return "utility"
    return reason_to_drop(source, page.metadata.published, page.metadata.language)
