"""Tell indexes from articles: with a small linear model, or with rules on a page that has hardly any menus."""

import json
from functools import cache
from importlib.resources import files

from ..feature_names import check_feature_names
from .index_features import PageSignals, features, read_signals
from .page_facts import PageFacts
from .teaser_counts import TeaserCounts

WEIGHTS_FILE = files(__package__) / "index_weights.json"

_FEW_MENU_LINKS = 15  # links other than headlines; the sites that the model learned from have more
_PICTURE_STORY = 3
# Characters outside teasers.
_LABEL = 12
_INTRODUCTION = 300
_EXCERPT = 400
_ARTICLE = 800
_LONG_ARTICLE = 3_000


def is_index(page: PageFacts) -> bool:
    signals = read_signals(page)
    if is_obvious_article(signals, page.size):
        return False
    return looks_like_index(signals, page.teasers, page.content.picture_count, _shipped_weights())


def looks_like_index(signals: PageSignals, teasers: TeaserCounts, pictures: int, weights: dict[str, float]) -> bool:
    if has_few_menu_links(teasers):
        return _is_index_by_rules(signals, teasers, pictures)
    if signals.home_path and not (signals.declared_date and signals.article_type):
        return True
    if _is_picture_story(signals, teasers, pictures):
        return False
    values = features(signals, teasers)
    check_feature_names("index", list(weights), list(values))
    return sum(weights[name] * value for name, value in values.items()) > 0


def is_obvious_article(signals: PageSignals, size: int) -> bool:
    """Whether several signals agree on an article, as for most. Its teasers then need not be counted."""
    if signals.home_path or signals.index_path or signals.index_class or signals.collection_type or size < _ARTICLE:
        return False
    strong = (
        signals.article_type + signals.article_class + signals.article_path + signals.thread_path + signals.manual_path
    )
    weak = (
        signals.declared_date
        + signals.og_article
        + signals.has_author
        + (signals.headline and signals.last_step_words >= 3)
    )
    return strong > 0 and strong + weak >= (2 if size > _LONG_ARTICLE or signals.declared_date else 3)


def has_few_menu_links(teasers: TeaserCounts) -> bool:
    return teasers.links - teasers.headlines <= _FEW_MENU_LINKS


def _is_picture_story(signals: PageSignals, teasers: TeaserCounts, pictures: int) -> bool:
    if pictures < _PICTURE_STORY or signals.index_path or signals.numbered_path or teasers.with_content:
        return False
    return (signals.headline or signals.article_path) and teasers.headlines_below_title < pictures / 3


def _is_index_by_rules(signals: PageSignals, teasers: TeaserCounts, pictures: int) -> bool:
    at_index = signals.home_path or signals.index_path
    declares_article = signals.declared_date and (signals.og_article or signals.article_type)
    links, headlines = teasers.links_below_title, teasers.headlines_below_title
    if teasers.with_content >= 2 and teasers.teaser_text > 2 * teasers.own_text:
        is_listicle = signals.headline and teasers.own_text > _INTRODUCTION and (signals.article_path or signals.dated)
        return at_index or not (declares_article or is_listicle)
    if declares_article or (pictures and not headlines):
        return False
    if teasers.own_text < _LABEL:
        return bool(teasers.headlines or links) and (not pictures or headlines >= 2)
    if at_index:
        if signals.home_path and teasers.with_content >= 3 and not signals.headline:
            return True
        return max(links, 2 * headlines) >= 2 and teasers.own_text < max(_INTRODUCTION, _EXCERPT * (links - 2))
    if signals.article_path or signals.declared_date or (signals.dated and (signals.headline or headlines < 3)):
        return False
    if teasers.subpages >= 3 and not signals.headline:
        return teasers.own_text < _EXCERPT * teasers.subpages and teasers.prose_before_teasers < _ARTICLE
    return teasers.own_text < _INTRODUCTION and (teasers.subpages >= 2 or (headlines >= 2 and not signals.headline))


@cache
def _shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
    return weights
