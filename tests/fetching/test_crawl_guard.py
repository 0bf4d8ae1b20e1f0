"""The address guard in a real `scrapy crawl`."""

import pytest

from tests.support.addresses import IN_A_CRAWL, PRIVATE, PUBLIC, named, secure
from tests.support.commands import crawl, records
from tests.support.pages import article
from tests.support.site import Reply, redirect


@pytest.fixture
def sites(serve):
    """A public site whose feed, redirect and picture lead to a private one."""
    private = serve({path: article(f"Inside {path[1:]}") for path in ("/entry", "/named", "/moved")}, host=PRIVATE)
    public = serve(host=PUBLIC)
    picture = f'<img src="{private.url("/picture.jpg")}" width="800" height="600">'
    entries = [private.url("/entry"), named(private, "intranet.test", "/named"), public.url("/hop"), public.url("/own")]
    items = "".join(f"<item><link>{url}</link></item>" for url in entries)
    public.pages = {
        "/feed": Reply(f'<rss version="2.0"><channel>{items}</channel></rss>', content_type="application/rss+xml"),
        "/hop": redirect(private.url("/moved")),
        "/own": article("Outside", inside=picture),
    }
    return public, private


def test_a_public_source_is_not_led_inside_while_a_private_one_is_crawled(sites, serve, tmp_path):
    public, private = sites
    given = serve({"/": article("Given")}, host=PRIVATE)
    start = f"{public.url('/feed')} {given.url()}"
    run = crawl(tmp_path, "-o", "out.jsonl", *IN_A_CRAWL, start=start, archive="kept", images="download")
    found = {record["title"]: record for record in records(tmp_path / "out.jsonl")}
    assert found.keys() == {"Outside", "Given"}
    assert len(found["Outside"]["images"]) == 1
    assert private.paths == []
    assert "Traceback" not in run.stderr


def test_the_setting_turns_the_guard_off(sites, tmp_path):
    public, private = sites
    del public.pages["/hop"]
    public.pages["/feed"].body = public.pages["/feed"].body.replace("intranet.test", PRIVATE)
    crawl(tmp_path, "-o", "out.jsonl", *IN_A_CRAWL, "-s", "READABLE_ALLOW_PRIVATE=true", start=public.url("/feed"))
    assert {"/entry", "/named"} <= set(private.paths)


def test_the_connection_goes_to_the_admitted_address_and_tls_keeps_the_name(serve, tmp_path):
    site = serve({"/": article("Sealed")}, host=PUBLIC)
    trust = {"SSL_CERT_FILE": str(secure(site, "news.test", tmp_path))}
    start = f"{named(site, 'news.test')} {named(site, 'mixed.test')}"  # names that only the guard can resolve
    crawl(tmp_path, "-o", "out.jsonl", *IN_A_CRAWL, spider="pages", start=start, env=trust)
    assert [record["url"] for record in records(tmp_path / "out.jsonl")] == [named(site, "news.test")]
    assert {seen.headers["host"].partition(":")[0] for seen in site.requests} == {"news.test"}
