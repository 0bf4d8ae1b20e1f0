"""What changed between two revisions: the words of the text, and the other fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from lxml import etree

from ...extraction.text import UNSPACED_CHARACTERS
from ..records import Record

_TOKEN = re.compile(rf"[{UNSPACED_CHARACTERS}]|[^\W{UNSPACED_CHARACTERS}]+(?:['’.,]\w+)*|\s+|.")
# Comparing takes time by the product of the two lengths. Past this, paragraphs are compared one with one.
_MOST_COMPARISONS = 4_000_000


class Edit(StrEnum):
    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"


class DiffPiece(NamedTuple):
    edit: Edit
    text: str


class FieldChange(NamedTuple):
    """For a list, such as the tags, `old` and `new` hold only what left it and what joined it."""

    name: str
    old: list[str]
    new: list[str]


@dataclass(frozen=True, slots=True)
class Changes:
    fields: list[FieldChange]
    paragraphs: list[list[DiffPiece]]  # all of the text, changed or not


def compare_revisions(old: Record, new: Record) -> Changes:
    before, after = _fields(old), _fields(new)
    fields = [
        FieldChange(name, _only_in(before.get(name), after.get(name)), _only_in(after.get(name), before.get(name)))
        for name in after | before
    ]
    return Changes([field for field in fields if field.old or field.new], list(_compare_texts(old, new)))


def _fields(record: Record) -> dict[str, list[object]]:
    images = record.get("images") or []
    html = etree.HTML(f"<p>{record.get('content_html') or ''}".encode("utf-8", "replace"), _parser())
    found = {
        "title": record["title"],
        "url": record["url"],
        **{name: value for name, value in record["metadata"].items() if name != "schema_org"},
        "complete": str(record["complete"]).lower(),
        "pictures": [image["url"] for image in images],
        "captions": [image.get("caption") for image in images],
        "links": [link.get("href") for link in html.iter("a") if not link.get("href", "#").startswith("#")],
    }
    return {name: value if isinstance(value, list) else [value] for name, value in found.items()}


def _parser() -> etree.HTMLParser:
    return etree.HTMLParser(encoding="utf-8", huge_tree=True)


def _only_in(these: list[object] | None, others: list[object] | None) -> list[str]:
    known = set(map(str, others or ()))
    return list(dict.fromkeys(str(value) for value in these or () if value and str(value) not in known))


def _compare_texts(old: Record, new: Record) -> Iterator[list[DiffPiece]]:
    before, after = ([line for line in each["text_content"].split("\n") if line.strip()] for each in (old, new))
    for action, left, right, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if action == "equal":
            yield from ([DiffPiece(Edit.SAME, line)] for line in before[left:right])
        else:
            yield from _into_paragraphs(_compare_passages(before[left:right], after[start:end]))


def _compare_passages(before: list[str], after: list[str]) -> Iterator[DiffPiece]:
    old, new = (_TOKEN.findall("\n".join(lines)) for lines in (before, after))
    if len(old) * len(new) <= _MOST_COMPARISONS:
        yield from _compare_words(old, new)
    elif len(before) > 1 and len(after) > 1:
        yield from _compare_passages(before[: len(before) // 2], after[: len(after) // 2])
        yield DiffPiece(Edit.SAME, "\n")
        yield from _compare_passages(before[len(before) // 2 :], after[len(after) // 2 :])
    else:
        yield from _compare_words(old, new, coarse=True)


def _compare_words(old: list[str], new: list[str], *, coarse: bool = False) -> Iterator[DiffPiece]:
    """Spaces match only next to matching words, so that a rewritten clause reads as one change."""
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=coarse)
    removed = added = ""
    for action, left, right, start, end in matcher.get_opcodes():
        text = "".join(old[left:right])
        if action == "equal" and text != " ":
            yield from (DiffPiece(Edit.REMOVED, removed), DiffPiece(Edit.ADDED, added), DiffPiece(Edit.SAME, text))
            removed = added = ""
        else:
            removed, added = removed + text, added + "".join(new[start:end])
    yield from (DiffPiece(Edit.REMOVED, removed), DiffPiece(Edit.ADDED, added))


def _into_paragraphs(pieces: Iterator[DiffPiece]) -> list[list[DiffPiece]]:
    paragraphs: list[list[DiffPiece]] = [[]]
    for edit, text in pieces:
        first, *others = text.split("\n")
        paragraphs[-1].append(DiffPiece(edit, first))
        paragraphs += [[DiffPiece(edit, line)] for line in others]
    return [kept for paragraph in paragraphs if (kept := [piece for piece in paragraph if piece.text])]
