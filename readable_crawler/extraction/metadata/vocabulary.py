"""Names of meta tags, best first, and the words of class names that matter to metadata."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _ordered(text: str) -> tuple[str, ...]:
    return tuple(text.split())


TITLE_TAGS = _ordered("og:title twitter:title citation_title dc.title dcterms.title articletitle")
DESCRIPTION_TAGS = _ordered("og:description description twitter:description dc.description dcterms.description")
SITE_NAME_TAGS = _ordered("og:site_name sitename")
OTHER_SITE_NAME_TAGS = _ordered("application-name apple-mobile-web-app-title citation_journal_title")
IMAGE_TAGS = _ordered("og:image og:image:secure_url og:image:url twitter:image twitter:image:src")
LANGUAGE_TAGS = _ordered("content-language og:locale dc.language dcterms.language language citation_language")
KEYWORD_TAGS = _ordered("news_keywords keywords parsely-tags citation_keywords dc.subject")
AUTHOR_TAGS = _ordered(
    "citation_author parsely-author sailthru.author byl article:author og:article:author article:author_name "
    "dable:author cxenseparse:author articleauthor author authors dc.creator dcterms.creator dc.author og:author"
)
PUBLISHED_TAGS = _ordered(
    "article:published_time og:article:published_time og:published_time article:published datepublished "
    "citation_publication_date citation_date citation_online_date parsely-pub-date sailthru.date dc.date.issued "
    "dcterms.issued pubdate publishdate publish-date publish_date published_time published_date published_at "
    "publication_date publication-date og:pubdate og:release_date og:regdate article.published firstpublishedtime "
    "cxenseparse:recs:publishtime cxenseparse:publishtime bytedance:published_time"
)
# Sites fill these with the day of publication, of the last change or of the request.
VAGUE_DATE_TAGS = _ordered("date dc.date dcterms.date dc.date.created dcterms.created datecreated created")
MODIFIED_TAGS = _ordered(
    "article:modified_time og:article:modified_time og:updated_time datemodified dcterms.modified dc.date.modified "
    "article:modified article.updated lastmod"
)

# Other names of meta tags, and keys in script data, in lower case.
_NOT_OWN = r"^(?!.*(?:last|latest|un[_-]?pub|re-?pub|updat|modif|expir|end|next|prev|book|video|image|site))"
_WHEN = r"(?:date|time|day|datum)"
PUBLISHED_NAME = (
    rf"{_NOT_OWN}.*(?:(?:pub|publish|published|publishing|publication|post|posted|issue|issued)[\W_]?(?:{_WHEN}|at$|on$)"
    rf"|{_WHEN}[\W_]?(?:(?:first|of|de)[\W_]?)?(?:publi|pubbl|posted|issued|parution)|(?:published|issued)$"
    r"|fecha[\W_]?(?:de[\W_]?)?publi|data[\W_]?(?:d[ei][\W_]?)?pubb?li|ver(?:oe|ö)ffentlich|erscheinungsdat"
    r"|\bp(?:time|date)$|first[\W_]?online|dcterms.available)"
)
VAGUE_DATE_NAME = (
    rf"{_NOT_OWN}.*(?:(?:creat|display|article|story|release|content|erstell)\w{{0,5}}[\W_]?(?:{_WHEN}|at$)|\Wdate$)"
)
# Microdata and RDFa properties, and what they give.
PROPERTIES = {
    **dict.fromkeys(("author", "creator"), "author"),
    **dict.fromkeys(("datepublished", "datecreated", "created", "issued"), "published"),
    **dict.fromkeys(("datemodified", "modified"), "modified"),
}

# The regions of a page, by tag and by class word. Names and dates in `excluded` are never the article's.
REGION_TAGS = {
    **dict.fromkeys(_ordered("nav figcaption blockquote dialog head pre video audio button"), "excluded"),
    "aside": "side",
    "footer": "footer",
    "header": "header",
    "li": "list",
    "noscript": "hidden",
}
REGION_WORDS = {
    "excluded": _words(
        "related recommend recommended recommendations popular trending ticker breadcrumb breadcrumbs cookie consent "
        "today clock weather calendar ranking similar upcoming reviewer photographer tweet"
    ),
    "comment": _words("comment comments commentlist kommentar kommentare respond disqus replies"),
    "clutter": _words(
        "latest recent menu nav navbar navigation pagination pager prev previous next copyright newsletter promo "
        "advert advertisement modal topbar"
    ),
    "side": _words("sidebar aside rail"),
    "teaser": _words("teaser teasers"),
    "caption": _words("caption credit"),
    "footer": _words("footer colophon"),
    "header": _words("header masthead"),
}
OTHER_STORY_REGIONS = _words("side teaser other_article")
FOREIGN_ITEM_TYPES = (
    "Comment",
    "UserComments",
    "Answer",
    "ImageObject",
    "VideoObject",
    "ListItem",
    "Book",
    "Event",
    "Movie",
    "TVSeries",
    "VideoGame",
    "MusicAlbum",
    "Product",
    "SoftwareApplication",
)
FOREIGN_PROPERTIES = _words("citation comment image video review itemReviewed associatedMedia isBasedOn")
AUTHOR_WORDS = _words(
    "author authors byline bylines autor autoren autorin auteur auteurs autore writer reporter journalist "
    "authorname postauthor verfasser firma"
)
NAME_WORDS = _words("name names fn authorname nickname username")
NAME_PART_WORDS = _words("first given firstname last family lastname surname")
NOT_NAME_WORDS = _words(
    "biography description desc role job jobtitle position avatar image img photo social twitter email mail "
    "follow label heading prefix date time published location count more excerpt category categories tags share "
    "links tools actions"
)
ARTICLE_WORDS = _words("article artikel beitrag entry post story news")
# What an element's class says that it holds.
HINT_WORDS = {
    "author": AUTHOR_WORDS,
    "date": _words(
        "date time datum fecha published pubdate pubtime publish publishdate posted postdate postdata dateline "
        "timestamp datetime created submitted"
    ),
    "published": _words("published pubdate pubtime publish publishdate publication posted created"),
    "modified": _words("updated modified update lastmod changed"),
    "meta": _words("meta metadata byline info details dateline"),
    "article": ARTICLE_WORDS,
}
HEADING_CONTROL_WORDS = _words("headerlink editsection")
KICKER_WORDS = _words(
    "kicker overline topline dachzeile eyebrow supertitle pretitle roofline rubric badge label subtitle subline "
    "subheadline subheading category date"
)
HEADLINE_WORDS = _words("headline title titel heading")
LOGO_WORDS = _words("logo brand branding site sitename sitetitle masthead")
CONTENT_WORDS = _words("main content article entry post inner")
CJK_SITE_NAME = r"\w{1,10}(?:网|網|日报|日報|晚报|时报|時報|新闻|新聞|ニュース|频道|博客|ブログ|뉴스|일보|신문)"
AFTERWORD_HEADING = (
    r"(?:\d+|one|no|ein|keine)?\s?(?:comments?|responses?|replies|thoughts on|kommentare?"
    r"|commentaires?|comentarios?)\b"
    r"|leave a|related|recommended|more (?:from|stories|articles)|read (?:more|next)|you (?:may|might)"
    r"|most (?:read|popular)|(?:latest|recent|popular) (?:news|posts|stories|articles)"
    r"|ähnliche|weitere (?:artikel|beiträge|meldungen)|mehr zum|(?:auch )?(?:lesen sie|interessant)"
    r"|(?:à lire|lire) aussi|sur le même|otras noticias|te puede|leggi anche|lees ook|читайте|комментари|отзывы"
    r"|التعليقات|اقرأ أيض|תגובות|עוד כתבות"
    r"|(?:网友|最新)?评论|留言|相关|相關|推荐|热门|コメント|関連|人気|댓글|관련"
)
THREAD_PATH = r"(?<![a-z])(?:forums?|bbs|threads?|discussions?|(?:view|show)(?:topic|thread))(?![a-z])"
CONTACT_LINE = r"(?:e-?mail|tel(?:efon|ephone|\.)?|phone|(?:presse?\s?|media )?[ck]onta[ck]t)\s?(?::|$)"
AUTHOR_PATH = r"/(?:authors?|autor(?:en|es|in|e|i)?|auteurs?|writers?|journalists?|reporters?|byline|by)/[^/]"

TAG_URL = r"/(?:tags?|tagged|schlagwort|stichwort|etiquetas?|etiquette|mot-cle|search/label)[/:][^/?#]|[?&]tags?=."
TAG_PROBES = ("tag", "schlagw", "stichw", "etiquet", "mot-cle", "search/label", "keywords")  # in a URL or a class
TAG_CLASS = r"(?<![a-z])(?:tags?(?![a-z-])|tags\b|tag-?(?:list|links?|box|item)|tagged|keywords|schlagw|etiquet)"
TAG_CLOUD_CLASS = r"cloud|widget[_-]tag|(?:all|popular|top|hot)[_-]?tags"
TAGS_LABEL = (
    r"tags?|tagged(?: with| as| in)?|labels|keywords|schlagw(?:orte?|örter)|stichw(?:orte?|örter)|mots[- ]cl[ée]f?s"
    r"|[ée]tiquet(?:te|a)s|tagi|štítky|etiketler|теги|метки|タグ|标签|標籤|关键词|關鍵字|태그|الوسوم|وسوم|תגיות"
)
TAG_PREFIX = r"tags?|topics?|keywords?|category|subject|thema|label|schlagwort"
NOT_A_TAG = (
    r"[{}<>]|\$\w|%\w+%|%%|\[\[|^\[.*\]$|^__?\w|://"  # placeholders
    r"|^[A-Za-z][\w.-]*(?: \w+)?(?::(?![:\s])|=)\S"
    r"|(?i:[:=]\s?(?:true|false|yes|no|null|ja|nein|oui|non|s[ií]|[01])?$)"  # flags
    r"|(?i:^(?:null|none|undefined|nil|n/a|true|false|array|tags?|keywords?|no[ _-]?index)$)|^[0-9a-f-]{24,}$"
)
