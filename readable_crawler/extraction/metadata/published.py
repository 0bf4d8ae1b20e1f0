"""Choose the dates of publication and of the last change among those that a page declares and shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

from ..url_dates import date_in_url
from . import vocabulary
from .dates import DAY_LENGTH, day_in_url, read_date
from .head import HeadTags
from .places import PLACE_FEATURES, Places
from .ranking import SURE, Features, FieldCandidate, Ranker
from .schema import SchemaGraph
from .shown_dates import SHOWN_DATE_FEATURES, ShownDate, ShownDates

RANKER = Ranker(
    "published",
    f"""{PLACE_FEATURES} {SHOWN_DATE_FEATURES}
    from_schema from_meta from_other_meta from_vague from_url
    has_time is_utc hour order_shown order_below same_markup_other_days
    mentions mentions_ahead days is_earliest is_declared is_modified is_modified_shown is_at_headline url_agrees
    page_declares page_declares_utc declared_is_modified days_from_declared is_local_day
    """,
)
_LEAST_PROBABILITY = 0.3
_MOST_VALUES = 10
_LINES_AT_HEADLINE = 6
_DOUBTFUL_REGIONS = vocabulary.OTHER_STORY_REGIONS | {"hidden", "clutter", "table"}
_UTC = ("Z", "+00:00")


@dataclass(frozen=True, slots=True)
class DeclaredDates:
    language: str | None  # decides whether the day or the month comes first
    in_schema: str | None = None
    in_meta: str | None = None
    in_other_meta: str | None = None  # under a less common name that speaks of publication
    vague: str | None = None  # under a name that may mean publication, creation or the last change
    modified: str | None = None

    @property
    def partial(self) -> str | None:
        """A date that gives only a month or a year."""
        return next((iso for iso in (self.published, self.in_other_meta, self.vague) if iso and not _whole(iso)), None)

    @property
    def published(self) -> str | None:
        return _most_exact(filter(None, (self.in_schema, self.in_meta)))


def declared_dates(head: HeadTags, schema: SchemaGraph, language: str | None) -> DeclaredDates:
    def first(*values: str) -> str | None:
        dates = (read_date(value, language) for value in islice(dict.fromkeys(values), _MOST_VALUES))
        return _most_exact(filter(None, dates))

    in_schema, in_meta = first(*schema.texts("datePublished")), first(*head.raw(*vocabulary.PUBLISHED_TAGS))
    modified = first(*schema.texts("dateModified"), *head.raw(*vocabulary.MODIFIED_TAGS))
    if _whole(in_schema or in_meta):
        return DeclaredDates(language, in_schema, in_meta, modified=modified)
    in_other_meta = first(*head.raw(*head.date_names(vocabulary.PUBLISHED_NAME)))
    vague = head.raw(*vocabulary.VAGUE_DATE_TAGS, *head.date_names(vocabulary.VAGUE_DATE_NAME))
    vague = [*schema.texts("dateCreated"), *schema.texts("uploadDate"), *vague]
    return DeclaredDates(language, in_schema, in_meta, in_other_meta, first(*vague), modified)


class PageDates:
    def __init__(self, declared: DeclaredDates, places: Places, urls: list[str], title: str) -> None:
        self._declared, self._places, self._urls = declared, places, urls
        self._stated = _whole(declared.published)
        self._finder = ShownDates(places, declared.language, title)
        # A page that declares a day, its zone and a later change is not searched at all.
        is_complete = self._stated and not self._stated.endswith(_UTC) and self._is_changed_later()
        self._shown = [] if is_complete else self._finder.at_headline()

    def published(self) -> str | None:
        """The whole day that the model finds likeliest. It may abstain only if the page declares none."""
        if self._stated:
            others = (self._declared.in_schema, self._declared.in_meta, *(each.iso for each in self._offered()))
            if len({iso[:DAY_LENGTH] for iso in others if iso}) == 1:
                return self._stated
            return self._best(self._candidates(), 0)
        at_headline = self._best(self._candidates(), SURE) if self._offered() else None
        return at_headline or self._best(
            self.all_candidates(), 0 if self._declared.in_other_meta else _LEAST_PROBABILITY
        )

    def all_candidates(self) -> list[FieldCandidate[str]]:
        """A declared date is only checked against those at the headline. Otherwise the whole page is searched."""
        if not self._stated:
            self._shown = self._finder.anywhere()
        return self._candidates()

    def _is_changed_later(self) -> bool:
        return bool(self._stated) and (self._declared.modified or "")[:DAY_LENGTH] > (self._stated or "")[:DAY_LENGTH]

    def _offered(self) -> list[ShownDate]:
        """The shown dates that may be that of publication."""
        changed = (self._declared.modified or "")[:DAY_LENGTH] if self._is_changed_later() else None
        changed = None if changed == _neighbouring_day(self._stated or "") else changed
        offered = [each for each in self._shown if each.kind != "modified" and each.iso[:DAY_LENGTH] != changed]
        if self._stated:  # only a date that readers plainly see as the article's may correct a declared one
            offered = [each for each in offered if self._places.regions(each.element).isdisjoint(_DOUBTFUL_REGIONS)]
        return offered

    def _best(self, candidates: list[FieldCandidate[str]], least: float) -> str | None:
        best = RANKER.best(candidates, lambda iso: iso[:DAY_LENGTH], least)
        if best is None:
            return None
        same_day = [each for each in candidates if each.value[:DAY_LENGTH] == best.value[:DAY_LENGTH]]
        return _most_exact([*(each.value for each in same_day if "shown" not in each.features), best.value])

    def modified(self) -> str | None:
        places, lines = self._places, self._places.lines
        own = [
            each
            for each in self._shown
            if each.kind == "modified"
            and places.regions(each.element).isdisjoint(vocabulary.OTHER_STORY_REGIONS)
            and (lines.distance(each.line) <= 2 * _LINES_AT_HEADLINE or "is_property" in each.features)
        ]
        nearest = min(own, key=lambda each: abs(each.line - lines.below), default=None)
        return self._declared.modified or (nearest.iso if nearest else None)

    def _candidates(self) -> list[FieldCandidate[str]]:
        declared = self._declared
        sources = {"from_schema": declared.in_schema, "from_meta": declared.in_meta, "from_vague": declared.vague}
        sources["from_other_meta"] = declared.in_other_meta
        sources["from_url"] = next(filter(None, map(day_in_url, self._urls)), None)
        found = [FieldCandidate(iso, {source: 1}) for source, value in sources.items() if (iso := _whole(value))]
        found += self._described(self._offered())

        mentions = Counter(each.value[:DAY_LENGTH] for each in found)
        stated, modified = (self._stated or "")[:DAY_LENGTH], (declared.modified or "")[:DAY_LENGTH]
        shown_modified = {each.iso[:DAY_LENGTH] for each in self._shown if each.kind == "modified"}
        below = range(self._places.lines.top - 1, self._places.lines.below + _LINES_AT_HEADLINE)
        at_headline = {each.iso[:DAY_LENGTH] for each in self._shown if each.line in below}
        in_url = date_in_url(self._urls[0][:2_000]) if self._urls else ()
        other_side_of_midnight = _neighbouring_day(self._stated or "")
        page: Features = {
            "days": len(mentions),
            "page_declares": bool(stated),
            "page_declares_utc": (self._stated or "").endswith(_UTC),
            "declared_is_modified": bool(stated) and stated == modified,
        }
        for each in found:
            iso, day = each.value, date.fromisoformat(each.value[:DAY_LENGTH])
            agreeing = len(in_url) if (day.year, day.month, day.day)[: len(in_url)] == in_url else -len(in_url)
            each.features.update(
                page,
                has_time=len(iso) > DAY_LENGTH,
                is_utc=iso.endswith(_UTC),
                hour=int(iso[DAY_LENGTH + 1 : DAY_LENGTH + 3] or -1),
                mentions=mentions[str(day)],
                mentions_ahead=mentions[str(day)]
                - max((n for other, n in mentions.items() if other != str(day)), default=0),
                is_earliest=str(day) == min(mentions),
                is_declared=str(day) == stated,
                is_modified=str(day) == modified,
                is_modified_shown=str(day) in shown_modified,
                is_at_headline=str(day) in at_headline,
                is_local_day="shown" in each.features and str(day) == other_side_of_midnight,
                url_agrees=agreeing,
                days_from_declared=(day - date.fromisoformat(stated)).days if stated else 0,
            )
        return found

    def _described(self, shown: list[ShownDate]) -> list[FieldCandidate[str]]:
        outline, top = self._places.lines.outline, self._places.lines.top
        markup = [
            (outline.classes[each.element], outline.tag[each.element], outline.depth[each.element]) for each in shown
        ]
        above = sum(each.line < top for each in shown)
        found = []
        for order, each in enumerate(shown):
            alike = {other.iso[:DAY_LENGTH] for other, its in zip(shown, markup, strict=True) if its == markup[order]}
            features = self._places.describe(each.element, each.line) | each.features
            features |= {"order_shown": order, "order_below": order - above, "same_markup_other_days": len(alike) - 1}
            found.append(FieldCandidate(each.iso, features))
        return found


def _neighbouring_day(iso: str) -> str | None:
    """For a time in UTC, the other day that it is elsewhere: the page may show that one."""
    if not iso.endswith(_UTC) or "T00:00:00" in iso:
        return None
    is_late = iso[DAY_LENGTH:] >= "T12"
    return str(date.fromisoformat(iso[:DAY_LENGTH]) + timedelta(1 if is_late else -1))


def _whole(iso: str | None) -> str | None:
    return iso if iso and len(iso) >= DAY_LENGTH else None


def _most_exact(dates: Iterable[str]) -> str | None:
    """The first date, or a later one that gives the same day with its time."""
    best: str | None = None
    for iso in dates:
        if best is None or (len(best) <= DAY_LENGTH and iso.startswith(best)):
            best = iso
        if len(best) > DAY_LENGTH:
            break
    return best
