"""Keep one of each picture that a page gives several times: for <noscript>, for phones, or in a looping gallery."""

from collections import Counter

from .addresses import identity, is_drawing
from .layout import Layout, has_children_over
from .marks import CLONE, GALLERY, HIDDEN, STAND_IN
from .shots import Shot
from .visible import visible_text

_MOST_IN_PAIR_BOX = 3  # the two, and a caption or a spacer
_NEAR_PLACES = 2
_TALLEST_ORNAMENT = 200
_FEWEST_ORNAMENTS = 3  # a picture that stands in so many places is a divider


def without_twins(shots: list[Shot], layout: Layout) -> list[Shot]:
    """The first of each set of twins, with the best URL and the caption of any of them."""
    kept: list[Shot] = []
    seen: dict[str, Shot] = {}
    seen_shown: dict[str, Shot] = {}
    # A looping gallery puts a copy of its last slide first, so copies are looked at last.
    for shot in sorted(shots, key=lambda shot: bool(layout.marks_around(shot.image) & CLONE)):
        if shot.is_inline:
            kept.append(shot)
            continue
        # Unlike pictures may share what `src` shows until they load, so two of those are never compared.
        best, shown = identity(shot.url), identity(shot.shown_url)
        earlier = (seen.get(best), seen.get(shown), seen_shown.get(best))
        twin = next((each for each in earlier if each and _is_repeat(each, shot, layout)), None)
        if twin is None and kept and _is_stand_in(kept[-1], shot):
            twin = kept[-1]
        if twin is None:
            kept.append(shot)
        else:
            _merge(twin, shot)
        seen[best] = seen_shown[shown] = twin or shot
    survivors = set(kept)
    return [shot for shot in shots if shot in survivors]


def without_ornaments(shots: list[Shot]) -> list[Shot]:
    drawings = [shot for shot in shots if not shot.is_inline and not shot.captions and is_drawing(shot.url)]
    uses = {(shot.url, shot.place) for shot in drawings if (shot.height or 0) <= _TALLEST_ORNAMENT}
    places = Counter(url for url, _ in uses)
    return [shot for shot in shots if places[shot.url] < _FEWEST_ORNAMENTS or shot.captions]


def _is_repeat(first: Shot, second: Shot, layout: Layout) -> bool:
    """An author may show a picture again further down; a template repeats it on the spot, as a lead or in a gallery."""
    if first.url != second.url and first.captions and second.captions and first.place:
        return visible_text(first.captions[0]) == visible_text(second.captions[0])
    is_near = abs(second.place - first.place) <= _NEAR_PLACES
    in_gallery = (layout.marks_around(first.image) | layout.marks_around(second.image)) & GALLERY
    return first.place == 0 or is_near or bool(in_gallery) or second.is_fallback


def _is_stand_in(first: Shot, second: Shot) -> bool:
    """Two neighbours with unlike addresses, of which a browser shows only one."""
    if first.is_inline or (first.alt and second.alt and first.alt != second.alt):
        return False
    if first.is_fallback == second.is_fallback:
        return bool((first.marks ^ second.marks) & (STAND_IN | HIDDEN)) and _are_alone_together(first, second)
    return _are_alone_together(first, second) or (second.is_fallback and first.outer.getnext() is second.outer)


def _are_alone_together(first: Shot, second: Shot) -> bool:
    parent = first.outer.getparent()
    if parent is None or parent is not second.outer.getparent() or has_children_over(parent, _MOST_IN_PAIR_BOX):
        return False
    return first.place == second.place or not visible_text(parent, 0)


def _merge(kept: Shot, twin: Shot) -> None:
    is_wider = (twin.file_width or twin.width or 0) > (kept.file_width or kept.width or float("inf"))
    is_real = kept.marks & STAND_IN and not twin.marks & STAND_IN and kept.url == kept.image.get("src")
    if is_wider or is_real or (twin.is_fallback and kept.url == kept.image.get("src")):
        kept.url, kept.file_width = twin.url, twin.file_width
        kept.width, kept.height = twin.width, twin.height
    kept.alt = kept.alt or twin.alt
    kept.repeated_captions += twin.captions if kept.captions else []
    kept.captions = kept.captions or twin.captions
