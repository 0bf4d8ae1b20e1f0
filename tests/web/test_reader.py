"""The archive's reader, in real Chromium."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.pictures import keep_picture
from readable_crawler.archive.records import RunReport, SourceReport
from readable_crawler.archive.reports import assess_sources, record_run
from readable_crawler.archive.url_table import UrlState
from tests.support.archives import SOURCE, fill, record
from tests.support.browsers import needs_chromium
from tests.support.server import TOKEN, refusal, running_server

pytestmark = [needs_chromium, pytest.mark.xdist_group("web")]

SCRIPT = "document.title = 'ran'"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="300"><script>{SCRIPT}</script></svg>'
MARKUP = f'<img src="data:," onerror="{SCRIPT}"><script>{SCRIPT}</script>'


def gauge(years, path, **changes):
    text = f"The tide gauge has drawn the sea for {years} years."
    html = f"""<p>{text}</p><figure><img src="{SOURCE}kept.svg" alt="The pier"></figure>{MARKUP}
        <p><img src="https://far.example/p.png" alt="The well"> See <a href="{SOURCE}port">the port</a>.</p>
        <pre>{"wide " * 60}</pre>"""
    images = [{"url": f"{SOURCE}kept.svg", "path": path}, {"url": "https://far.example/p.png"}]
    fields = {"title": "A century of tides", "content_html": html, "images": images}
    return record("gauge", text=text, **fields | changes)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    path = keep_picture(folder, SVG.encode())
    comments = [
        {"author": name, "published": None, "text": said, "html": f"<p>{said}</p>{MARKUP}", "parent": parent}
        for name, said, parent in (("Ada", "Who winds it?", None), (MARKUP, "The keeper.", 0))
    ]
    arabic = "افتتح الميناء الجديد صباح اليوم."
    fill(
        folder,
        *(record(f"old-{number}", metadata={"published": "2020-01-01"}) for number in range(35)),
        record("port", title="الميناء", text=arabic, content_html=f"<p>{arabic}</p>", metadata={"language": "ar"}),
        gauge("ninety", path),
        gauge("one hundred", path, comments=comments, metadata={"published": "2026-06-01", "author": MARKUP}),
    )
    archive = Archive.open(folder)
    archive.settle(f"{SOURCE}sign-in", SOURCE, UrlState.DROPPED, "login")
    moment = "2026-03-05T06:07:08+00:00"
    sources = [SourceReport(source=SOURCE, found=37, new=37)]
    report = RunReport(started=moment, finished=moment, finish_reason="finished", shard=None, sources=sources)
    assess_sources(report, archive.ledger)
    record_run(report, archive.ledger)
    archive.close()
    return folder


@pytest.fixture(scope="module")
def reader(folder):
    with running_server("--archive", folder, token=TOKEN) as running:
        yield running
        assert "Traceback" not in running.logged()


@pytest.fixture
def page(browser, reader):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(reader.url)
        expect(page.get_by_label("Token")).to_be_focused()
        page.keyboard.insert_text(TOKEN)
        page.keyboard.press("Enter")
        expect(entries(page)).to_have_count(30)
        yield page
        assert page.page_errors() == []


def entries(page):
    return page.locator(".entries > li")


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_search_read_compare_and_go_back(page, reader):
    page.keyboard.press("/")
    page.keyboard.type("hundred gau")
    expect(entries(page).locator("mark")).to_have_text(["gauge", "hundred"])
    for _ in range(2):  # past the filters
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("A century of tides")
    expect(page.get_by_alt_text("The pier")).to_have_js_property("naturalWidth", 640)
    expect(page.locator(".comments article article")).to_contain_text("The keeper.")
    expect(page.locator(".article > header")).to_contain_text(MARKUP)
    assert page.title() == "A century of tides · readable-crawler"

    assert [each.url for each in page.requests() if not each.url.startswith((reader.url, "data:"))] == []
    with page.expect_request("https://far.example/p.png"):  # the browser resolves no name
        page.get_by_role("button", name="Load it from far.example").click()

    follow(page, "Show what changed")
    page.reload()
    expect(page.locator("p del")).to_have_text("ninety")
    expect(page.locator("p ins")).to_have_text("one hundred")
    page.go_back()
    follow(page, "Revision 1")
    expect(page.locator(".article")).to_contain_text("for ninety years")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("hundred gau")
    expect(page.get_by_role("link", name="A century of tides")).to_be_focused()
    page.go_back()
    expect(entries(page)).to_have_count(30)


def test_filters_pages_sources_and_the_tester(page):
    follow(page, "Next")
    expect(entries(page)).to_have_count(7)
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Language").select_option("ar")
    expect(entries(page)).to_have_count(1)
    expect(page).to_have_url(re.compile(r"\?language=ar$"))

    follow(page, "Sources")
    expect(entries(page)).to_contain_text("37 articles")
    follow(page, SOURCE)
    expect(page.locator(".missed")).to_contain_text(re.compile(f"1 page dropped: login.*{SOURCE}sign-in"))
    follow(page, "Tester")
    expect(page.get_by_role("button", name="Try a sample")).to_be_visible()
    follow(page, "Archive")
    expect(entries(page)).to_have_count(30)


def test_a_narrow_dark_screen_and_right_to_left(page):
    page.set_viewport_size({"width": 320, "height": 568})
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.get_by_text("Filters", exact=True).click()
    for link, direction in (("A century of tides", "ltr"), ("the port", "rtl")):
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        follow(page, link)
        expect(page.locator(".article")).to_have_css("direction", direction)


def test_everything_from_the_archive_is_guarded(reader, folder):
    (picture,) = (path.relative_to(folder).as_posix() for path in folder.glob("images/*/*"))
    gauge = f"name={SOURCE}gauge"
    routes = ["articles", "facets", "sources", f"article?{gauge}", f"changes?{gauge}&old=1&new=2", "missed?source=x"]
    for route in (f"/archive/{each}" for each in (*routes, picture)):
        assert reader.client.get(route).status_code == 200
        assert refusal(httpx.get(reader.url.rstrip("/") + route, trust_env=False)) == (401, "unauthorized")
        for header in ({"Host": "far.example"}, {"Origin": "https://far.example"}):
            assert refusal(reader.client.get(route, headers=header)) == (403, "forbidden")
        assert refusal(reader.client.post(route)) == (405, "method_not_allowed")
    assert reader.client.get(f"/archive/{picture}").headers["Content-Security-Policy"].startswith("sandbox;")
    assert "onerror" not in reader.client.get(f"/archive/article?{gauge}").json()["record"]["content_html"]
    assert refusal(reader.client.get("/archive/images/%2E%2E/ledger.sqlite")) == (404, "not_found")
    assert refusal(reader.client.get("/archive/article?name=absent")) == (404, "not_found")
    assert refusal(reader.client.get("/archive/articles?since=soon")) == (400, "bad_request")
