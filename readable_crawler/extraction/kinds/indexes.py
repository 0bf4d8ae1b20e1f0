"""Tell indexes from articles: by plain rules on a page with hardly any menus, and else by a small linear model."""

import json
from functools import cache
from importlib.resources import files

from ..feature_names import check_feature_names
from .cards import Cards
from .evidence import Evidence
from .signs import Claims, features, read_claims

WEIGHTS_FILE = files(__package__) / "index_weights.json"

_PLAIN_SITE_LINKS = 15  # links other than headlines; the sites that the model learned from have more
_PICTURE_STORY = 3
# Characters outside teasers.
_LABEL = 12
_INTRODUCTION = 300
_EXCERPT = 400
_ARTICLE = 800
_LONG_ARTICLE = 3_000


def is_index(page: Evidence) -> bool:
    claims = read_claims(page)
    if is_evident_article(claims, page.size):
        return False
    return looks_like_index(claims, page.cards, page.content.picture_count, _shipped_weights())


def looks_like_index(claims: Claims, cards: Cards, pictures: int, weights: dict[str, float]) -> bool:
    if is_plain(cards):
        return _is_plain_index(claims, cards, pictures)
    if claims.home_path and not (claims.declared_date and claims.article_type):
        return True
    if _is_picture_story(claims, cards, pictures):
        return False
    values = features(claims, cards)
    check_feature_names("index", list(weights), list(values))
    return sum(weights[name] * value for name, value in values.items()) > 0


def is_evident_article(claims: Claims, size: int) -> bool:
    """Most articles say so in several ways, and are spared the count of their teasers."""
    if claims.home_path or claims.index_path or claims.index_class or claims.collection_type or size < _ARTICLE:
        return False
    strong = claims.article_type + claims.article_class + claims.article_path + claims.thread_path + claims.manual_path
    weak = (
        claims.declared_date + claims.og_article + claims.has_author + (claims.headline and claims.last_step_words >= 3)
    )
    return strong > 0 and strong + weak >= (2 if size > _LONG_ARTICLE or claims.declared_date else 3)


def is_plain(cards: Cards) -> bool:
    return cards.links - cards.headlines <= _PLAIN_SITE_LINKS


def _is_picture_story(claims: Claims, cards: Cards, pictures: int) -> bool:
    if pictures < _PICTURE_STORY or claims.index_path or claims.numbered_path or cards.with_content:
        return False
    return (claims.headline or claims.article_path) and cards.headlines_below_title < pictures / 3


def _is_plain_index(claims: Claims, cards: Cards, pictures: int) -> bool:
    at_index = claims.home_path or claims.index_path
    declares_article = claims.declared_date and (claims.og_article or claims.article_type)
    links, headlines = cards.links_below_title, cards.headlines_below_title
    if cards.with_content >= 2 and cards.teaser_text > 2 * cards.own_text:
        is_listicle = claims.headline and cards.own_text > _INTRODUCTION and (claims.article_path or claims.dated)
        return at_index or not (declares_article or is_listicle)
    if declares_article or (pictures and not headlines):
        return False
    if cards.own_text < _LABEL:
        return bool(cards.headlines or links) and (not pictures or headlines >= 2)
    if at_index:
        if claims.home_path and cards.with_content >= 3 and not claims.headline:
            return True
        return max(links, 2 * headlines) >= 2 and cards.own_text < max(_INTRODUCTION, _EXCERPT * (links - 2))
    if claims.article_path or claims.declared_date or (claims.dated and (claims.headline or headlines < 3)):
        return False
    if cards.subpages >= 3 and not claims.headline:
        return cards.own_text < _EXCERPT * cards.subpages and cards.prose_before_teasers < _ARTICLE
    return cards.own_text < _INTRODUCTION and (cards.subpages >= 2 or (headlines >= 2 and not claims.headline))


@cache
def _shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
    return weights
