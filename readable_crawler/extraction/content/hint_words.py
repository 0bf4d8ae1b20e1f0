"""What elements' classes, ids, roles and tags say about them. Data only.

In the word lists, a word that ends in `*` stands for every word that begins so.
"""

# Each group is one feature of the model, so a change here needs new training.
CLASS_WORDS = {
    "body": "articlebody articletext articlecontent postbody postcontent entrycontent storybody bodytext richtext rte"
    " prose markdown wysiwyg fulltext maintext newstext zoom cooked bbwrapper rich honbun postmessage postcell",
    "article": "article artikel articulo story entry hentry post blog news beitrag art",
    "content": "content contents inhalt contenu contenido cont con cnt body detail details",
    "text": "text txt paragraph para copy editor description desc absatz texte",
    "main": "main primary",
    "lead": "lead lede intro introduction standfirst dek deck subtitle subhead* summary abstract chapo vorspann"
    " untertitel unterzeile subtitulo subtitulos sottotitolo entradilla bajada ingress chapeau perex strapline subline",
    "title": "title titel tit headline heading",
    "comment": "comment comments commentlist kommentar* commentaire* comentario* disqus respond cmt pinglun coral",
    "thread": "reply replies message messages answer answers question thread topic forum postbit floor discussion",
    "signature": "signature sig sign userinfo userdetails postprofile user username member rank reputation badge*",
    "related": "related* recommend* similar popular trending mostread readmore readnext recirc* suggest* outbrain"
    " taboola yarpp crp latest recent hot tuijian xiangguan verwandt* upnext also morestories",
    "teaser": "teaser* card cards excerpt tile preview snippet thumb thumbnail",
    "list": "list item items grid feed loop archive collection results",
    "share": "share shares sharing sharedaddy sharebar shariff addthis addtoany social socials follow fenxiang bshare"
    " bdsharebuttonbox like likes",
    "subscribe": "newsletter* subscri* signup optin mailchimp paywall donat* membership piano register abo regwall",
    "promo": "promo promos promotion* cta banner upsell marketing campaign offer affiliate",
    "advert": "ad ads adv advert* adsense adslot adunit adsbygoogle sponsor* dfp gpt werbung anzeige publicidad",
    "menu": "nav navi navbar navigation menu* submenu megamenu subnav topbar dropdown skip sidenav",
    "crumbs": "breadcrumb* crumb* pagination pager paging prev previous next",
    "contents": "toc tableofcontents",
    "header": "header masthead head hero top",
    "footer": "footer foot colophon bottom",
    "sidebar": "sidebar* aside side rail secondary",
    "right": "right rightcol rightbar r fr",
    "widget": "widget widgets module box",
    "author": "author* byline bio autor* writer contributor* vcard profile avatar about",
    "meta": "meta metadata postmeta date time timestamp dateline published posted updated datum info source stats",
    "tags": "tag tags tagcloud category categories cat keywords topics taxonomy label labels kicker eyebrow",
    "caption": "caption* credit credits figcaption bildunterschrift legende",
    "media": "image img photo picture figure media gallery video player slide* carousel swiper slick lightbox",
    "legal": "copyright disclaimer disclosure legal smallprint terms license licence statement imprint",
    "consent": "cookie* consent gdpr privacy onetrust cky cmplz",
    "overlay": "modal popup overlay dialog drawer offcanvas tooltip popover toast flyout",
    "control": "button btn toolbar tools action actions controls print vote rating feedback search login form filter*",
    "note": "note notes callout admonition alert warning tip notice highlight infobox factbox",
    "footnote": "footnote* endnote* references bibliography citation* sidenote fn",
    "quote": "quote blockquote pullquote tweet twitter instagram embed",
    "fold": "faq* accordion* collaps* tab tabs tabpanel panel toggle expand* spoiler",
    "product": "product* spec specs specification* feature features price pricing",
    "review": "review reviews testimonial*",
    "code": "code codeblock doc docs documentation api syntax",
}

# Semantics of HTML5 and ARIA, by the tags and the roles that have them.
SEMANTICS = {
    "is_article": ("article", "article"),
    "is_main": ("main", "main"),
    "is_nav": ("nav menu", "navigation menu menubar search toolbar tablist"),
    "is_aside": ("aside", "complementary"),
    "is_header": ("header", "banner"),
    "is_footer": ("footer", "contentinfo"),
    "is_dialog": ("", "dialog alertdialog tooltip"),  # and a closed <dialog>
    "is_form": ("form fieldset", "form"),
    "is_figure": ("figure", "figure img"),
    "is_quote": ("blockquote", "blockquote"),
    "is_table": ("table", "table grid"),
    "is_list": ("ul ol dl", "list"),
    "is_section": ("section", "region"),
    "is_noscript": ("noscript", ""),
    "is_folded": ("details", "tabpanel"),
}

# Two words of one name that together say "this is the article's body", as in `post-content`.
BODY_FIRST = "article entry post story news blog single artikel main"
BODY_SECOND = "body content text txt copy detail"

# With "more", these words name teasers. Alone it may as well name the rest of the text.
MORE_OF = "stories story articles posts news from links read reading"

# Clutter named by a whole selector: a tag, a role, or a complete class or id.
EXACT_TAGS = "nav"
EXACT_ROLES = "navigation menu menubar search toolbar dialog alertdialog banner contentinfo"
EXACT_NAMES = """
    ad ads advert advertisement advertising ad-slot ad-container ad-wrapper ad-unit ad-banner ad-label adsbygoogle
    breadcrumb breadcrumbs skip-link site-footer site-header back-to-top
    share-buttons share-bar share-links share-tools social-share social-sharing social-links sharedaddy post-share
    related-posts related-articles related-stories related-links related-content jp-relatedposts yarpp-related
    newsletter-signup newsletter-form subscribe-form subscribe-box
    cookie-banner cookie-consent cookie-notice cookie-bar consent-banner onetrust-consent-sdk
    author-bio author-box about-author post-tags entry-tags tag-list tags-links post-navigation
    comment-respond comment-form disqus_thread mw-editsection headerlink
"""

# Groups of class words that speak against a doubtful block.
CLUTTER_GROUPS = "comment related share subscribe promo advert menu crumbs contents consent overlay author"
