"""`scrapy crawl news` on a first visit to a site."""

from tests.support.commands import crawl, records
from tests.support.pages import article, listing, page, paragraphs
from tests.support.site import Reply, redirect


def titles(path):
    return sorted(record["title"] for record in records(path))


def story_page(number, last=3):
    pager = " ".join(
        f"<span class='current'>{n}</span>" if n == number else f"<a href='{story_path(n)}'>{n}</a>"
        for n in range(1, last + 1)
    )
    following = f"<a href='{story_path(number + 1)}'>Next page</a>" if number < last else ""
    return article("The long story", seed=f"part {number}", after=f"<div class='pagination'>{pager} {following}</div>")


def story_path(number):
    return "/the-long-story" + (f"?page={number}" if number > 1 else "")


STORY = {story_path(number): story_page(number) for number in (1, 2, 3)}


def test_a_home_page_gives_its_articles_in_both_formats(serve, tmp_path):
    elsewhere = serve({"/a-story-elsewhere": article("Elsewhere")})
    site = serve(
        {
            "/": listing(
                ["/the-first-story", story_path(2), elsewhere.url("/a-story-elsewhere"), "/a-link-that-leaves"],
                after="<a href='/sport/'>Sport</a> <a href='file:///etc/hostname'>A local file</a>",
            ),
            "/the-first-story": article("First"),
            "/a-link-that-leaves": redirect(elsewhere.url("/a-story-elsewhere")),
            "/sport/": listing(["/sport/the-big-match", "/the-first-story", story_path(1)]),
            "/sport/the-big-match": article(
                "Match", after="<a href='/three-links-away'>Three links away from home</a>"
            ),
            "/three-links-away": article("Too deep"),
            **STORY,
        }
    )
    result = crawl(tmp_path, "-o", "out.jsonl", "-o", "notes/:markdown", start=site.url())

    assert result.returncode == 0, result.stderr
    assert titles(tmp_path / "out.jsonl") == ["First", "Match", "The long story"]
    assert len(list((tmp_path / "notes").rglob("*.md"))) == 3
    story = next(record for record in records(tmp_path / "out.jsonl") if len(record["pages"]) > 1)
    assert story["pages"] == [site.url(path) for path in STORY]
    assert story["text_content"].split() == " ".join(p for n in (1, 2, 3) for p in paragraphs(f"part {n}")).split()
    assert (story["url"], story["source"], story["complete"]) == (site.url(story_path(1)), site.url(), True)
    assert site.paths.count("/the-first-story") == 1
    assert "/three-links-away" not in site.paths
    assert elsewhere.paths == []
    assert "Stored 3 articles" in result.stderr and "off_site 1" in result.stderr and result.stdout == ""


def test_an_article_start_gives_that_article_alone_unless_a_depth_is_given(serve, tmp_path):
    related = "<aside><a href='/a-related-story'>A related story about the harbour</a></aside>"
    site = serve({"/one-story": article("One", after=related), "/a-related-story": article("Related"), **STORY})

    alone = crawl(tmp_path, start=f"{site.url('/one-story')} {site.url(story_path(3))}")
    assert alone.returncode == 0, alone.stderr
    assert "articles/" in alone.stderr
    assert len(list((tmp_path / "articles").rglob("*.md"))) == 2
    assert "/a-related-story" not in site.paths and story_path(1) in site.paths

    crawl(tmp_path, "-o", "deep.jsonl", start=site.url("/one-story"), depth=1)
    assert titles(tmp_path / "deep.jsonl") == ["One", "Related"]


def test_an_article_is_stored_once_whatever_leads_to_it(serve, tmp_path):
    def canonical(path):
        return f"<link rel='canonical' href='{path}'>"

    pages = {
        "/the-plain-story": article("Plain"),
        "/an-old-address": redirect("/the-plain-story", 301),
        "/a-copy-of-it": article("Plain"),
        "/the-named-story": article("Named", head=canonical("/the-named-story")),
        "/mobile/the-named-story": article("Named", head=canonical("/the-named-story"), inside="<p>On a phone.</p>"),
        "/names-the-home-page": article("Home one", head=canonical("/")),
        "/also-names-the-home-page": article("Home two", head=canonical("/")),
        "/names-one-template": article("Template one", head=canonical("/template")),
        "/also-names-that-template": article("Template two", head=canonical("/template")),
    }
    site = serve({"/": listing([*pages, "/the-plain-story?utm_source=home#top"]), **pages})
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url())

    assert titles(tmp_path / "out.jsonl") == ["Home one", "Home two", "Named", "Plain", "Template one", "Template two"]
    assert len({record["id"] for record in records(tmp_path / "out.jsonl")}) == 6
    assert "duplicate" in result.stderr
    assert not any("utm_" in path for path in site.paths)


def test_a_later_page_that_fails_keeps_what_was_fetched(serve, tmp_path):
    site = serve(STORY | {story_path(3): Reply(status=500)})
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(story_path(1)))

    [record] = records(tmp_path / "out.jsonl")
    assert (len(record["pages"]), record["complete"]) == (2, False)
    assert "page_failed" in record["warnings"]
    assert result.returncode == 0 and site.url(story_path(3)) in result.stderr


def test_pages_takes_exactly_its_urls_of_any_kind(serve, tmp_path):
    site = serve({"/": listing(["/one-story"]), "/one-story": article("One"), "/note": page("Note", "<p>Closed.</p>")})
    (tmp_path / "urls.txt").write_text(f"{site.url()}\n{site.url('/note')}\n")
    result = crawl(tmp_path, "-o", "out.jsonl", spider="pages", sources="urls.txt", include_images="false")

    assert result.returncode == 0, result.stderr
    assert sorted(record["url"] for record in records(tmp_path / "out.jsonl")) == [site.url(), site.url("/note")]
    assert sorted(site.paths) == ["/", "/note", "/robots.txt"]


def test_a_crawl_is_polite_by_default(serve, tmp_path):
    site = serve(
        {
            "/robots.txt": Reply("User-agent: *\nDisallow: /private\nCrawl-delay: 1", content_type="text/plain"),
            "/": listing(["/an-open-story", "/private/a-closed-story", "/another-open-story"]),
            "/an-open-story": article("Open"),
            "/another-open-story": article("Also open"),
        }
    )
    result = crawl(tmp_path, "-o", "out.jsonl", start=site.url(), polite=True)

    assert titles(tmp_path / "out.jsonl") == ["Also open", "Open"]
    assert "/private/a-closed-story" not in site.paths and "robots_txt 1" in result.stderr
    assert all(seen.headers["user-agent"].startswith("readable-crawler/") for seen in site.requests)
    assert site.requests[-1].time - site.requests[-2].time >= 1
    assert "Stored 2 articles" in result.stderr
