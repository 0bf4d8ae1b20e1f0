"""Keep a page's text from being read as markup, with no more backslashes than that takes.

Whether a character needs escaping depends on its neighbours and on the rest of its paragraph. So inline
elements are first converted to a draft, in which control characters set our markup apart from the page's text
(parsing has removed the page's own), and `finish` then escapes the whole paragraph at once.
"""

import re
from urllib.parse import quote

from ..patterns import lazy_pattern
from .emphasis import EMPHASIS_MARKS, shift_punctuation, write_emphasis

BREAK = "\x06"
_START, _END = "\x02", "\x03"
_MARKUP = f"{_START}[^{_END}]*{_END}"
_OURS = f"{_START}{_END}{BREAK}{EMPHASIS_MARKS}"

# Obsidian's own syntax, where many notes end up: a %%comment%%, a #tag, and ==highlighting==. [[Links]] are below.
_OBSIDIAN = rf"%%+ | \#(?<![\w&/]\#)(?=\d*+[^\s!-,.:-@\[-^`{{-~{_OURS}]) | ==+"
_ANYTHING_SPECIAL = lazy_pattern(rf"[\\`*_~$<&\[\]%#={_OURS}]")
_SPECIAL = lazy_pattern(
    rf"""{_MARKUP}
    | \*+ | _+ | ~+ | [`$\[\]] | {_OBSIDIAN}
    | \\(?=[!-/:-@\[-`{{-~{_OURS}]|$)
    | <(?=[A-Za-z/!?{_OURS}]|[^\s<>@]{{1,64}}@)
    | &(?=\#?\w{{1,32}};)
    | [!^](?={_START}\[) | \^(?=\[)
    | \((?<=\]{_END}\() | :(?<=\]{_END}:)""",
    re.VERBOSE,
)
_SPECIAL_IN_TEXT = lazy_pattern(r"[\\`*_~$<&\[\]^#]|%%|==")
_SPECIAL_IN_LABEL = lazy_pattern(rf"[\\`*\[\]~$] | (?<![^\W_])_ | _(?![^\W_]) | {_OBSIDIAN}", re.VERBOSE)
_SPLIT_AT_MARKUP = lazy_pattern(f"({_MARKUP})")
_BRACKET = lazy_pattern(r"[\[\]]")
_LINK_LIKE = lazy_pattern(rf"\][(\[{_START}]|\[[\[\^{_START}]|(?:^|{BREAK})\[(?:[ xX]\]|!)|\]:")
_UNDERSCORES = lazy_pattern(r"(?<![^\W_])(?<!_)_|_(?!\w)")
_CLOSING_DOLLAR = lazy_pattern(rf"\S\$(?!\d)|[{_OURS}]\$")  # Pandoc's rule, which spares prices
_OPENING_DOLLAR = lazy_pattern(r"\$\S")
_BLOCK_START = lazy_pattern(
    r"""\#{1,6}(?:\ |$) | > | [-+*:](?:\ |$) | ~~~ | ``` | \$\$
    | =+$ | [-|:\ ]+$ | [*\ ]+$ | [_\ ]+$
    | (?P<number>\d{1,9})[.)](?:\ |$)""",
    re.VERBOSE | re.ASCII,
)
_CLOSING_HASHES = lazy_pattern(r"(?<![^ ])#+$")
_UNSAFE_IN_DESTINATION = lazy_pattern(r"[\s\x00-\x1f\x7f<>\\|`]")
_FLAT_PARENTHESES = lazy_pattern(r"[^()]*(?:\([^()]*\)[^()]*)*")
_ENTITY_START = lazy_pattern(r"&(?=#?\w{1,32};)")
# TeX ignores these spaces; without them, a renderer that knows no formulas would see HTML or a link.
_MARKUP_IN_TEX = lazy_pattern(r"<(?=[/!?]|[A-Za-z][\w+.-]*(?:[:/>]|\s+[A-Za-z_:/>]))|\](?=[(:])|\[(?=\^)")


def markup(text: str) -> str:
    """Part of a draft that `finish` leaves as it is."""
    return f"{_START}{text}{_END}"


def link_label(draft: str) -> str:
    if "[" not in draft and "]" not in draft:
        return draft
    pieces = _SPLIT_AT_MARKUP.split(draft)
    pieces[::2] = [_BRACKET.sub(lambda match: markup("\\" + match[0]), piece) for piece in pieces[::2]]
    return "".join(pieces)


def finish(draft: str, line_break: str = "  \n", *, starts_block: bool = True) -> str:
    """The Markdown for the draft of one paragraph, heading or cell."""
    if "\n" not in draft and not _ANYTHING_SPECIAL.search(draft):
        return _escape_line_start(draft) if starts_block else draft
    # Two code spans side by side would run together.
    draft = _escape(shift_punctuation(draft)).replace(f"`{_END}{_START}`", "`<!-- -->`")
    if starts_block:
        draft = BREAK.join([_escape_line_start(line) for line in draft.split(BREAK)])
    draft = draft.replace(_START, "").replace(_END, "").replace(BREAK, "\n" if starts_block else line_break)
    return write_emphasis(draft).replace("\n", line_break)


def finish_heading(draft: str) -> str:
    return _CLOSING_HASHES.sub(r"\\\g<0>", finish(draft, " ", starts_block=False))


def escape_text(text: str) -> str:
    """Plain text as one line of Markdown that renders to the same text, in a heading or in a link's label."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return finish_heading(link_label(line))


def escape_label(text: str) -> str:
    """A picture's description. It stands among other markup, so a lone delimiter is escaped too."""
    text = _ENTITY_START.sub("&amp;", text).replace("<", "&lt;")
    return _SPECIAL_IN_LABEL.sub(lambda match: ("\\" + match[0][0]) * len(match[0]), text)


def link_destination(url: str) -> str:
    """A URL as it is written between the parentheses of a link or picture."""
    url = _UNSAFE_IN_DESTINATION.sub(lambda match: quote(match[0]), url)
    if not _FLAT_PARENTHESES.fullmatch(url):
        url = url.replace("(", "%28").replace(")", "%29")
    return _ENTITY_START.sub("&amp;", url)


def escape_tex(tex: str, *, own_line: bool = False) -> str:
    tex = _MARKUP_IN_TEX.sub(r"\g<0> ", tex).replace("`", "‘")
    return "{}" + tex if own_line and (_BLOCK_START.match(tex) or tex.startswith("<")) else tex


def _escape(draft: str) -> str:
    text = _SPLIT_AT_MARKUP.sub(_START, draft) if _START in draft else draft
    if not (_SPECIAL_IN_TEXT.search(text) or f"!{_START}" in text or f"]{_END}" in draft):
        return draft  # as with most paragraphs, whose only special characters are those of their links
    harmless = _harmless_characters(draft, text)

    def escaped(match: re.Match[str]) -> str:
        found = match[0]
        first = found[0]
        if first == _START or first in harmless:
            return found
        if first in "*_~=":
            before, after = draft[match.start() - 1 : match.start()], draft[match.end() : match.end() + 1]
            if before == after == " " or (first == "_" and before.isalnum() and after.isalnum()):
                return found
        # Some renderers know no backslash before these two.
        return {"<": "&lt;", "&": "&amp;"}.get(first) or ("\\" + first) * len(found)

    return _SPECIAL.sub(escaped, draft)


def _harmless_characters(draft: str, text: str) -> str:
    """The delimiters that have nothing to pair with. `text` is the draft without our markup."""
    harmless = "" if _LINK_LIKE.search(text) else "[]"
    harmless += "" if draft.count("==") > 1 else "="
    has_emphasis = any(mark in text for mark in EMPHASIS_MARKS)
    for delimiter in "*_~`$":
        if delimiter not in text:
            continue
        if draft.count(delimiter) != text.count(delimiter) and delimiter in "`$*":
            continue
        if delimiter == "$":
            opening = _OPENING_DOLLAR.search(text)
            can_pair = opening is not None and _CLOSING_DOLLAR.search(text, opening.start()) is not None
        elif delimiter == "`":
            can_pair = text.count("`") > 1
        elif delimiter == "_":
            can_pair = len(_UNDERSCORES.findall(text)) > 1
        else:
            pieces = [piece for piece in f"\n{text}\n".split(delimiter) if piece]
            first = next((index for index, piece in enumerate(pieces) if index and not piece[0].isspace()), len(pieces))
            can_pair = has_emphasis or any(not piece[-1].isspace() for piece in pieces[first:-1])
        harmless += "" if can_pair else delimiter
    return harmless


def _escape_line_start(line: str) -> str:
    match = _BLOCK_START.match(line)
    if not match:
        return line
    if number := match["number"]:
        return f"{number}\\{line[len(number) :]}"
    return "\\" + line
