"""Embed providers: how each player's or widget's URL maps to the page that a reader would visit."""

import re

from ..patterns import lazy_pattern

_YOUTUBE = r"(?:m\.)?youtube(?:-nocookie)?\.com"
# Matched against the URL without its scheme and `www.`.
_PAGES = {
    rf"{_YOUTUBE}/embed/?(?:videoseries)?\?(?:.*&)?list=([\w-]+)": r"www.youtube.com/playlist?list=\1",
    rf"{_YOUTUBE}/(?:(?:embed|v|shorts|live)/|watch\?(?:.*&)?v=)([\w-]+)": r"www.youtube.com/watch?v=\1",
    r"youtu\.be/([\w-]+)": r"www.youtube.com/watch?v=\1",
    r"player\.vimeo\.com/video/(\d+)\?(?:.*&)?h=(\w+)": r"vimeo.com/\1/\2",
    r"(?:player\.vimeo\.com/video/|vimeo\.com/moogaloop\.swf\?clip_id=|vimeo\.com/)(\d+)": r"vimeo.com/\1",
    r"(?:geo\.)?dailymotion\.com/(?:embed/video/|player.*[?&]video=)(\w+)": r"www.dailymotion.com/video/\1",
    r"player\.bilibili\.com/.*[?&]bvid=(\w+)": r"www.bilibili.com/video/\1",
    r"player\.bilibili\.com/.*[?&]aid=(\d+)": r"www.bilibili.com/video/av\1",
    r"player\.youku\.com/(?:embed|player\.php/sid)/([\w=]+)": r"v.youku.com/v_show/id_\1.html",
    r"v\.qq\.com/.*[?&]vid=(\w+)": r"v.qq.com/x/page/\1.html",
    r"(?:embed|ext)\.nicovideo\.jp/(?:watch|thumb|thumb_watch)/(\w+)": r"www.nicovideo.jp/watch/\1",
    r"player\.twitch\.tv/.*[?&]video=v?(\d+)": r"www.twitch.tv/videos/\1",
    r"player\.twitch\.tv/.*[?&]channel=(\w+)": r"www.twitch.tv/\1",
    r"embed(?:-ssl)?\.ted\.com/(talks/[\w/-]+)": r"www.ted.com/\1",
    r"loom\.com/embed/(\w+)": r"www.loom.com/share/\1",
    r"streamable\.com/[eo]/(\w+)": r"streamable.com/\1",
    r"archive\.org/embed/([^?#]+)": r"archive.org/details/\1",
    r"giphy\.com/embed/(\w+)": r"giphy.com/gifs/\1",
    r"platform\.(?:twitter|x)\.com/embed/.*[?&]id=(\d+)": r"twitter.com/i/status/\1",
    r"(?:mobile\.)?((?:twitter|x)\.com)/(\w+(?:/web)?)/status(?:es)?/(\d+)": r"\1/\2/status/\3",
    r"instagram\.com/(?:[\w.]+/)?(p|reel|tv)/([\w-]+)": r"www.instagram.com/\1/\2/",
    r"tiktok\.com/(@[\w.]*)/video/(\d+)": r"www.tiktok.com/\1/video/\2",
    r"tiktok\.com/(?:embed(?:/v2)?|player/v1)/(\d+)": r"www.tiktok.com/embed/v2/\1",
    r"(threads\.(?:net|com))/(@[\w.]+/post/[\w-]+)": r"www.\1/\2",
    r"embed\.bsky\.app/embed/([^/]+)/app\.bsky\.feed\.post/(\w+)": r"bsky.app/profile/\1/post/\2",
    r"bsky\.app/(profile/[^/]+/post/\w+)": r"bsky.app/\1",
    r"(?:embed\.reddit|redditmedia|reddit)\.com/(r/\w+/comments/[^?#]+)": r"www.reddit.com/\1",
    r"([\w.-]+/@\w+/\d+)/embed": r"\1",  # Mastodon, on any host
    r"open\.spotify\.com/embed(?:-podcast)?/(\w+/\w+)": r"open.spotify.com/\1",
    r"embed\.((?:podcasts|music)\.apple\.com/.+)": r"\1",
    r"codepen\.io/([\w-]+)/embed/(?:preview/)?(\w+)": r"codepen.io/\1/pen/\2",
    r"codesandbox\.io/embed/([\w-]+)": r"codesandbox.io/s/\1",
    r"(jsfiddle\.net/[\w/]+?)/embedded": r"\1/",
    r"(gist\.github\.com/[\w/-]+)\.js": r"\1",
}
PAGE_OF_EMBED = [(lazy_pattern(pattern), "https://" + page) for pattern, page in _PAGES.items()]

# Players, maps and charts whose own URL is the best there is.
OTHER_PROVIDERS = lazy_pattern(
    r"""(?:[\w-]+\.)*(?:
        wistia\.(?:net|com) | brightcove\.net | jwplayer\.com | jwplatform\.com | vidyard\.com | rumble\.com
        | videopress\.com | kaltura\.com | odysee\.com | vk\.com | rutube\.ru | tv\.naver\.com | music\.163\.com
        | soundcloud\.com | bandcamp\.com | mixcloud\.com | megaphone\.fm | simplecast\.com | libsyn\.com | acast\.com
        | anchor\.fm | podbean\.com | buzzsprout\.com | transistor\.fm | omny\.fm | art19\.com | podigee\.io
        | dwcdn\.net | flourish\.studio | uri\.sh | infogram\.com | tableau\.com | ourworldindata\.org
        | observablehq\.com
        | slideshare\.net | speakerdeck\.com | scribd\.com | documentcloud\.org | stackblitz\.com | asciinema\.org
        | openstreetmap\.org | google\.com/maps | maps\.google\.[a-z.]+ | (?:docs|drive)\.google\.com(?!/forms)
    )(?![\w.-])""",
    re.VERBOSE,
)
WIDGET_SCRIPT = lazy_pattern(r"(?:https?:)?//(?:gist\.github\.com|(?:embed|ext)\.nicovideo\.jp)/")
NOT_CONTENT = lazy_pattern(
    r"(?<![a-z])(?:ads?|adserver|banner|subscribe|newsletter|signup|comments?|like(?:box)?|share|follow|button|forms?)"
    r"(?![a-z])|doubleclick|imasdk|googlesyndication|googletagmanager|amazon-adsystem|disqus|recaptcha|plugins/page"
)
# Elements that stand for a player, by tag: the attribute with the id, and the page.
PLAYER_TAGS = {
    **dict.fromkeys(("lite-youtube", "youtube-video"), ("videoid", "https://www.youtube.com/watch?v=")),
    "lite-vimeo": ("videoid", "https://vimeo.com/"),
    "amp-youtube": ("data-videoid", "https://www.youtube.com/watch?v="),
    "amp-vimeo": ("data-videoid", "https://vimeo.com/"),
    "amp-dailymotion": ("data-videoid", "https://www.dailymotion.com/video/"),
    "amp-twitter": ("data-tweetid", "https://twitter.com/i/status/"),
    "amp-instagram": ("data-shortcode", "https://www.instagram.com/p/"),
}
