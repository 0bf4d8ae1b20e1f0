"""How much of each block is links, of which kind, and where in the block they stand."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np

from ._arrays import Flags, Floats, Ints, following, previous, running, totals
from ._blocks import Blocks
from ._outline import Outline
from ._tags import CODE, HEADING

_NOWHERE, _IN_PAGE, _IN_SITE, _ELSEWHERE = range(4)


@dataclass(frozen=True, slots=True)
class Links:
    inside: Flags  # for each element
    # For each block, shares of its text:
    share: Floats
    in_page: Floats
    elsewhere: Floats
    # and how much text stands before its first link and after its last; all of it, if it has none.
    before: Ints
    after: Ints
    count: Ints


def read_links(outline: Outline, blocks: Blocks, url: str | None) -> Links:
    anchors = (outline.tag == CODE["a"]).nonzero()[0]
    host = _host(url)
    kinds = np.zeros(len(outline.tag), dtype=np.int64)
    kinds[anchors] = [_kind(outline.elements[number].get("href"), host) for number in anchors.tolist()]
    # A heading that links to itself is no link to a reader.
    kinds[anchors[(kinds[anchors] == _IN_PAGE) & HEADING[outline.tag[outline.parent[anchors]]]]] = _NOWHERE
    kinds = kinds[outline.nearest(kinds > 0)]

    texted = outline.size.nonzero()[0]
    sizes, kind = outline.size[texted], kinds[outline.owner[texted]]
    starts, stops = texted.searchsorted(blocks.starts), texted.searchsorted(blocks.stops)
    linked, sums = kind > 0, running(sizes)
    first = np.minimum(following(np.append(False, linked))[starts] - 1, stops)
    last = np.maximum(previous(np.append(linked, False))[stops] + 1, starts)
    return Links(
        inside=kinds > 0,
        share=totals(sizes * linked, starts, stops) / blocks.size,
        in_page=totals(sizes * (kind == _IN_PAGE), starts, stops) / blocks.size,
        elsewhere=totals(sizes * (kind == _ELSEWHERE), starts, stops) / blocks.size,
        before=sums[first] - sums[starts],
        after=sums[stops] - sums[last],
        count=totals(linked, starts, stops),
    )


def _host(url: str | None) -> str:
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _kind(href: str | None, host: str) -> int:
    if href is None:
        return _NOWHERE
    if href.startswith(("http", "//")):
        return _IN_SITE if host and host in href[: len(host) + 24] else _ELSEWHERE
    return _IN_PAGE if len(href) > 1 and href[0] == "#" else _IN_SITE
