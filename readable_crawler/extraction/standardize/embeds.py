"""Turn players, embedded posts and link cards into plain links."""

import json
import re
from urllib.parse import parse_qs, unquote

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from ..urls import is_web_url, without_tracking
from .class_names import CARD_DESCRIPTION, CARD_TITLE
from .providers import NOT_CONTENT, OTHER_PROVIDERS, PAGE_OF_EMBED, PLAYER_TAGS, WIDGET_SCRIPT
from .roles import ElementRole, ElementsByRole
from .tags import EMBED, HEADING_TAGS
from .tree import FindTags, erase, is_small, new_child, outermost, rewrite, text_of

SOURCE_ATTRIBUTES = ("data-src", "data-lazy-src", "data-cookieblock-src", "data-cmp-src", "data-url", "src", "data")
_FRAME_TAGS = ("iframe", "amp-iframe", "embed", "object")
_MEDIA_TAGS = ("video", "audio", "amp-video", "amp-audio")
PLAYERS = (*_FRAME_TAGS, *_MEDIA_TAGS, *PLAYER_TAGS)
_PERMALINK_ATTRIBUTES = ("data-instgrm-permalink", "data-text-post-permalink", "data-embed-url", "cite", "data-href")
_SCHEME_AND_WWW = lazy_pattern(r"(?:https?:)?//(?:www\.)?", re.IGNORECASE)
_WRAPPED_URL_PARAMETERS = ("url", "href", "src", "u")
_WRAPS_URL = lazy_pattern(r"embed|card|plugins/(?:post|video)|player|iframe")
_PLAYER_URL = lazy_pattern(r"embed|player|video|\.pdf")
_START_TIME = lazy_pattern(r"[?&](?:start|t)=([1-9]\d*)")
_GENERIC_TITLE = lazy_pattern(r"player|embed|iframe|^(?:video|youtube|vimeo)\b.{0,8}$", re.IGNORECASE)
_MOST_CARD_ELEMENTS = 120
_LONGEST_CARD = 800
_LONGEST_URL = 2000


def find_embeds(tagged: FindTags, by_role: ElementsByRole) -> list[HtmlElement]:
    cards = [card for card in by_role[ElementRole.CARD] if _card_url(card)]
    posts = [post for post in by_role[ElementRole.POST] if _post_url(post)]
    return outermost([*cards, *posts, *filter(_player_url, tagged(*PLAYERS)), *_widget_scripts(tagged)])


def _widget_scripts(tagged: FindTags) -> list[HtmlElement]:
    return [script for script in tagged("script") if WIDGET_SCRIPT.match(script.get("src", ""))]


def repair_embeds(root: HtmlElement, by_role: ElementsByRole, *, as_urls: bool) -> None:
    repairer = _EmbedRepairer(as_urls)
    for card in outermost(card for card in by_role[ElementRole.CARD] if _card_url(card)):
        repairer.card(card)
    for post in outermost(post for post in by_role[ElementRole.POST] if _post_url(post)):
        repairer.post(post)
    for player in [*root.iter(*PLAYERS), *_widget_scripts(root.iter)]:
        repairer.player(player)


class _EmbedRepairer:
    def __init__(self, as_urls: bool) -> None:
        self._as_urls = as_urls
        self._seen: set[str] = set()  # a page often has both a player and its fallback

    def _link(self, element: HtmlElement, url: str, label: str = "") -> None:
        if url in self._seen:
            erase(element)
            return
        self._seen.add(url)
        rewrite(element, EMBED, kind="url" if self._as_urls else "link")
        new_child(element, "a", url if self._as_urls else label or url, href=url)

    def player(self, player: HtmlElement) -> None:
        if url := _player_url(player):
            title = player.get("title") or player.get("playlabel") or ""
            self._link(player, url, "" if _GENERIC_TITLE.search(title) else title.strip())

    def post(self, post: HtmlElement) -> None:
        url = _post_url(post) or ""
        text = text_of(post)
        quote = next(post.iter("blockquote"), post)
        if self._as_urls or not text or text == url or (quote.tag != "blockquote" and is_web_url(text)):
            self._link(next(post.iterchildren("div"), post) if post.tag == "figure" else post, url)
        elif "instagram" in url and quote.find(".//svg") is not None:
            self._link(quote, url)  # its words are the widget's, not the post's
        else:
            self._seen.add(url)
            quote.tag = "blockquote" if "tweet" in quote.get("class", "") else quote.tag
            links = [link for link in post.iter("a") if _page_of(link.get("href", "")) == url and text_of(link)]
            for link in links:
                link.set("href", url)
            if not links:
                new_child(new_child(quote, EMBED, kind="link"), "a", url, href=url)

    def card(self, card: HtmlElement) -> None:
        url = _card_url(card) or ""
        title = _part(card, CARD_TITLE) or _first_words(card, *HEADING_TAGS, "strong") or card.get("title", "")
        description = _part(card, CARD_DESCRIPTION) or _first_words(card, "p")
        title = title or next((text for link in card.iter("a") for text in link.itertext() if text.strip()), "")
        captions = card.findall("figcaption")
        if self._as_urls or not title:
            self._link(card, url)
        else:
            self._seen.add(url)
            rewrite(card, "p")
            new_child(card, "a", title, href=url)
            if description and description != title:
                new_child(card, "br").tail = description
        for caption in captions:
            caption.tail, card.tail = card.tail, None
            card.addnext(caption)


def _part(card: HtmlElement, pattern: re.Pattern[str]) -> str:
    parts = (each for each in card.iterdescendants() if pattern.search(each.get("class", "").lower()))
    return next(filter(None, map(text_of, parts)), "")


def _first_words(card: HtmlElement, *tags: str) -> str:
    return next(filter(None, map(text_of, card.iter(*tags))), "")


def _web_url(value: str | None) -> str | None:
    url = (value or "").strip()
    url = "https:" + url if url.startswith("//") else url
    return url if 0 < len(url) <= _LONGEST_URL and is_web_url(url) else None


def _page_of(url: str) -> str | None:
    """The page that a known provider's URL stands for."""
    start = _SCHEME_AND_WWW.match(url)
    if not start or len(url) > _LONGEST_URL:
        return None
    for pattern, template in PAGE_OF_EMBED:
        if match := pattern.match(url, start.end()):
            page = match.expand(template)
            seconds = _START_TIME.search(url) if "/watch?v=" in page else None
            return f"{page}&t={seconds[1]}" if seconds else page
    return None


def _wrapped_url(url: str) -> str | None:
    """The URL that a card service or a social plug-in is told to show."""
    address, _, fragment = url.partition("#")
    path, _, query = address.partition("?")
    if not _WRAPS_URL.search(path):
        return None
    parameters = parse_qs(query)
    candidates = [*(value for name in _WRAPPED_URL_PARAMETERS for value in parameters.get(name, ())), unquote(fragment)]
    return next((found for each in candidates if (found := _web_url(each)) and "//api." not in found), None)


def _player_url(player: HtmlElement) -> str | None:
    if known := PLAYER_TAGS.get(str(player.tag)):
        name = player.get(known[0], "")
        return known[1] + name if re.fullmatch(r"[\w-]+", name) else None
    holders = [player, *player.iterchildren("source", "embed", "a")]
    values = [holder.get(name) for holder in holders for name in (*SOURCE_ATTRIBUTES, "href")]
    url = next(filter(None, map(_web_url, values)), None)
    if player.tag in _MEDIA_TAGS:
        # With no URL for the page, a file's own stays relative.
        return url or next((value for value in values if value and ":" not in value), None)
    if url is None:
        return None
    if page := _page_of(url):
        return page
    if NOT_CONTENT.search(url.partition("?")[0].lower()) or {player.get("width"), player.get("height")} & {"0", "1"}:
        return None
    if wrapped := _wrapped_url(url) or _web_url(unquote(player.get("data-content", ""))):
        return _page_of(wrapped) or wrapped
    if "wp-embedded-content" in player.get("class", ""):
        return re.sub(r"embed/?(?:#.*)?$|[?&]embed=true.*", "", url)
    start = _SCHEME_AND_WWW.match(url)
    is_player = "allowfullscreen" in player.attrib or _PLAYER_URL.search(url.partition("?")[0].lower())
    return url if is_player or (start and OTHER_PROVIDERS.match(url, start.end())) else None


def _post_url(post: HtmlElement) -> str | None:
    if not is_small(post, _MOST_CARD_ELEMENTS):
        return None
    names = post.get("class", "")
    holder = next(post.iter("blockquote"), post)
    if "tweet" in names and holder.tag != "blockquote" and "data-attrs" not in post.attrib:
        return None  # a share button
    for value in (*map(holder.get, _PERMALINK_ATTRIBUTES), _url_in_settings(post)):
        if url := _web_url(value):
            return _page_of(url) or without_tracking(url)
    if holder.tag == "blockquote" or "codepen" in names:
        links = [link.get("href", "") for link in holder.iter("a")]
        pages = [page for link in links if (page := _page_of(link))]
        fallback = None if "twitter" in names or not links else _web_url(links[0])
        return pages[-1] if pages else fallback  # the post's own link follows those in its text
    if next(post.iter(*PLAYERS), None) is not None:
        return None
    video = post.get("data-id") or post.get("data-video-id") or post.get("data-embed") or ""
    if "youtube" in names and re.fullmatch(r"[\w-]{11}", video):
        return f"https://www.youtube.com/watch?v={video}"
    url = _web_url(text_of(post[0] if len(post) else post))  # WordPress leaves the URL where it has no player
    return url and (_page_of(url) or url)


def _url_in_settings(element: HtmlElement) -> str | None:
    try:
        url = json.loads(element.get("data-attrs", "")).get("url")
    except (ValueError, AttributeError, RecursionError):
        return None
    return url if isinstance(url, str) else None


def _card_url(card: HtmlElement) -> str | None:
    """Where a card leads. A box with links to several pages is no card."""
    if card.tag in PLAYERS or not is_small(card, _MOST_CARD_ELEMENTS):
        return None
    if len(text_of(card)) > _LONGEST_CARD:
        return None
    parent = card.getparent()
    links = [parent] if parent is not None and parent.tag == "a" else card.iter("a")
    urls = list(dict.fromkeys(filter(None, (_web_url(link.get("href")) for link in links))))
    # A card may link to its site's home page as well.
    deep = [url for url in urls if url.rstrip("/").count("/") > 2] or urls
    return _web_url(card.get("data-onebox-src")) or (deep[0] if len(deep) == 1 else None)
