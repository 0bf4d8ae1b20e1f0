"""Choose a page's main content."""

import numpy as np

from .._document import Document
from .._findings import Content, Declared, SiteFindings
from .._options import ExtractOptions
from .._pictures import choose_pictures
from .._selectors import select_elements
from .._structures import find_structures
from ._arrays import totals
from ._blocks import cut_blocks, read_texts
from ._marks import BIT, bits, read_marks
from ._outline import outline_of
from ._prune import prune
from ._tags import CODE, MEDIA, TEXTLESS


def choose_content(document: Document, declared: Declared, findings: SiteFindings, options: ExtractOptions) -> Content:
    outline = outline_of(document.root)
    blocks = cut_blocks(outline)
    marks = read_marks(outline, totals(outline.size, outline.opens, outline.closes) > 0)
    selected = select_elements(document.root, options.content_selector) if options.content_selector else []
    roots = selected or findings.content
    dropped = TEXTLESS[outline.tag] & ~MEDIA[outline.tag] & (outline.tag != CODE["input"])
    dropped |= (marks.flags & BIT["hidden"]) > 0
    if roots:
        chosen = outline.number(roots)
    else:
        clutter = marks.having(bits("exact is_footer comment consent"))
        plain = blocks.size * (1 - blocks.share(outline, outline.under((outline.tag == CODE["a"]).nonzero()[0])))
        prose = plain * ~blocks.inside(clutter) * (plain > 25)
        votes = np.bincount(outline.parent[blocks.holder], prose, len(outline.tag))
        votes += np.bincount(outline.parent, votes / 2, len(votes))
        chosen = np.array([votes.argmax()])
        dropped[clutter[clutter > chosen[0]]] = True
    if declared.title_element is not None:
        dropped[outline.number([declared.title_element])] = True
    structures = outline.number(find_structures(document.root))
    kept = outline.events_in(chosen) & (~outline.events_in(dropped.nonzero()[0]) | outline.events_in(structures))
    holders = blocks.holder[totals(kept * outline.size, blocks.starts, blocks.stops) > 0]
    anchors = [outline.elements[number] for number in dict.fromkeys(holders.tolist())]
    container = outline.elements[chosen[0]]
    pictures = choose_pictures(document, declared, roots or anchors, container, options, whole=bool(roots))
    kept &= ~outline.events_in(outline.number(each for p in pictures for each in (p.element, *p.consumed)))
    return Content(
        tree=prune(outline, kept, pictures),
        text="\n".join(filter(None, read_texts(outline, blocks.starts, kept))),
        anchors=anchors,
        container=container,
        picture_count=len(pictures),
        page_text_length=int(blocks.size.sum()),
        score=float((kept * outline.size).sum()),
        quality=0.5,
        warnings=["selector_missed"] if options.content_selector and not selected else [],
    )
