"""Pages and checks that the scenarios of changing sites share."""

from tests.support.pages import article, listing, paragraphs
from tests.support.simulation import Post
from tests.support.stories import day, path, stories

RECHECK = {"recheck": "1d"}
CORRECTION = "<p>An earlier version of this report gave the wrong street for the meeting.</p>"
BLURB = "<p>" + " ".join(paragraphs("the standing blurb", 2)) + "</p>"


def site_of(*numbers):
    return stories(numbers) | {"/": listing(map(path, numbers))}


def story(number, **parts):
    return article(f"Story {number}", published=day(number), **parts)


def figure(url):
    return f'<p><img src="{url}" width="800" height="600" alt="A view"></p>'


def post_of(*parts):
    return Post(1, day(1), list(parts), has_picture=False)


def pages_of(post):
    return {post.path(n): post.html(n) for n in range(len(post.pages))} | {"/": listing([post.path()])}


def history(case):
    """Each revision as the number of its article, in the order of storing, and its own number."""
    ids = list(dict.fromkeys(each["id"] for each in case.revisions))
    return [(ids.index(each["id"]) + 1, each["revision"]) for each in case.revisions]


def with_parts(author="Ada Quill", link="/minutes/1", image="/a.jpg?sig=1", time="5 minutes"):
    inside = f"<p>The minutes are <a href='{link}'>on the council's pages</a> for anyone to read.</p>{figure(image)}"
    html = story(1, head=f'<meta name="author" content="{author}">', inside=inside)
    return html.replace("<p>", f"<p>Updated {time} ago. ", 1)
