"""Features that place each block relative to the page's own story: its title, its <article> and its named body.

They tell the story from further articles, teasers and site blurbs, also where the story has little text or none.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Ints, running, shifted, totals
from ..tags import CODE, HEADING
from .ancestry import blocks_from, levels_to_common_ancestor
from .forest import Feature
from .hints import BIT, bits
from .measures import PageMeasures

_ABSENT = -1000.0  # for a distance from something that the page does not have
_ENDS_A_STORY = bits("comment consent is_footer is_dialog related")


def story_features(page: PageMeasures) -> Iterator[Feature]:
    is_h1 = page.tag == CODE["h1"]
    title = int(page.headline[0]) if len(page.headline) else int(is_h1.argmax())
    yield "title_found", len(page.headline) * 2.0 + is_h1.any()
    yield "title_likeness", page.title_likeness
    yield from _distances(page, title)
    yield from _later_titles(page, title)
    yield from _containers(page, title)


def _distances(page: PageMeasures, title: int) -> Iterator[Feature]:
    outline, blocks, prose = page.outline, page.blocks, running(page.prose)
    above = levels_to_common_ancestor(page, int(blocks.holder[title]))
    yield "blocks_from_title", np.arange(len(blocks)) - title
    yield "prose_from_title", prose[:-1] - prose[title]
    yield "prose_share_from_title", (prose[:-1] - prose[title]) / (prose[-1] + 1)
    yield "above_title", above
    # The prose that is nearer to the title in the tree. With none, this block is as near as any.
    nearer = running(np.bincount(above, page.prose))
    yield "prose_nearer_title", nearer[above]
    yield "prose_share_nearer_title", nearer[above] / (prose[-1] + 1)
    linked = running(page.links.share > 0.8)
    yield "links_from_title", linked[:-1] - linked[title]
    endings = blocks.inside(page.hints.having(_ENDS_A_STORY))
    endings = running(endings & ~shifted(endings, 1))
    yield "endings_from_title", endings[1:] - endings[title + 1]
    pictures = outline.opens[outline.tag == CODE["img"]].searchsorted(blocks.starts)
    yield "pictures_from_title", pictures - pictures[title]


def _later_titles(page: PageMeasures, title: int) -> Iterator[Feature]:
    """An endless page repeats the title's markup for each further article."""
    apart = HEADING[page.tag] & (page.parent != page.parent[title])
    apart[: title + 1] = False
    yield "titles_alike_before", (apart & (page.path == page.path[title])).cumsum()
    yield "titles_of_rank_before", (apart & (page.tag == page.tag[title])).cumsum()


def _containers(page: PageMeasures, title: int) -> Iterator[Feature]:
    outline, blocks = page.outline, page.blocks

    def around_title(elements: Ints) -> Ints:
        return elements[(blocks.first[elements] <= title) & (blocks.last[elements] > title)]

    # A body without text counts too: it holds the picture of a photo post.
    bodies = (page.hints.even_without_text & BIT["body"]).nonzero()[0]
    bodies = bodies[outline.closes[bodies] > blocks.stops[title]]
    articles = page.hints.having(BIT["is_article"])
    own_article = around_title(articles)[-1:]
    for name, found in (
        ("named_body", bodies[:1]),
        ("title_article", own_article),
        ("named_article", around_title(page.hints.having(BIT["article"]))[:1]),
        ("main", around_title(page.hints.having(BIT["is_main"]))[-1:]),
    ):
        yield f"blocks_from_{name}", blocks_from(page, found[0]) if len(found) else _ABSENT
        yield f"{name}_prose", page.prose[blocks.first[found[0]] : blocks.last[found[0]]].sum() if len(found) else -1.0

    others = outline.outermost(articles[blocks.first[articles] > title])
    first, last = blocks.first[others], blocks.last[others]
    prose = np.full(len(blocks), -1.0)
    prose[blocks.inside(others)] = totals(page.prose, first, last).repeat(last - first)
    yield "later_article_prose", prose
