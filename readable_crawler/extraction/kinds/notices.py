"""Recognize pages served instead of an article: challenges, errors, login forms, consent walls, search results."""

import re
from urllib.parse import parse_qsl

from ..element_text import short_text
from ..length import text_length
from ..notice_text import NOTICE_LENGTH, opens_with_removal, own_date, says_maintenance
from ..page import PageKind
from ..patterns import lazy_pattern
from . import phrases
from .page_facts import PageFacts, title_parts

# Characters of content. An article about one of these things is longer, or has a title of its own.
_FEW_WORDS = 80
_NOTICE = 400
_SHORT = 1_000
_WALL = 3_000
_MOSTLY = 0.6

_INTERJECTION = lazy_pattern(phrases.INTERJECTION)
_ERROR_TITLE, _ERROR_TEXT = lazy_pattern(phrases.ERROR_TITLE), lazy_pattern(phrases.ERROR_TEXT)
_CHALLENGE_TITLE, _CHALLENGE_TEXT = lazy_pattern(phrases.CHALLENGE_TITLE), lazy_pattern(phrases.CHALLENGE_TEXT)
_CHALLENGE_MARK = lazy_pattern(phrases.CHALLENGE_MARK)
_LOGIN_TITLE, _LOGIN_TEXT = lazy_pattern(phrases.LOGIN_TITLE), lazy_pattern(phrases.LOGIN_TEXT)
_FORM_TITLE = lazy_pattern(phrases.FORM_TITLE)
_CONSENT_TITLE, _CONSENT_TEXT = lazy_pattern(phrases.CONSENT_TITLE), lazy_pattern(phrases.CONSENT_TEXT)
_ACCEPT = lazy_pattern(phrases.ACCEPT)
_SEARCH_TITLE = lazy_pattern(phrases.SEARCH_TITLE)
_SEARCH_PATH = lazy_pattern(rf"/{phrases.SEARCH_PATH}(?:\.\w+)?(?:/|$)")
_SEARCH_PARAMETER = lazy_pattern(phrases.SEARCH_PARAMETER)
_SESSION = lazy_pattern("[0-9a-f]{32}|[0-9]*")


def notice_kind(page: PageFacts) -> PageKind | None:
    if _is_search(page):
        return PageKind.SEARCH
    if page.size > _WALL:
        return None
    tests = (
        (PageKind.CHALLENGE, _is_challenge),
        (PageKind.ERROR, _is_error),
        (PageKind.ERROR, _is_maintenance),
        (PageKind.ERROR, _is_removal),
        (PageKind.LOGIN, _is_login),
        (PageKind.CONSENT, _is_consent),
    )
    return next((kind for kind, test in tests if test(page)), None)


def _title_is(page: PageFacts, pattern: re.Pattern[str]) -> bool:
    """Whether a title is this phrase and at most the site's name. "Access denied: a film" is a headline."""
    for index, title in enumerate(page.titles):
        parts = [part for part in title_parts(title) if not _INTERJECTION.fullmatch(part)]
        others = [part for part in parts if not pattern.fullmatch(part)]
        if len(others) == len(parts):
            continue
        headings = [part for heading in page.titles[1:] for part in title_parts(heading)]
        in_headline = all(part in headings for part in parts[:2])
        if not others or (index == 0 and len(others) == 1 and not in_headline):
            return True
    return False


def _has_title_part(page: PageFacts, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(part) for title in page.titles for part in title_parts(title))


def _says(page: PageFacts, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, page.lines))


def _share_saying(page: PageFacts, pattern: re.Pattern[str]) -> float:
    """The share of the content that is in lines with this phrase."""
    return sum(len(line) for line in page.lines if pattern.search(line)) / max(sum(map(len, page.lines)), 1)


def _is_challenge(page: PageFacts) -> bool:
    if page.size > _SHORT or page.declares_article:
        return False
    if page.size < _NOTICE and not page.has_date_or_headline:
        elements = page.document.outline.tagged("div", "form", "script", "iframe")
        marks = filter(None, (element.get("id") or element.get("src") for element in elements))
        if any(_CHALLENGE_MARK.search(mark[:300].lower()) for mark in marks):
            return True
    if _title_is(page, _CHALLENGE_TITLE):
        is_bare = page.content.page_text_length < _SHORT and not page.metadata.published
        return is_bare or _says(page, _CHALLENGE_TEXT)
    may_be_notice = _has_title_part(page, _CHALLENGE_TITLE) or (page.size < _NOTICE and not page.has_date_or_headline)
    return may_be_notice and _says(page, _CHALLENGE_TEXT)


def _is_maintenance(page: PageFacts) -> bool:
    is_dated = own_date(page.document.url or "", page.metadata.published)
    return page.size < NOTICE_LENGTH and not (page.declares_article or is_dated) and says_maintenance(page.content.text)


def _is_removal(page: PageFacts) -> bool:
    """Sites often put the notice in the article's own frame, with its headline and date."""
    return page.size < NOTICE_LENGTH and opens_with_removal(page.content.text)


def _is_error(page: PageFacts) -> bool:
    if _title_is(page, _ERROR_TITLE):
        # Error pages often suggest other articles, and then those are the content.
        has_prose = sum(text_length(line) for line in page.lines if text_length(line) > 2 * _FEW_WORDS) > _SHORT
        return not has_prose and (page.size < _FEW_WORDS or not page.declares_article or _says(page, _ERROR_TEXT))
    if page.size > _NOTICE or page.declares_article or not _says(page, _ERROR_TEXT):
        return False
    return _has_title_part(page, _ERROR_TITLE) or _has_title_part(page, _INTERJECTION) or not page.has_date_or_headline


def _is_login(page: PageFacts) -> bool:
    if page.size > _SHORT:
        return False
    has_password = any(field.get("type", "").lower() == "password" for field in page.document.outline.tagged("input"))
    if _title_is(page, _LOGIN_TITLE):
        return has_password or (page.size < _NOTICE and not page.metadata.published)
    if not has_password:
        return False
    if _title_is(page, _FORM_TITLE) and not page.declares_article:
        return True
    rest = sum(text_length(line) for line in page.lines if not _LOGIN_TEXT.search(line))
    # App shells carry a hidden login form, so a form alone counts only on a page with no date or headline.
    is_form_alone = not page.size and not page.metadata.published and text_length(page.titles[0]) < _FEW_WORDS / 2
    asks = _says(page, _LOGIN_TEXT) or (is_form_alone and page.content.page_text_length < _NOTICE)
    is_bare = rest < _FEW_WORDS / 2 and page.size < _NOTICE / 2 and not page.content.picture_count
    return asks and is_bare and not page.declares_article


def _is_consent(page: PageFacts) -> bool:
    if page.declares_article:
        return False
    if _title_is(page, _CONSENT_TITLE):
        return _says(page, _CONSENT_TEXT) or page.size < _FEW_WORDS or (page.size < _SHORT and _offers_accept(page))
    if page.content.picture_count >= 2 or page.has_date_or_headline:
        return False
    return _share_saying(page, _CONSENT_TEXT) > _MOSTLY and _offers_accept(page)


def _offers_accept(page: PageFacts) -> bool:
    controls = page.document.outline.tagged("button", "input", "a")
    labels = (control.get("value", "") if control.tag == "input" else short_text(control) for control in controls)
    return any(len(label) < 40 and _ACCEPT.search(label.lower()) for label in labels)


def _is_search(page: PageFacts) -> bool:
    path, _, query = (page.path or "").partition("?")
    asks = any(_SEARCH_PARAMETER.fullmatch(name) and not _SESSION.fullmatch(value) for name, value in parse_qsl(query))
    place = _SEARCH_PATH.search(path)
    if asks and place and place.end() == len(path):
        return True
    if page.declares_article or "SearchResultsPage" in page.declared.schema_types:
        return not page.declares_article
    if asks or (place and page.size < _SHORT) or (place and place.start() == 0):
        return _has_title_part(page, _SEARCH_TITLE)
    return page.size < _SHORT and not page.metadata.published and _title_is(page, _SEARCH_TITLE)
