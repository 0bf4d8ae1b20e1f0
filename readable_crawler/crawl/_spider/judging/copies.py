"""Find pages that only repeat others: the same page under another URL, and compilations of several pages."""

from ....extraction.urls import is_home
from ..frontier import Frontier
from ..scratch import State
from ..tasks import Mark
from ..traps import parameter_names, without_some_parameters
from .profiles import PageProfile, ProfileStore

_SAME_PAGE_SHARE = 0.5  # of the shorter page's text, where the URLs and titles already suggest it
_CONTAINED_SHARE = 0.6  # of a page that a compilation repeats
_COMPILED_SHARE = 0.7  # of a compilation's text


class CopyFinder:
    def __init__(self, profiles: ProfileStore, frontier: Frontier) -> None:
        self._profiles = profiles
        self._frontier = frontier

    def better_copies(self, page: PageProfile, neighbours: list[PageProfile]) -> list[PageProfile]:
        """The same page under better URLs, the best first. `neighbours` are the pages that share lines with it."""
        copies = [*self._profiles.with_same_content(page), *self.other_views(page, neighbours)]
        return sorted((each for each in copies if self._rank(each) < self._rank(page)), key=self._rank)

    def other_views(self, page: PageProfile, neighbours: list[PageProfile]) -> list[PageProfile]:
        """Pages whose URL is a variant of this one's, and that have its title and much of its text."""
        folder, _, name = page.key.rpartition("/")
        keys = [page.canonical_key, *without_some_parameters(page.key), folder if name.startswith("index.") else None]
        named = (self._profiles.get(key) for key in keys if key)
        return [other for other in (*named, *neighbours) if other and other.key != page.key and _is_view(page, other)]

    def _rank(self, page: PageProfile) -> tuple[object, ...]:
        seen = self._frontier.get(page.key)
        is_stored = seen is None or seen.state >= State.KNOWN  # a page that the run has not met is the archive's
        is_announced = bool(seen and seen.marks & (Mark.FEED_ENTRY | Mark.SITEMAP_ENTRY))
        names_another = page.canonical_key is not None, page.title_key is not None
        flaws = (not is_stored, *names_another, page.noindex, is_home(page.url))
        return *flaws, len(parameter_names(page.key)), not is_announced, len(page.key), page.key


def is_compilation(page: PageProfile, neighbours: list[PageProfile]) -> bool:
    """Whether the page is made of other pages' texts, as the print view of a whole book is."""
    own = _lengths(page)
    parts = [
        lines
        for other in neighbours
        if other.length < page.length and not (other.title and _titles_nest(page, other) and other.published)
        if _shared(lines := _lengths(other), own) >= _CONTAINED_SHARE * sum(lines.values())
    ]
    compiled = {line: length for lines in parts for line, length in lines.items()}
    largest_part = max((_shared(lines, own) for lines in parts), default=0)
    return 0 < largest_part < _COMPILED_SHARE * sum(own.values()) <= _shared(compiled, own)


def is_made_of(page: PageProfile, other: PageProfile) -> bool:
    """Whether most of the page's text is also the other's."""
    own = _lengths(page)
    return _shared(own, _lengths(other)) >= _COMPILED_SHARE * sum(own.values())


def _is_view(page: PageProfile, other: PageProfile) -> bool:
    (path, _, _), (other_path, _, _) = page.key.partition("?"), other.key.partition("?")
    if path == other_path and parameter_names(page.key) != parameter_names(other.key):
        is_variant = _titles_nest(page, other) and not is_home(page.url) and not is_home(other.url)
    else:
        is_named = page.canonical_key == other.key or other.canonical_key == page.key
        is_below = path.rpartition("/")[0] == other_path or other_path.rpartition("/")[0] == path
        days = {each.published[:10] for each in (page, other) if each.published}
        is_variant = (is_named or is_below) and page.title == other.title and len(days) < 2
    own, others = _lengths(page), _lengths(other)
    return is_variant and _shared(own, others) >= _SAME_PAGE_SHARE * min(sum(own.values()), sum(others.values()))


def _titles_nest(page: PageProfile, other: PageProfile) -> bool:
    """As "Locks" and "Re: Locks" do."""
    return page.title in other.title or other.title in page.title


def _lengths(page: PageProfile) -> dict[int, int]:
    return {line.whole: line.length for line in page.lines}


def _shared(lines: dict[int, int], others: dict[int, int]) -> int:
    return sum(length for line, length in lines.items() if line in others)
