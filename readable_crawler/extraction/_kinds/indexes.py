"""Tell indexes from articles."""

from .cards import count_cards
from .evidence import Evidence


def is_index(page: Evidence) -> bool:
    if page.claims_article and page.path != "/":
        return False
    cards = count_cards(page)
    if page.path == "/" and cards.links >= 3 and cards.own_prose < 500:
        return True
    if cards.with_content >= 3 and cards.teaser_text > cards.own_prose:
        return True
    return cards.links >= 2 and cards.own_prose < 40 and not page.content.picture_count
