"""An article's `id`: the same in every run and on every machine."""

import hashlib
import re
from urllib.parse import parse_qsl, urlsplit

from ..extraction.urls import is_home, is_web_url, route_of, url_key

_OTHER_VIEW = re.compile(r"/(?:amp|print|mobile)(?:\.\w+)?", re.IGNORECASE)
_PICKS_A_PAGE = re.compile(r".*id|p|no|num|idx|story|article|post|title|slug", re.IGNORECASE)


def id_for(url: str) -> str:
    return hashlib.sha256((url_key(url) if is_web_url(url) else url).encode()).hexdigest()[:32]


def identifying_url(url: str, canonical: str | None) -> str:
    """The canonical URL, unless it is of a kind that sites give to many different pages."""
    if not (canonical and is_web_url(canonical) and is_web_url(url)) or is_home(canonical):
        return url
    if route_of(url) and not route_of(canonical):  # a script's routes all have their shell's canonical URL
        return url
    own, named = urlsplit(url), urlsplit(canonical)
    if named.query:
        return canonical
    own_path, named_path = own.path.rstrip("/"), named.path.rstrip("/")
    if own_path == named_path:
        return url if any(_PICKS_A_PAGE.fullmatch(name) for name, _ in parse_qsl(own.query)) else canonical
    names_its_section = own_path.startswith(named_path + "/") and not _OTHER_VIEW.fullmatch(own_path[len(named_path) :])
    return url if names_its_section else canonical
