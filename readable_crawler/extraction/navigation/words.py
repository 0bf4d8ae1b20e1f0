"""The words in URLs, labels and class names that tell what a link leads to."""

from ..patterns import any_of

NOT_A_PAGE = frozenset(
    """
    jpg jpeg png gif webp avif svg svgz ico bmp tif tiff heic psd eps
    mp3 m4a aac ogg oga opus wav flac wma mp4 m4v mov avi wmv flv mkv webm mpg mpeg m3u8 swf
    zip gz tgz bz2 xz zst tar rar 7z iso dmg exe msi apk deb rpm jar whl bin torrent
    pdf doc docx xls xlsx ppt pptx odt ods odp rtf epub mobi hwp txt csv ics vcf gpx kml kmz
    css json woff woff2 ttf otf rss atom
    """.split()  # noqa: SIM905
)

# A folder whose members are indexes or tools.
INDEX_FOLDERS = frozenset(
    """
    tag tags tagged category categories categoria categorias categorie kategorie kategorien kategori rubrique rubrik
    author authors autor autoren auteur autore profile profiles user users member members label labels
    schlagwort schlagworte etiqueta etiquette search suche recherche buscar
    login signin sign-in signup sign-up register account cart checkout wp-admin share feed
    """.split()  # noqa: SIM905
)

# A list of all posts, by the last part of its path.
ARCHIVE_PAGES = frozenset("archive archives archiv archivo archivio arquivo archief".split())  # noqa: SIM905

# A page about the site itself, by the last part of its path.
UTILITY_PAGES = frozenset(
    """
    about about-us contact contact-us privacy privacy-policy privacy-notice terms terms-of-use terms-of-service
    terms-and-conditions cookies cookie-policy legal imprint impressum datenschutz datenschutzerklaerung kontakt agb
    mentions-legales aviso-legal politica-de-privacidad advertise advertise-with-us subscribe newsletter newsletters
    careers jobs help faq sitemap archive archives rss logout wp-login accessibility disclaimer
    """.split()  # noqa: SIM905
)

# Parameters that ask for an action on a page, or for an old version of it, as wikis, forums and blogs write them.
TOOL_PARAMETER = any_of(r"""
    (?:ve)?action=(?:edit|history|info|raw|submit|purge|(?:un)?watch|delete|diff|print|source|log(?:in|out)|register)
    (?:do|mode|op|cmd|view)=(?:edit|history|revisions|diff|backlink|export_\w+|print|reply|quote|log(?:in|out)|register)
    (?:oldid|diff|rev|revision|replytocom|redlink|printable|print|returnto|redirect_to)=[^&]*, redirect=no
""")
# Whole labels only. A single word, such as "History", is as often the name of a page.
TOOL_LABEL = any_of(r"""
    \[(?:source|src|edit)\], (?:view|show) (?:page )?(?:source|history), page (?:source|history), what links here
    (?:edit|print) (?:this )?(?:page|article|book), print(?:able|er[ -]friendly) (?:version|page), print view
""")

# In class names and ids. A menu may be the site's table of contents; the links in a margin never are.
MENU_WORDS = frozenset({"nav", "navbar", "navigation", "menu", "sidebar", "sphinxsidebar", "sidenav", "toolbar"})
MARGIN_WORDS = frozenset(
    "footer breadcrumb breadcrumbs related pagination pager widget share comments navbox".split()  # noqa: SIM905
)
# Over a list of other articles beside or below an article.
ASIDE_HEADING = any_of("""
    related, see also, further reading, also (?:read|like), read (?:also|next), might (?:also )?like
    more (?:from|on|like|stories|news), most (?:read|popular|viewed|shared), popular, trending, recommended
    recent (?:posts|comments), other (?:news|stories|articles), ähnliche, verwandte, zum thema, meistgelesen
    auch interess, neueste beiträge, lire aussi, plus lus, relacionad, más leíd, correlati, 相[关關], 推[荐薦]
    [热熱][门門点], 排行, 関連, 人気, おすすめ, ランキング, 관련, 인기, 많이 본
""")
