"""What each HTML tag means for cutting a page into blocks."""

import numpy as np
from numpy.typing import NDArray

# Tags that end a block. Any other, known or not, is inline, as in a browser.
_BREAKING = """
    html head body address article aside blockquote caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav noscript ol p pre
    section summary table tbody td tfoot th thead tr ul
"""
# Never text, and never part of the content.
_SKIPPED = """
    script style template title meta link base svg canvas map select datalist textarea input noframes noembed
    img picture
"""
# Not text either, but kept where they stand inside the content.
_MEDIA = "iframe video audio object embed"
# Inline tags that the model or a rule asks about.
_OTHER = "a br b strong i em code time button label small span cite sup font math"

NAMES = ["", *_BREAKING.split(), *_SKIPPED.split(), *_MEDIA.split(), *_OTHER.split()]
CODE = {name: code for code, name in enumerate(NAMES)}


def tag_set(names: str) -> NDArray[np.bool_]:
    """A table that says, for each tag's code, whether it is one of `names`."""
    table = np.zeros(len(NAMES), dtype=bool)
    table[[CODE[name] for name in names.split()]] = True
    return table


BREAKING = tag_set(_BREAKING)
MEDIA = tag_set(_MEDIA)
TEXTLESS = tag_set(_SKIPPED) | MEDIA
HEADING = tag_set("h1 h2 h3 h4 h5 h6")
