"""Decide whether a page's posts are a thread, comments on an article, or neither."""

from bisect import bisect
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from ..document import Document
from ..element_text import fold, short_text
from ..findings import Content, Declared
from ..patterns import lazy_pattern
from ..urls import is_home, is_web_url, site_of
from .headers import read_post_date, read_speakers
from .markers import HEADINGS, Markers
from .opening import opening_post
from .posts import Post, find_post_groups
from .signs import is_forum
from .spans import Span
from .teasers import are_teasers
from .words import COMMENT_COUNT

_INTRODUCTION = 200  # more prose than this above the posts is an article
_FEW_WORDS = 10
_SAMPLE = 8  # posts
_HEADER_EVENTS = 200
_NEARLY_ALL = 0.8
_FEW_POSTS = 3
_COUNT = lazy_pattern(COMMENT_COUNT)
_COMMENT_LIST = lazy_pattern(r"(?i)comments|responses|comment.?list")


@dataclass(frozen=True, slots=True)
class Discussion:
    markers: Markers
    thread: list[Post] = field(default_factory=list)
    comments: list[Post] = field(default_factory=list)
    comment_area: list[Span] = field(default_factory=list)  # only if the page calls them comments


def find_discussion(document: Document, declared: Declared, content: Content, *, may_be_thread: bool) -> Discussion:
    page = _Classifier(document, declared, content)
    markers = page.markers
    found = find_post_groups(markers, lambda posts: are_teasers(markers, posts, page.title))
    groups = found.posts
    if may_be_thread and groups and not is_home(document.url or ""):
        # The comments under a question's answers can outweigh the answers.
        best = next((outer for outer in groups if len(_commented_on(markers, groups[0], outer)) > 1), groups[0])
        for posts in (best, *(each for each in groups if len(each) == 1)):
            if not any(_overlap(each, posts) for each in found.teasers) and (thread := page.as_thread(posts)):
                under = (each for each in groups if _commented_on(markers, each, thread))
                return Discussion(markers, thread=thread, comments=next(under, []))
    for posts in groups:
        if comments := page.named_comments(posts):
            return Discussion(markers, comments=comments, comment_area=page.comment_area(comments))
    return Discussion(markers, comments=groups[0] if groups and page.follow_article(groups[0]) else [])


def _overlap(teasers: list[Post], posts: list[Post]) -> bool:
    """Whether these posts are only another reading of an index's entries."""
    index = Span(teasers[0].region.start, teasers[-1].body.stop)
    inside = sum(index.holds(post.body.start) for post in posts)
    wraps_index = any(post.body.start <= teasers[0].body.start and index.stop <= post.body.stop for post in posts)
    return len(teasers) > 1 and (wraps_index or (len(teasers) >= len(posts) and 2 * inside > len(posts)))


def _commented_on(markers: Markers, comments: list[Post], posts: list[Post]) -> set[int]:
    """The posts that have these comments in their regions, below their bodies. Empty unless all are placed so."""
    if not all(markers.in_comments[markers.outline.owner[each.body.start]] for each in comments):
        return set()
    ends = [post.body.stop for post in posts]
    places = [bisect(ends, comment.body.start) - 1 for comment in comments]
    is_placed = all(
        at >= 0 and posts[at].region.holds(each.body.start) for each, at in zip(comments, places, strict=True)
    )
    are_plain = not any(markers.in_comments[markers.outline.owner[post.body.start]] for post in posts)
    return set(places) if is_placed and are_plain else set()


class _Classifier:
    def __init__(self, document: Document, declared: Declared, content: Content) -> None:
        self.markers = Markers(document.outline, declared.title_element, content.anchors)
        self._outline, self._url = document.outline, document.url
        self._is_forum = is_forum(document, declared)
        self.title = fold(declared.title or "")
        self._comment_headings = [self.markers.opens[number] for number in self.markers.comment_headings]
        self._headings = document.outline.of_tag(*HEADINGS)

    def as_thread(self, posts: list[Post]) -> list[Post]:
        """All posts of the thread that these belong to; none if they are no thread."""
        markers = self.markers
        if not (self._is_forum or self._repeat_subject(posts) or self._look_like_thread(posts)):
            return []
        thread = [opening, *posts] if (opening := opening_post(markers, posts)) else posts
        # An article can stand at a forum's address, with a list of posts beside it.
        chosen = sum(post.region.total(markers.chosen_before) for post in thread)
        elsewhere = markers.chosen_before[-1] - chosen
        written = sum(post.body.total(markers.prose_before) for post in thread)
        if len(thread) > 1:
            return thread if max(chosen, written) > elsewhere and written > _FEW_WORDS * len(thread) / 2 else []
        # No repetition vouches for a single post, so it must be prose, and be what the model chose.
        body = thread[0].body
        is_chosen = body.total(markers.chosen_before) >= _NEARLY_ALL * markers.chosen_before[-1]
        has_header = (
            self._is_dated(thread[0]) or markers.is_profile_link[markers.within(thread[0].region, markers.links)].any()
        )
        return thread if is_chosen and has_header and 2 * written > markers.length[slice(*body)].sum() else []

    def _repeat_subject(self, posts: list[Post]) -> bool:
        """Whether most posts are headed "Re:" and the page's title, as on a forum or a mailing list."""
        headers = (
            "".join(self._outline.pieces[post.region.start : post.body.start][-_HEADER_EVENTS:]) for post in posts
        )
        replies = sum(f"re: {self.title[:_FEW_WORDS]}" in fold(header) for header in headers)
        return bool(self.title) and len(posts) > 1 and 2 * replies >= len(posts)

    def _look_like_thread(self, posts: list[Post]) -> bool:
        """Outside a forum, a thread has several speakers, no article above it, and no headline on each post."""
        markers = self.markers
        above = Span(min(markers.headline.stop, posts[0].body.start), posts[0].body.start)
        if len(posts) < 2 or above.total(markers.chosen_before) > _INTRODUCTION:
            return False
        if comments := self.named_comments(posts):
            return len(comments) >= _FEW_POSTS and self._lack_article(comments)
        speakers = read_speakers(markers, posts)
        profiles = markers.links[markers.is_profile_link[markers.links]]
        has_header = [
            speaker and (self._is_dated(post) or markers.within(post.region, profiles))
            for post, speaker in zip(posts, speakers, strict=True)
        ]
        if len(set(speakers) - {None}) < 2 or sum(map(bool, has_header)) < _NEARLY_ALL * len(posts):
            return False
        # An article and the page's footer can each have a name and a date, but they are not written alike.
        if len(posts) <= _FEW_POSTS and not self._are_written_alike(posts):
            return False
        # A timeline has dates and bold titles too, but no title comes twice and its dates have no time of day.
        if not any(post.region.total(markers.speakers_before) for post in posts) and len(set(speakers)) == len(posts):
            return all("T" in (read_post_date(markers, post, None) or "") for post in posts)
        return 2 * len(set(map(self._own_heading, posts, speakers)) - {None}) <= len(posts)

    def _are_written_alike(self, posts: list[Post]) -> bool:
        outline = self._outline
        tops = outline.element[[post.region.start for post in posts]].tolist()
        is_nested = len({post.depth for post in posts}) > 1
        begin_alike = is_nested or set.intersection(*(set(self.markers.shapes(top)) for top in tops))
        return bool(begin_alike) and len({outline.classes[outline.owner[post.body.start]] for post in posts}) == 1

    def _is_dated(self, post: Post) -> bool:
        return post.region.total(self.markers.dates_before) > post.body.total(self.markers.dates_before)

    def _own_heading(self, post: Post, speaker: str | None) -> str | None:
        """A heading at the top of a post that is neither its speaker nor the thread's subject."""
        for number in self.markers.within(Span(post.region.start, post.body.start + 3), self._headings):
            text = fold(short_text(self._outline.elements[number]))
            if not (speaker and fold(speaker) in text) and not (self.title and self.title in text):
                return text
        return None

    def _lack_article(self, comments: list[Post]) -> bool:
        """Whether the comments are all that the page has: they stand right under its headline, or under a link."""
        markers = self.markers
        above = Span(markers.headline.stop, max(markers.headline.stop, self.comment_area(comments)[0].start))
        if not markers.headline or above.total(markers.matter_before) > above.total(markers.prose_before):
            return False
        headline = self._outline.element[markers.headline.start]
        numbers = [*markers.within(markers.headline, markers.links), markers.parent[headline]]
        hrefs = [href for number in numbers if is_web_url(href := self._outline.elements[number].get("href", ""))]
        leads_away = bool(self._url and hrefs and site_of(hrefs[0]) != site_of(self._url))
        return above.total(markers.prose_before) < (_INTRODUCTION / 4 if leads_away else _FEW_WORDS / 2)

    def named_comments(self, posts: list[Post]) -> list[Post]:
        """The posts that a class or a heading calls comments. The article itself may have the same markup."""
        later = [post for post in posts if post.region.start >= self.markers.headline.stop]
        if 2 * sum(map(bool, read_speakers(self.markers, later[:_SAMPLE]))) <= len(later[:_SAMPLE]):
            return []
        for place, post in enumerate(later[:2]):
            heading = self._heading_above(post)
            is_named = self.markers.in_comments[self._outline.owner[post.body.start]]
            # An opinion piece, a caption or "Be the first to comment" may be named so too, but lacks these signs.
            is_counted = heading is not None and _COUNT.search(
                "".join(self._outline.pieces[heading : heading + _SAMPLE])
            )
            if is_counted or (is_named and self._is_numbered(post)):
                return later[place:]
            if heading is not None and (self._is_dated(post) or len(later) > _FEW_POSTS):
                return later[place:]
            if is_named and self._is_dated(post) and (len(later) > 1 or self._is_in_list(post)):
                return later[place:]
        return []

    def _comment_wrappers(self, post: Post) -> list[HtmlElement]:
        numbers = self.markers.wrappers(post.body.start, 0)
        return [self._outline.elements[number] for number in numbers if self.markers.in_comments[number]]

    def _is_numbered(self, post: Post) -> bool:
        return any(each.tag == "li" or each.get("id", "")[-1:].isdigit() for each in self._comment_wrappers(post))

    def _is_in_list(self, post: Post) -> bool:
        return any(
            _COMMENT_LIST.search(f"{each.get('class')} {each.get('id')}") for each in self._comment_wrappers(post)
        )

    def _heading_above(self, post: Post) -> int | None:
        """The event at which a heading such as "3 comments" opens, if little else stands between it and a post."""
        above = [start for start in self._comment_headings if self.markers.headline.stop <= start < post.body.start]
        is_near = above and Span(above[-1], post.body.start).total(self.markers.prose_before) < _INTRODUCTION
        return above[-1] if is_near else None

    def comment_area(self, comments: list[Post]) -> list[Span]:
        """The comments and their heading. A region can run on into the article, so its other prose must be short."""
        markers, area = self.markers, []
        heading = self._heading_above(comments[0])
        if heading is not None and heading < comments[0].region.start:
            area.append(Span(heading, comments[0].region.start))
        for post in comments:
            if post.region.total(markers.prose_before) - post.body.total(markers.prose_before) < _INTRODUCTION:
                area.append(post.region)
            else:
                named = [each for each in markers.wrappers(post.body.start, 0) if markers.in_comments[each]]
                outer = markers.span(named[-1]) if named else post.body
                area.append(Span(max(outer.start, post.region.start), min(outer.stop, post.region.stop)))
        return area

    def follow_article(self, posts: list[Post]) -> bool:
        """Whether these are several posts below the whole of the content, each with a speaker and a date."""
        markers = self.markers
        if len(posts) < 2 or markers.chosen_before[posts[0].region.start] < markers.chosen_before[-1]:
            return False
        return all(map(self._is_dated, posts)) and all(read_speakers(markers, posts))
