"""Read a `srcset` as a browser does: its URLs may hold commas."""

import re
from itertools import takewhile
from typing import NamedTuple

from ..patterns import lazy_pattern

_URL = lazy_pattern(r"[ \t\n\r\f,]*+([^ \t\n\r\f]+)")
_DESCRIPTOR = lazy_pattern(r"(\d{1,6}(?:\.\d{1,6})?|\.\d{1,6})([wx])", re.IGNORECASE)
_FILE_ENDING = lazy_pattern(r"\.[A-Za-z]{3,4}(?:\?|$)")


class SrcsetEntry(NamedTuple):
    url: str
    width: float | None = None
    density: float | None = None


def parse_srcset(srcset: str) -> list[SrcsetEntry]:
    candidates = []
    position = 0
    while found := _URL.match(srcset, position):
        url, position = found[1], found.end()
        if url.endswith(","):
            candidates.append(SrcsetEntry(url.rstrip(",")))
            continue
        end = srcset.find(",", position)
        end = len(srcset) if end < 0 else end
        words, position = srcset[position:end].split(), end
        # A browser gives up on a URL with a bare space in it, but what the author meant is plain.
        if rest := list(takewhile(lambda word: not _DESCRIPTOR.fullmatch(word), words)):
            url = " ".join([url, *rest]) if _FILE_ENDING.search(rest[-1]) else url
        size = next(filter(None, map(_DESCRIPTOR.fullmatch, words)), None)
        if size is None:
            candidates.append(SrcsetEntry(url))
        elif size[2] in "wW":
            candidates.append(SrcsetEntry(url, width=float(size[1])))
        else:
            candidates.append(SrcsetEntry(url, density=float(size[1])))
    return candidates
