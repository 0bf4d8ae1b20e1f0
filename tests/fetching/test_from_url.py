"""`extract_from_url()` and its relatives, where no browser is needed."""

import asyncio
import gzip
import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from readable_crawler import (
    DynamicOptions,
    ExtractOptions,
    FetchError,
    LimitError,
    NoContentError,
    NotHtmlError,
    UsageError,
    __version__,
    aextract_from_url,
    extract_from_url,
)
from readable_crawler.extraction.decoding import MAX_PAGE_BYTES
from readable_crawler.fetching.addresses import default_policy
from readable_crawler.fetching.article import fetch_article
from readable_crawler.fetching.errors import AddressRefusedError
from tests.support.addresses import PRIVATE, PUBLIC, named, pretend_policy, secure
from tests.support.browsers import free_port, shell
from tests.support.pages import article, paragraphs
from tests.support.site import Reply, redirect


def guarded(url, private="if_started_there"):
    return asyncio.run(fetch_article(url, policy=pretend_policy(private)))


def three_pages():
    def pager(number):
        return f'<div class="pagination"><a href="/story?page={number}" rel="next">Next page</a></div>'

    return {
        "/story": Reply(article("Story", seed=1, after=pager(2)), headers={"Set-Cookie": "visit=1"}),
        "/story?page=2": article("Story", seed=2, after=pager(3)),
        "/story?page=3": article("Story", seed=3),
    }


def test_follows_redirects_and_merges_pages(serve):
    site = serve(three_pages() | {"/a": redirect("/b"), "/b": '<meta http-equiv="refresh" content="0; url=/story">'})
    found = extract_from_url(site.url("/a"), options=ExtractOptions(language="de"))
    assert (found.pages, found.complete) == (list(map(site.url, three_pages())), True)
    assert all(paragraphs(seed)[0] in found.text_content for seed in (1, 2, 3))
    sent = [site.requests[-1].headers[name] for name in ("user-agent", "accept-language", "cookie")]
    assert sent == [f"readable-crawler/{__version__}", "de", "visit=1"]


def test_a_page_that_fails_leaves_the_article_incomplete(serve):
    site = serve(three_pages() | {"/story?page=3": Reply("", 500)})
    found = extract_from_url(site.url("/story"))
    assert (len(found.pages), found.complete, found.warnings) == (2, False, ["page_failed"])


def test_a_packed_page_in_the_encoding_of_its_header(serve):
    body = gzip.compress(article("港の橋").replace('<meta charset="utf-8">', "").encode("euc_jp"))
    site = serve({"/": Reply(body, headers={"Content-Encoding": "gzip"}, content_type="text/html; charset=euc-jp")})
    assert extract_from_url(site.url()).title == "港の橋"


def test_from_threads_and_inside_a_running_loop(serve):
    site = serve({f"/{n}": article(f"Story {n}") for n in range(6)})
    urls, titles = list(map(site.url, site.pages)), [f"Story {n}" for n in range(6)]
    with ThreadPoolExecutor(3) as threads:
        assert [found.title for found in threads.map(extract_from_url, urls)] == titles

    async def notebook():
        return [extract_from_url(urls[0]), *await asyncio.gather(*map(aextract_from_url, urls[1:]))]

    assert [found.title for found in asyncio.run(notebook())] == titles


def test_cpu_work_is_handed_over_and_can_cross_to_another_process(serve):
    site, handed = serve(three_pages()), []

    async def run(function, *args):
        handed.append(function.__name__)
        function, args = pickle.loads(pickle.dumps((function, args)))
        return pickle.loads(pickle.dumps(function(*args)))

    found = asyncio.run(fetch_article(site.url("/story"), policy=default_policy(), run=run))
    assert (len(found.pages), handed) == (3, ["read_page"] * 3 + ["compose"])


def drip(handler):
    with suppress(OSError):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not threading.Event().wait(0.05):
            handler.wfile.write(b"<p>")


def cut_short(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9000\r\n\r\n" + article("Half").encode())


@pytest.mark.parametrize(
    ("answer", "kind", "cause"),
    [
        (Reply(article("Gone"), 404), FetchError, "HTTP 404 Not Found"),
        (redirect("/"), FetchError, "more than 10 redirects"),
        (redirect("file:///etc/hostname"), FetchError, "not an http or https URL"),
        (redirect("http://news.test:port/"), FetchError, "(?i)invalid"),
        (Reply(b"not gzip", headers={"Content-Encoding": "gzip"}), FetchError, "damaged"),
        (lambda _: None, FetchError, "disconnected"),
        (cut_short, FetchError, "without sending complete"),
        (Reply(b"%PDF-1.7", content_type="application/pdf"), NotHtmlError, "not HTML"),
        ("", NoContentError, "no text"),
    ],
)
def test_a_failure_names_the_url_and_the_cause(serve, answer, kind, cause):
    site = serve({"/": answer})
    with pytest.raises(kind, match=cause) as caught:
        guarded(site.url())
    assert str(caught.value).startswith(f"{site.url()}: ")


def test_a_slow_drip_ends_at_the_time_limit(serve):
    with pytest.raises(FetchError, match="no complete answer within 1 s"):
        extract_from_url(serve({"/": drip}).url(), DynamicOptions(timeout=1))


def test_a_host_that_is_not_there():
    with pytest.raises(FetchError, match="connection refused"):
        extract_from_url(f"http://127.0.0.1:{free_port()}/")
    with pytest.raises(FetchError, match=r"the name nowhere\.test does not resolve"):
        guarded("http://nowhere.test/")


def test_wrong_calls():
    for url in ("example.com", "file:///etc/hostname", "http://", "http://a:port/", None):
        with pytest.raises(UsageError, match="not an http or https URL"):
            extract_from_url(url)
    with pytest.raises(UsageError, match="DynamicOptions, then an ExtractOptions"):
        extract_from_url("http://127.0.0.1/", ExtractOptions())


def test_a_bomb_is_not_unpacked_past_the_limit(serve):
    site = serve({"/": Reply(gzip.compress(bytes(MAX_PAGE_BYTES * 4)), headers={"Content-Encoding": "gzip"})})
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="larger than 32 MiB"):
            extract_from_url(site.url())
        assert tracemalloc.get_traced_memory()[1] < MAX_PAGE_BYTES * 3
    finally:
        tracemalloc.stop()


def test_tls_is_verified_against_the_name(serve, tmp_path, monkeypatch):
    site = serve(host=PUBLIC)
    certificate = secure(site, "news.test", tmp_path)
    site.pages = {"/": article("Sealed"), "/away": redirect(named(site, "mixed.test"))}
    with pytest.raises(FetchError, match="certificate is not trusted"):
        guarded(named(site, "news.test"))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert guarded(named(site, "news.test")).title == "Sealed"
    with pytest.raises(FetchError, match="Hostname mismatch"):  # the same address, so an open connection is at hand
        guarded(named(site, "news.test", "/away"))


def test_https_to_a_plain_server_is_explained(serve):
    with pytest.raises(FetchError, match=r"no TLS connection could be made \([a-z ]+\)"):
        extract_from_url(serve().url().replace("http:", "https:"))


def test_a_password_goes_to_its_own_site_and_into_no_result(serve):
    other = serve()
    site = serve(three_pages() | {"/away": redirect(other.url())})
    origin = site.origin.replace("//", "//me:sesame@")
    assert "sesame" not in str(extract_from_url(f"{origin}/story").to_dict())
    with pytest.raises(FetchError) as caught:
        extract_from_url(f"{origin}/away")
    assert "sesame" not in str(caught.value)
    assert {seen.headers["authorization"] for seen in site.requests} == {"Basic bWU6c2VzYW1l"}
    assert "authorization" not in other.requests[0].headers


def test_the_proxy_of_the_environment_is_used_and_guarded(serve, monkeypatch):
    proxy = serve({"http://far.test/": article("By proxy"), "http://far.test/in": redirect(f"http://{PRIVATE}/")})
    monkeypatch.setenv("http_proxy", proxy.origin.replace("//", "//u:p@"))
    monkeypatch.setenv("no_proxy", "")
    assert guarded("http://far.test/").title == "By proxy"
    with pytest.raises(AddressRefusedError):
        guarded("http://far.test/in")
    assert [seen.headers["proxy-authorization"] for seen in proxy.requests] == ["Basic dTpw"] * 2


def test_only_a_private_start_leads_to_a_private_address(serve):
    private = serve({"/": article("Inside")}, host=PRIVATE)
    public = serve({"/": redirect(private.url()), "/named": redirect(named(private, "intranet.test"))}, host=PUBLIC)
    for url in (public.url(), named(public, "news.test", "/named")):
        with pytest.raises(AddressRefusedError, match="is a private address"):
            guarded(url)
    with pytest.raises(AddressRefusedError):
        guarded(private.url(), "refuse")
    assert private.paths == []
    assert guarded(private.url()).title == guarded(public.url(), "allow").title == "Inside"


def test_the_environment_can_allow_private_addresses(monkeypatch):
    monkeypatch.setenv("READABLE_ALLOW_PRIVATE", "True")
    assert default_policy().private == "allow"
    monkeypatch.setenv("READABLE_ALLOW_PRIVATE", "0")
    assert default_policy().private == "if_started_there"


def test_with_a_browser_missing_auto_warns_once_and_always_fails(serve, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("READABLE_BROWSER", str(tmp_path / "absent"))
    site = serve({"/": shell("").replace('<div id="root">', '<div id="root"><p>Loading the story.</p>')})
    for render in ("auto", "auto", "never"):
        assert "needs_rendering" in extract_from_url(site.url(), DynamicOptions(render=render)).warnings
    site.pages["/whole"] = article("Whole")
    assert extract_from_url(site.url("/whole"), DynamicOptions(wait_for="p")).warnings == ["needs_rendering"]
    assert caplog.text.count("Install Chromium") == 1
    with pytest.raises(FetchError, match="absent was not found"):
        extract_from_url(site.url(), DynamicOptions(render="always"))
