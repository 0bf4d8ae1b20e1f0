"""`until` and `languages`."""

from contextlib import closing

import pytest

from readable_crawler import UsageError
from readable_crawler.archive.archive import Archive
from readable_crawler.crawl._sources import read_arguments
from readable_crawler.crawl._sources.filters import reason_to_drop
from tests.support.offline import crawl_offline
from tests.support.pages import article, listing


def test_until_spares_the_requests_that_it_can_and_follows_a_listing_to_older_pages():
    days = {"/2026/04/01/april-fools-day": "2026-04-01", "/2026/03/late-in-the-month": "2026-03-20"}
    older = {"/2026/03/10/on-the-last-day": "2026-03-10T23:30:00-08:00", "/2026/03/early-in-the-month": "2026-03-02"}
    pages = {path: article(path, published=day) for path, day in (days | older).items()}
    pages["/news/"] = listing(days, after='<a rel="next" href="/news/page/2/">Older posts</a>')
    pages["/news/page/2/"] = listing(older)
    pages["/"] = pages["/news/"]

    result = crawl_offline(pages, until="2026-03-10")

    assert sorted(result.stored) == sorted(older)
    assert "/2026/04/01/april-fools-day" not in result.asked
    assert result.report.dropped["too_new"] == 2


@pytest.mark.parametrize(
    "index",
    [
        "<urlset><url><loc>/edited</loc><lastmod>2026-06-01</lastmod></url><url><loc>/new</loc>"
        "<news><publication_date>2026-06-01</publication_date></news></url></urlset>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/edited"/><updated>2026-06-01</updated></entry>'
        '<entry><link href="/new"/><published>2026-06-01</published><updated>2026-06-01</updated></entry></feed>',
    ],
    ids=["sitemap", "feed"],
)
def test_a_date_of_change_does_not_put_an_article_past_until(index):
    pages = {"/index.xml": index, "/edited": article("Edited"), "/new": article("New", published="2026-06-01")}
    result = crawl_offline(pages, "/index.xml", until="2026-03-31")
    assert (result.stored, "/new" in result.asked) == (["/edited"], False)


def test_later_runs_fetch_what_was_filtered_only_under_other_filters(tmp_path):
    def story(name, language, published="2026-03-04"):
        return article(name, published=published).replace('lang="en"', f'lang="{language}"')

    pages = {"/at": story("At", "de-AT"), "/fr": story("Fr", "fr"), "/new": story("New", "de", "2026-06-01")}
    pages["/feed"] = f"<rss><channel>{''.join(f'<item><link>{path}</link></item>' for path in pages)}</channel></rss>"

    def night(**filters):
        with closing(Archive.open(tmp_path)) as archive:
            return crawl_offline(pages, "/feed", archive=archive, **filters)

    first = night(until="2026-03-31", languages="EN, de")
    assert (first.stored, first.report.dropped) == (["/at"], {"language": 1, "too_new": 1})
    assert not {"/fr", "/new"} & set(night(until="2026-03-31", languages="de,en").asked)
    assert sorted(night().stored) == ["/fr", "/new"]


@pytest.mark.parametrize(
    ("languages", "language", "is_kept"),
    [
        ("de", "de-AT", True),
        ("de_at", "de-AT", True),
        ("de-AT", "de-CH", False),
        ("fi", "fil", False),
        ("de", None, True),
    ],
)
def test_which_languages_a_tag_covers(languages, language, is_kept):
    (source,) = read_arguments({"start": "https://a.example/", "languages": [languages]}, spider="news").sources
    assert (reason_to_drop(source, None, language) is None) is is_kept


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"languages": "German"}, "languages must be language codes"),
        ({"languages": ","}, "languages must be language codes"),
        ({"until": "soon"}, "until must be a date"),
        ({"since": "2026-03-02", "until": "2026-03-01"}, "until is before since"),
    ],
)
def test_wrong_calls(arguments, message):
    with pytest.raises(UsageError, match=message):
        read_arguments({"start": "https://a.example/", **arguments}, spider="news")
