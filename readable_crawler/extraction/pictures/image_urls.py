"""What an image's URL tells: whether it is real, what it shows, and whether two URLs are the same picture."""

import re
from functools import lru_cache
from urllib.parse import unquote

from ..patterns import lazy_pattern
from . import hint_words
from .hints import BIT, FORMULA, ICON, table_of

_SMALLEST_EMBEDDED = 4_000  # a shorter data: URL is a blur or an icon
_LONGEST_READ = 2_000  # of a URL, which bounds the caches
_EMBEDDED = lazy_pattern(r"data:image/(?:png|jpeg|gif|webp|avif);base64,", re.IGNORECASE)
_UNUSABLE = lazy_pattern(r"(?!https?:)[a-z][a-z\d+.-]*:|#|(?:null|undefined|none|/*)$", re.IGNORECASE)
_TEMPLATE = lazy_pattern(r"[{}<>]|%7B\w+%7D", re.IGNORECASE)
_PICTURE_FILE = lazy_pattern(r"\.(?:jpe?g|png|gif|webp|avif|svg|bmp|jxl)(?![a-z\d])", re.IGNORECASE)
_PLACEHOLDER_WORD = lazy_pattern(
    rf"(?<![a-z\d])(?:{'|'.join(hint_words.PLACEHOLDER_WORDS.split())})(?:[\W\d_]{{0,12}}|[_-]\w{{1,8}})\.(?:gif|png|svg|jpg)$"
)
_PLACEHOLDER_WORDS = hint_words.PLACEHOLDER_WORDS.split()
_PLACEHOLDER_NAMES = frozenset(hint_words.PLACEHOLDER_NAMES.split())
_FILE_WORDS, _FOLDERS = table_of(hint_words.FILE_WORDS), table_of(hint_words.FOLDERS)
_MOST_FILE_WORDS = 4  # a longer name describes a photograph, as in "new-logo-on-the-town-hall-roof"
_WORD = lazy_pattern(r"(?<![a-z\d])[a-z]{2,}+(?!\d+[a-z])")  # not the letters of a hash
_FORMULA, _MAP_TILE, _TRACKER = (
    lazy_pattern("|".join(map(re.escape, parts.split())))
    for parts in (hint_words.FORMULA_URLS, hint_words.MAP_TILES, hint_words.TRACKERS)
)
_SIZE_NAMES = "|".join(hint_words.SIZE_NAMES.split())
_SIZE_IN_PATH = lazy_pattern(
    rf"[/_.-](?:\d{{2,4}}x\d{{2,4}}(?!-\d\.)|\d{{3,4}}x|{_SIZE_NAMES})(?![a-z\d])|@\dx"
    r"|/(?:\d{2,4}w|[sw]\d{3,4}(?:-[\w-]{1,30})?|[wh]_\d{2,4}(?:,[^/]{0,80})?)(?=/)"  # a folder for each size
    r"|=[swh]\d{1,4}(?:-[\w-]{1,30})?$"
    r"|\.(?:jpe?g|png|gif|webp|avif)(?![a-z\d])|^(?:https?:)?//[^/]*"
)
# A width of a few dozen pixels, or a blur, asked of a server that resizes pictures.
_PREVIEW = lazy_pattern(
    r"(?:[?&/,](?:w|width|resize|max|fit)(?:[=_/:-]|:fit:)|[=/][sw](?=\d\d[/-]))[1-6]?\d(?![\da-wyz.])"
    r"|[?&/,:](?:e_)?blur(?:[=_:(]|&|$)|lqip"
)
_PREVIEW_NAME = lazy_pattern(rf"[_.-](?:{'|'.join(hint_words.PREVIEW_NAMES.split())})(?=\.\w+$)")
_FILE_PARAMETERS = frozenset(f"{hint_words.SIZE_PARAMETERS} {hint_words.FILE_PARAMETERS}".split())
_SIZE_PARAMETERS = frozenset(hint_words.SIZE_PARAMETERS.split())
_SIZE_IN_NAME = lazy_pattern(r"[_.-](\d{2,4})x(\d{2,4})\.\w{3,4}$")
_WIDTH_IN_QUERY = lazy_pattern(r"[?&](?:w|width|resize)=(\d{2,4})(?!\d)")


def is_usable(url: str) -> bool:
    if url[:5].lower() == "data:":
        return len(url) >= _SMALLEST_EMBEDDED and _EMBEDDED.match(url) is not None
    return (url.startswith("https:") or not _UNUSABLE.match(url)) and not _TEMPLATE.search(url.partition("?")[0])


def is_picture_file(url: str) -> bool:
    # A wiki's page about a picture is named after the file, as in /wiki/File:Weir.jpg.
    name = _file_name(url)
    return _PICTURE_FILE.search(name) is not None and ":" not in name and "%3a" not in name


def is_placeholder(url: str) -> bool:
    name = _file_name(url)
    stem, _, ending = name.rpartition(".")
    if stem in _PLACEHOLDER_NAMES and ending in ("gif", "png", "svg"):
        return True
    return any(map(name.__contains__, _PLACEHOLDER_WORDS)) and bool(_PLACEHOLDER_WORD.search(name))


def is_preview(url: str) -> bool:
    """Whether it names a tiny or blurred version, as pages show while the real one loads."""
    return not url.startswith("data:") and bool(
        _PREVIEW.search(url, 0, _LONGEST_READ) or _PREVIEW_NAME.search(_file_name(url))
    )


def is_graphic_file(url: str) -> bool:
    """Whether its format is one that logos and icons have, and photographs seldom."""
    return _file_name(url).endswith((".svg", ".png", ".gif"))


def is_tracker(url: str) -> bool:
    return _TRACKER.search(url, 0, _LONGEST_READ) is not None


def hints_of_url(url: str) -> int:
    if url.startswith("data:"):
        return 0
    url = url[:_LONGEST_READ].lower()
    *folders, name = url.partition("?")[0].split("/")
    words = _WORD.findall(name.rpartition(".")[0] or name)
    found = (FORMULA if _FORMULA.search(url) else 0) | (BIT["furniture"] if _MAP_TILE.search(url) else 0)
    for folder in _FOLDERS.keys() & folders:
        found |= _FOLDERS[folder]
    for word in words if len(words) <= _MOST_FILE_WORDS else words[:1]:
        found |= _FILE_WORDS.get(word, 0)
    if found & ICON and not is_graphic_file(url):
        found &= ~ICON  # a photograph of an arrow or a button
    # A file's name is weaker evidence than a class: articles do show logos.
    return found ^ BIT["logo"] | BIT["doubtful"] if found & BIT["logo"] else found


def size_in_url(url: str) -> tuple[float | None, float | None]:
    if found := _SIZE_IN_NAME.search(_file_name(url)):
        return float(found[1]), float(found[2])
    found = _WIDTH_IN_QUERY.search(url, 0, _LONGEST_READ)
    return float(found[1]) if found else None, None


def identity(url: str) -> str:
    """The same for one picture at each size and in each format."""
    return url if len(url) > _LONGEST_READ else _identity(url)


@lru_cache(maxsize=1024)
def _identity(url: str) -> str:
    path, _, query = url.partition("#")[0].partition("?")
    ignored = _FILE_PARAMETERS if is_picture_file(path) else _SIZE_PARAMETERS
    kept = [pair for pair in query.split("&") if pair and pair.partition("=")[0] not in ignored]
    return "?".join([_SIZE_IN_PATH.sub("", unquote(path)), *kept])


def stem_of(url: str) -> str:
    """The file's name without size and ending. Servers that resize pictures keep it, whatever else they change."""
    return _SIZE_IN_PATH.sub("", _PREVIEW_NAME.sub("", _file_name(unquote(url[:_LONGEST_READ].partition("?")[0]))))


def _file_name(url: str) -> str:
    return url[:_LONGEST_READ].partition("?")[0].rpartition("/")[2].lower()
