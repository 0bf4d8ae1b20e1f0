"""Guess from a link's path and text whether it leads to an article, an index or a utility page."""

from ..length import text_length
from ..patterns import lazy_pattern
from .words import INDEX_FOLDERS, TOOL_LABEL, TOOL_PARAMETER, UTILITY_PAGES

_HEADLINE_LENGTH = 25

_ARTICLE_PATH = lazy_pattern(
    r"/(?:19|20)\d\d[/-]?[01]\d[^a-z]{0,5}(?:[a-z%]|[^\x00-\x7f])"  # a date, then a name
    r"|\d{5}|[?&](?:p|id|aid|sid|article|story)(?:_?id)?=\d"
    r"|[^\W_][-_][^\W_]{1,30}[-_][^\W_]{1,30}[-_][^\W_]"  # a slug of four words
)
_ARTICLE_FOLDER = lazy_pattern(
    r"/(?:articles?|artikel|posts?|story|stories|entry|threads?|t|a|p|news|blog|archives)/\D{0,200}\d"
)
_INDEX_ENDING = lazy_pattern(
    r"/(?:19|20)\d\d(?:/\d\d?){0,2}/?$|/(?:page|seite|pagina)/\d+/?$|[/=](?:category|kategorie|tag):"
    r"|[?&](?:paged?=\d|(?:tag|cat|s|q|sort|replytocom|share)=)(?!.*&\w{0,8}id=\d)"
)
_TOOL_QUERY, _TOOL_LABEL = lazy_pattern(f"[?&;]{TOOL_PARAMETER}(?:[&;]|$)"), lazy_pattern(TOOL_LABEL)


def is_index_path(path: str) -> bool:
    """Whether a lower-case path, with its query, names the home page, a tag, a date or a tool."""
    if path in ("", "/") or _INDEX_ENDING.search(path):
        return True
    steps = path.partition("?")[0].rstrip("/").split("/")
    if INDEX_FOLDERS.isdisjoint(steps):
        return False
    # Some sites keep their articles under /category/NAME/.
    return not INDEX_FOLDERS.isdisjoint(steps[-2:]) or not _ARTICLE_PATH.search(steps[-1])


def is_utility_path(path: str) -> bool:
    return path.rstrip("/").rpartition("/")[2].partition(".")[0] in UTILITY_PAGES


def is_tool(path: str, text: str = "") -> bool:
    """Whether a link asks for an action on a page, such as editing it, or for another version of it."""
    return bool(("?" in path and _TOOL_QUERY.search(path)) or _TOOL_LABEL.fullmatch(text.lower()))


def is_article_path(path: str) -> bool:
    return bool(_ARTICLE_PATH.search(path)) and not is_index_path(path)


def is_headline(text: str) -> bool:
    return text_length(text) >= _HEADLINE_LENGTH and (not text.isascii() or text.count(" ") >= 2)


def is_teaser(path: str, text: str, *, in_heading: bool, in_menu: bool) -> bool:
    if in_menu:
        looks_so = is_headline(text) and bool(_ARTICLE_PATH.search(path))
    else:
        looks_so = in_heading or is_headline(text) or bool(_ARTICLE_PATH.search(path) or _ARTICLE_FOLDER.search(path))
    return looks_so and not is_index_path(path) and not is_utility_path(path)
