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

INLINE_TAGS = _words(
    "a abbr b bdi button cite code data em font i img label link mark meta nobr small span strong sub sup svg "
    "time u wbr"
)
# Parts of a page whose names and dates are not the article's.
FOREIGN_TAGS = _words("nav figcaption blockquote dialog iframe head pre video audio")
COMMENT_WORDS = _words("comment comments commentlist kommentar kommentare respond disqus replies")
FOREIGN_WORDS = COMMENT_WORDS | _words(
    "related recommend recommended "
    "recommendations popular trending latest recent ticker breadcrumb breadcrumbs menu nav navbar "
    "navigation pagination pager prev previous next copyright newsletter promo advert "
    "advertisement cookie consent modal today clock weather calendar ranking similar upcoming reviewer photographer "
    "tweet topbar"
)
CAPTION_WORDS = _words("caption credit credits")
TEASER_WORDS = _words("teaser teasers")
SIDE_WORDS = _words("sidebar aside rail")
FOREIGN_ITEM_TYPES = ("Comment", "UserComments", "Answer", "ImageObject", "VideoObject", "ListItem", "Book", "Event")
FOREIGN_PROPERTIES = _words("citation comment image video review itemReviewed associatedMedia isBasedOn")
BYLINE_AREA_WORDS = _words("meta byline author authors info details dateline")
AUTHOR_WORDS = _words(
    "author authors byline bylines autor autoren autorin auteur auteurs autore writer reporter journalist "
    "authorname postauthor verfasser firma"
)
NAME_WORDS = _words("name names fn authorname nickname username")
OWN_NAME_WORDS = AUTHOR_WORDS | _words("name fn")
NOT_NAME_WORDS = _words(
    "biography description desc role job jobtitle position avatar image img photo social twitter email mail "
    "follow label heading prefix date time published location count more excerpt category categories tags share"
)
TIME_TAGS = _words("time relative-time")
DATE_WORDS = _words(
    "date time datum fecha published pubdate pubtime publish publishdate posted postdate postdata dateline "
    "timestamp datetime created submitted"
)
PUBLISHED_WORDS = _words("published pubdate pubtime publish publishdate publication posted created")
MODIFIED_WORDS = _words("updated modified update lastmod changed")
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
    r"|ähnliche|weitere (?:artikel|beiträge|meldungen)|mehr zum"
    r"|(?:网友|最新)?评论|留言|相关|相關|推荐|热门|コメント|関連|人気|댓글|관련"
)
THREAD_PATH = r"(?<![a-z])(?:forums?|bbs|threads?|discussions?|(?:view|show)(?:topic|thread))(?![a-z])"
CONTACT_LINE = r"(?:e-?mail|tel(?:efon|ephone|\.)?|phone|(?:presse?\s?|media )?[ck]onta[ck]t)\s?(?::|$)"
OF_ARTICLE = r"article|artikel|beitrag|entry|post|story"  # in the class of a date
AUTHOR_PATH = r"/(?:authors?|autor(?:en|es|in|e|i)?|auteurs?|writers?|journalists?|reporters?|byline|by)/[^/]"
