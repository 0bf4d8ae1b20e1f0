"""Convert standardized HTML to Markdown."""

import re


def escape_text(text: str) -> str:
    """One line of plain text as Markdown that renders to the same text, for example in a heading."""
    return re.sub(r"[\\`*_\[\]<&#~$]", r"\\\g<0>", " ".join(text.split()))


def prefix_footnotes(markdown: str, prefix: str) -> str:
    """Turn each `[^n]` into `[^PREFIX-n]`, so that several articles can share one file."""
    return re.sub(r"(?<!\\)\[\^(\d+)\]", rf"[^{prefix}-\1]", markdown)
