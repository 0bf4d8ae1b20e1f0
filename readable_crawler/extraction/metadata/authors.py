"""Choose the authors among the names that a page declares and shows."""

import re
from collections.abc import Iterator

from ..patterns import lazy_pattern
from . import vocabulary
from .byline_words import AUTHOR_CARD_LABEL
from .bylines import ShownBylines
from .head import HeadTags
from .names import Byline, begins_with_given_name, given_name_first, is_desk, is_full_name, read_byline
from .schema import SchemaGraph, text_of, types_of
from .site_names import SiteNames
from .strings import match_key, tokens
from .surroundings import Surroundings

_CARD_LABEL = lazy_pattern(AUTHOR_CARD_LABEL, re.IGNORECASE)


def declared_authors(schema: SchemaGraph, site: SiteNames) -> Byline:
    """The authors in the page's JSON-LD."""
    found = Byline()
    for node in schema.own:
        for author in schema.values(node, "author") or schema.values(node, "creator"):
            is_node = isinstance(author, dict)
            byline = read_byline(given_name_first(text_of(author, "name") or _from_name_parts(author)), site)
            if is_node and "Person" not in (kinds := types_of(author)) and any("Organi" in kind for kind in kinds):
                byline = Byline(groups=byline.people + byline.groups)
            found.add(byline)
        if found.people:
            break
    return found


def tagged_authors(head: HeadTags, site: SiteNames) -> Byline:
    """The authors in the page's meta tags."""
    found = Byline()
    is_on_card = _CARD_LABEL.fullmatch(head.first("twitter:label1") or "")
    for name in (*vocabulary.AUTHOR_TAGS, *(["twitter:data1"] if is_on_card else [])):
        for value in head.all(name):
            found.add(read_byline(given_name_first(value), site))
        if found.people:
            break
    # A firm in a meta tag is the publisher, however it is spelled.
    return Byline(found.people, [group for group in found.groups if is_desk(group)])


def choose_authors(declared: Byline, tagged: Byline, around: Surroundings, site: SiteNames, title: str) -> str | None:
    """People, from the best source that names any; failing that, the desk or agency that is credited."""
    if len(declared.people) > 1 and all(map(is_full_name, declared.people)):
        return ", ".join(declared.people)  # a template that lists several full names needs no check
    shown = ShownBylines(around, site)
    if declared.people:
        return ", ".join(_in_full(_corrected(declared.people, shown), shown))
    groups = declared.groups
    for byline in _bylines(tagged, shown, title):
        # A pen name from a weaker source does not displace a desk.
        if byline.people and (not groups or is_full_name(byline.people[0])):
            return ", ".join(_in_full(byline.people, shown))
        groups = groups or byline.groups
    return ", ".join(groups) or None


def _from_name_parts(author: object) -> str:
    parts = (text_of(author.get(name)) for name in ("givenName", "familyName")) if isinstance(author, dict) else ()
    return " ".join(filter(None, parts))


def _corrected(declared: list[str], shown: ShownBylines) -> list[str]:
    """JSON-LD often names the account that posted the article, a first name, or the first author alone."""
    below = shown.right_below_headline()
    is_account = not any(map(is_full_name, declared))
    has_more = set(map(match_key, declared)) < set(map(match_key, below.people))
    if below.people and all(map(is_full_name, below.people)) and (is_account or has_more):
        return below.people
    is_another = tokens(" ".join(declared)).isdisjoint(tokens(" ".join(below.people)))
    if below.is_labelled and is_another and all(map(begins_with_given_name, below.people)):
        return below.people
    return declared


def _in_full(people: list[str], shown: ShownBylines) -> list[str]:
    is_first_name = len(people) == 1 and people[0].isalpha() and begins_with_given_name(people[0])
    return [shown.full_name(people[0]) or people[0]] if is_first_name else people


def _bylines(tagged: Byline, shown: ShownBylines, title: str) -> Iterator[Byline]:
    yield shown.in_properties()
    # A meta tag often names the site's owner or its builder on every page, so a byline at the headline comes first.
    yield from shown.near_headline()
    if any(map(begins_with_given_name, tagged.people)):
        yield tagged
    yield from shown.further_away()
    yield shown.unlabelled(title)
    yield tagged
    yield shown.elsewhere()
