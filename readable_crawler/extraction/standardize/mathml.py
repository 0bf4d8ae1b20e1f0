"""Write presentation MathML as TeX. MathJax's typeset output names its elements after MathML's, so it serves too."""

import re
import unicodedata

from lxml.html import HtmlElement

from ..patterns import lazy_pattern
from .tex_symbols import ACCENTS_ABOVE, ACCENTS_BELOW, FONTS, FUNCTIONS, SYMBOLS

_DEEPEST = 60  # below this, a formula is only its characters
_ENDS_IN_COMMAND = lazy_pattern(r"\\[A-Za-z]+$")
_ONE_TOKEN = lazy_pattern(r"\\[A-Za-z]+(?:\{[^{}]*\})?|\\?.|\d+")
_GLYPH_CODE = lazy_pattern(r"(?:mjx-c)?([0-9A-F]{2,5})\b")
_UNSHOWN = ("annotation", "annotation-xml", "mphantom", "none", "mprescripts")
_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "mover": "^", "munderover": "_^"}
_TAKES_LIMITS = (
    "\\sum",
    "\\prod",
    "\\int",
    "\\oint",
    "\\big",
    "\\lim",
    "\\max",
    "\\min",
    "\\underbrace",
    "\\overbrace",
)


def mathml_to_tex(math: HtmlElement) -> str:
    return _tex(math, 0).strip()


def _name(element: HtmlElement) -> str:
    name = element.get("data-mml-node") or str(element.tag)
    return name.rpartition(":")[2].removeprefix("mjx-").lower()


def _characters(element: HtmlElement) -> str:
    if text := element.text_content():
        return " ".join(text.split())
    codes = (_GLYPH_CODE.search(glyph.get("data-c") or glyph.get("class", "")) for glyph in element.iterdescendants())
    points = (int(code[1], 16) for code in codes if code)
    return unicodedata.normalize("NFKC", "".join(map(chr, points)))


def _join(parts: list[str]) -> str:
    joined: list[str] = []
    for part in filter(None, parts):
        needs_space = joined and part[0].isalnum() and _ENDS_IN_COMMAND.search(joined[-1][-30:])
        joined.append(" " + part if needs_space else part)
    return "".join(joined)


def _symbols(text: str) -> str:
    return _join([SYMBOLS.get(character, character) for character in text])


def _token(element: HtmlElement, name: str) -> str:
    text = _characters(element)
    if text in FUNCTIONS:
        return "\\" + text
    if name in ("mtext", "ms"):
        plain = re.sub(r"[{}%#&$_]", r"\\\g<0>", (element.text_content() or text).replace("\\", ""))
        return rf"\text{{{plain}}}" if text else r"\ "
    if font := FONTS.get(element.get("mathvariant", "")):
        return f"{font}{{{_symbols(text)}}}"
    return rf"\mathrm{{{text}}}" if len(text) > 1 and text.isascii() and text.isalpha() else _symbols(text)


def _operands(element: HtmlElement, name: str) -> list[HtmlElement]:
    """The children that MathML would have. MathJax wraps them further, and stacks an upper script first."""
    if str(element.tag).startswith("mjx-"):
        if name == "mfrac" and len(element):
            below = list(element[0].iterfind("mjx-dbox/mjx-dtable/mjx-row/mjx-den"))
            return element[0].findall("mjx-num") + below
        if name == "msubsup" and len(element) == 2:
            return [element[0], *reversed([part for part in element[1] if part.tag != "mjx-spacer"])]
        if name == "mover":
            return list(reversed(element))
    drawn = element.tag == "g" and name in ("msqrt", "mroot")  # the root sign is drawn as an operator
    return [child for child in element if child.tag != "rect" and not (drawn and _name(child) == "mo")]


def _tex(element: HtmlElement, depth: int) -> str:
    name = _name(element)
    if name in _UNSHOWN or name in ("surd", "defs"):
        return ""
    if name in ("mi", "mn", "mo", "mtext", "ms") or depth > _DEEPEST:
        return _token(element, name)
    if name == "mspace":
        return r"\,"
    children = _operands(element, name)
    parts = [_tex(child, depth + 1) for child in children]
    if name in _SCRIPTS and len(parts) == len(_SCRIPTS[name]) + 1:
        return _scripted(name, parts, children[1])
    match name, parts:
        case "mfrac", [above, below] if element.get("linethickness", "").rstrip("ptxem") == "0":
            return rf"{{{above} \atop {below}}}"
        case "mfrac", [above, below]:
            return rf"\frac{{{above}}}{{{below}}}"
        case "mroot", [base, index]:
            return rf"\sqrt[{index}]{{{base}}}"
        case "msqrt", _:
            return rf"\sqrt{{{_join(parts)}}}"
        case "menclose", _ if "box" in element.get("notation", ""):
            return rf"\boxed{{{_join(parts)}}}"
        case "mfenced", _:
            inside = (element.get("separators", ",").strip()[:1] or " ").join(parts)
            return _join([_symbols(element.get("open", "(")), inside, _symbols(element.get("close", ")"))])
        case "mtable", _:
            return r"\begin{matrix} " + r" \\ ".join(parts) + r" \end{matrix}"
        case "mtr" | "mlabeledtr", _:
            return " & ".join(parts)
        case "mmultiscripts", [base, *_]:
            return _multiscripts(base, parts, children)
        case "mrow", [("(" | "[" | "|" | "\\{") as left, inside, *rest] if (
            inside.startswith("\\begin") and len(rest) < 2
        ):
            return rf"\left{left} {inside} \right{rest[0] if rest and rest[0] else '.'}"
    tails = [_symbols((child.tail or "").strip()) for child in children]
    return _join([_symbols((element.text or "").strip()), *map(str.__add__, parts, tails)])


def _scripted(name: str, parts: list[str], first_script: HtmlElement) -> str:
    base, *scripts = parts
    if name in ("mover", "munder"):
        accents = ACCENTS_ABOVE if name == "mover" else ACCENTS_BELOW
        if len(scripts[0]) < 12 and (accent := accents.get(_characters(first_script))):
            return f"{accent}{{{base}}}"
        if not base.startswith(_TAKES_LIMITS):
            return rf"\{name[1:]}set{{{scripts[0]}}}{{{base}}}"
    if not _ONE_TOKEN.fullmatch(base):
        base = f"{{{base}}}"
    return base + "".join(f"{sign}{{{script}}}" for sign, script in zip(_SCRIPTS[name], scripts, strict=True))


def _multiscripts(base: str, parts: list[str], children: list[HtmlElement]) -> str:
    split = next((index for index, child in enumerate(children) if _name(child) == "mprescripts"), len(parts))
    after, before = (
        "".join(f"{'_^'[index % 2]}{{{script}}}" for index, script in enumerate(scripts) if script)
        for scripts in (parts[1:split], parts[split + 1 :])
    )
    return f"{{}}{before}{base}{after}" if before else base + after
