"""Write each chosen picture as a plain <img>, or as a <figure> with its caption."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby, islice

from lxml.html import HtmlElement

from ..document import new_element
from ..findings import Picture
from .hints import CAPTION, CONTROL, CREDIT, EMOJI, FORMULA, HIDDEN, SCREEN_READER_ONLY, hints_of
from .page_image import PageImage, read_image
from .reading_order import PageSequence, has_children_over
from .visible import visible_text

_FRAME_LEVELS = 8
_MOST_FRAME_ELEMENTS = 80  # for each picture in it
_NOT_FRAMES = frozenset({"html", "body", "li", "td", "th", "tr", "tbody", "dd", "dt", "blockquote", "details"})
_OTHER_CONTENT = frozenset({"iframe", "video", "audio", "math", "pre", "hr"})
_BLOCKS = frozenset(
    {"div", "p", "figcaption", "dd", "dt", "li", "ul", "td", "tr", "footer", "h2", "h3", "h4", "h5", "h6", "cite"}
)


def write_pictures(images: list[PageImage], order: PageSequence) -> list[Picture]:
    images = list(_without_nested(images))
    _give_each_caption_once(images)
    image_elements = {image.element for image in images}
    pictures = []
    for figure, members in groupby(images, key=_figure_of):
        group = list(members)
        shares_caption = figure is not None and [image for image in group if image.captions] in (
            [group[0]],
            [group[-1]],
        )
        if shares_caption and figure is not None and _is_frame(figure, group, image_elements, order):
            pictures.append(_picture(figure, group))
        else:
            pictures += [_picture(_frame_of(image, image_elements, order), [image]) for image in group]
    return pictures


def _without_nested(images: list[PageImage]) -> Iterator[PageImage]:
    """Those that stand neither in a caption nor in another picture, as the fallback of an <amp-img> does."""
    taken = {part for image in images for caption in image.captions for part in caption.iter()}
    for image in images:
        if image.element not in taken and image.outer not in taken:
            taken.update(image.outer.iter())
            yield image


def _give_each_caption_once(images: list[PageImage]) -> None:
    taken: set[HtmlElement] = set()
    for image in reversed(images):
        image.captions = [caption for caption in image.captions if caption not in taken]
        taken.update(image.captions)


def _figure_of(image: PageImage) -> HtmlElement | None:
    """The <figure> whose caption it falls under."""
    figures = [each for each in islice(image.outer.iterancestors(), _FRAME_LEVELS) if each.tag == "figure"]
    captioned = (each for each in figures if "figcaption" in (each[0].tag, each[-1].tag))
    return next(captioned, figures[0] if figures else None)


def _frame_of(image: PageImage, image_elements: set[HtmlElement], order: PageSequence) -> HtmlElement:
    """The box that holds the picture, its caption and nothing else, or else the picture alone."""
    if image.captions:
        holders = set(islice(image.captions[0].iterancestors(), _FRAME_LEVELS))
        for box in islice(image.outer.iterancestors(), _FRAME_LEVELS):
            if box in holders and box.tag not in _NOT_FRAMES:
                if _is_frame(box, [image], image_elements, order):
                    return box
                break
        link = image.outer.getparent()
        if link is not None and link.tag == "a" and not has_children_over(link, 1) and not visible_text(link, 0):
            return link
    return image.outer


def _is_frame(box: HtmlElement, images: list[PageImage], image_elements: set[HtmlElement], order: PageSequence) -> bool:
    most = _MOST_FRAME_ELEMENTS * len(images)
    parts = list(islice(box.iter(), most))
    if len(parts) == most or image_elements.intersection(parts) != {image.element for image in images}:
        return False
    captions = [caption for image in images for caption in (*image.captions, *image.repeated_captions)]
    rest = set(parts).difference(*(caption.iter() for caption in captions))
    if any(part.tag in _OTHER_CONTENT or part is order.title for part in rest):
        return False
    own_text = any(
        (part.text or "").strip() or any((child.tail or "").strip() for child in part)
        for part in rest
        if part.tag not in ("script", "style", "button", "title", "noscript")
        and not hints_of(part) & (CONTROL | SCREEN_READER_ONLY)
    )
    return not own_text or not (order.is_whole or box in order.text_holders or box.getparent() in order.anchors)


def _picture(element: HtmlElement, images: list[PageImage]) -> Picture:
    captions = [caption for image in images for caption in image.captions]
    if not captions:
        return Picture(element, _img(images[0]))
    figure = new_element("figure")
    figure.extend(map(_img, images))
    figure.append(_figcaption(captions))
    inside = set(element.iter())
    used = (caption for image in images for caption in (*image.captions, *image.repeated_captions))
    return Picture(element, figure, tuple(caption for caption in used if caption not in inside))


def _img(image: PageImage) -> HtmlElement:
    img = new_element("img", src=image.url, alt=image.alt)
    if image.width and image.height:
        img.attrib.update({"width": str(round(image.width)), "height": str(round(image.height))})
    if image.is_inline:
        img.set("class", f"{'emoji' if image.hints & EMOJI else 'formula'} {image.element.get('class', '')}".strip())
    return img


def _figcaption(captions: list[HtmlElement]) -> HtmlElement:
    figcaption = new_element("figcaption")
    written = ""
    for caption in captions:
        copy = _inline_copy(caption)
        # Templates give a caption once for phones and once for wide screens.
        if (text := visible_text(copy)) not in written:
            written += text
            figcaption.append(copy)
            copy.tail = " "
            copy.drop_tag()
    return figcaption


def _inline_copy(caption: HtmlElement) -> HtmlElement:
    copy = deepcopy(caption)
    copy.tag, copy.tail = "span", None
    for part in list(_parts(copy)):
        hints = hints_of(part)
        if part.tag == "img":
            if (image := read_image(part)) and image.is_inline:
                part.addprevious(_img(image))
            part.drop_tree()
        elif _is_control_or_hidden(part, hints):
            part.drop_tree()
        elif part.tag in _BLOCKS or hints & (CAPTION | CREDIT):
            part.tag = "span" if part.tag in _BLOCKS else part.tag
            part.text, part.tail = f" {part.text or ''}", f" {part.tail or ''}"
    return copy


def _parts(caption: HtmlElement) -> Iterator[HtmlElement]:
    """Its elements, but for those inside formulas, which have hidden parts that count."""
    stack = list(caption)
    while stack:
        part = stack.pop()
        yield part
        if not hints_of(part) & FORMULA:
            stack.extend(part)


def _is_control_or_hidden(part: HtmlElement, hints: int) -> bool:
    if part.tag in ("script", "style"):
        return "math" not in part.get("type", "")
    return bool(hints & (CONTROL | SCREEN_READER_ONLY) or (hints & HIDDEN and not hints & (CAPTION | CREDIT)))
