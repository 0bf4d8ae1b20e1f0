"""File extensions, folders and page names that mark a URL as something other than an article."""

NOT_A_PAGE = frozenset(
    """
    jpg jpeg png gif webp avif svg svgz ico bmp tif tiff heic psd eps
    mp3 m4a aac ogg oga opus wav flac wma mp4 m4v mov avi wmv flv mkv webm mpg mpeg m3u8 swf
    zip gz tgz bz2 xz zst tar rar 7z iso dmg exe msi apk deb rpm jar whl bin torrent
    pdf doc docx xls xlsx ppt pptx odt ods odp rtf epub mobi hwp csv ics vcf gpx kml kmz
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

# A page about the site itself, by the last part of its path.
UTILITY_PAGES = frozenset(
    """
    about about-us contact contact-us privacy privacy-policy privacy-notice terms terms-of-use terms-of-service
    terms-and-conditions cookies cookie-policy legal imprint impressum datenschutz datenschutzerklaerung kontakt agb
    mentions-legales aviso-legal politica-de-privacidad advertise advertise-with-us subscribe newsletter newsletters
    careers jobs help faq sitemap archive archives rss logout wp-login accessibility disclaimer
    """.split()  # noqa: SIM905
)
