"""Register site extractors, and find those that apply to a page. `extract()` and the crawl share this registry."""

import os
from functools import partial
from inspect import getattr_static
from typing import TypeVar

from ..extraction.errors import UsageError
from ..extraction.options import ExtractOptions
from ..extraction.selectors import compile_selector
from .extractor import SiteExtractor
from .hosts import closest_host, read_host
from .mediawiki import MediaWiki
from .reader import ExtractorMatch, MatchedExtractors
from .rules import RuleExtractor, any_of, load_rules

Extractor = TypeVar("Extractor", bound=type[SiteExtractor])

_extractors: list[type[SiteExtractor]] = [MediaWiki]  # the last one that matches is used


def register(extractor: Extractor) -> Extractor:
    """Use this class from now on, ahead of those registered earlier. It also works as a decorator."""
    if not (isinstance(extractor, type) and issubclass(extractor, SiteExtractor)):
        raise UsageError(f"{extractor!r} is not a subclass of readable_crawler.sites.SiteExtractor")
    hosts = [extractor.hosts] if isinstance(extractor.hosts, str) else extractor.hosts
    try:
        if not hosts and getattr_static(extractor, "matches") is getattr_static(SiteExtractor, "matches"):
            raise UsageError("it would match no page; name its `hosts` or override `matches`")
        for host in hosts:
            read_host(host)
        if extractor.wait_for is not None:
            compile_selector(extractor.wait_for)
    except UsageError as error:
        raise UsageError(f"{extractor.__name__}: {error}") from None
    _extractors[:] = [*(each for each in _extractors if each is not extractor), extractor]
    return extractor


def registered() -> list[type[SiteExtractor]]:
    """For a worker process, which must register them too. The first one that matches is used."""
    return _extractors[::-1]


def find_site_extractor(url: str | None, text: str, options: ExtractOptions) -> MatchedExtractors | None:
    """The user's rule for this page's host and the class that matches the page. The rule takes precedence."""
    matches = tuple(filter(None, (_matching_rule(url, options), _matching_class(url, text))))
    return MatchedExtractors(matches, options.debug) if matches else None


def looks_for_ascii_only() -> bool:
    """Whether matching works on undecoded text. The built-in class looks only for ASCII; a user's may not."""
    return _extractors == [MediaWiki]


def wait_for(url: str, options: ExtractOptions) -> str | None:
    """What a browser should wait for at `url`, as far as that is known before the page is."""
    reader = find_site_extractor(url, "", options)
    return reader.wait_for if reader else None


def check_rules(path: str | os.PathLike[str]) -> None:
    """Raise a `UsageError` that names the file and the key, unless all of its rules are sound."""
    load_rules(path)


def _matching_rule(url: str | None, options: ExtractOptions) -> ExtractorMatch | None:
    rules = {} if options.rules is None else load_rules(options.rules)
    if not rules or (host := closest_host(url, rules)) is None:
        return None
    return ExtractorMatch(
        f"rule for {host}", partial(RuleExtractor, rules[host]), any_of(rules[host].get("wait_for", ()))
    )


def _matching_class(url: str | None, text: str) -> ExtractorMatch | None:
    for extractor in reversed(_extractors):
        try:
            if extractor.matches(url, text):
                return ExtractorMatch(extractor.__name__, extractor, extractor.wait_for)
        except Exception as error:  # a user's code may raise anything, and must not cost the page
            return ExtractorMatch(extractor.__name__, partial(_fail, f"in matches(): {error!r}"), None)
    return None


def _fail(message: str, url: str | None) -> SiteExtractor:
    """Raise an error from `matches()` later, when the page is read, where it becomes a warning."""
    raise RuntimeError(message)
