"""The class names by which highlighters, typesetters, blog engines and document generators mark things.

Each pattern is matched against one whole class name, in lower case.
"""

import re

from ..patterns import lazy_pattern
from .tags import word_set

LONGEST = 60  # no longer name is looked up


def _any_of(patterns: str) -> re.Pattern[str]:
    return lazy_pattern("|".join(re.sub(r"\((?!\?)", "(?:", patterns).split()))


FORMULA = _any_of(r"""
    katex(-display|-block|-inline|-eq)? mathjax(_(display|svg|svg_display|chtml|preview|mathml))? mjxc-display
    mwe-math-(element|fallback-image-\w+) math(-(inline|display|block|tex|container))? (inline|display)-?math
    arithmatex ztext-math latex(-rendered)? tex formula(inl|dsp)? equation ql-img-[\w-]+ wp-block-math
    js-(inline|display)-math ltx_(equation|equationgroup) stemblock notion-(text-)?equation(-token|-block)?
""")

# Listings that have no <pre>, or one for each line.
LISTING = _any_of(r"""
    syntaxhighlighter crayon-syntax urvanov-syntax-highlighter-syntax dp-highlighter enlighter-default
    js-file-line-container codemirror-code cm-content view-lines ace_text-layer w3-code
    ql-code-block-container code-block-content codecolorer notion-code-block
""")
# These are listings only if they hold lines, or line breaks.
POSSIBLE_LISTING = _any_of(
    r"fragment code(-?block)? sourcecode hljs highlight programlisting prism-code mermaid lang(uage)?-\w+"
)
CODE_WRAPPER = lazy_pattern(
    r"code|highlight|syntax|hljs|prism|shiki|chroma|listing|snippet|gist|mermaid|lang(?:uage)?-"
)
CODE_LINE = _any_of(
    r"line (code|token|ec|cm|view|ace|crayon|urvanov-syntax-highlighter|giallo)[-_]?l(ine)? code-snippet_outer"
)
GUTTER = _any_of(r"""
    [\w-]*gutters?(-\w+)? line-?nos? linenodiv lnt? line-?num(ber)?s?(-rows|-wrapper)? line_numbers? ln-num giallo-ln
    [\w-]*(-line-number|linenumber)(_\w+)? blob-num hljs-ln-(n|numbers) (crayon|urvanov-syntax-highlighter)-nums?
    pre-numbering code-snippet__line-index gl
""")
CODE_CHROME = _any_of(r"""
    ([\w-]*[-_])?(copy|clipboard)([-_]*(btn|button|code|icon|to-clipboard)[\w-]*)? copied toolbar hljs-button sr-only
    (crayon|urvanov-syntax-highlighter)-(toolbar|plain-wrap|info) enlighter-(toolbar[\w-]*|raw) gist-meta
    code-annotation-anchor twoslash-popup-container hover-(container|info)
""")
CODE_TITLE = lazy_pattern(r"title|file-?name|caption|header|label")

CALLOUT = _any_of(r"""
    admonition(block)? callout(-box|-block)? alert markdown-alert theme-admonition custom-block kg-callout-card
    starlight-aside notecard notion-callout(-block)? nextra-callout hint-container gitbook-hint book-hint
    confluence-information-macro s-notice
    (alert|notice|notices|prompt|hint|msg|message|box)-{1,2}(note|tip|info|warning|danger|success|caution|important)
    (note|tip|info|warning|caution)[-_]?(box|block)
""")
# A name that sites also use for other things, so it counts only on a short block among the text.
POSSIBLE_CALLOUT = _any_of("note notices? tip hint warning caution important danger attention")
CALLOUT_TITLE = lazy_pattern(r"title|heading|header|label|emoji")
CALLOUT_DECORATION = _any_of(
    r"[\w-]*icon(_\w+|-container)? material-(icons|symbols)[\w-]* close btn-close callout-fold"
)
CALLOUT_KINDS = {
    **{
        kind: kind
        for kind in word_set("""
            note tip info important warning caution danger success question example quote abstract bug failure todo
        """)
    },
    "warn": "warning",
    "attention": "warning",
    "alert": "note",
    "error": "danger",
    "critical": "danger",
    "hint": "tip",
    "tips": "tip",
    "information": "info",
    "check": "success",
    "summary": "abstract",
    "tldr": "abstract",
    "faq": "question",
}

CARD = _any_of(r"""
    (?=.*card)([\w-]*[-_])?(link|blog|bookmark|ogp?|embed|url)[-_]?card(-wrap(per)?|-link)? kg-bookmark-container
    link-preview rich-link wp-embedded-content embedded-post-wrap onebox notion-bookmark(-block)? iframely-embed
    embedly-card hatena-embed external-article-widget
""")
CARD_TITLE = lazy_pattern(r"title|headline|heading")
CARD_DESCRIPTION = lazy_pattern(r"desc|excerpt|snippet|summary")
POST = _any_of(r"""
    twitter-(tweet|video)(-rendered)? instagram-media tiktok-embed bluesky-embed mastodon-embed text-post-media
    reddit-(embed-bq|card) imgur-embed-pub fb-(post|video) tumblr-post tweet codepen wp-block-embed
    (lite-)?youtube(-player|-wrap|-embed)? rll-youtube-player lyte-wrapper embed-youtube
""")

SIDENOTE = _any_of(r"""
    side-?note(-content)? margin-?note inline-footnote footnote-?(inline|content|tooltip|ref) footnote ltx_note
    modern-footnotes-footnote__note footnote_tooltip
""")
SIDENOTE_MARK = _any_of(r"""
    margin-toggle side-?note-(number|label|toggle|marker) ltx_note_(mark|type) ltx_tag_note modern-footnotes-footnote
""")
NOTE_HINT = lazy_pattern(
    r"(?:foot|end|side)-?note|noteref|cite|citation|bib|reference|(?<![a-z])(?:fn|ftn|ftnt|edn|note|ref|f\d)",
    re.IGNORECASE,
)
NOTE_BOX = lazy_pattern(
    r"(?:foot|end|side|margin)[-_]?note|fu(?:ss|ß)note|(?<![a-z])(?:fn|ftn)s?(?![a-z])", re.IGNORECASE
)
BACKLINK = lazy_pattern(r"back-?(?:link|ref)|footnote-(?:back|return)|reversefootnote|to-top|fn-?ref", re.IGNORECASE)
TOOLTIP = lazy_pattern(r"tool-?tip|popover|hover-?card|glossar|(?<![a-z])(?:tip|hint|popup)(?![a-z])", re.IGNORECASE)
# With a tooltip's name, these mark the explanation rather than the term.
TOOLTIP_BODY = lazy_pattern(r"text|content|body|box|bubble|inner|desc|definition|popup|panel", re.IGNORECASE)
ICON = _any_of(r"([\w-]*[-_])?(icons?|ico) (material|google)-(icons?|symbols?)[\w-]* [\w-]*ligature[\w-]*")
PERMALINK = lazy_pattern(r"anchor|headerlink|permalink|hash-link|header-link|heading-link|editsection", re.IGNORECASE)
