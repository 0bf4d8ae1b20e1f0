"""What MediaWiki and its common templates call the parts of a page that are not the article."""

# Classes and ids. They are the same in every language, but for the few that a large edition made itself.
CLUTTER = frozenset(
    """
    navbox navbox-container navbox-styles vertical-navbox navbar navigation-only sidebar navigation-box
    klappleiste BoxenVerschmelzen navibox
    mw-cite-backlink
    mw-editsection editsection mw-editsection-like wikidata-link
    catlinks printfooter mw-hidden-catlinks
    toc mw-jump-link mw-indicators mw-pt-languages magnify shortdescription coordinates
    noprint ambox asbox sistersitebox sister-bar portalbox portal-bar authority-control normdaten bandeau-portail
    """.split()  # noqa: SIM905
)

# Citations and their marks. Wikipedia's are removed, since an article has hundreds; elsewhere they become footnotes.
CITATIONS = frozenset({"reflist", "references", "mw-references-wrap", "reference", "mw-ref", "references-small"})

# Classes of <body> on pages that list other pages or show a tool.
NOT_ARTICLES = frozenset({"ns-14", "ns--1", "ns-special", "action-history", "action-edit", "action-info"})
