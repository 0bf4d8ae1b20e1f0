"""The inputs of the model that tells an index from an article."""

import re
from dataclasses import dataclass
from math import log1p
from urllib.parse import urlsplit

from ..length import text_length
from ..navigation.teasers import is_article_path, is_headline, is_index_path
from ..pagination.words import PAGE_IN_PATH, PAGE_PARAMETER
from ..patterns import lazy_pattern
from ..urls import is_home, is_web_url
from . import phrases
from .page_facts import PageFacts
from .teaser_counts import TeaserCounts

_HEADLINE_WORDS = 4

_SECTION_PATH = lazy_pattern(rf"/{phrases.SECTION_FOLDER}(?:\.\w+)?(?:\?|$)|/list[_-]?\d")
_PAGE_NUMBER = lazy_pattern(rf"/(?:{PAGE_IN_PATH}[/-]?|p|index[_-]?)\d{{1,4}}(?:\.\w+)?$|[?&]{PAGE_PARAMETER}=\d+$")
_MANUAL = lazy_pattern(phrases.MANUAL_IN_URL)
_THREAD_PATH = lazy_pattern(phrases.THREAD_IN_PATH)
_INDEX_CLASSES, _ARTICLE_CLASSES = frozenset(phrases.INDEX_CLASSES.split()), frozenset(phrases.ARTICLE_CLASSES.split())


@dataclass(frozen=True, kw_only=True, slots=True)
class PageSignals:
    """What a page's URL and markup say about its kind. These are cheap to read, unlike the teaser counts."""

    home_path: bool
    index_path: bool
    numbered_path: bool
    article_path: bool
    thread_path: bool
    manual_path: bool
    last_step_words: int
    headline: bool
    title_length: int
    dated: bool
    declared_date: bool
    has_author: bool
    og_article: bool
    article_type: bool
    collection_type: bool
    index_class: bool
    article_class: bool


def read_signals(page: PageFacts) -> PageSignals:
    path, declared = page.path, page.declared
    title = declared.title or ""
    body = page.document.root.find("body")
    classes = re.split(r"\s+", body.get("class", "").lower()[:2_000]) if body is not None else []
    # Articles have numbered pages too, so the rest of the URL is judged without the number.
    first_page = _PAGE_NUMBER.sub("", path) or "/" if path else ""
    canonical = page.metadata.canonical_url or ""
    canonical = urlsplit(canonical).path.lower() if is_web_url(canonical) else ""
    is_article = is_article_path(first_page) or is_article_path(canonical[:2_000])
    is_section = bool(path) and not is_article and (is_index_path(first_page) or bool(_SECTION_PATH.search(first_page)))
    return PageSignals(
        home_path=not is_article and is_home(first_page, any_language=True),
        index_path=is_section,
        numbered_path=bool(path) and first_page != path,
        article_path=is_article,
        thread_path=bool(_THREAD_PATH.search(first_page)),
        manual_path=bool(_MANUAL.search((page.document.url or "")[:300])),
        last_step_words=len(re.findall(r"[^\W_]+", first_page.partition("?")[0].rpartition("/")[2])),
        headline=is_headline(title) or len(title.split()) >= _HEADLINE_WORDS,
        title_length=text_length(title),
        dated=bool(page.metadata.published),
        declared_date=bool(declared.metadata.published),
        has_author=bool(page.metadata.author),
        og_article=declared.og_type == "article",
        article_type=page.has_article_type,
        collection_type="CollectionPage" in declared.schema_types,
        index_class=not _INDEX_CLASSES.isdisjoint(classes),
        article_class=not _ARTICLE_CLASSES.isdisjoint(classes),
    )


def features(signals: PageSignals, teasers: TeaserCounts) -> dict[str, float]:
    """Counts are on a log scale, and capped where more tells nothing."""
    text = teasers.own_text + teasers.teaser_text + 1
    return {
        "bias": 1,
        "index_path": signals.index_path,
        "numbered_path": signals.numbered_path,
        "article_path": signals.article_path,
        "thread_path": signals.thread_path,
        "manual_path": signals.manual_path,
        "last_step_words": log1p(min(signals.last_step_words, 8)),
        "headline": signals.headline,
        "title_length": log1p(min(signals.title_length, 80)) / 2,
        "declared_date": signals.declared_date,
        "has_author": signals.has_author,
        "og_article": signals.og_article,
        "article_type": signals.article_type,
        "collection_type": signals.collection_type,
        "index_class": signals.index_class,
        "article_class": signals.article_class,
        "headlines_below_title": log1p(min(teasers.headlines_below_title, 60)),
        "many_headlines": log1p(min(teasers.headlines_below_title, 60) // 15),
        "links_below_title": log1p(min(teasers.links_below_title, 150)),
        "subpages": log1p(min(teasers.subpages, 20)),
        "teasers_with_content": log1p(min(teasers.with_content, 20)),
        "teaser_share": teasers.teaser_text / text,
        "own_prose": log1p(min(teasers.own_prose, 8_000) / 100),
        "prose_before_teasers": log1p(min(teasers.prose_before_teasers, 3_000) / 100),
        "linked_share": teasers.linked_share,
    }
