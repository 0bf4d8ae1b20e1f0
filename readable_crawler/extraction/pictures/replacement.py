"""Write each chosen picture as a plain <img>, or as a <figure> with its caption."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby, islice

from lxml.html import HtmlElement

from ..document import new_element
from ..findings import Picture
from .layout import Layout, has_children_over
from .marks import CAPTION, CONTROL, CREDIT, EMOJI, FORMULA, HIDDEN, UNSEEN, marks_of
from .shots import Shot, read_shot
from .visible import visible_text

_FRAME_LEVELS = 8
_MOST_FRAME_ELEMENTS = 80  # for each picture in it
_NOT_FRAMES = frozenset({"html", "body", "li", "td", "th", "tr", "tbody", "dd", "dt", "blockquote", "details"})
_OTHER_CONTENT = frozenset({"iframe", "video", "audio", "math", "pre", "hr"})
_BLOCKS = frozenset({"div", "p", "figcaption", "dd", "dt", "li", "ul", "td", "tr", "footer", "h4", "h5", "h6", "cite"})


def write_pictures(shots: list[Shot], layout: Layout) -> list[Picture]:
    shots = list(_apart(shots))
    _give_each_caption_once(shots)
    images = {shot.image for shot in shots}
    pictures = []
    for figure, members in groupby(shots, key=_figure_of):
        group = list(members)
        shares_caption = figure is not None and [shot for shot in group if shot.captions] in ([group[0]], [group[-1]])
        if shares_caption and figure is not None and _is_frame(figure, group, images, layout):
            pictures.append(_picture(figure, group))
        else:
            pictures += [_picture(_frame_of(shot, images, layout), [shot]) for shot in group]
    return pictures


def _apart(shots: list[Shot]) -> Iterator[Shot]:
    """Those that stand neither in a caption nor in another picture, as the fallback of an <amp-img> does."""
    taken = {part for shot in shots for caption in shot.captions for part in caption.iter()}
    for shot in shots:
        if shot.image not in taken and shot.outer not in taken:
            taken.update(shot.outer.iter())
            yield shot


def _give_each_caption_once(shots: list[Shot]) -> None:
    taken: set[HtmlElement] = set()
    for shot in reversed(shots):
        shot.captions = [caption for caption in shot.captions if caption not in taken]
        taken.update(shot.captions)


def _figure_of(shot: Shot) -> HtmlElement | None:
    """The <figure> whose caption it falls under."""
    figures = [each for each in islice(shot.outer.iterancestors(), _FRAME_LEVELS) if each.tag == "figure"]
    captioned = (each for each in figures if "figcaption" in (each[0].tag, each[-1].tag))
    return next(captioned, figures[0] if figures else None)


def _frame_of(shot: Shot, images: set[HtmlElement], layout: Layout) -> HtmlElement:
    """The box that holds the picture, its caption and nothing else, or else the picture alone."""
    if shot.captions:
        holders = set(islice(shot.captions[0].iterancestors(), _FRAME_LEVELS))
        for box in islice(shot.outer.iterancestors(), _FRAME_LEVELS):
            if box in holders and box.tag not in _NOT_FRAMES:
                if _is_frame(box, [shot], images, layout):
                    return box
                break
        link = shot.outer.getparent()
        if link is not None and link.tag == "a" and not has_children_over(link, 1) and not visible_text(link, 0):
            return link
    return shot.outer


def _is_frame(box: HtmlElement, shots: list[Shot], images: set[HtmlElement], layout: Layout) -> bool:
    most = _MOST_FRAME_ELEMENTS * len(shots)
    parts = list(islice(box.iter(), most))
    if len(parts) == most or images.intersection(parts) != {shot.image for shot in shots}:
        return False
    captions = [caption for shot in shots for caption in (*shot.captions, *shot.repeated_captions)]
    rest = set(parts).difference(*(caption.iter() for caption in captions))
    if any(part.tag in _OTHER_CONTENT or part is layout.title for part in rest):
        return False
    own_text = any(
        (part.text or "").strip() or any((child.tail or "").strip() for child in part)
        for part in rest
        if part.tag not in ("script", "style", "button", "title", "noscript")
        and not marks_of(part) & (CONTROL | UNSEEN)
    )
    return not own_text or not (layout.is_whole or box in layout.text_holders or box.getparent() in layout.anchors)


def _picture(element: HtmlElement, shots: list[Shot]) -> Picture:
    captions = [caption for shot in shots for caption in shot.captions]
    if not captions:
        return Picture(element, _image(shots[0]))
    figure = new_element("figure")
    figure.extend(map(_image, shots))
    figure.append(_figcaption(captions))
    inside = set(element.iter())
    spent = (caption for shot in shots for caption in (*shot.captions, *shot.repeated_captions))
    return Picture(element, figure, tuple(caption for caption in spent if caption not in inside))


def _image(shot: Shot) -> HtmlElement:
    image = new_element("img", src=shot.url, alt=shot.alt)
    if shot.width and shot.height:
        image.attrib.update({"width": str(round(shot.width)), "height": str(round(shot.height))})
    if shot.is_inline:
        image.set("class", f"{'emoji' if shot.marks & EMOJI else 'formula'} {shot.image.get('class', '')}".strip())
    return image


def _figcaption(captions: list[HtmlElement]) -> HtmlElement:
    figcaption = new_element("figcaption")
    said = ""
    for caption in captions:
        copy = _inline_copy(caption)
        # Templates give a caption once for phones and once for wide screens.
        if (text := visible_text(copy)) not in said:
            said += text
            figcaption.append(copy)
            copy.tail = " "
            copy.drop_tag()
    return figcaption


def _inline_copy(caption: HtmlElement) -> HtmlElement:
    copy = deepcopy(caption)
    copy.tag, copy.tail = "span", None
    for part in list(_parts(copy)):
        marks = marks_of(part)
        if part.tag == "img":
            if (shot := read_shot(part)) and shot.is_inline:
                part.addprevious(_image(shot))
            part.drop_tree()
        elif _is_noise(part, marks):
            part.drop_tree()
        elif part.tag in _BLOCKS or marks & (CAPTION | CREDIT):
            part.tag = "span" if part.tag in _BLOCKS else part.tag
            part.text, part.tail = f" {part.text or ''}", f" {part.tail or ''}"
    return copy


def _parts(caption: HtmlElement) -> Iterator[HtmlElement]:
    """Its elements, but for those inside formulas, which have hidden parts that count."""
    stack = list(caption)
    while stack:
        part = stack.pop()
        yield part
        if not marks_of(part) & FORMULA:
            stack.extend(part)


def _is_noise(part: HtmlElement, marks: int) -> bool:
    if part.tag in ("script", "style"):
        return "math" not in part.get("type", "")
    return bool(marks & (CONTROL | UNSEEN) or (marks & HIDDEN and not marks & (CAPTION | CREDIT)))
