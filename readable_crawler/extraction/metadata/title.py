"""Choose the title among a page's headings and declared titles, and find the element that shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import unquote

from lxml.html import HtmlElement

from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from . import vocabulary
from .declared_titles import NEVER_PUNCTUATION, SEPARATOR, DeclaredTitle
from .headings import LEVELS, NAMES_A_HEADLINE, PARAGRAPH_PIECE, Headings, is_logo
from .headline_text import headline_text, without_kicker
from .ranking import Features, FieldCandidate, Ranker
from .site_names import SiteNames
from .strings import StringSearch, match_key, texts_with, tokens

RANKER = Ranker(
    "title",
    """
    length words is_site_name resembles_site has_bar has_dash has_colon is_cut_short names_sections is_afterword
    schema_likeness social_likeness tag_likeness is_schema is_social is_tag declared_in in_url url_covered
    part_share cut_before cut_after rest_is_shown
    level order is_marked is_itemprop in_article in_clutter in_header is_logo is_hidden is_link lost_kicker
    text_until_paragraph levels_to_paragraph shared_depth prose_below prose_above same_markup
    has_schema has_social h1_count best_h1_likeness best_likeness h1_words declared_words declared_is_site is_news
    """,
)
_MOST_HEADINGS = 30
_FIRST_HEADINGS = {"h1": 6, "h2": 3, "h3": 2, "h4": 1, None: 3}  # later ones must resemble a declared title
_MAX_HEADLINE_LENGTH = 300
_PROBE_LENGTH = 12
_LEAST_STORY_LENGTH = 20
_LONG_TITLE = 36
_ALIKE = 0.5  # likeness to a declared title
_SURE = 0.7  # after a heading so alike, those of lower levels are not read

_AFTERWORD = lazy_pattern(vocabulary.AFTERWORD_HEADING)
_DASH = lazy_pattern(r" [-–—·•] ")
_COPYRIGHT = lazy_pattern(r"^.*(?:©|Copyright)[\s\d–-]*")
_NEVER_HEADLINE = frozenset({"script", "style", "title", "option", "textarea", "li", "html", "body"})


@dataclass(frozen=True, slots=True)
class Title:
    text: str | None
    element: HtmlElement | None


class PageTitles:
    def __init__(
        self, outline: Outline, declared: list[DeclaredTitle], site: SiteNames, url: str, is_news: bool
    ) -> None:
        self._outline, self._site, self._url, self._is_news = outline, site, url, is_news
        self._markup = Headings(outline)
        self._all_declared = declared
        self._declared = [each for each in declared if each.key and not site.is_name(each.text)]

    def choose(self) -> Title:
        if evident := self.evident():
            return evident
        ranked = [
            each for _, each in RANKER.rank(self.candidates()) if not (self._is_notice(each) or self._is_address(each))
        ]
        if not ranked:
            return Title(next((each.text for each in self._all_declared), None), None)
        headline = ranked[0].value.element
        if headline is None:  # the headline still shows where the article begins
            shown = (each for each in ranked if _may_be_headline(each.features))
            # Outside a heading, a linked title is a breadcrumb or a teaser.
            headline = next(
                (each.value.element for each in shown if each.features["level"] > 1 or not each.features["is_link"]),
                None,
            )
        return Title(ranked[0].value.text, headline)

    def _is_notice(self, candidate: FieldCandidate[Title]) -> bool:
        """Whether this is a heading that no declared title resembles, in a sidebar, a dialog or a <noscript>.

        Nor can such a heading beat an `h1` that the title names, unless there is a paragraph below it.
        """
        features = candidate.features
        if not self._declared or "level" not in features or _likeness(features) >= _ALIKE:
            return False
        is_idle = not (features["prose_below"] or _likeness(features)) and features["best_h1_likeness"] >= _ALIKE
        return bool(features["in_clutter"] or is_idle)

    def _is_address(self, candidate: FieldCandidate[Title]) -> bool:
        """Whether a title only spells the page's name in the URL, as a wiki's may, though the page has an `h1`."""
        name = (candidate.value.text or "").partition(" [")[0]
        is_rival = candidate.features["h1_count"] and candidate.features.get("level", 1) == 1
        return bool(is_rival) and name.islower() and self._url.endswith((f"={name}", f"/{name}"))

    def evident(self) -> Title | None:
        """The first `h1`, if it reads much like the best declared title. That holds for most pages."""
        heading = next((each for each in islice(self._outline.tagged("h1"), 3) if not is_logo(each)), None)
        if heading is None or not self._declared:
            return None
        text, best = headline_text(heading), self._declared[0]
        if NEVER_PUNCTUATION.search(text) or self._site.is_name(text):
            return None
        key = match_key(text)
        # Alone, a short title may be the name of the site or of a section.
        has_site_name = any(each.had_site_name for each in self._declared) or best.source == "schema"
        is_long = _LONG_TITLE <= text_length(text) <= _MAX_HEADLINE_LENGTH
        # A news site's JSON-LD may have the fuller headline, so there the model decides between two wordings.
        is_declared = key == best.key or (not self._is_news and any(key == each.key for each in self._declared))
        if (is_declared and (is_long or (has_site_name and self._markup.is_above_text(heading)))) or (
            is_long and not self._is_news and best.likeness(key, tokens(text)) >= _ALIKE
        ):
            return Title(without_kicker(heading, text, self._declared), heading)
        return None

    def candidates(self) -> list[FieldCandidate[Title]]:
        """One for each distinct wording."""
        found: dict[str, FieldCandidate[Title]] = {}
        headings = sorted(self._headings(), key=lambda each: _preference(each.features), reverse=True)
        for each in (*headings, *self._declared_parts()):
            first = found.setdefault(match_key(each.value.text or "") or each.value.text or "", each)
            if "level" not in each.features:
                first.features.update(each.features | first.features)
        url_words = tokens(unquote(self._url[:300]).partition("?")[0].rstrip("/").rpartition("/")[2])
        for candidate in found.values():
            candidate.features.update(self._wording_features(candidate.value.text or "", url_words))
        shown = [each.features for each in found.values() if _may_be_headline(each.features)]
        h1s = [each for each in shown if each["level"] == LEVELS["h1"]]
        page: Features = {
            "has_schema": any(each.source == "schema" for each in self._declared),
            "has_social": any(each.source == "social" for each in self._declared),
            "h1_count": len(h1s),
            "best_h1_likeness": max(map(_likeness, h1s), default=-1),
            "best_likeness": max(map(_likeness, shown), default=-1),
            "h1_words": max((each["words"] for each in h1s), default=0),
            "declared_words": max((len(each.words) for each in self._declared), default=0),
            "declared_is_site": bool(self._declared) and self._site.resembles(self._declared[0].text),
            "is_news": self._is_news,
        }
        return [FieldCandidate(each.value, each.features | page) for each in found.values()]

    def _declared_parts(self) -> Iterator[FieldCandidate[Title]]:
        for declared in self._declared:
            yield FieldCandidate(Title(declared.text, None), {"part_share": 1})
        for declared in self._declared:
            for before, text, after in declared.cuts():
                if match_key(text) and not self._site.is_name(text):
                    rest = SEPARATOR.split(after)[-1] if after else SEPARATOR.split(before)[0]
                    features: Features = {
                        "part_share": len(text) / len(declared.text),
                        "cut_before": _strength(SEPARATOR.findall(before)[-1:]),
                        "cut_after": _strength(SEPARATOR.findall(after)[:1]),
                        "rest_is_shown": match_key(rest) in self._labels,
                    }
                    yield FieldCandidate(Title(text.strip(), None), features)

    def _wording_features(self, text: str, url_words: set[str]) -> Features:
        key, words = match_key(text), tokens(text)
        parts = _DASH.split(NEVER_PUNCTUATION.sub(" - ", text))
        features: Features = {
            "length": text_length(text),
            "words": len(words),
            "is_site_name": self._site.is_name(text),
            "resembles_site": any(map(self._site.resembles, parts[-1:])),
            "has_bar": bool(NEVER_PUNCTUATION.search(text)),
            "has_dash": bool(_DASH.search(text)),
            "has_colon": ": " in text,
            "is_cut_short": text.endswith(("...", "…")),
            "names_sections": len(parts) > 1 and all(len(tokens(part)) == 1 for part in parts),
            "is_afterword": bool(_AFTERWORD.match(text.lower())),
            "declared_in": len({each.source for each in self._declared if key in each.key}),
            "in_url": len(words & url_words) / (len(words) or 1),
            "url_covered": len(words & url_words) / (len(url_words) or 1),
        }
        for each in self._declared:
            name = f"{each.source}_likeness"
            features[name] = max(features.get(name, 0), each.likeness(key, words))
            features[f"is_{each.source}"] = features[name] == 1
        return features

    def _headings(self) -> Iterator[FieldCandidate[Title]]:
        outline, best = self._outline, 0.0
        for tag in (*LEVELS, None):
            if best >= (_SURE if tag == "h2" else _ALIKE):
                return
            for order, number in enumerate((outline.places(tag) if tag else self._title_holders())[:_MOST_HEADINGS]):
                start = int(outline.opens[number])
                pieces = outline.pieces[start : min(outline.closes[number], start + 60)]
                rough = " ".join(pieces)[: 3 * _MAX_HEADLINE_LENGTH]
                key, words = match_key(rough), tokens(rough)
                likeness = max((each.likeness(key, words) for each in self._declared), default=0)
                is_early = order < _FIRST_HEADINGS[tag] and (tag == "h1" or best < _ALIKE)
                if likeness < _ALIKE and not is_early:
                    continue
                element = outline.elements[number]
                whole = headline_text(element)
                if whole and len(whole) <= _MAX_HEADLINE_LENGTH:
                    text, features = without_kicker(element, whole, self._declared), self._markup.describe(number)
                    if features["is_logo"] or self._site.is_name(text):
                        features["is_logo"] = 1
                    elif not features["in_clutter"] and text_length(text) >= _LEAST_STORY_LENGTH:
                        best = max(best, likeness)
                    yield FieldCandidate(
                        Title(text, element), features | {"order": order, "lost_kicker": text != whole}
                    )

    def _title_holders(self) -> list[int]:
        """For a headline that is set in a `div` or a `td`: what holds the title's start, or is named as a title."""
        parts = SEPARATOR.split(self._declared[0].text)[::2] if self._declared else [""]
        probe = max(parts, key=text_length).strip()[:_PROBE_LENGTH]
        holders = [self._outline.numbers[holder] for holder, _ in texts_with(self._outline, probe)] if probe else []
        classes = self._outline.classes
        named = (each for each in StringSearch(classes).find("tit", "head") if NAMES_A_HEADLINE[classes[each]])
        found = dict.fromkeys([*holders[:3], *islice(named, 2), *holders[3:]])
        return [each for each in found if self._outline.elements[each].tag not in _NEVER_HEADLINE]

    @cached_property
    def _labels(self) -> set[str]:
        """The first and last short texts of the page, among which are the names of the site and its sections."""
        events = self._outline.size.nonzero()[0].tolist()
        texts = [self._outline.pieces[event] for event in {*events[:30], *events[-10:]}]
        texts += [image.get("alt", "") for image in islice(self._outline.tagged("img"), 3)]
        return {match_key(_COPYRIGHT.sub("", text)) for text in texts if len(text) < PARAGRAPH_PIECE}


def _likeness(features: Features) -> float:
    return max(features.get(f"{source}_likeness", 0) for source in ("schema", "social", "tag"))


def _may_be_headline(features: Features) -> bool:
    if "level" not in features or features["is_logo"]:
        return False
    return _likeness(features) >= 0.6 or (features["level"] == LEVELS["h1"] and not features["in_clutter"])


def _preference(features: Features) -> tuple[float, ...]:
    """Orders the elements that show the same text."""
    return -features["is_logo"], -features["in_clutter"], features["level"], bool(features["in_article"])


def _strength(separators: list[str]) -> int:
    """0 for no separator, 1 for a colon, 2 for a dash, and 3 for a mark that writers do not use."""
    if not separators:
        return 0
    return 3 if NEVER_PUNCTUATION.search(separators[0]) else 1 if separators[0].strip() in ":：" else 2
