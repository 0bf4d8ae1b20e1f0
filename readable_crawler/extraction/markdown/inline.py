"""The markdownify converter for inline elements. Each method returns part of a draft: see `escaping`."""

from typing import Any

from bs4.element import NavigableString, Tag
from markdownify import MarkdownConverter

from ..patterns import lazy_pattern
from ..standardize.tags import FORMAT_TAGS
from .emphasis import DELETED, EM, STRONG
from .escaping import BREAK, escape_label, escape_tex, link_destination, link_label, markup

_Base: Any = MarkdownConverter  # its type stub leaves out the methods that a subclass extends

_INLINE_TAGS = frozenset({"a", "br", "img", "span", *FORMAT_TAGS.values()})
_AUTOLINK = lazy_pattern(r"https?://[^\s<>\\|`%]+")  # a renderer would show `%20` as a space


def attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name, ""))


def first_child(tag: Tag) -> Tag | None:
    return next((child for child in tag.contents if isinstance(child, Tag)), None)


class InlineConverter(_Base):  # type: ignore[misc]
    def process_tag(self, node: Tag, parent_tags: set[str]) -> str:
        """Within a run of inline content there is no white space to drop, and no blank line to merge."""
        for child in node.contents:
            if isinstance(child, Tag) and child.name not in _INLINE_TAGS:
                return str(super().process_tag(node, parent_tags))
        within = parent_tags | {"pre"} if node.name == "pre" else parent_tags
        text = "".join([self.process_element(child, within) for child in node.contents])
        convert = self.get_conv_fn_cached(node.name)
        return str(convert(node, text, parent_tags=parent_tags)) if convert else text

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        """The layout has collapsed the white space, and text is escaped later, a whole paragraph at a time."""
        return str(el)

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return STRONG.around(text)

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return EM.around(text)

    def convert_del(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return DELETED.around(text)

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return BREAK

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "pre" in parent_tags else markup(super().convert_code(el, text, parent_tags))

    convert_kbd = convert_code

    def _convert_to_html(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return markup(f"<{el.name}>") + text + markup(f"</{el.name}>")

    convert_sub = convert_mark = convert_ins = convert_ruby = convert_rt = convert_rp = _convert_to_html

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        link = first_child(el)
        if link and attribute(link, "role") == "doc-noteref" and (number := link.string or "").isdecimal():
            return markup(f"[^{number}]")
        return self._convert_to_html(el, text, parent_tags)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = attribute(el, "href")
        if not url:
            return text
        if text == url and _AUTOLINK.fullmatch(url):
            return markup(f"<{url}>")
        return markup("[") + link_label(text) + markup(f"]({link_destination(url)})")

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        url = attribute(el, "src")
        return markup(f"![{escape_label(attribute(el, 'alt'))}]({link_destination(url)})") if url else ""

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return markup(f"${escape_tex(text[1:-1])}$") if el.has_attr("data-math") else text
