"""How much of each block is links, of which kind, and where in the block they stand."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np

from ..arrays import Flags, Floats, Ints, running
from ..outline import Outline
from ..tags import HEADING
from .blocks import Blocks

_NOWHERE, _IN_PAGE, _IN_SITE, _ELSEWHERE = range(4)
_BEFORE_HOST = 24  # characters of scheme and subdomains


@dataclass(frozen=True, slots=True)
class Links:
    inside: Flags  # for each element
    # For each block, shares of its text:
    share: Floats
    elsewhere: Floats
    # and how much text stands before its first link and after its last; all of it, if it has none.
    before: Floats
    after: Floats
    count: Ints


def read_links(outline: Outline, blocks: Blocks, url: str | None) -> Links:
    anchors = outline.of_tag("a")
    kinds = np.zeros(len(outline.tag), dtype=np.int64)
    kinds[anchors] = _kinds(outline.hrefs, _host(url))
    # A heading that links to itself is no link to a reader.
    kinds[anchors[(kinds[anchors] == _IN_PAGE) & HEADING[outline.tag[outline.parent[anchors]]]]] = _NOWHERE
    kinds = kinds[outline.nearest(kinds > 0)]

    runs, count = blocks.runs, len(blocks)
    kind = kinds[runs.owner]
    linked = kind.nonzero()[0]
    block, sums = runs.block[linked], running(runs.size)
    edges = running(blocks.size)
    first, last = edges[1:].copy(), edges[:-1].copy()
    np.minimum.at(first, block, sums[linked].astype(np.float64))
    np.maximum.at(last, block, sums[linked + 1].astype(np.float64))
    return Links(
        inside=kinds > 0,
        share=np.bincount(block, runs.size[linked], count) / blocks.size,
        elsewhere=np.bincount(runs.block, runs.size * (kind == _ELSEWHERE), count) / blocks.size,
        before=first - edges[:-1],
        after=edges[1:] - last,
        count=np.bincount(block, minlength=count),
    )


def _host(url: str | None) -> str:
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _kinds(hrefs: list[str | None], host: str) -> list[int]:
    reach = len(host) + _BEFORE_HOST
    kinds = []
    for href in hrefs:
        if href is None:
            kinds.append(_NOWHERE)
        elif href.startswith(("http", "//")):
            kinds.append(_IN_SITE if host and host in href[:reach] else _ELSEWHERE)
        else:
            kinds.append(_IN_PAGE if len(href) > 1 and href[0] == "#" else _IN_SITE)
    return kinds
