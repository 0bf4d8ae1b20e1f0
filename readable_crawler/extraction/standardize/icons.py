"""Icons: their names are no part of a sentence, but an icon alone in a table cell is that cell's value."""

from lxml.html import HtmlElement

from ..memo import Memo
from ..parsing import writable
from ..patterns import lazy_pattern
from ..visibility import is_invisible
from .class_names import ICON, LONGEST
from .source import SourcePage
from .tree import ancestors, is_blank, is_small, text_of

CELL_VALUE = "data-readable-value"  # on a cell: what its icon says

ICON_TAGS = ("mat-icon", "md-icon", "v-icon")
_ICON_FONT = lazy_pattern(r"font-family:[^;]*(?:Icons|Symbols)")
# An icon font draws either a character for private use, or a name such as `arrow_forward`.
_GLYPH = lazy_pattern(r"\s*(?:(?=\d*_?[a-z])[a-z\d_]{3,40}|[\ue000-\uf8ff])\s*")
_TICK = "check(?:mark|ed)?|tick|yes|done|true|(?<!un)(?<!not.)(?:supported|available|included)"
_CROSS = "times|x(?:mark)?|cross|close|clear|cancel|no|false|(?:un|not.)(?:supported|available|included)"
_TICK_OR_CROSS = lazy_pattern(rf"(?<![a-z])(?:(?P<cross>{_CROSS})|{_TICK})(?![a-z\d]|-(?:wrap|border|padding|\d))")
_FILE_ENDING = lazy_pattern(r"\.(?:png|gif|svg|jpe?g|webp)$")
_MOST_ICON_ELEMENTS = 20
_LONGEST_LABEL = 60
_HAS_ICON_CLASS = Memo(lambda names: any(ICON.fullmatch(name[:LONGEST]) for name in names.lower().split()))


def is_font_icon(element: HtmlElement) -> bool:
    """Whether the element's text is what an icon font draws as a picture."""
    if len(element) or element.tag in ("a", "code", "p", "li", "td") or not _GLYPH.fullmatch(element.text or ""):
        return False
    is_named = element.tag in ICON_TAGS or _HAS_ICON_CLASS[element.get("class", "")]
    if not is_named and element.tag not in ("i", "span"):
        return False
    is_drawn = is_named or _ICON_FONT.search(element.get("style", "")) is not None
    is_drawn = is_drawn or (element.tag == "i" and element.get("aria-hidden") == "true")
    return is_drawn and not any(each.tag == "code" for each in ancestors(element, 2))


def read_icon_cells(tree: HtmlElement, page: SourcePage) -> None:
    """Note on each cell without text what the page's icon in it says. Selection has removed the icon by now."""
    for cell in tree.iter("td", "th"):
        if not is_blank(cell.text) or not is_small(original := page.original(cell), _MOST_ICON_ELEMENTS):
            continue
        glyphs = "".join(each.text or "" for each in cell.iter() if is_font_icon(each)).strip()
        if text_of(cell) == glyphs and (value := _value(original, has_picture=cell.find(".//img") is not None)):
            cell.set(CELL_VALUE, writable(value))


def _value(cell: HtmlElement, *, has_picture: bool) -> str | None:
    """The icon's label, or else the sign that its names stand for. A picture that was kept gives way only to a sign."""
    parts = [each for each in cell.iter() if each.tag not in ("script", "style")]
    labels = [each.get(name, "") for name in ("aria-label", "alt", "title", "data-tooltip") for each in parts]
    labels += [text_of(each) for each in parts[1:] if each.tag == "title" or is_invisible(each)]
    labels = [_FILE_ENDING.sub("", each) for each in labels]  # a wiki describes a picture by its file's name
    label = next((text for each in labels if 0 < len(text := " ".join(each.split())) <= _LONGEST_LABEL), None)
    glyph = next(((each.text or "").strip() for each in parts if is_font_icon(each)), "")
    files = [each.get("src", "").rpartition("/")[2].rpartition(".")[0] for each in parts if each.tag == "img"]
    if has_picture:
        is_sign = any(_TICK_OR_CROSS.fullmatch(name.lower().removeprefix("icon-")) for name in (*files, label or ""))
        if not is_sign:
            return None
    names = [each.get(name, "") for each in reversed(parts) for name in ("class", "data-icon", "name", "data-testid")]
    names += [value.partition("#")[2] for each in parts if each.tag == "use" for value in each.values()]
    sign = _TICK_OR_CROSS.search(" ".join([glyph, *files, *names]).lower())
    return label or (sign and ("✗" if sign["cross"] else "✓")) or (glyph if glyph.isascii() else None)
