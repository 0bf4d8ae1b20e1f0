"""The tester page, in real Chromium."""

import json
from dataclasses import fields

import pytest
from playwright.sync_api import expect

from readable_crawler import ExtractOptions
from tests.support.addresses import named, secure
from tests.support.browsers import needs_chromium
from tests.support.pages import article, paragraphs
from tests.support.server import TOKEN, running_server
from tests.support.site import Reply

pytestmark = [needs_chromium, pytest.mark.xdist_group("web")]

SAMPLE_TITLE = "The library that lends out beans"
TABS = ("Article", "Markdown", "HTML", "JSON", "Metadata", "Removed")
PICTURE = '<figure><img src="/pier.svg" width="800" height="450" alt="The pier"></figure>'
SVG = Reply('<svg xmlns="http://www.w3.org/2000/svg" width="800" height="450"/>', content_type="image/svg+xml")


@pytest.fixture
def page(browser, server):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.goto(server.url)
        yield page
        assert page.page_errors() == []


def press(page, name):
    page.get_by_role("button", name=name).click()


def field(page, label):
    return page.get_by_label(label, exact=True).and_(page.locator("input, textarea, select"))


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def preview(page, selector="body"):
    return page.frame_locator("iframe").locator(selector)


def try_sample(page):
    press(page, "Try a sample")
    expect(preview(page, "h1")).to_have_text(SAMPLE_TITLE)


def test_the_sample_in_each_tab_copied_and_downloaded(page, server):
    try_sample(page)
    expect(preview(page, "figure img")).to_have_count(2)
    for picture in preview(page, "figure img").all():
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(preview(page, "p").last).to_be_visible()
    assert page.locator("iframe").bounding_box()["height"] > 1000
    expect(preview(page)).not_to_contain_text("Advertisement")

    press(page, "Copy text")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"{SAMPLE_TITLE}\n\nInes Varrow · ")
    assert preview(page, "figcaption").first.inner_text() in copied

    record = json.loads(open_tab(page, "JSON").inner_text())
    assert open_tab(page, "HTML").inner_text() == record["content_html"]
    expect(open_tab(page, "Metadata")).to_contain_text("Ines Varrow")
    expect(open_tab(page, "Removed").get_by_role("row").filter(has_text="two free")).to_contain_text("hides it")
    expect(open_tab(page, "Markdown")).to_contain_text("## No fines for a bad harvest")

    press(page, "Copy Markdown")
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == record["content_markdown"]
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "the-library-that-lends-out-beans.md"
    assert download.value.path().read_text(encoding="utf-8") == record["content_markdown"]

    # As over plain HTTP from another machine.
    page.evaluate("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
    open_tab(page, "HTML")
    press(page, "Copy HTML")
    assert page.evaluate("board.readText()") == record["content_html"]

    assert [request.url for request in page.requests() if not request.url.startswith(server.url)] == []
    assert [message.text for message in page.console_messages()] == []


def test_options_and_selectors(page):
    try_sample(page)
    page.get_by_text("Options", exact=True).click()
    for name in {field.name for field in fields(ExtractOptions)} - {"rules"}:
        expect(page.locator(f"input#{name}")).to_be_visible()
    assert page.evaluate("new Set([...document.querySelectorAll('[id]')].map(e => e.id)).size") == (
        page.locator("[id]").count()
    )
    field(page, "Include pictures").uncheck()
    expect(preview(page, "img")).to_have_count(0)
    field(page, "Write Markdown").uncheck()
    expect(open_tab(page, "Markdown")).to_contain_text("Turn on")
    press(page, "Reset options")
    expect(preview(page, "img")).to_have_count(2)

    open_tab(page, "Removed").get_by_role("button", name="aside.related").click()
    expect(preview(page)).to_contain_text("dry-stone walls")
    selector = field(page, "Content selector")
    selector.fill(".absent")
    selector.press("Enter")
    expect(page.get_by_text("matched nothing (content_selector)")).to_be_visible()
    selector.fill("p[")
    selector.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Bad selector")
    expect(preview(page, "h1")).to_have_text(SAMPLE_TITLE)


def test_a_url_then_a_chosen_file_then_a_dropped_one(page, serve):
    site = serve({"/story": article("Fetched", inside=PICTURE), "/pier.svg": SVG})
    press(page, "Extract")
    expect(page.get_by_role("alert")).to_contain_text("Give a URL")
    try_sample(page)
    field(page, "URL").fill(site.url("/story").removeprefix("http://"))
    press(page, "Extract")
    expect(preview(page, "h1")).to_have_text("Fetched")
    expect(preview(page, "img")).to_have_js_property("naturalWidth", 800)
    assert site.paths == ["/story", "/pier.svg"]
    assert "referer" not in site.requests[1].headers

    saved = article("灯台の図書館", inside=PICTURE).replace("utf-8", "shift_jis").encode("shift_jis")
    with page.expect_file_chooser() as chooser:
        press(page, "choose one")
    chooser.value.set_files({"name": "saved.html", "mimeType": "text/html", "buffer": saved})
    expect(preview(page, "h1")).to_have_text("灯台の図書館")
    expect(page.get_by_text("only a relative address")).to_be_visible()

    dropped = list(article("鱼市搬迁").replace("utf-8", "gbk").encode("gbk"))
    drag = "b => { const t = new DataTransfer(); t.items.add(new File([new Uint8Array(b)], 'a.html')); return t }"
    carried = {"dataTransfer": page.evaluate_handle(drag, dropped)}
    page.dispatch_event("main", "dragover", carried)
    page.get_by_text("Drop the file to extract it").dispatch_event("drop", carried)
    expect(preview(page, "h1")).to_have_text("鱼市搬迁")
    expect(page.get_by_text("Drop the file to extract it")).to_be_hidden()


def choose_file(page, name, data):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/html", "buffer": data})


def test_nothing_typed_is_lost_and_nothing_old_applies_to_a_new_page(page, serve):
    site = serve({"/story": article("Fetched")})
    typed = {"URL": site.url("/story"), "Content selector": "article p:first-of-type"}
    for label, text in typed.items():
        field(page, label).fill(text)
    press(page, "Extract")
    expect(preview(page, "h1")).to_have_text("Fetched")
    expect(preview(page)).not_to_contain_text(paragraphs("Fetched")[1])

    typed["HTML"] = article("Pasted", inside=PICTURE)
    field(page, "HTML").fill(typed["HTML"])
    expect(page.get_by_role("button", name="Use it here too")).to_have_count(2)
    press(page, "Extract")
    expect(preview(page)).to_contain_text(paragraphs("Pasted")[1])
    expect(page.get_by_text("only a relative address")).to_be_visible()
    page.get_by_role("button", name="Use it here too").first.click()
    expect(preview(page, "img")).to_have_attribute("src", site.url("/pier.svg"))

    choose_file(page, "paper.pdf", b"%PDF-1.7\n\0\1\2")
    expect(page.get_by_role("alert")).to_contain_text("This is not a web page.")
    expect(preview(page, "h1")).to_have_text("Pasted")
    expect(page.get_by_role("radio", name="the pasted page")).to_be_checked()
    try_sample(page)
    for label, text in typed.items():
        expect(field(page, label)).to_have_value(text)

    with page.expect_popup():
        page.get_by_role("link", name="HTTP API").click()
    expect(preview(page, "h1")).to_have_text(SAMPLE_TITLE)


def test_https_with_a_certificate_that_the_server_trusts_or_not(page, serve, tmp_path):
    site = serve({"/story": article("Secure")})
    certificate, url = secure(site, "localhost", tmp_path), named(site, "localhost", "/story")
    field(page, "URL").fill(url)
    press(page, "Extract")
    expect(page.get_by_role("alert")).to_contain_text("certificate is not trusted")
    with running_server("--allow-private", SSL_CERT_FILE=str(certificate)) as trusting:
        page.goto(trusting.url)
        field(page, "URL").fill(url)
        press(page, "Extract")
        expect(preview(page, "h1")).to_have_text("Secure")


def test_wait_for_needs_no_other_option(page, serve):
    late = f"<p id=late>{paragraphs('Late')[0]}</p>"
    script = f"<script>document.querySelector('article p').insertAdjacentHTML('afterend', {json.dumps(late)})</script>"
    field(page, "URL").fill(serve({"/": article("Whole") + script}).url())
    page.get_by_text("Options", exact=True).click()
    field(page, "Wait for").fill("#late")
    press(page, "Extract")
    expect(preview(page)).to_contain_text(paragraphs("Late")[0])


def test_the_pictures_of_saved_pages(page):
    noted = "<!-- saved from url=(0026)https://news.example/a/pier -->"
    choose_file(page, "Pier.html", (noted + article("Whole", inside=PICTURE.replace("/", "./Pier_files/", 1))).encode())
    expect(page.get_by_text("saved in a folder beside it")).to_be_visible()
    assert 'src="Pier_files/pier.svg"' in open_tab(page, "HTML").inner_text()

    parts = [("text/html", "a/pier", article("Single", inside=PICTURE)), ("image/svg+xml", "pier.svg", SVG.body)]
    mhtml = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n" + "".join(
        f"--B\nContent-Type: {kind}\nContent-Location: https://news.example/{path}\n\n{body}\n"
        for kind, path, body in parts
    )
    open_tab(page, "Article")
    choose_file(page, "Pier.mhtml", f"{mhtml}--B--\n".encode())
    expect(preview(page, "h1")).to_have_text("Single")
    expect(preview(page, "img")).to_have_js_property("naturalWidth", 800)
    assert [request.url for request in page.requests() if "news.example" in request.url] == []


def test_by_keyboard_alone(page):
    expect(field(page, "URL")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.insert_text(article("Typed"))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Extracted Typed")
    for _ in range(8):  # past the file, the source, the selector, two buttons and the options
        if page.evaluate("document.activeElement.role") != "tab":
            page.keyboard.press("Tab")
    for key, name in (("ArrowLeft", "Removed"), ("ArrowRight", "Article"), ("End", "Removed"), ("Home", "Article")):
        page.keyboard.press(key)
        expect(page.get_by_role("tab", name=name, selected=True)).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Markdown")).to_contain_text(paragraphs("Typed")[0])
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Copy Markdown")).to_be_focused()


def test_a_narrow_dark_screen(page):
    page.set_viewport_size({"width": 320, "height": 568})
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    wide = f"<pre>{'code ' * 80}</pre><p>{'long' * 80}</p><table><tr>{'<th>Column</th>' * 20}</tr></table>"
    field(page, "HTML").fill(article("Wide" * 20, inside=wide))
    press(page, "Extract")
    expect(preview(page, "h1")).to_be_in_viewport()
    assert preview(page).evaluate("body => body.scrollWidth <= body.clientWidth")
    page.get_by_text("Options", exact=True).click()
    for name in TABS:
        assert open_tab(page, name).evaluate("panel => panel.scrollWidth <= panel.clientWidth"), name
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_nothing_from_a_page_runs_even_past_the_sanitizer(page, server):
    script = "top.ran = true"
    markup = f'<img src="data:," onerror="{script}"><script>{script}</script><a href="javascript:{script}">Press</a>'
    record = server.extract(html=article("A story"), options={"debug": True}).json()
    record |= {"title": markup, "content_html": markup, "content_markdown": markup, "warnings": [markup]}
    record["metadata"] |= {"author": markup, "tags": [markup], "schema_org": [{"name": markup}]}
    record["debug"]["removals"] = [{"selector": markup, "reason": markup, "text": markup}]
    page.route("**/extract", lambda route: route.fulfill(json=record))
    field(page, "HTML").fill("anything")
    press(page, "Extract")
    expect(preview(page, "h1")).to_have_text(markup)
    preview(page, "a").click()
    for name in TABS[1:]:
        expect(open_tab(page, name)).to_contain_text(f"<script>{script}</script>")
    assert [each.evaluate("window.ran") for each in page.context.pages] == [None] * len(page.context.pages)
    assert "allow-scripts" not in page.locator("iframe").get_attribute("sandbox")
    policy = server.client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy


def test_the_page_asks_for_the_token(page, guarded_server):
    expect(field(page, "Token")).to_be_hidden()
    page.goto(guarded_server.url)
    press(page, "Try a sample")
    expect(page.get_by_role("alert")).to_contain_text("needs its token")
    expect(field(page, "Token")).to_be_focused()
    page.keyboard.insert_text(TOKEN)
    page.keyboard.press("Enter")
    expect(preview(page, "h1")).to_have_text(SAMPLE_TITLE)
