"""Decide whether a page's posts are a thread, comments on an article, or neither."""

from bisect import bisect
from dataclasses import dataclass, field

from ..document import Document
from ..element_text import fold, short_text
from ..findings import Content, Declared
from ..navigation.teasers import is_headline
from ..patterns import lazy_pattern
from ..urls import is_web_url, site_of
from .headers import read_post_date, read_speakers
from .markers import DATE_OR_TIME, HEADINGS, Markers
from .opening import opening_post
from .posts import Post, find_post_groups
from .signs import THREAD_PATH, comment_headings, is_forum
from .spans import Span

_INTRODUCTION = 200  # more prose than this above the posts is an article
_FEW_WORDS = 10
_HEADER_EVENTS = 200
_MOST_LINKS = 20  # of one post
_NEARLY_ALL = 0.8
_FEWEST_BARE_COMMENTS = 3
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
    groups = [posts for posts in find_post_groups(markers) if not page.are_teasers(posts)]
    if may_be_thread and groups:
        # The comments under a question's answers can outweigh the answers.
        best = next((outer for outer in groups if len(_commented_on(markers, groups[0], outer)) > 1), groups[0])
        for posts in (best, *(each for each in groups if len(each) == 1)):
            if thread := page.as_thread(posts):
                under = (each for each in groups if _commented_on(markers, each, thread))
                return Discussion(markers, thread=thread, comments=next(under, []))
    for posts in groups:
        if comments := page.named_comments(posts):
            return Discussion(markers, comments=comments, comment_area=page.comment_area(comments))
    return Discussion(markers, comments=groups[0] if groups and page.follow_article(groups[0]) else [])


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
        self._title = fold(declared.title or "")
        self._comment_headings = [
            self.markers.opens[number]
            for number in comment_headings(document.outline, range(len(document.outline.tag)))
        ]
        self._links, self._headings = document.outline.of_tag("a"), document.outline.of_tag(*HEADINGS)

    def are_teasers(self, posts: list[Post]) -> bool:
        """Whether most posts open with a link to a page of their own, as the entries of an index do."""
        headlines = {self._linked_headline(post) for post in posts} - {None}
        return 2 * len(headlines) > len(posts)

    def _linked_headline(self, post: Post) -> str | None:
        markers, elements = self.markers, self._outline.elements
        for number in markers.within(post.region, self._links)[:_MOST_LINKS]:
            start = markers.opens[number]
            is_late = markers.prose_before[start] > markers.prose_before[post.body.start]
            if markers.in_signature[number] or (is_late and post.body.holds(start)):
                continue
            text, around = fold(short_text(elements[number])), markers.ancestors(number, 2)
            # A post's subject links to the post itself, and repeats the thread's title.
            if "#" in (href := elements[number].get("href", "#")[:300]) or (self._title and self._title in text):
                continue
            if markers.is_speaker[around].any() or markers.quoted[number] or "//" in text or DATE_OR_TIME.search(text):
                continue
            is_title = is_headline(text) or (any(map(str.isalpha, text)) and THREAD_PATH.search(href.lower()))
            if text and any(elements[each].tag in HEADINGS for each in around):
                return text
            if is_title and not is_late:
                return "".join(filter(str.isalpha, text))  # "Post 2 of 7" is the same link in each post
        return None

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
            return thread if max(chosen, written) > elsewhere else []
        # No repetition vouches for a single post, so it must be prose, and be what the model chose.
        body = thread[0].body
        is_chosen = body.total(markers.chosen_before) >= _NEARLY_ALL * markers.chosen_before[-1]
        return thread if is_chosen and 2 * written > markers.length[slice(*body)].sum() else []

    def _repeat_subject(self, posts: list[Post]) -> bool:
        """Whether most posts are headed "Re:" and the page's title, as on a forum or a mailing list."""
        headers = (
            "".join(self._outline.pieces[post.region.start : post.body.start][-_HEADER_EVENTS:]) for post in posts
        )
        replies = sum(f"re: {self._title[:_FEW_WORDS]}" in fold(header) for header in headers)
        return bool(self._title) and len(posts) > 1 and 2 * replies >= len(posts)

    def _look_like_thread(self, posts: list[Post]) -> bool:
        """Outside a forum, a thread has several speakers, no article above it, and no headline on each post."""
        markers = self.markers
        above = Span(min(markers.headline.stop, posts[0].body.start), posts[0].body.start)
        if len(posts) < 2 or above.total(markers.chosen_before) > _INTRODUCTION:
            return False
        if comments := self.named_comments(posts):
            return len(comments) >= _FEWEST_BARE_COMMENTS and self._lack_article(comments)
        speakers = read_speakers(markers, posts)
        profiles = self._links[markers.is_profile_link[self._links]]
        has_header = [
            speaker and (self._is_dated(post) or markers.within(post.region, profiles))
            for post, speaker in zip(posts, speakers, strict=True)
        ]
        if len(set(speakers) - {None}) < 2 or sum(map(bool, has_header)) < _NEARLY_ALL * len(posts):
            return False
        # A timeline has dates and bold titles too, but no title comes twice and its dates have no time of day.
        if not any(post.region.total(markers.speakers_before) for post in posts) and len(set(speakers)) == len(posts):
            return all("T" in (read_post_date(markers, post, None) or "") for post in posts)
        return 2 * len(set(map(self._own_heading, posts, speakers)) - {None}) <= len(posts)

    def _is_dated(self, post: Post) -> bool:
        return post.region.total(self.markers.dates_before) > post.body.total(self.markers.dates_before)

    def _own_heading(self, post: Post, speaker: str | None) -> str | None:
        """A heading at the top of a post that is neither its speaker nor the thread's subject."""
        for number in self.markers.within(Span(post.region.start, post.body.start + 3), self._headings):
            text = fold(short_text(self._outline.elements[number]))
            if not (speaker and fold(speaker) in text) and not (self._title and self._title in text):
                return text
        return None

    def _lack_article(self, comments: list[Post]) -> bool:
        """Whether the comments are all that the page has: they stand right under its headline, or under a link."""
        markers = self.markers
        above = Span(markers.headline.stop, max(markers.headline.stop, self.comment_area(comments)[0].start))
        if not markers.headline or above.total(markers.matter_before) > above.total(markers.prose_before):
            return False
        headline = self._outline.element[markers.headline.start]
        numbers = [*markers.within(markers.headline, self._links), markers.parent[headline]]
        hrefs = [href for number in numbers if is_web_url(href := self._outline.elements[number].get("href", ""))]
        leads_away = bool(self._url and hrefs and site_of(hrefs[0]) != site_of(self._url))
        return above.total(markers.prose_before) < (_INTRODUCTION / 4 if leads_away else _FEW_WORDS / 2)

    def named_comments(self, posts: list[Post]) -> list[Post]:
        """The posts that a class or a heading calls comments. The article itself may have the same markup."""
        later = [post for post in posts if post.region.start >= self.markers.headline.stop]
        if len(later) == 1 and read_speakers(self.markers, later) == [None]:
            return []
        for place, post in enumerate(later[:2]):
            is_named = self.markers.in_comments[self._outline.owner[post.body.start]]
            if self._heading_above(post) is not None or (
                is_named and (self._is_listed(post) or (len(later) > 1 and self._is_dated(post)))
            ):
                return later[place:]
        return []

    def _is_listed(self, post: Post) -> bool:
        """An opinion piece or a caption may be called a comment too, but it has no number and is in no list."""
        markers = self.markers
        for number in markers.wrappers(post.body.start, 0):
            element, name = self._outline.elements[number], self._outline.elements[number].get("id", "")
            is_listed = (
                element.tag == "li" or name[-1:].isdigit() or _COMMENT_LIST.search(f"{element.get('class')} {name}")
            )
            if is_listed and markers.in_comments[number]:
                return True
        return False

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
