"""The titles that a page declares, without the site's name, and how closely a heading matches them."""

from collections.abc import Iterator
from functools import cached_property

from ..patterns import lazy_pattern
from . import vocabulary
from .site_names import SiteNames
from .strings import match_key, tokens

SEPARATOR = lazy_pattern(
    r"(\s?[|｜丨]\s?|\s(?:[-–—―−·•»«›>~/]|::|//|--|>>)\s|:\s|-\s"
    r"|(?<=[^\0-\u2e7f]|[”?!)])(?:_|-+|—+|－|：)|(?:_|-+|—+|－)(?=[^\0-\u2e7f])|\s_\s)"  # beside CJK text
)
NEVER_PUNCTUATION = lazy_pattern(r"[|｜丨_»]|::|//")  # no writer puts these in a headline
_BRACKETED_END = lazy_pattern(r"\s?[(（【\[]([^()（）【】\[\]]{2,40})[)）】\]]$")
_SITE_ENDING = lazy_pattern(vocabulary.CJK_SITE_NAME)
_MAX_LENGTH = 600
_MOST_PARTS = 6
_LEAST_CONTAINED = 12  # a shorter title is found inside a heading by chance


class DeclaredTitle:
    def __init__(self, source: str, declared: str, site: SiteNames) -> None:
        """`source` is `schema` for JSON-LD, `social` for a meta tag, or `tag` for `<title>`."""
        self.source = source
        self.text = _without_site_name(declared[:_MAX_LENGTH], site)
        self.had_site_name = self.text != declared
        self.key = match_key(self.text)

    @cached_property
    def words(self) -> set[str]:
        return tokens(self.text)

    @cached_property
    def _run_keys(self) -> set[str]:
        return {match_key(text) for _, text, _ in self.cuts()}

    def cuts(self) -> Iterator[tuple[str, str, str]]:
        """Each way to cut the title at its separators: what goes before, what stays, and what goes after."""
        pieces = SEPARATOR.split(self.text, _MOST_PARTS - 1)  # parts at even places, separators between them
        for start in range(0, len(pieces), 2):
            for stop in range(start + 1, len(pieces) + 1, 2):
                if stop - start < len(pieces) and (start == 0 or stop in (start + 1, len(pieces))):
                    yield "".join(pieces[:start]), "".join(pieces[start:stop]), "".join(pieces[stop:])
        if bracketed := _BRACKETED_END.search(self.text):
            yield "", self.text[: bracketed.start()], f" - {bracketed[1]}"

    def likeness(self, key: str, words: set[str]) -> float:
        """From 0 to 1, for a text with this match key and these words."""
        if key == self.key:
            return 1.0
        if key in self._run_keys:
            # A site's name seldom comes first, so a short first part is likelier than a short last one.
            return 0.45 + 0.45 * len(key) / len(self.key) + 0.05 * self.key.startswith(key)
        shared = 2 * len(words & self.words) / (len(words) + len(self.words) or 1)
        return max(0.9 * shared, 0.7 if len(self.key) > _LEAST_CONTAINED and self.key in key else 0)


def _without_site_name(title: str, site: SiteNames) -> str:
    """`title` without the site's name at either end, and without the tagline that follows the name."""
    pieces = SEPARATOR.split(title)
    for index in range(2, len(pieces), 2):
        is_colon = pieces[index - 1].strip() in ":："
        rest = "".join(pieces[index:])
        if site.is_name(rest) or site.is_name(pieces[index]):
            return "".join(pieces[: index - 1]).strip()
        is_last = index == len(pieces) - 1 and not is_colon and not site.is_name(pieces[0])
        if is_last and (site.resembles(rest) or _SITE_ENDING.fullmatch(rest.strip())):
            return "".join(pieces[: index - 1]).strip()
    if len(pieces) > 1 and site.is_name(pieces[0]):
        return "".join(pieces[2:]).strip()
    bracketed = _BRACKETED_END.search(title)
    return title[: bracketed.start()] if bracketed and site.resembles(bracketed[1]) else title
