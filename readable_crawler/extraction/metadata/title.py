"""Find the visible headline, and the title without the site's name."""

from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from ..class_words import words_of
from ..length import text_length
from ..outline import Outline
from ..patterns import lazy_pattern
from ..urls import is_home
from ..visibility import is_invisible
from . import vocabulary
from .headline_text import HeadingRun, headline_text, joined, visible_runs
from .site_names import SiteNames
from .strings import CJK, match_key, texts_with, tokens

_MOST_HEADINGS = 40
_MAX_HEADLINE_LENGTH = 300
_ANCESTORS_READ = 3
_PROBE_LENGTH = 12
_MOST_PARTS = 8
_MAX_SITE_NAME_WORDS = 4
_LEAST_STORY_WORDS = 4
_ALIKE = 0.5  # the share of words that two wordings of one headline have in common
_MUCH_ALIKE = 0.6
_SURE = 0.9  # above this a heading is the declared title, and the search ends

_SEPARATOR = lazy_pattern(
    r"(\s?[|｜丨]\s?|\s(?:[-–—―−·•»«›>~/]|::|//|--|>>)\s|:\s|-\s"
    r"|(?<=[^\0-\u2e7f]|[”?!)])(?:_|-+|—+|－|：)|(?:_|-+|—+|－)(?=[^\0-\u2e7f])|\s_\s)"  # beside CJK text
)
_NEVER_PUNCTUATION = lazy_pattern(r"[|｜丨_»]|::|//")  # no writer puts these in a headline
_SECTION_SEPARATOR = lazy_pattern(r" [-–—|»›>/] ")
_BRACKETED_END = lazy_pattern(r"\s?[(（【\[]([^()（）【】\[\]]{2,40})[)）】\]]$")
_SITE_ENDING = lazy_pattern(vocabulary.CJK_SITE_NAME)
_FOREIGN_WORDS = vocabulary.FOREIGN_WORDS | vocabulary.SIDE_WORDS
_HEADINGS = ("h1", "h2", "h3", "h4")
_NEVER_HEADLINE = frozenset({"script", "style", "title", "option", "textarea", "li"})


@dataclass(frozen=True, slots=True)
class _Heading:
    element: HtmlElement
    text: str
    likeness: float  # to a declared title, 0 to 1
    is_marked: bool  # by its class, as an article's title
    score: float


@dataclass(frozen=True, slots=True)
class Title:
    text: str | None
    element: HtmlElement | None


class _Wording:
    """One declared title, and the runs of its parts that may be the headline."""

    def __init__(self, declared: str, site: SiteNames) -> None:
        self.text = without_site_name(declared, site)
        self.key = match_key(self.text)
        self.tokens = tokens(self.text)
        self.parts = [match_key(part) for part in _SEPARATOR.split(self.text)[::2][:_MOST_PARTS]]
        self.runs = {"".join(self.parts[start:end]) for end in range(len(self.parts) + 1) for start in range(end)}

    def is_mainly(self, text_key: str) -> bool:
        return text_key in self.runs and (self.key.startswith(text_key) or 2 * len(text_key) > len(self.key))

    def likeness(self, text_key: str, words: set[str]) -> float:
        if text_key == self.key:
            return 1.0
        shared = 2 * len(words & self.tokens) / (len(words) + len(self.tokens) or 1)
        if text_key in self.runs:
            # A site's name seldom comes first, so a short first part is likelier than a short last one.
            return 0.3 + 0.6 * len(text_key) / len(self.key) + 0.05 * self.key.startswith(text_key)
        return max(0.9 * shared, 0.7 if len(self.key) > _PROBE_LENGTH and self.key in text_key else 0)


def find_title(outline: Outline, declared: list[str], site: SiteNames) -> Title:
    """`declared` are the titles in the page's JSON-LD, meta tags and `<title>`, best first."""
    unique = dict.fromkeys(text[: 2 * _MAX_HEADLINE_LENGTH] for text in declared)
    wordings = [_Wording(text, site) for text in unique if match_key(text) and not site.is_name(text)]
    wordings = [wording for wording in wordings if wording.key]
    heading = _best_heading(outline, wordings, site)
    is_lesser = heading and heading.element.tag != "h1" and not _is_confirmed(heading, wordings)
    repeats_title_tag = (
        heading and heading.likeness >= _ALIKE and " | " in heading.text and is_invisible(heading.element)
    )
    if heading and wordings and (is_lesser or repeats_title_tag):
        return Title(_agreed_title(wordings, outline), heading.element)
    if heading and (heading.likeness >= _ALIKE or not wordings):
        return Title(_without_kicker(heading, wordings), heading.element)
    if not wordings:
        return Title(next(iter(unique), None), None)
    if heading and heading.element.tag == "h1" and _is_own_wording(heading, wordings):
        return Title(_without_kicker(heading, wordings), heading.element)
    text = _agreed_title(wordings, outline)
    return Title(text, heading.element if heading and heading.element.tag == "h1" else None)


def names_sections(title: str) -> bool:
    """Whether a title is a path of sections, such as "Sailing - News"."""
    parts = _SECTION_SEPARATOR.split(title)
    return len(parts) > 1 and not CJK.search(title) and all(len(part.split()) == 1 for part in parts)


def is_like_story(text: str) -> bool:
    return len(text.split()) >= _LEAST_STORY_WORDS


def logo_text(outline: Outline) -> str | None:
    """The text of a first `h1` that links to the home page."""
    heading = next(outline.tagged("h1"), None)
    return headline_text(heading) if heading is not None and _links_home(heading) else None


def without_site_name(title: str, site: SiteNames) -> str:
    """`title` without the site's name at either end, and without the tagline that follows the name."""
    pieces = _SEPARATOR.split(title)  # parts at even places, separators between them
    for index in range(2, len(pieces), 2):
        is_colon = pieces[index - 1].strip() in ":："
        rest = "".join(pieces[index:])
        if site.is_name(rest) or site.is_name(pieces[index]):
            return "".join(pieces[: index - 1]).strip()
        if index == len(pieces) - 1 and not is_colon and not site.is_name(pieces[0]) and _is_site_like(rest, site):
            return "".join(pieces[: index - 1]).strip()
    if len(pieces) > 1 and site.is_name(pieces[0]):
        return "".join(pieces[2:]).strip()
    bracketed = _BRACKETED_END.search(title)
    return title[: bracketed.start()] if bracketed and site.is_name(bracketed[1]) else title


def _is_site_like(ending: str, site: SiteNames) -> bool:
    return site.resembles(ending) or bool(_SITE_ENDING.fullmatch(ending.strip()))


def _best_heading(outline: Outline, wordings: list[_Wording], site: SiteNames) -> _Heading | None:
    best: _Heading | None = None
    for tags in (("h1",), ("h2",), ("h3", "h4"), ()):
        if tags:
            elements = list(islice(outline.tagged(*tags), _MOST_HEADINGS))
        elif best and best.likeness >= _ALIKE:
            break
        else:
            elements = _title_holders(outline, wordings)
        for element in elements:
            heading = _weighed(element, wordings, site)
            if heading and (best is None or heading.score > best.score):
                best = heading
        if best and _ends_search(best, wordings):
            break
    return best


def _ends_search(heading: _Heading, wordings: list[_Wording]) -> bool:
    if heading.element.tag != "h1":
        return heading.likeness >= _SURE
    return heading.likeness >= _MUCH_ALIKE or (heading.is_marked and _is_own_wording(heading, wordings))


def _title_holders(outline: Outline, wordings: list[_Wording]) -> list[HtmlElement]:
    """The elements that hold the start of the title, on a page that sets its headline in a `div` or a `td`."""
    if not wordings:
        return []
    probe = max(_SEPARATOR.split(wordings[0].text)[::2], key=text_length).strip()[:_PROBE_LENGTH]
    return [holder for holder, _ in texts_with(outline, probe) if holder.tag not in _NEVER_HEADLINE] if probe else []


def _weighed(element: HtmlElement, wordings: list[_Wording], site: SiteNames) -> _Heading | None:
    text = headline_text(element)
    text_key = match_key(text)
    if not text or len(text) > _MAX_HEADLINE_LENGTH:
        return None
    if not text_key:  # emoji or punctuation alone
        is_title = element.tag == "h1" and any(wording.text.startswith(text) for wording in wordings)
        return _Heading(element, text, 1, False, 1) if is_title and not _is_logo(element) else None
    words = tokens(text)
    likeness = max((wording.likeness(text_key, words) for wording in wordings), default=0.0)
    is_h1 = element.tag == "h1"
    if not is_h1 and likeness < _MUCH_ALIKE and (wordings or element.tag != "h2"):
        return None
    if element.tag not in _HEADINGS and not any(each.is_mainly(text_key) for each in wordings):
        return None
    if site.is_name(text) or (likeness < 1 and _is_logo(element)):
        return None
    around = [element, *islice(element.iterancestors(), _ANCESTORS_READ)]
    is_marked = "headline" in element.get("itemprop", "") or not words_of(element).isdisjoint(vocabulary.HEADLINE_WORDS)
    is_foreign = any(each.tag in ("nav", "aside", "footer", "dialog", "noscript") for each in around)
    is_foreign |= any(each.tag != "body" and not words_of(each).isdisjoint(_FOREIGN_WORDS) for each in around[:3])
    if likeness < _ALIKE and (is_foreign or (wordings and not is_h1)):
        return None
    in_article = any(each.tag in ("article", "main") for each in around)
    score = likeness + 0.2 * is_h1 + 0.05 * is_marked + 0.05 * in_article - 0.25 * is_foreign
    return _Heading(element, text, likeness, is_marked and in_article, score)


def _is_logo(element: HtmlElement) -> bool:
    parent = element.getparent()
    near = [element] if parent is None or parent.tag == "body" else [element, parent]
    names = frozenset().union(*map(words_of, near))
    is_named = not names.isdisjoint(vocabulary.LOGO_WORDS) and names.isdisjoint(vocabulary.CONTENT_WORDS)
    return is_named or _links_home(element)


def _links_home(heading: HtmlElement) -> bool:
    near = (heading.getparent(), next(heading.iter("a"), None))
    links = (each.get("href") for each in near if each is not None and each.tag == "a")
    return any(href and is_home(href) for href in links)


def _without_kicker(heading: _Heading, wordings: list[_Wording]) -> str:
    """The headline without a kicker or subtitle that has an element of its own inside the heading."""
    runs = visible_runs(heading.element)
    whole = match_key(heading.text)
    if len(runs) < 2:
        return heading.text
    declared = {wording.key: wording.text for wording in reversed(wordings)}
    for cut in range(1, len(runs)):
        end = joined(runs[cut:]).lstrip(": ")
        for part in (end, joined(runs[:cut]).rstrip(": ")):
            is_main = 2 * len(match_key(part)) > len(whole) or (part is end and is_like_story(end) and end[0].isupper())
            if match_key(part) in declared and match_key(part) != whole and is_main:
                return part
    if whole in declared:
        return declared[whole]  # it has the punctuation between the parts
    kept = joined([run for run in runs if not run.is_kicker]).lstrip(": ")
    if match_key(kept) not in ("", whole):
        return kept
    return _without_undeclared_block(runs, wordings) or heading.text


def _without_undeclared_block(runs: list[HeadingRun], wordings: list[_Wording]) -> str | None:
    """The rest of a heading that opens with a short block whose words no declared title has."""
    first, *others = (run for run in runs if run.text.strip())
    words, rest = tokens(first.text), joined(runs[runs.index(first) + 1 :])
    is_apart = others and (first.is_block or others[0].is_block) and 2 * len(first.text.strip()) < len(rest)
    is_undeclared = wordings and all(words.isdisjoint(wording.tokens) for wording in wordings)
    return rest if is_apart and is_undeclared and not rest[0].islower() else None


def _is_confirmed(heading: _Heading, wordings: list[_Wording]) -> bool:
    """Whether a lesser heading is the title itself, and not a subheading that shares its words."""
    text_key = match_key(heading.text)
    is_cut_short = any(each.text.endswith(("...", "…")) and text_key.startswith(each.key) for each in wordings)
    is_marked = not words_of(heading.element).isdisjoint(vocabulary.HEADLINE_WORDS)
    return is_cut_short or is_marked or any(text_key in each.runs for each in wordings)


def _is_own_wording(heading: _Heading, wordings: list[_Wording]) -> bool:
    """Whether an `h1` unlike the declared titles is still the headline, and not the name of a section."""
    if any(match_key(heading.text) == wording.parts[0] for wording in wordings):
        return True
    return len(tokens(heading.text)) >= 4 or (len(tokens(heading.text)) >= 2 and heading.likeness > 0.2)


def _agreed_title(wordings: list[_Wording], outline: Outline) -> str:
    """The best declared title, for a page without a headline to check it against."""
    first = wordings[0]
    text = min(
        (each.text for each in wordings if each.key in first.runs and 2 * len(each.key) > len(first.key)),
        key=len,
        default=first.text,
    )
    pieces = _SEPARATOR.split(text)
    groups = [""]
    for index, piece in enumerate(pieces):
        if index % 2 and _NEVER_PUNCTUATION.search(piece):
            groups.append("")
        else:
            groups[-1] += piece
    if len(groups) > 1:
        longest = max(groups, key=text_length)
        headings = {match_key(headline_text(each)) for each in islice(outline.tagged("h1", "h2"), _MOST_HEADINGS)}
        shown = [group for group in groups if match_key(group) in headings]
        if len(shown) == 1 and is_like_story(shown[0]):
            return shown[0].strip()
        return (groups[0] if 2 * text_length(groups[0]) >= text_length(longest) else longest).strip()
    if len(pieces) > 1 and pieces[-2].strip() not in ":：" and _stands_apart(pieces[-1].strip(), outline):
        return "".join(pieces[:-2]).strip()
    return text


def _stands_apart(ending: str, outline: Outline) -> bool:
    """Whether the page shows a title's ending alone or beside a ©, as it would the site's name."""
    if not ending or len(ending.split()) > _MAX_SITE_NAME_WORDS:
        return False
    shown = [text for _, text in texts_with(outline, ending)]
    shown += [image.get("alt", "") for image in islice(outline.tagged("img"), _ANCESTORS_READ)]
    return any(text.strip() == ending or ("©" in text and ending in text) for text in shown)
