"""Reduce each formula, however it was typeset, to its TeX."""

import json
import re
from urllib.parse import unquote, unquote_plus

from lxml.html import HtmlElement

from ..element_text import text_before
from ..patterns import lazy_pattern
from .mathml import mathml_to_tex
from .roles import ElementRole, ElementsByRole
from .tags import BLOCK_TAGS, FORMULA
from .tree import FindTags, classes, erase, is_blank, outermost, parse_fragment, rewrite, text_of

_SOURCE_ATTRIBUTES = ("data-tex", "data-latex", "data-formula", "data-math", "data-expr", "alttext")
_DELIMITED = lazy_pattern(r"\$\$(.+)\$\$|\\\[(.+)\\\]|(\\begin\{.+\})|\\\((.+)\\\)|\$(.+)\$", re.DOTALL)
_TYPESET_TAGS = ("math", "mml:math", "mjx-container")
_TYPESET_CLASS = lazy_pattern(r"(?<!\S)(?:katex(?:-display)?|MathJax\w*|MJXc-display|mwe-math-element)(?!\S)")
_MOST_WRAPPERS = 4
_DISPLAY_GROUPS = 3
_LONGEST_URL = 4000
_DISPLAY_CLASS = lazy_pattern(r"display|block|formuladsp|ltx_equation", re.IGNORECASE)
_SAYS_TEX = lazy_pattern(r"katex|ztext|math-tex|\b(?:inline|display)\b|math-(?:inline|display|block)")
_TEX_SIGN = lazy_pattern(r"\\[A-Za-z]|[_^=]")
_TEX_IN_URL = lazy_pattern(
    r"latex\.php\?(?:.*&)?latex=(?P<form>[^&]+)|/equation\?tex=(?P<zhihu>[^&]+)|[?&]cht=tx&(?:.*&)?chl=(?P<chart>[^&]+)"
    r"|/render/math\?math=(?P<github>[^&]+)|/math\?formula=(?P<formula>[^&]+)"
    r"|(?:codecogs\.com/[\w.]+|m(?:ime|ath)tex\.cgi)\?(?P<raw>.+)"
)
_RENDERING_HINTS = lazy_pattern(r"\\(?:inline|dpi\{\d+\}|bg[_{]\w+\}?|fn_\w+)\s*")
_STYLE_WRAPPER = lazy_pattern(r"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)
_COMMENT = lazy_pattern(r"(?<!\\)%.*")
_CDATA = lazy_pattern(r"%? ?<!\[CDATA\[|%? ?\]\]>")
_MATHJAX_OUTPUT = lazy_pattern(r"MathJax|MJXc-display")


def find_formulas(tagged: FindTags, by_role: ElementsByRole) -> list[HtmlElement]:
    return outermost(_candidates(tagged, by_role))


def _candidates(tagged: FindTags, by_role: ElementsByRole) -> list[HtmlElement]:
    scripts = [script for script in tagged("script") if script.get("type", "").startswith("math/")]
    return [*filter(_may_be_one_formula, by_role[ElementRole.FORMULA]), *scripts, *filter(_tex_in_url, tagged("img"))]


def _may_be_one_formula(element: HtmlElement) -> bool:
    """`math` and `equation` also name sections and pages."""
    if element.tag in ("body", "article", "main", "a", "li", "table", "ul", "ol"):
        return False
    if element.tag not in BLOCK_TAGS or "data-formula" in element.attrib:
        return True
    parts = element.iterdescendants("p", "h2", "h3", "li", "math")
    return next(parts, None) is None or next(parts, None) is None


def repair_formulas(root: HtmlElement, by_role: ElementsByRole) -> None:
    """Outermost first. Where a wrapper holds more than one formula, those within it are tried next."""
    waiting = _candidates(root.iter, by_role)
    for _ in range(_MOST_WRAPPERS):
        done: set[HtmlElement] = set()
        for element in outermost(waiting):
            inside = list(element.iter())
            if _has_source_after(element):
                erase(element)
            elif not _repair(element):
                inside = [element]
            done.update(inside)
        waiting = [element for element in waiting if element not in done]


def _repair(element: HtmlElement) -> bool:
    source = _source(element)
    if not source:
        return False
    tex, is_display = undelimited(source)
    set_formula(element, tex, is_display=is_display or _is_display(element))
    return True


def set_formula(element: HtmlElement, tex: str, *, is_display: bool) -> None:
    lines, _, last_line = tex.rpartition("\n")  # on one line, a comment would hide all that follows it
    tex = f"{_COMMENT.sub('', lines)} {last_line}".strip()
    tex += " {}" if (len(tex) - len(tex.rstrip("\\"))) % 2 else ""  # or it would escape the closing `$`
    rewrite(element, FORMULA, tex, display="block" if is_display else "inline")


def undelimited(source: str) -> tuple[str, bool]:
    """The TeX within its delimiters, and whether they set it on a line of its own."""
    source = _CDATA.sub("", source).strip() if "CDATA" in source else source.strip()
    if wrapped := _STYLE_WRAPPER.fullmatch(source):
        return wrapped[1], False
    if (match := _DELIMITED.fullmatch(source)) and match.lastindex:
        return match[match.lastindex], match.lastindex <= _DISPLAY_GROUPS
    return source, False


def _has_source_after(element: HtmlElement) -> bool:
    """MathJax 2 puts a preview and its output before the script that holds the source."""
    current = element
    for _ in range(2):
        following = current.getnext()
        if following is None or not is_blank(current.tail) or not _MATHJAX_OUTPUT.search(current.get("class", "")):
            return False
        if following.tag == "script":
            return following.get("type", "").startswith("math/") and not is_blank(following.text)
        if "MathJax_Preview" in classes(current) and _MATHJAX_OUTPUT.search(following.get("class", "")):
            return True
        current = following
    return False


def _source(element: HtmlElement) -> str | None:
    if element.tag == "script":
        kind, text = element.get("type", ""), element.text or ""
        if not kind.startswith("math/"):
            return None
        return mathml_to_tex(parse_fragment(text)) if "mml" in kind else text
    if element.tag == "img":
        return _picture_source(element)
    for name in _SOURCE_ATTRIBUTES:
        if (value := element.get(name)) and value not in ("inline", "block", "display", "true"):
            return value
    if not _holds_only_its_formula(element):
        return None
    for annotation in element.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower() and not is_blank(annotation.text):
            return annotation.text
    for script in element.iter("script"):
        if source := _source(script):
            return source
    for math in element.iter("math", "mml:math"):
        return math.get("alttext") or mathml_to_tex(math)
    for each in element.iter("span", "div"):
        if mathml := each.get("data-mathml"):
            return mathml_to_tex(parse_fragment(mathml))
    for output in element.iter("mjx-math", "g"):
        return output.get("data-latex") or mathml_to_tex(output)
    for picture in element.iter("img"):
        return _picture_source(picture)
    return _source_in_settings(element) or _source_as_text(element)


def _holds_only_its_formula(element: HtmlElement) -> bool:
    """A typesetter's element holds several forms of one formula. Any other may hold words, or more formulas."""
    if element.tag in _TYPESET_TAGS or _TYPESET_CLASS.search(element.get("class", "")):
        return True
    forms = outermost(element.iter("math", "mjx-container", "img", "script"))
    return not forms or (len(forms) == 1 and text_of(forms[0]) == text_of(element))


def _source_in_settings(element: HtmlElement) -> str | None:
    try:
        expression = json.loads(element.get("data-attrs", "")).get("persistentExpression")
    except (ValueError, AttributeError, RecursionError):
        return None
    return f"$${expression}$$" if isinstance(expression, str) and expression else None


def _source_as_text(element: HtmlElement) -> str | None:
    text = element.text_content().strip()
    if element.tag == "d-math":
        return text
    if (match := _DELIMITED.fullmatch(text)) and not re.search(
        r"\\[)\]](?![a-z])|(?<!\\)\$", match[match.lastindex or 0]
    ):
        return text
    is_plain = all(child.tag in ("code", "br") for child in element) and "$" not in text and "\\(" not in text
    names = element.get("class", "")
    says_tex = _SAYS_TEX.search(names) or element.tag in ("code", "pre") or re.search(r"[\\^]|_\{", text)
    return text if is_plain and says_tex and (_TEX_SIGN.search(text) or "math" in names or "katex" in names) else None


def _tex_in_url(picture: HtmlElement) -> str | None:
    url = picture.get("src", "")[:_LONGEST_URL]
    is_candidate = "?" in url and ("tex" in url or "math" in url or "cht=tx" in url or "codecogs" in url)
    match = _TEX_IN_URL.search(url) if is_candidate else None
    if not match or not match.lastgroup:
        return None
    if match.lastgroup == "raw":
        return _RENDERING_HINTS.sub("", unquote(match["raw"]).replace("&space;", " ").replace("&plus;", "+"))
    return unquote_plus(match[match.lastgroup])


def _picture_source(picture: HtmlElement) -> str | None:
    alt = picture.get("alt", "").strip()
    is_prose = re.search(r"[A-Za-z]{3,} [A-Za-z]{2,} [A-Za-z]{2,}", alt) and "\\" not in alt
    is_tex = not is_prose and (_TEX_SIGN.search(alt) or re.search(r"tex|mwe-math|ql-img", picture.get("class", "")))
    is_file_name = re.search(r"\.(?:png|gif|jpe?g|svg)$", alt, re.IGNORECASE)
    return _tex_in_url(picture) or (alt if is_tex and not is_file_name else None)


def _is_display(element: HtmlElement) -> bool:
    if "inline" in element.get("class", "").lower() and "mwe-math" not in element.get("class", ""):
        return False
    for each in (element, *element[:2], *element.iter("math", "script", "mjx-container")):
        if each.get("display") in ("block", "true") or "mode=display" in each.get("type", ""):
            return True
        if _DISPLAY_CLASS.search(each.get("class", "")) or each.get("data-display") == "true" or "block" in each.attrib:
            return True
    parent = element.getparent()
    is_alone = element.getprevious() is None and element.getnext() is None
    is_alone = is_alone and is_blank(text_before(element)) and not (element.tail or "").strip(" \n.,")
    # MediaWiki's authors set a formula apart by indenting it.
    return element.tag in BLOCK_TAGS or (is_alone and parent is not None and parent.tag in ("dd", "center"))
