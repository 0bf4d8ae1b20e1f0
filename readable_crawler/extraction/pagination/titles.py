"""Read and remove the page number in a title, as in "The harbour (2/3)"."""

from ..element_text import fold
from ..patterns import lazy_pattern
from . import words

_MOST_TITLE = 400
_COUNT = "[0-9]{1,3}"
_OF = rf"(?: ?(?:/|of|von|sur|de|di|van|из) ?{_COUNT})"
_PAGE_MARK = lazy_pattern(
    rf"""(?x) (?<![a-z]){words.PAGE.replace(" ", "[ ]")}\.?[ ]?({_COUNT})(?![0-9]){_OF.replace(" ", "[ ]")}?
    | 第?[ ]?(?<![0-9])({_COUNT}|[一二三四五六七八九十])(?:/{_COUNT})?[ ]?(?:ページ目?|[页頁]|페이지)
    | [(\[【][ ]?({_COUNT}){_OF.replace(" ", "[ ]")}?[ ]?[)\]】]
    | (?<![0-9/])({_COUNT})/{_COUNT}$"""
)
_CONTINUED = lazy_pattern(r"\((?:continued|cont\.?|cont'd|fortsetzung|suite|続き|续|續)\)")
_MARK_OPENING = lazy_pattern(r"[ ,_|:(（\[【第-]")
_NUMERALS = "一二三四五六七八九十"


def page_in_title(title: str) -> int | None:
    """The page number in "T (2/3)", "T - Page 2", "T（2）" or "T_第2页"."""
    found = _PAGE_MARK.search(fold(title[:_MOST_TITLE]))
    if not found:
        return None
    number = next(filter(None, found.groups()))
    return _NUMERALS.index(number) + 1 if number in _NUMERALS else int(number)


def bare_title(title: str) -> str:
    """A title's letters and digits without its page number, for comparing."""
    unmarked = _CONTINUED.sub("", _PAGE_MARK.sub("", fold(title[:_MOST_TITLE])))
    return "".join(filter(str.isalnum, unmarked))


def without_page_mark(title: str) -> str:
    """The title of a joined article: "T" for "T (1/3)"."""
    for found in _MARK_OPENING.finditer(title[:_MOST_TITLE]):
        rest = title[found.start() :]
        if found.start() and page_in_title(rest) and not bare_title(rest):
            return title[: found.start()].rstrip()
    return title
