"""Last resorts, for a page whose date is neither declared nor in the usual places."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from ..length import text_length
from ..patterns import lazy_pattern
from . import date_words as words
from . import vocabulary
from .dates import find_dates, may_be_today, normalize
from .lines import PROSE_WIDTH, Zone
from .published import DAY_LENGTH, dates_in_elements, dates_in_text, shown_dates
from .strings import gapped_text
from .surroundings import Surroundings

_MOST_PERMALINKS = 20
_MAX_LEAD_IN = 40

_SURE_LABEL = lazy_pattern(rf"(?:{words.SURE_PUBLISHED_LABEL})(?: (?:on|am|le|el|il|op))?\W{{0,4}}$", re.IGNORECASE)
_AFTER_LEADING_DATE = lazy_pattern(r"\s?[-–—|:]\s?\w")
_OF_ARTICLE = lazy_pattern(vocabulary.OF_ARTICLE, re.IGNORECASE)
_THREAD_PATH = lazy_pattern(vocabulary.THREAD_PATH, re.IGNORECASE)


def stray_date(around: Surroundings, title: str, url: str | None, language: str | None) -> str | None:
    """The day that the first of these sources tells, if it tells only one."""
    sources = (
        _in_date_elements(around, language),
        _leading_title(title, language),
        _above_article(around, language),
        _of_first_post(around, url, language),
        _labelled(around, language),
        _beside_own_title(around, title, language),
    )
    for dates in map(list, sources):
        if len({date[:DAY_LENGTH] for date in dates}) == 1:
            return dates[0]
    return None


def _in_date_elements(around: Surroundings, language: str | None) -> Iterator[str]:
    for line in around.elsewhere("date", "time"):
        if text_length(line.text) <= PROSE_WIDTH / 2:
            yield from dates_in_elements(line, around, language)


def _leading_title(title: str, language: str | None) -> Iterator[str]:
    """As in "14.06.2021 - Gauge stays". Spelled out, such a date is more often the story's subject."""
    text = normalize(title)
    for found in find_dates(text, language)[:1]:
        is_numeric = not found.start and not any(map(str.isalpha, text[: found.end]))
        if found.iso and is_numeric and _AFTER_LEADING_DATE.match(text, found.end):
            yield found.iso


def _above_article(around: Surroundings, language: str | None) -> Iterator[str]:
    """A `time` in a bar above the article, where a class says that it is the article's."""
    for line in (line for line in around.opening if line.zone is Zone.ABOVE):
        if line.links_to_story:
            return
        times = (element for element, _ in line.elements if element.tag == "time")
        near = (each for time in times for each in (time, *islice(time.iterancestors(), 1)))
        if any(_OF_ARTICLE.search(each.get("class", "")) for each in near):
            yield from (iso for iso in dates_in_elements(line, around, language) if not may_be_today(iso))


def _of_first_post(around: Surroundings, url: str | None, language: str | None) -> Iterator[str]:
    if url and _THREAD_PATH.search(urlsplit(url)._replace(query="", fragment="").geturl()):
        yield from filter(None, [shown_dates(around.first_post_lines(), around, language).published])


def _labelled(around: Surroundings, language: str | None) -> Iterator[str]:
    for line in around.own_lines_with_years():
        for before, iso in dates_in_text(line.text, language):
            if (
                text_length(before) <= _MAX_LEAD_IN
                and _SURE_LABEL.search(before)
                and text_length(line.text) <= PROSE_WIDTH
            ):
                yield iso


def _beside_own_title(around: Surroundings, title: str, language: str | None) -> Iterator[str]:
    """A line that links to this very article tells its date, even in a sidebar."""
    permalinks = (link for link in around.outline.tagged("a") if link.get("rel") == "bookmark")
    for link in islice(permalinks, _MOST_PERMALINKS):
        if title and gapped_text(link) == title:
            yield from (iso for _, iso in dates_in_text(around.line_after(link).text, language))
