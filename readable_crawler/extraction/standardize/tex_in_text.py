"""Find the TeX that a page leaves in its text, for a script to typeset."""

import re

from lxml import etree
from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from .formulas import set_formula, undelimited
from .tags import FORMULA
from .tree import FindTags

TYPESETS = "data-readable-typesets"  # on the root of a page that loads a typesetter

_TYPESETTERS = ("mathjax", "katex", "tex-chtml", "tex-svg", "tex-mml-chtml", "tex-mml-svg")
_ENVIRONMENTS = "equation|align|alignat|gather|multline|eqnarray"
# No body runs past another opening delimiter, so unclosed ones take linear time.
_TEX = lazy_pattern(
    rf"""(?<!\\)(?: \$\$ (?:[^$]|\$(?!\$))+ \$\$
    | \\\[ (?:[^\\]|\\[^\[\]])+ \\\]
    | \\\( (?:[^\\]|\\[^()])+ \\\)
    | \\begin\{{(?P<name>(?:{_ENVIRONMENTS})\*?)\}} (?:(?!\\begin\{{(?:{_ENVIRONMENTS})).)+? \\end\{{(?P=name)\}}
    | \$latex\s (?P<wordpress>[^$]+) \$
    | (?<![$0-9A-Za-z]) (?P<dollars>\$ (?![\s$]) [^$]+ (?<![\s\\]) \$) (?![\d$]) )""",
    re.VERBOSE | re.DOTALL,
)
_SURELY_TEX = lazy_pattern(r"\\[A-Za-z]{2}|[_^]\{|\b[A-Za-z][_^]\w\b")
_LIKELY_TEX = lazy_pattern(r"[\\_^=+<>]|^\s*[A-Za-z]\s*$")
_LITERAL_TAGS = ("pre", "code", "kbd", "samp", "tt", "script", "style", "textarea", FORMULA)
_MAY_HOLD_TEX = etree.XPath(r"descendant::text()[contains(., '$') or contains(., '\')]")
_MOST_LINES = 40


def may_hold_tex(text: str) -> bool:
    return "\\" in text or text.count("$") > 1


def loads_typesetter(tagged: FindTags) -> bool:
    sources = (each.get("src") or each.get("href") or (each.text or "")[:2000] for each in tagged("script", "link"))
    return any(map(" ".join(sources).lower().__contains__, _TYPESETTERS))


def repair_tex_in_text(page: HtmlElement) -> None:
    if not may_hold_tex(page.text_content()):
        return
    typesets = TYPESETS in page.attrib
    literal: set[HtmlElement] = set()
    for element in page.iter(*_LITERAL_TAGS):
        if element not in literal:
            literal.update(element.iter())
    for paragraph in page.iter("p", "div"):
        _join_lines(paragraph)
    for text in _MAY_HOLD_TEX(page):
        owner = text.getparent()
        if (owner.getparent() if text.is_tail else owner) not in literal:
            _split(owner, str(text), is_tail=text.is_tail, typesets=typesets)


def _join_lines(paragraph: HtmlElement) -> None:
    """Blog engines put a <br> at the end of each line, within a formula too."""
    if not (paragraph.text or "").lstrip().startswith(("$$", "\\[", "\\begin{")):
        return
    breaks = paragraph[: _MOST_LINES + 1]
    if breaks and len(breaks) <= _MOST_LINES and all(each.tag == "br" for each in breaks):
        text = "\n".join(paragraph.itertext())
        if _TEX.fullmatch(text.strip()):
            paragraph[:] = []
            paragraph.text = text


def _is_formula(match: re.Match[str], tex: str, typesets: bool) -> bool:
    if match["dollars"]:  # prices are written so too
        return bool(_SURELY_TEX.search(tex)) or (typesets and not (tex[0].isdigit() and not _LIKELY_TEX.search(tex)))
    return typesets or bool(match["wordpress"] or _LIKELY_TEX.search(tex))


def _split(owner: HtmlElement, text: str, *, is_tail: bool, typesets: bool) -> None:
    last = owner if is_tail else None
    position = 0
    for match in _TEX.finditer(text):
        tex, is_display = undelimited(match["wordpress"] or match[0])
        if not _is_formula(match, tex, typesets):
            continue
        formula = owner.makeelement(FORMULA)
        set_formula(formula, tex, is_display=is_display)
        if last is None:
            owner.text = text[position : match.start()]
            owner.insert(0, formula)
        else:
            last.tail = None
            last.addnext(formula)
            last.tail = text[position : match.start()]
        last, position = formula, match.end()
    if position and last is not None:
        last.tail = text[position:]
