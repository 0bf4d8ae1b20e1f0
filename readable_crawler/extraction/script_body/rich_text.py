"""Write a body that is stored as data as HTML: a string of HTML, Markdown or plain text, or an editor's blocks.

Editors and content systems differ in their names but share one shape: a node has a type, and text or children.
"""

from html import escape
from typing import Any

from ..class_words import name_words
from ..patterns import lazy_pattern

_MARKUP = lazy_pattern(r"(?i)</(?:p|div|h[1-6]|li|a|em|strong|b|i|span|code)>|<(?:p|br|img)\b[^<>]*>")
_BLOCK_MARKUP = lazy_pattern(r"(?i)<(?:p|div|h[1-6]|ul|ol|table|figure|blockquote|pre|br)\b")
_MARKDOWN = lazy_pattern(r"(?m)^(?:#{1,6} |```|[-*] |> )|\]\((?:https?:|/)|\*\*\w")
_LEVEL = lazy_pattern("[1-6]")
_TYPE_KEYS = ("nodeType", "listItem", "style", "type", "_type", "kind", "blockType", "__typename", "__component", "tag")
_TITLE_KEYS = ("heading", "subheading", "title")
_CHILD_KEYS = ("root", "children", "content", "blocks", "items", "paragraphs", "html", "text", "value", "body", "code")
_PROPERTY_KEYS = ("data", "attrs", "attributes", "props", "fields")
_TAG_OF_WORD = {
    word: tag
    for tag, words in {
        "": "ad ads advert advertisement related promo newsletter teaser recommended recommendations interstitial",
        "img": "image img picture photo figure",
        "li": "item listitem",
        "ol": "ol ordered numbered",
        "ul": "ul list unordered bullet bulleted",
        "h": "heading header subheading subhead subtitle headline crosshead h",
        "blockquote": "quote blockquote",
        "pre": "code pre codeblock",
        "a": "a link hyperlink",
        "strong": "strong bold b",
        "em": "em emphasis italic i",
        "br": "br break linebreak",
        "table": "table",
        "tr": "tr row",
        "td": "td th cell",
    }.items()
    for word in words.split()
}
# Where a type has several of these words, as `list-item` and `table-row` have, the first decides.
_TAG_ORDER = ("", "td", "tr", *dict.fromkeys(_TAG_OF_WORD.values()))
_PARAGRAPH_TYPES = ("paragraph", "normal", "block", "unstyled")
_LONGEST_URL = 2_000
_DEEPEST = 24


def is_node(value: Any) -> bool:
    """Whether this is the root of an editor's document."""
    return isinstance(value, dict) and ("root" in value or _type_of(value) in ("doc", "document", "root"))


class RichTextWriter:
    def __init__(self) -> None:
        self._room = 4 * 2**20  # characters; flattened data can name one node any number of times

    def write(self, body: Any) -> str:
        if not isinstance(body, str):
            return self._write(body, 0, inline=False)
        self._room -= len(body)
        if self._room < 0:
            return ""
        if _MARKDOWN.search(body) and not _BLOCK_MARKUP.match(body.lstrip()):
            from markdown_it import MarkdownIt  # slow to import, and rarely needed

            return str(MarkdownIt("commonmark").enable("table").render(body))
        if _BLOCK_MARKUP.search(body):
            return body
        return "".join(f"<p>{_as_html(line)}</p>" for line in body.splitlines() if line.strip())

    def _write(self, node: Any, depth: int, *, inline: bool, item_tag: str | None = None) -> str:
        self._room -= 16
        if self._room < 0 or depth > _DEEPEST:
            return ""
        if isinstance(node, str):
            self._room -= len(node)
            return _as_html(node) if inline else self.write(node)
        if isinstance(node, list):
            parts = [self._write(each, depth + 1, inline=inline) for each in node]
            if item_tag:
                parts = [
                    part if part.startswith(f"<{item_tag}>") else f"<{item_tag}>{part}</{item_tag}>" for part in parts
                ]
            return "".join(parts)
        return self._write_node(node, depth, inline=inline) if isinstance(node, dict) else ""

    def _write_node(self, node: dict[str, Any], depth: int, *, inline: bool) -> str:
        kind = _type_of(node)
        for key in _PROPERTY_KEYS:
            node = node[key] | node if isinstance(node.get(key), dict) else node
        named = {_TAG_OF_WORD.get(word) for word in name_words(kind)}
        tag = next((each for each in _TAG_ORDER if each in named), None)
        children = next((node[key] for key in _CHILD_KEYS if node.get(key)), None)
        if tag == "":
            return ""
        if tag in ("img", "br"):
            return self._picture(node) if tag == "img" else "<br>"
        if tag == "pre" and isinstance(children, str):
            self._room -= len(children)
            return f"<code>{escape(children)}</code>" if inline else f"<pre>{escape(children)}</pre>"
        if tag == "h":
            level = _LEVEL.search(f"{kind} {_string(node, 'level', 'depth', 'tag')}")
            tag = f"h{level[0] if level else 2}"
        if tag is None and (
            kind.lower().endswith(_PARAGRAPH_TYPES) or kind == "p" or (_holds_runs(children) and not inline)
        ):
            # One string may be several paragraphs, and gets its own tags.
            tag = None if isinstance(children, str) and not inline else "p"
        item_tag = "li" if tag in ("ul", "ol") else None
        inner = self._write(children, depth + 1, inline=inline or tag is not None, item_tag=item_tag)
        heading = "" if inline else _string(node, *_TITLE_KEYS)  # of a section
        self._room -= len(heading)
        if tag == "a":
            return f'<a href="{escape(_string(node, "href", "url", "uri")[:_LONGEST_URL])}">{inner}</a>'
        html = f"<{tag}>{inner}</{tag}>" if tag and inner else inner
        return f"<h2>{_as_html(heading)}</h2>{html}" if heading else html

    def _picture(self, node: dict[str, Any]) -> str:
        file: dict[str, Any] = next(
            (node[key] for key in ("file", "image", "asset") if isinstance(node.get(key), dict)), {}
        )
        url, caption = _string(node | file, "src", "url"), _string(node, "caption")
        alt = _string(node, "alt", "alt_text", "altText")
        self._room -= len(url) + len(caption) + len(alt)
        picture = f'<img src="{escape(url)}" alt="{escape(alt)}"><figcaption>{_as_html(caption)}</figcaption>'
        return f"<figure>{picture}</figure>" if url else ""


def _type_of(node: dict[str, Any]) -> str:
    return _string(node, *_TYPE_KEYS)[:60]


def _string(node: dict[str, Any], *keys: str) -> str:
    return next((str(node[key]) for key in keys if type(node.get(key)) in (str, int) and node[key]), "")


def _holds_runs(children: Any) -> bool:
    """Whether these are the runs of one paragraph: text that has marks, such as bold, and no type of a block."""
    first = children[0] if isinstance(children, list) and children else None
    return isinstance(first, dict) and ("marks" in first or _type_of(first) == "span")


def _as_html(text: str) -> str:
    return text if _MARKUP.search(text) else escape(text, quote=False)
