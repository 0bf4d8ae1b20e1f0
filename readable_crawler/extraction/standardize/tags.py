"""Kinds of HTML tag, and the private tags by which a repair hands its result to the layout."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


FORMULA = "readable-formula"  # TeX as text; `display` is "block" or "inline"
EMBED = "readable-embed"  # holds one link; `kind` is "link" or "url"
CALLOUT = "readable-callout"  # `kind`
CALLOUT_TITLE = "readable-callout-title"
NOTE_MARK = "readable-note-mark"  # `note` is the note's id; the number as text
NOTE = "readable-note"  # `id`; `aside` if it is no part of the plain text
NOTES = "readable-notes"
SPEAKER = "readable-speaker"  # the line above a post of a thread

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = word_set("""
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre search section summary
    table tbody td tfoot th thead tr ul
""") | {EMBED, CALLOUT, CALLOUT_TITLE, NOTE, NOTES, SPEAKER}

# The one spelling of each kind of inline formatting. Other inline tags are unwrapped.
FORMAT_TAGS = {
    **{tag: tag for tag in word_set("strong em del ins u mark sub sup code kbd cite abbr ruby rt rp")},
    "b": "strong",
    "i": "em",
    "var": "em",
    "dfn": "em",
    "s": "del",
    "strike": "del",
    "tt": "code",
    "samp": "code",
}
