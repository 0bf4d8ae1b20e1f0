"""Tell the entries of an index from posts. Both repeat an author, a date and some prose."""

from ..element_text import fold, short_text
from ..navigation.teasers import is_headline
from .markers import HEADINGS, Markers, is_date_label
from .posts import Post
from .signs import THREAD_PATH

_MOST_LINKS = 20  # of one post
_MOST_POSTS = 12


def are_teasers(markers: Markers, posts: list[Post], title: str) -> bool:
    """Whether most of them link to a page of their own by its headline. `title` is this page's, folded."""
    sample = posts[:_MOST_POSTS]
    return 2 * len({_linked_headline(markers, post, title) for post in sample} - {None}) > len(sample)


def _linked_headline(markers: Markers, post: Post, title: str) -> str | None:
    elements = markers.outline.elements
    for number in markers.within(post.region, markers.links)[:_MOST_LINKS]:
        start, href = markers.opens[number], elements[number].get("href", "#")[:300]
        is_late = markers.prose_before[start] > markers.prose_before[post.body.start]
        # A post's subject links to the post itself, or repeats the thread's title.
        if (
            "#" in href
            or markers.in_signature[number]
            or markers.quoted[number]
            or (is_late and post.body.holds(start))
        ):
            continue
        text, around = fold(short_text(elements[number])), markers.ancestors(number, 2)
        if not text or (title and title in text) or markers.is_speaker[around].any() or "//" in text:
            continue
        if any(elements[each].tag in HEADINGS for each in around) and not is_date_label(text):
            return text
        is_title = (is_headline(text) or THREAD_PATH.search(href.lower())) and not is_late
        if is_title and not is_date_label(text) and (letters := "".join(filter(str.isalpha, text))):
            return letters  # "Post 2 of 7" is the same link in each post
    return None
