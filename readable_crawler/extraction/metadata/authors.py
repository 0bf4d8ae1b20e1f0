"""Choose the authors among the names that a page declares and shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..class_words import words_of
from ..patterns import lazy_pattern
from . import vocabulary
from .byline_words import AGENCIES, AUTHOR_CARD_LABEL
from .bylines import SHOWN_BYLINE_FEATURES, ShownByline, ShownBylines
from .head import HeadTags
from .names import Byline, begins_with_given_name, given_name_first, is_desk, is_full_name, read_byline
from .places import PLACE_FEATURES, Places
from .ranking import SURE, Features, FieldCandidate, Ranker
from .schema import SchemaGraph, text_of, types_of
from .site_names import SiteNames
from .strings import CJK, match_key, texts_with, tokens

RANKER = Ranker(
    "author",
    f"""{PLACE_FEATURES} {SHOWN_BYLINE_FEATURES}
    from_schema from_meta from_plain_meta people is_desk name_words all_full all_given_names is_lower is_upper is_cjk
    is_site_name host_has_name in_title mentions_in_text order_shown same_markup_other_names
    agreeing agrees_with_schema agrees_with_meta agrees_with_label is_part_of_other extends_other
    page_has_schema page_has_meta rivals rivals_labelled_at_headline
    """,
)
_LEAST_PROBABILITY = 0.3
_LINES_AT_HEADLINE = 4
_MOST_WRAPPERS = 3
_AGENCY = lazy_pattern(AGENCIES, re.IGNORECASE)
_CARD_LABEL = lazy_pattern(AUTHOR_CARD_LABEL, re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class DeclaredAuthors:
    in_schema: Byline = field(default_factory=Byline)
    in_meta: Byline = field(default_factory=Byline)
    is_plain_meta: bool = False  # `<meta name="author">`, which often names the site's owner on every page
    agencies: list[str] = field(default_factory=list)  # those that the JSON-LD lists as authors in their own right


def declared_authors(head: HeadTags, schema: SchemaGraph, site: SiteNames) -> DeclaredAuthors:
    in_schema, in_meta, name = Byline(), Byline(), ""
    agencies: list[str] = []
    for node in schema.own:
        for author in _unwrapped(schema, node, _MOST_WRAPPERS):
            kinds = types_of(author) if isinstance(author, dict) else set()
            text = given_name_first(text_of(author, "name") or _from_name_parts(author))
            byline = read_byline(text, site, is_person=kinds == {"Person"})
            is_firm = "Person" not in kinds and any("Organi" in kind for kind in kinds)
            in_schema.add(Byline(groups=byline.names) if is_firm else byline)
            agencies += [] if byline.people else filter(_AGENCY.search, byline.groups)
        if in_schema.people:
            break
    is_on_card = _CARD_LABEL.fullmatch(head.first("twitter:label1") or "")
    for name in (*vocabulary.AUTHOR_TAGS, *(["twitter:data1"] if is_on_card else [])):
        for value in head.all(name):
            in_meta.add(read_byline(given_name_first(value, is_one_name=name.startswith("citation")), site))
        if in_meta.people:
            break
    # A firm in a meta tag is the publisher, however it is spelled.
    in_meta = Byline(in_meta.people, list(filter(is_desk, in_meta.groups)))
    return DeclaredAuthors(in_schema, in_meta, name == "author", list(dict.fromkeys(agencies)))


def _unwrapped(schema: SchemaGraph, node: dict[str, Any], levels: int) -> Iterator[object]:
    """A node's authors. A `Role` or a `ProfilePage` may stand between the node and the person."""
    names = ("author", "creator") if levels == _MOST_WRAPPERS else ("author", "creator", "mainEntity")
    for author in next(filter(None, (schema.values(node, name) for name in names)), []):
        inner = list(_unwrapped(schema, author, levels - 1))[:10] if levels and isinstance(author, dict) else []
        yield from inner or [author]


def _from_name_parts(author: object) -> str:
    names = ("givenName", "additionalName", "familyName") if isinstance(author, dict) else ()
    return " ".join(filter(None, (text_of(author, name) for name in names)))


class PageAuthors:
    def __init__(self, declared: DeclaredAuthors, places: Places, site: SiteNames, title: str, text: str) -> None:
        self._declared, self._places, self._site = declared, places, site
        self._title, self._text = title, text
        self._is_stated = bool(declared.in_schema.people) and all(map(is_full_name, declared.in_schema.people))
        self._finder = ShownBylines(places, site)
        self._shown = self._finder.at_headline()

    def choose(self) -> str | None:
        """The byline that the model finds likeliest. It may abstain only if the JSON-LD names nobody."""
        stated = self._declared.in_schema
        if self._is_stated and _keys(stated).issuperset(key for each in self._shown for key in _keys(each.byline)):
            byline: Byline | None = stated
        else:
            byline = self._best(self._candidates(), SURE) if self._shown and not self._is_stated else None
            if not (byline and all(map(is_full_name, byline.people))):
                byline = self._best(self.all_candidates(), 0 if stated.names else _LEAST_PROBABILITY)
        if byline is None:
            return None
        byline = self._with_coauthors(byline)
        agencies = self._declared.agencies if byline.people and byline.people == stated.people else []
        return ", ".join([self._in_full(str(byline)), *agencies])

    def all_candidates(self) -> list[FieldCandidate[Byline]]:
        """Full names in JSON-LD are only checked against the headline's byline. Otherwise the page is searched."""
        if not self._is_stated:
            self._shown = [each for each in self._finder.anywhere() if not self._is_subject(each)]
        return self._candidates()

    def _with_coauthors(self, byline: Byline) -> Byline:
        """Declarations often name only the first of the authors whom the byline at the headline lists."""
        below = range(self._places.lines.below, self._places.lines.below + _LINES_AT_HEADLINE)
        shown = (each.byline for each in self._shown if each.line in below and "labelled" in each.features)
        fuller = (each for each in shown if _keys(byline) < _keys(each) and all(map(is_full_name, each.people)))
        return next(fuller, byline) if byline.people else byline

    def _is_subject(self, shown: ShownByline) -> bool:
        """Whether a name without a label or markup is that of someone whom the article speaks of."""
        is_bare = shown.features.keys().isdisjoint(
            ("labelled", "is_marked", "is_property", "is_author_link", "is_copyright")
        )
        surname = str(shown.byline).split()[-1]
        is_topic = shown.line < self._places.lines.below and surname in self._text  # as a link above the headline is
        return is_bare and (is_topic or not tokens(surname).isdisjoint(tokens(self._title)))

    def _best(self, candidates: list[FieldCandidate[Byline]], least: float) -> Byline | None:
        best = RANKER.best(candidates, lambda byline: match_key(str(byline)), least)
        return best.value if best else None

    def _candidates(self) -> list[FieldCandidate[Byline]]:
        declared, outline = self._declared, self._places.lines.outline
        found = [
            FieldCandidate(declared.in_schema, {"from_schema": 1}),
            FieldCandidate(declared.in_meta, {"from_meta": 1, "from_plain_meta": declared.is_plain_meta}),
        ]
        found = [each for each in found if each.value.names]
        markup = [(outline.classes[each.element], outline.depth[each.element]) for each in self._shown]
        for order, each in enumerate(self._shown):
            alike = {str(other.byline) for other, its in zip(self._shown, markup, strict=True) if its == markup[order]}
            features = self._places.describe(each.element, each.line) | each.features
            found.append(
                FieldCandidate(
                    each.byline, features | {"order_shown": order, "same_markup_other_names": len(alike) - 1}
                )
            )

        words = [tokens(str(each.value)) for each in found]
        in_schema, in_meta, title = map(tokens, (str(declared.in_schema), str(declared.in_meta), self._title))
        for candidate, own in zip(found, words, strict=True):
            agreeing = [each.features for each, its in zip(found, words, strict=True) if its <= own or own <= its]
            rivals = [each.features for each, its in zip(found, words, strict=True) if its.isdisjoint(own)]
            candidate.features.update(
                self._name_features(candidate.value),
                in_title=len(own & title) / (len(own) or 1),
                agreeing=len(agreeing),
                agrees_with_schema=len(own & in_schema) / (len(own | in_schema) or 1),
                agrees_with_meta=len(own & in_meta) / (len(own | in_meta) or 1),
                agrees_with_label=any(each.get("labelled") for each in agreeing),
                is_part_of_other=any(own < its for its in words),
                extends_other=any(its < own for its in words),
                page_has_schema=bool(in_schema),
                page_has_meta=bool(in_meta),
                rivals=len(rivals),
                rivals_labelled_at_headline=any(
                    each.get("labelled") and not each["paragraphs_from_headline"] for each in rivals
                ),
            )
        return found

    def _name_features(self, byline: Byline) -> Features:
        first = byline.names[0]
        return {
            "people": len(byline.people),
            "is_desk": not byline.people and is_desk(first),
            "name_words": len(first.split()),
            "all_full": all(map(is_full_name, byline.people or byline.groups)),
            "all_given_names": all(map(begins_with_given_name, byline.people or byline.groups)),
            "is_lower": first.islower(),
            "is_upper": first.isupper(),
            "is_cjk": bool(CJK.match(first)),
            "is_site_name": self._site.resembles(first),
            "host_has_name": any(map(self._site.host_contains, first.split())),
            "mentions_in_text": self._text.count(first.split()[-1], 0, 20_000),
        }

    def _in_full(self, name: str) -> str:
        """A first name with its surname, if a byline, a copyright notice or the host gives just one."""
        if not (name.isalpha() and begins_with_given_name(name)):
            return name
        outline, pattern = self._places.lines.outline, re.compile(rf"\b{name} (\w[\w-]+)")
        found = {person for each in self._shown for person in each.byline.people if pattern.match(person)}
        for holder, text in texts_with(outline, f"{name} "):
            if (match := pattern.search(text)) and is_full_name(match[0]):
                is_marked = text.strip() == match[0] and words_of(holder) & vocabulary.NAME_WORDS
                if self._site.host_contains(match[1]) or (
                    is_marked and "comment" not in self._places.regions(outline.numbers[holder])
                ):
                    found.add(match[0])
        return found.pop() if len(found) == 1 else name


def _keys(byline: Byline) -> set[str]:
    return set(map(match_key, byline.people))
