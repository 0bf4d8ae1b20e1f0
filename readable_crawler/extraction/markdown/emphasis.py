"""Write emphasis so that CommonMark reads it back.

`**` opens or closes only beside certain neighbours: `**注意：**请` stays literal. Punctuation at the edge moves
outside the emphasis where that is enough, and HTML tags are written where it is not.
"""

import re
import unicodedata
from typing import NamedTuple

from ..patterns import lazy_pattern


class Emphasis(NamedTuple):
    opening: str  # the control characters that stand for it in a draft
    closing: str
    delimiter: str
    tag: str

    def around(self, draft: str) -> str:
        return self.opening + draft + self.closing


STRONG = Emphasis("\x10", "\x11", "**", "strong")
EM = Emphasis("\x12", "\x13", "*", "em")
DELETED = Emphasis("\x14", "\x15", "~~", "del")
_KINDS = (STRONG, EM, DELETED)
_OPENING = "".join(kind.opening for kind in _KINDS)
_CLOSING = "".join(kind.closing for kind in _KINDS)
EMPHASIS_MARKS = _OPENING + _CLOSING

_AS_DELIMITERS = {mark: kind.delimiter for kind in _KINDS for mark in (kind.opening, kind.closing)}
_AS_TAGS = {kind.opening: f"<{kind.tag}>" for kind in _KINDS} | {kind.closing: f"</{kind.tag}>" for kind in _KINDS}
_STOPS = "[:.,;?…、。！，．：；？]+"
_BRACKETED = lazy_pattern(
    rf"([{_OPENING}]+)([“‘「『《〈【（])([^{EMPHASIS_MARKS}“‘「『《〈【（]+)([”’」』》〉】）])([{_CLOSING}]+)"
)
_STOPS_AFTER_OPENING = lazy_pattern(rf"([{_OPENING}](?<=\w.)[{_OPENING}]*)({_STOPS})(?=\w)")
_STOPS_BEFORE_CLOSING = lazy_pattern(rf"(?<=\w)({_STOPS})([{_CLOSING}]+)(?=\w)")
_CLOSING_BEFORE_WORD = lazy_pattern(rf"[{_CLOSING}]\w")
_MARK_RUN = lazy_pattern(f"[{_OPENING}]+|[{_CLOSING}]+")


def _has_emphasis(draft: str) -> bool:
    return STRONG.opening in draft or EM.opening in draft or DELETED.opening in draft


def shift_punctuation(draft: str) -> str:
    if not _has_emphasis(draft):
        return draft
    draft = _BRACKETED.sub(_with_brackets_outside, draft)
    draft = _STOPS_AFTER_OPENING.sub(r"\2\1", draft)
    return _STOPS_BEFORE_CLOSING.sub(r"\2\1", draft) if _CLOSING_BEFORE_WORD.search(draft) else draft


def _with_brackets_outside(match: re.Match[str]) -> str:
    neighbours = match.string[match.start() - 1 : match.start()] + match.string[match.end() : match.end() + 1]
    touches_word = any(map(str.isalnum, neighbours)) and len(match[1]) == len(match[5])
    return match.expand(r"\2\1\3\5\4") if touches_word else match[0]


def write_emphasis(draft: str) -> str:
    """Replace the marks. An outermost emphasis and all within it are written alike, as delimiters or as tags."""
    if not _has_emphasis(draft):
        return draft
    pieces = []
    written = depth = 0
    readable = True
    for run in _MARK_RUN.finditer(draft):
        marks = run[0]
        before, after = draft[run.start() - 1 : run.start()] or " ", draft[run.end() : run.end() + 1] or " "
        opens = marks[0] in _OPENING
        outside, inside = (before, after) if opens else (after, before)
        if len(marks) > 1 and (DELETED.opening in marks or DELETED.closing in marks):
            readable &= _flanks("~", outside) and _flanks(inside, "~")  # each is the other's neighbour
        else:
            readable &= _flanks(inside, outside)
        if opens:
            # Directly after another emphasis, or where it could close the one around it, it would be misread.
            readable &= before not in _CLOSING and not (depth and _flanks(before, after))
        depth += len(marks) if opens else -len(marks)
        if depth == 0:
            piece = draft[written : run.end()]
            for mark, written_as in (_AS_DELIMITERS if readable else _AS_TAGS).items():
                piece = piece.replace(mark, written_as)  # `translate` would look each character up
            pieces.append(piece)
            written, readable = run.end(), True
    return "".join(pieces) + draft[written:]


def _flanks(inside: str, outside: str) -> bool:
    """CommonMark's rule for a delimiter between these neighbours."""
    if inside.isspace():
        return False
    # Older parsers do not count symbols outside ASCII as punctuation, so on each side assume the worse reading.
    return not _is_punctuation(inside, "PS") or outside.isspace() or _is_punctuation(outside, "P")


def _is_punctuation(character: str, categories: str) -> bool:
    if character.isascii():
        return not character.isalnum() and not character.isspace()
    return unicodedata.category(character)[0] in categories
