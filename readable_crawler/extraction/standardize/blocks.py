"""Write a shallow tree of blocks as valid HTML, with each item, cell and term in a parent that may hold it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..patterns import lazy_pattern
from .tags import HEADING_TAGS

# These hold one run of inline HTML, and no block.
LEAF_TAGS = frozenset({*HEADING_TAGS, "p", "dt", "caption"})
_PARENT_OF = {"li": "ul", "dt": "dl", "dd": "dl"}
# A first run of text needs no <p> in these, if only such blocks follow it.
_BARE_BEFORE: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("td", "th", "dd", "summary", "figcaption"), ()),
    "li": ("ul", "ol"),
    "figure": ("figcaption",),
}
_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")  # Hebrew, Arabic and their neighbours
_LEAST_RIGHT_TO_LEFT_SHARE = 1 / 3  # of a block's words; names and technical terms are often in Latin letters
_WORD = lazy_pattern(r"[^\W\d]+")
_CODE_OR_TAG = lazy_pattern(r"<code[^>]*>[^<]*|<[^>]*>|&\w+;")


@dataclass(slots=True)
class Block:
    tag: str
    attributes: str = ""
    children: list["Block | str"] = field(default_factory=list)  # a string is a run of inline HTML
    number: int | None = None  # of a list's first item, or of an item that states its own


def _tag_of(child: Block | str) -> str:
    return "" if isinstance(child, str) else child.tag


def normalize(block: Block) -> list[Block | str]:
    """What a finished block becomes in its parent: itself, several blocks, its content or nothing."""
    if block.tag in LEAF_TAGS:
        return [block] if block.children else []
    if block.tag in ("td", "th"):
        block.children = _wrap_stray_items(block.children)
        return [block]
    if not block.children:
        return []
    if block.tag in ("ul", "ol"):
        return _normalize_list(block)
    if block.tag in ("table", "tr"):
        return _normalize_table(block)
    block.children = _wrap_stray_items(block.children)
    tags = [_tag_of(child) for child in block.children]
    if block.tag == "dl" or (block.tag == "details" and tags == ["summary"]):
        return block.children
    if block.tag == "figure" and "figcaption" not in tags and any(tags):
        return block.children
    if block.tag == "blockquote" and tags == ["blockquote"] and block.attributes:
        inner = block.children[0]
        block.children = inner.children if isinstance(inner, Block) and not inner.attributes else [inner]
    return [block]


def _wrap_stray_items(children: list[Block | str]) -> list[Block | str]:
    if len(children) == 1 and isinstance(children[0], str):
        return children
    wrapped: list[Block | str] = []
    for parent, group in groupby(children, lambda child: _PARENT_OF.get(_tag_of(child))):
        members = list(group)
        wrapped += [Block(parent, children=members)] if parent else members
    return wrapped


def _normalize_list(block: Block) -> list[Block | str]:
    """A list directly in a list joins the item before it. Other strays, and jumps in numbering, split the list."""
    normalized: list[Block | str] = []
    current: Block | None = None
    number = 1 if block.number is None else block.number
    for child in block.children:
        if isinstance(child, Block) and child.tag == "li":
            if block.tag == "ol" and child.number not in (None, number):
                current, number = None, child.number or 0
            if current is None:
                start = f' start="{number}"' if block.tag == "ol" and number != 1 else ""
                normalized.append(current := Block(block.tag, start))
            current.children.append(child)
            number += 1
        elif current and _tag_of(child) in ("ul", "ol") and isinstance(item := current.children[-1], Block):
            item.children.append(child)
        else:
            normalized.append(child)
            current = None
    return normalized


def _normalize_table(block: Block) -> list[Block | str]:
    """As in a browser, what stands in a table but in no cell comes before it."""
    own = ("td", "th") if block.tag == "tr" else ("caption", "tr")
    strays = [child for child in block.children if _tag_of(child) not in own]
    parts = [child for child in block.children if isinstance(child, Block) and child.tag in own]
    if block.tag == "tr":
        return [*strays, Block("tr", children=[*parts])] if parts else strays
    captions = [run for part in parts if part.tag == "caption" for run in part.children if isinstance(run, str)]
    rows = [part for part in parts if part.tag == "tr"]
    if not any(cell.children for row in rows for cell in row.children if isinstance(cell, Block)):
        return [*strays, *captions]
    head = 0
    while head < len(rows) - 1 and all(_tag_of(cell) == "th" for cell in rows[head].children):
        head += 1
    sections: dict[str, Sequence[Block | str]] = {
        "caption": [" ".join(captions)] if captions else [],
        "thead": rows[:head],
        "tbody": rows[head:],
    }
    return [*strays, Block("table", children=[Block(tag, children=[*rest]) for tag, rest in sections.items() if rest])]


def write_blocks(children: list[Block | str]) -> str:
    """The HTML of a whole article's blocks, one to a line."""
    kept: list[Block | str] = []
    for child in _wrap_stray_items(children):
        if _tag_of(child) == "section" and kept and _tag_of(kept[-1]) == "hr":
            kept.pop()
        if _tag_of(child) != "hr" or (kept and _tag_of(kept[-1]) != "hr"):
            kept.append(child)
    if kept and _tag_of(kept[-1]) == "hr":
        kept.pop()
    return "\n".join([_with_direction(_write(child, "")) for child in kept])


def _with_direction(html: str) -> str:
    """Mark a block as right-to-left by its own script, since pages declare that anywhere, often in a style sheet."""
    if html.isascii() or html.startswith("<pre") or not _RIGHT_TO_LEFT.search(html):
        return html
    words = _WORD.findall(_CODE_OR_TAG.sub(" ", html))
    if sum(1 for word in words if _RIGHT_TO_LEFT.match(word)) < _LEAST_RIGHT_TO_LEFT_SHARE * len(words):
        return html
    return html.replace(">", ' dir="rtl">', 1).replace("<pre>", '<pre dir="ltr">')


def _write(block: Block | str, parent: str) -> str:
    if isinstance(block, str):
        return f"<p>{block}</p>"
    tag, children = block.tag, block.children
    if tag == "hr":
        return "<hr>"
    if tag == "summary" and parent != "details":
        return "".join([_write(child, "") for child in children])
    lead = ""
    if children and isinstance(first := children[0], str):
        followers = _BARE_BEFORE.get(tag)
        is_bare = followers is not None and all(_tag_of(child) in followers for child in children[1:])
        if is_bare or tag in LEAF_TAGS or tag == "pre":
            lead, children = first, children[1:]
    return f"<{tag}{block.attributes}>{lead}{''.join([_write(child, tag) for child in children])}</{tag}>"
