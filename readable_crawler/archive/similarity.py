"""Measure how alike two records are: the same content, an edit of one text, or two different articles."""

import hashlib
import html
import re
import zlib
from urllib.parse import parse_qsl, urlsplit

from ..extraction.notice_text import own_date
from ..extraction.urls import is_web_url, site_of, url_key
from . import volatile
from .records import Record

# The least share of its text that an edited article has in common with its earlier form.
EDIT_OVERLAP = 0.5
RETITLED_OVERLAP = 0.75
# Below this many words, equal text proves little: two picture stories can share their one sentence.
_SHORT_WORDS = 50
_BLURB_WORDS = 300  # a standing text beside a picture, as a daily cartoon has
_SKETCH_SIZE = 4
_MIN_TOPIC_SHARE = 0.35

_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"'”’)]*\s+|(?<=[。！？])|\n")
_TOPIC_WORD = re.compile(r"[\u3400-\u9fff\u30a0-\u30ff\uac00-\ud7af]{2}|[^\W\d_\u3040-\u9fff]{5,}")
_LINK = re.compile(r'<a\s[^<>]*?\bhref="([^"]*)"')
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|heic|jxl|bmp|tiff?)$", re.IGNORECASE)


def fingerprint(record: Record) -> str:
    """Changes when the title, the words, the author, a link's target, a picture or a caption does.

    Unlike `content_hash`, it ignores what a site changes by itself between visits.
    """
    links = (_link_target(html.unescape(href), record["url"]) for href in _LINK.findall(record.get("content_html", "")))
    parts = [
        record["title"],
        *volatile.without_volatile_text(record["text_content"]).split(),
        record["metadata"].get("author"),
        *links,
        *picture_names(record),
        *(image.get("caption") for image in record["images"]),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def picture_names(record: Record) -> list[str]:
    """What tells the pictures apart. Hosts and signatures are left out, since they vary between visits."""
    return [_picture_name(image["url"]) for image in record["images"]]


def _picture_name(url: str) -> str:
    if not is_web_url(url):
        return url
    parts = urlsplit(url)
    if _PICTURE_FILE.search(parts.path):  # the query matters only if it names a file too, as a resizer's does
        return parts.path + "".join(value for _, value in parse_qsl(parts.query) if _PICTURE_FILE.search(value))
    return parts.path + _lasting_query(parts.query, volatile.PICTURE_PARAMETER)


def _link_target(url: str, page_url: str) -> str:
    if not is_web_url(url):
        return url
    address, _, query = url_key(url).partition("?")
    # Links within the site stay the same when the site moves to another host.
    address = address.removeprefix(site_of(page_url)) if is_web_url(page_url) else address
    return _picture_name(url) if _PICTURE_FILE.search(address) else address + _lasting_query(query)


def _lasting_query(query: str, passing: re.Pattern[str] = volatile.PARAMETER) -> str:
    pairs = parse_qsl(query, keep_blank_values=True)
    return "".join(f"&{name}={value}" for name, value in pairs if not passing.fullmatch(name))


def sentences(text: str) -> list[str]:
    return [" ".join(words) for part in _SENTENCE_END.split(text) if (words := part.split())]


def share_found(text: str, other: str) -> float:
    """The share of `text` that stands in `other` too, by whole sentences."""
    own, known = sentences(text), set(sentences(other))
    return sum(len(each) for each in own if each in known) / max(sum(map(len, own)), 1)


def shares_topic(text: str, other: str) -> bool:
    """Whether `other` has many of the longer words of `text`, as it does if `text` is a rewrite of it."""
    words, other = set(_TOPIC_WORD.findall(text.lower())), other.lower()
    return sum(word in other for word in words) >= _MIN_TOPIC_SHARE * len(words)


def sketch(record: Record) -> list[int]:
    """The lowest hashes of a text's sentences. An edited text keeps most of them, so they can be looked up.

    The last is the hash of its title and date, which a teaser or a first page shares with the whole.
    """
    hashes = {zlib.crc32(each.encode("utf-8", "replace")) for each in sentences(record["text_content"])}
    heading = ascii((record["title"], record["metadata"].get("published")))
    return [*sorted(hashes)[:_SKETCH_SIZE], zlib.crc32(heading.encode())]


def date_of(record: Record) -> str | None:
    return own_date(record["url"], record["metadata"].get("published"))


def are_dated_apart(one: Record, other: Record) -> bool:
    days = {(record["metadata"].get("published") or "")[:10] for record in (one, other)}
    return len(days - {""}) > 1


def is_edit_of(one: Record, other: Record) -> bool:
    """Whether one is the other with a few sentences changed, added or removed, or is a partial copy of it."""
    texts = one["text_content"], other["text_content"]
    least, most = sorted([share_found(*texts), share_found(*reversed(texts))])
    if one["title"] != other["title"]:
        return least >= RETITLED_OVERLAP
    is_partial = any(not each["complete"] or "paywall" in each["warnings"] for each in (one, other))
    return (most if is_partial or len(one["pages"]) != len(other["pages"]) else least) >= EDIT_OVERLAP


def instalment(record: Record) -> tuple[str | None, ...]:
    """What tells apart the instalments of a series that share a title and a text. Empty for an ordinary article."""
    words, pictures = record["word_count"], picture_names(record)
    if words >= (_BLURB_WORDS if pictures else _SHORT_WORDS):
        return ()
    return record["metadata"].get("published"), *pictures
