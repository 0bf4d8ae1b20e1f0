"""The features of each block, for the first stage of the content model. A change here needs new training."""

from collections.abc import Iterator

import numpy as np

from ..arrays import following, previous, running, shifted, totals, window
from ..findings import Declared
from ..tags import CODE, HEADING, MEDIA, tag_set
from .ancestry import ancestors, blocks_from, graded_hints, levels_to_common_ancestor
from .cross_links import cross_links
from .forest import Feature
from .hidden import hidden_elements
from .hints import GROUPS, bits
from .measures import PageMeasures
from .phrases import PHRASE_GROUP, PHRASES
from .story_features import story_features
from .text_stats import COLON, COMMA, DIGIT, DIVIDER, IDEOGRAPH, OTHER, STOP, UPPER, text_stats
from .votes import Votes

_HOLDER_KINDS = {
    "paragraph": tag_set("p"),
    "item": tag_set("li dd dt"),
    "figcaption": tag_set("figcaption"),
    "division": tag_set("div section"),
}
_INLINE_KINDS = {
    "italic": tag_set("i em"),
    "code": tag_set("code pre"),
    "control": tag_set("button label"),
    "span": tag_set("span font"),
}
_CHARACTER_KINDS = {"upper": UPPER, "digit": DIGIT, "ideograph": IDEOGRAPH, "stop": STOP, "colon": COLON}
_CHARACTER_KINDS |= {"divider": DIVIDER, "symbol": OTHER}
_FIELD = tag_set("input select textarea button")
_SCRIPT = tag_set("script") | MEDIA
_HEADING_LEVEL = np.zeros(len(CODE), dtype=np.int64)
_HEADING_LEVEL[[CODE[f"h{level}"] for level in range(1, 7)]] = range(1, 7)
_SCHEMA_KINDS = {
    "news": {"NewsArticle", "ReportageNewsArticle", "OpinionNewsArticle", "AnalysisNewsArticle"},
    "article": {"Article", "BlogPosting", "TechArticle"},
    "shop": {"Product", "ProductGroup", "CollectionPage", "ItemList"},
    "thread": {"DiscussionForumPosting", "QAPage", "Question", "SocialMediaPosting"},
}
_URL_WORDS = {
    "thread": ("forum", "thread", "topic", "bbs", "question", "discuss", "community", "/t/", "/comments/"),
    "product": ("/product", "/p/", "/item"),
    "list": ("/collection", "/categor", "/c/", "/tag", "/shop", "/search"),
    "manual": ("doc", "/manual", "/reference", "/guide", "/wiki", "/api"),
}
_PROMOTIONAL = ("subscribe", "share", "legal", "embed", "contact", "onward")
_HINT_FEATURES = [f"hint_{group}" for group in GROUPS]
_SHORTEST_HEADLINE = 25
_LONGEST_ARTICLE_BODY = 30_000


def block_features(page: PageMeasures, votes: Votes, declared: Declared, url: str | None) -> Iterator[Feature]:
    yield from _of_block(page)
    yield from _of_same_path(page)
    yield from _of_neighbours(page)
    yield from _of_ancestors(page)
    yield from _relative_to_winner(page, votes)
    yield from story_features(page)
    yield from _matching_metadata(page, declared)
    yield from _of_page(page, declared, url)
    yield from zip(_HINT_FEATURES, graded_hints(page), strict=True)


def _of_block(page: PageMeasures) -> Iterator[Feature]:
    outline, blocks, stats = page.outline, page.blocks, page.stats
    yield "length", stats.length
    yield "word_length", stats.length / (stats.word_count + 1)
    yield "links", page.links.share
    yield "prose", page.prose
    yield "heading_level", _HEADING_LEVEL[page.tag]
    yield "ends_with", stats.last_kind
    yield "starts_with", stats.first_kind
    for name, kind in _CHARACTER_KINDS.items():
        yield f"{name}_share", stats.counts[kind] / (stats.length + 1)
    yield "sentences", stats.counts[STOP]
    yield "commas", stats.counts[COMMA]
    for name, table in _HOLDER_KINDS.items():
        yield f"in_{name}", table[page.tag]
    owner_tag = outline.tag[outline.owner]
    for name, table in _INLINE_KINDS.items():
        yield f"{name}_share", totals(outline.size * table[owner_tag], blocks.starts, blocks.stops) / blocks.size
    yield "pieces", totals(outline.size > 0, blocks.starts, blocks.stops)
    yield "links_elsewhere", page.links.elsewhere
    yield "before_links", np.where(page.links.count, page.links.before, 1000)
    yield "after_links", np.where(page.links.count, page.links.after, 1000)
    yield "link_length", page.links.share * stats.length / np.maximum(page.links.count, 1)
    yield "signpost", cross_links(page)
    yield "has_class", page.hints.first_class[blocks.holder] != 0
    yield "copies", np.bincount(page.original)[page.original]
    # An author repeats a line in the same markup; a layout repeats it in other markup.
    yield "is_copy", (page.original != np.arange(len(blocks))) * (1 + (page.path != page.path[page.original]))
    for name, counts in zip(PHRASES, page.phrases / (stats.word_count + 3), strict=True):
        yield f"says_{name}", counts
    for name in ("onward", "subscribe", "share", "credit", "picture"):
        yield f"opens_with_{name}", page.opening[PHRASE_GROUP[name]]
    yield "pitch", page.phrases[[PHRASE_GROUP[name] for name in _PROMOTIONAL]].sum(axis=0) / (stats.word_count + 10)


def _of_same_path(page: PageMeasures) -> Iterator[Feature]:
    """Blocks that stand under the same tags are nearly always all content, or all clutter."""
    length, total_prose = page.stats.length, page.prose.sum() + 1
    for name, path in (("path", page.path), ("tag_path", page.tag_path)):
        count, text = np.bincount(path)[path], np.bincount(path, length)[path] + 1
        prose = np.bincount(path, page.prose)[path]
        yield f"{name}_count", count
        yield f"{name}_prose", prose / total_prose
        yield f"{name}_against_best", prose / (prose.max() + 1)
        yield f"{name}_mean_length", text / count
        yield f"{name}_links", np.bincount(path, length * page.links.share)[path] / text
    group = page.group[page.blocks.holder]
    pairs = np.sort(page.path * len(page.group) + group)
    distinct = pairs[pairs != shifted(pairs, 1, -1)] // len(page.group)
    yield (
        "path_sentences",
        np.bincount(page.path, page.stats.last_kind == STOP)[page.path] / np.bincount(page.path)[page.path],
    )
    yield "path_groups", np.bincount(distinct)[page.path]


def _of_neighbours(page: PageMeasures) -> Iterator[Feature]:
    outline, blocks, length = page.outline, page.blocks, page.stats.length
    order = np.arange(len(blocks))
    for step in (1, -1):
        yield f"length_{step}", shifted(length, step)
        yield f"links_{step}", shifted(page.links.share, step)
        yield f"heading_{step}", shifted(_HEADING_LEVEL[page.tag], step)
    text, prose, linked = running(length), running(page.prose), running(length * page.links.share)
    for reach in (-10, -3, 3, 10):
        yield f"links_within_{reach}", window(linked, reach) / (window(text, reach) + 1)
    yield "prose_within_-10", window(prose, -10)
    yield "prose_within_10", window(prose, 10)
    yield "until_prose", following(page.prose > 0) - order
    yield "prose_before", prose[:-1] / (prose[-1] + 1)
    yield "position", order / len(blocks)
    gap_starts, gap_stops = np.append(0, blocks.stops), np.append(blocks.starts, len(outline.size))
    tags_between = gap_stops - gap_starts
    yield "tags_before", tags_between[:-1]
    yield "tags_after", tags_between[1:]
    pictures = outline.opens[outline.tag == CODE["img"]].searchsorted(np.append(0, blocks.stops))
    yield "pictures_after", shifted(pictures[1:] - pictures[:-1], -1)
    heading = previous(HEADING[page.tag])
    yield "since_heading", order - heading
    yield "heading_is_link", page.links.share[heading]
    yield "heading_length", np.where(HEADING[page.tag], length, length[heading])
    for name in ("onward", "comment"):
        said = page.phrases[PHRASE_GROUP[name]] / (page.stats.word_count + 3)
        yield f"heading_says_{name}", np.where(HEADING[page.tag], said, said[heading])


def _of_ancestors(page: PageMeasures) -> Iterator[Feature]:
    outline, blocks, length = page.outline, page.blocks, page.stats.length
    text, prose, linked = running(length), running(page.prose), running(length * page.links.share)
    headlines = running((page.links.share - page.links.elsewhere > 0.8) & (length > _SHORTEST_HEADLINE))
    is_picture = outline.tag == CODE["img"]
    pictures, fields = outline.count_in(is_picture & ~page.links.inside), outline.count_in(_FIELD[outline.tag])
    thumbnails = outline.count_in(is_picture & page.links.inside)
    held = blocks.last - blocks.first
    # The outermost element that holds a block and no other: a caption's has its picture.
    wrapper = outline.nearest(held[outline.parent] > held)[blocks.holder]
    pitches = page.phrases[[PHRASE_GROUP[name] for name in _PROMOTIONAL]].sum(axis=0)
    # Cards, comments and posts are siblings that look the same.
    looks = (outline.parent * len(CODE) + outline.tag) * 2**32 + page.hints.first_class
    several = np.sort(looks[held > 1])
    for level, element in enumerate(ancestors(page)):
        first, last = blocks.first[element], blocks.last[element]
        its_text, its_prose = text[last] - text[first] + 1, prose[last] - prose[first]
        yield f"up{level}_blocks", last - first
        yield f"up{level}_prose", its_prose / (prose[-1] + 1)
        yield f"up{level}_density", its_prose / its_text
        yield f"up{level}_links", (linked[last] - linked[first]) / its_text
        yield f"up{level}_twins", several.searchsorted(looks[element], "right") - several.searchsorted(looks[element])
        if level < 2:
            yield f"up{level}_text", its_text
            yield f"up{level}_headlines", headlines[last] - headlines[first]
            yield f"up{level}_pictures", pictures[element]
            yield f"up{level}_thumbnails", thumbnails[element] / (last - first)
            yield f"up{level}_fields", fields[element] / (last - first)
            yield f"up{level}_tags", (outline.stop[element] - element) / its_text
        if level == 0:
            yield "place_in_group", np.arange(len(blocks)) - first
            yield "left_in_group", last - np.arange(len(blocks))
            yield "up0_elsewhere", totals(length * page.links.elsewhere, first, last) / its_text
            yield "up0_pitch", totals(pitches, first, last) / its_text
            yield "wrapper_pictures", (pictures + thumbnails)[wrapper]
            yield "wrapper_tags", outline.stop[wrapper] - wrapper
            yield "scripts_in_group", outline.count_in(_SCRIPT[outline.tag])[element] / (last - first)


def _relative_to_winner(page: PageMeasures, votes: Votes) -> Iterator[Feature]:
    best = votes.of[votes.winner] + 1
    for level, element in zip(range(3), ancestors(page), strict=False):
        yield f"up{level}_vote", votes.of[element] / best
    yield "winner_vote", best / (page.prose.sum() + 1)
    yield "above_winner", levels_to_common_ancestor(page, votes.winner)
    yield "blocks_from_winner", blocks_from(page, votes.winner)
    yield "below_winner", page.outline.depth[page.blocks.holder] - page.outline.depth[votes.winner]


def _matching_metadata(page: PageMeasures, declared: Declared) -> Iterator[Feature]:
    metadata, stats = declared.metadata, page.stats
    texts = [metadata.description, declared.article_body, metadata.author, metadata.site_name]
    other = text_stats([(text or "")[:_LONGEST_ARTICLE_BODY].replace("\x00", "") for text in texts])
    for place, name in enumerate(("description", "article_body", "author", "site_name")):
        its = slice(other.word_edges[place], other.word_edges[place + 1])
        own, theirs = (stats.pairs, other.pairs) if place < 2 else (stats.words, other.words)
        share = stats.share_among(own, theirs[its]) if its.stop > its.start else np.full(len(page.blocks), -1.0)
        yield f"matches_{name}", share
        if name == "description":
            matched = np.maximum(share, 0) ** 2 * stats.word_count
            found = matched.max() >= 4
            yield "blocks_from_description", np.arange(len(share)) - matched.argmax() if found else -1000.0
            yield "path_matches_description", np.bincount(page.path, matched)[page.path] / (matched.max() + 1)


def _of_page(page: PageMeasures, declared: Declared, url: str | None) -> Iterator[Feature]:
    length = page.stats.length
    yield "page_blocks", float(len(length))
    yield "page_prose", page.prose.sum()
    yield "page_hidden_prose", page.prose[page.blocks.inside(hidden_elements(page))].sum() / (page.prose.sum() + 1)
    yield "page_density", page.prose.sum() / (length.sum() + 1)
    yield "og_type", {None: 0.0, "article": 3.0, "website": 2.0}.get(declared.og_type, 1.0)
    for name, types in _SCHEMA_KINDS.items():
        yield f"schema_{name}", float(not types.isdisjoint(declared.schema_types))
    address = (url or "").lower()
    for name, words in _URL_WORDS.items():
        yield f"url_of_{name}", float(any(word in address for word in words))
    yield "url_depth", float(address.partition("?")[0].rstrip("/").count("/")) if url else 4.0
    yield "url_words", float(address.count("-")) if url else 5.0
    yield "page_threads", page.blocks.inside(page.hints.having(bits("thread signature"))).mean()
