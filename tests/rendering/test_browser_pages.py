"""What a page becomes in each real browser. One browser serves all the tests, since starting it costs most."""

import asyncio
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest

from readable_crawler import LimitError, NotHtmlError, UsageError
from readable_crawler.extraction.decoding import decode
from readable_crawler.fetching.addresses import AddressGuard
from readable_crawler.fetching.browser import tab
from readable_crawler.fetching.browser.job import RenderJob
from readable_crawler.fetching.browser.renderer import Renderer
from readable_crawler.fetching.browser_choice import BrowserChoice
from readable_crawler.fetching.credentials import Proxy, SiteHeaders
from readable_crawler.fetching.errors import AddressRefusedError, BrowserError
from tests.support.addresses import PRIVATE, PUBLIC, named, pretend_policy, secure
from tests.support.browsers import needs_chromium, needs_lightpanda, running_lightpanda, scripted_article, shell
from tests.support.pages import article
from tests.support.site import Reply, redirect

CHROMIUM = pytest.param("chromium", marks=needs_chromium)
LIGHTPANDA = pytest.param("lightpanda", marks=needs_lightpanda)
both = pytest.mark.parametrize("browser", [CHROMIUM, LIGHTPANDA], indirect=True)
chromium_only = pytest.mark.parametrize("browser", [CHROMIUM], indirect=True)
lightpanda_only = pytest.mark.parametrize("browser", [LIGHTPANDA], indirect=True)  # its pages cost next to nothing


class Browser:
    def __init__(self, runner, endpoint):
        self.run = runner.run
        self.renderer = Renderer(BrowserChoice(endpoint), pages_at_once=3)

    def fetch(self, url, **changes):
        return self.run(self.renderer.render(visit(url, **changes)))

    def html(self, url, **changes):
        return decode(self.fetch(url, **changes).body)


def visit(url, headers=None, **changes):
    plain = RenderJob(
        url=url,
        guard=AddressGuard(pretend_policy("refuse"), ""),
        timeout=40,
        user_agent="tester/1",
        language="fr",
        site_headers=SiteHeaders(url, headers or {}),
    )
    return replace(plain, **changes)


@pytest.fixture(scope="module")
def browsers():
    with ExitStack() as stack:
        runner, started = stack.enter_context(asyncio.Runner()), {}

        def get(name):
            if name not in started:
                endpoint = stack.enter_context(running_lightpanda()).address if name == "lightpanda" else None
                started[name] = Browser(runner, endpoint)
                stack.callback(lambda: runner.run(started[name].renderer.close()))
            return started[name]

        yield get


@pytest.fixture
def browser(request, browsers):
    return browsers(request.param)


@pytest.fixture
def public(serve):
    return serve(host=PUBLIC)


@pytest.fixture
def never():
    """A page that begins its answer and keeps the connection open until the test ends."""
    over = threading.Event()

    def answer(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html><body>" + b"<p>wait</p>" * 200)
        over.wait()

    yield answer
    over.set()


def appending(words):
    """Script that adds the words to the page without holding them as one text."""
    return f"document.body.append({words.split()}.join(' '))"


@both
def test_waits_for_timers_and_slow_requests_across_a_scripted_redirect(browser, public):
    def slow(_):
        threading.Event().wait(1.2)
        return "came by request"

    later = f"setTimeout(() => {{ {appending('came by timer')}; fetch('/api').then(r => r.text()).then(show) }}, 1200)"
    public.pages = {
        "/old": "<script>location.replace('/new')</script>",
        "/new": scripted_article("Late", script=f"const show = text => document.body.append(text); {later}"),
        "/api": slow,
    }
    page = browser.fetch(named(public, "news.test", "/old"))
    assert (page.url, page.status) == (named(public, "news.test", "/new"), 200)
    assert b"came by timer" in page.body
    assert b"came by request" in page.body


@both
@pytest.mark.parametrize("selector", ["#late", "//p[@id='late']"])
def test_wait_for_outlasts_a_quiet_page(browser, public, selector):
    add = "document.body.append(Object.assign(document.createElement('p'), {id: 'late'}))"
    public.pages["/"] = scripted_article(
        "Quiet", script=f"const t = setInterval(() => {{ {add}; clearInterval(t) }}, 1500)"
    )
    assert '<p id="late">' in browser.html(public.url(), wait_for=selector, must_appear=True)


@lightpanda_only
def test_a_selector_that_never_matches(browser, public):
    public.pages["/"] = article("Plain")
    with pytest.raises(BrowserError, match="nothing matched '#absent' within 4 s"):
        browser.fetch(public.url(), wait_for="#absent", must_appear=True, timeout=4)
    assert "Plain" in browser.html(public.url(), wait_for="#absent", timeout=4)
    with pytest.raises(UsageError, match="does not understand"):
        browser.fetch(public.url(), wait_for="p[a!=b]")


@chromium_only
def test_scrolls_for_lazy_pictures_and_skips_media_and_fonts(browser, public):
    gap = "<div style='height:5000px'></div>"
    lazy = "<img data-name='{}' width=600 height=400>"
    pane = f"<div style='height:500px;overflow:auto'>{gap}{lazy.format('pane')}</div>"
    script = """const seen = new IntersectionObserver(all => all.forEach(({isIntersecting, target}) => {
        if (isIntersecting) target.src = `/${target.dataset.name}.jpg` }));
        for (const image of document.images) seen.observe(image)"""
    public.pages["/"] = scripted_article(
        "Lazy",
        inside=f"<video src='/film.mp4' autoplay muted></video>{gap}{lazy.format('deep')}{gap}{pane}",
        head="<style>@font-face{font-family:own;src:url(/own.woff2)} body{font-family:own}</style>",
        script=script,
    )
    html = browser.html(public.url())
    assert 'src="/deep.jpg"' in html
    assert 'src="/pane.jpg"' in html
    assert not {"/film.mp4", "/own.woff2"} & set(public.paths)


@chromium_only
def test_the_next_article_that_scrolling_brings_is_left_out(browser, public):
    script = f"onscroll = () => {{ history.pushState(null, '', '/second'); {appending('another story')} }}"
    public.pages["/first"] = scripted_article("First", after="<div style='height:5000px'></div>", script=script)
    page = browser.fetch(public.url("/first"))
    assert page.url == public.url("/first")
    assert b"another story" not in page.body


@both
def test_what_a_web_component_shows_is_part_of_the_page(browser, public):
    script = "document.querySelector('a-story').attachShadow({mode: 'open'}).innerHTML = '<p>In <slot></slot></p>'"
    public.pages["/"] = scripted_article("Parts", inside="<a-story><b>shadow</b></a-story>", script=script)
    assert "<a-story><p>In <slot><b>shadow</b></slot></p></a-story>" in browser.html(public.url())


@chromium_only
def test_endless_loading(browser, public, never):
    public.pages = {"/stream": never, "/picture": never, "/": article("Whole", inside="<img src='/picture'>")}
    assert "Whole" in browser.html(public.url())
    with pytest.raises(BrowserError, match="still loading after 4 s"):
        browser.fetch(public.url("/stream"), timeout=4)
    assert public.paths.count("/stream") == 2


@both
def test_a_page_in_another_encoding_comes_back_as_text(browser, public):
    page = shell("<p>港の橋</p>").replace('charset="utf-8"', 'charset="shift_jis"') + article("潮位計")
    public.pages["/"] = Reply(page.encode("shift_jis"), content_type="text/html; charset=shift_jis")
    text = decode(browser.fetch(public.url()).body, encoding="shift_jis")
    assert "<p>港の橋</p>" in text
    assert "潮位計" in text


@both
def test_answers_that_are_no_page(browser, public, monkeypatch):
    public.pages = {
        "/": article("Large"),
        "/gone": Reply(article("Gone"), 410),
        "/busy": Reply("", 429),
        "/feed": Reply("<rss/>", content_type="application/rss+xml"),
        "/file": Reply(b"PK\3\4", content_type="application/zip"),
    }
    assert browser.fetch(public.url("/gone"), wait_for="#absent", must_appear=True).status == 410
    assert browser.fetch(public.url("/busy")).status == 429
    for path in ("/feed", "/file"):
        with pytest.raises(NotHtmlError):
            browser.fetch(public.url(path))
    with pytest.raises(BrowserError, match=r"the name nowhere\.test does not resolve"):
        browser.fetch("http://nowhere.test/")
    monkeypatch.setattr(tab, "MAX_PAGE_BYTES", 500)
    with pytest.raises(LimitError):
        browser.fetch(public.url())


@chromium_only
def test_certificates_are_verified_unless_that_is_turned_off(browser, public, tmp_path):
    secure(public, "news.test", tmp_path)
    public.pages["/"] = article("Sealed")
    with pytest.raises(BrowserError, match="CERT"):
        browser.fetch(named(public, "news.test"))
    assert "Sealed" in browser.html(named(public, "news.test"), verify_tls=False)


def reaching_for(target, public):
    """A page that asks for `target` in each way that it can; `/hop` must redirect there."""
    public.pages["/hop"] = redirect(target.url("/redirected"))
    socket = target.origin.replace("http", "ws")
    script = f"""fetch('{target.url("/fetch")}', {{mode: 'no-cors'}}).catch(() => {{}});
        fetch('/hop', {{mode: 'no-cors'}}).catch(() => {{}}); new WebSocket('{socket}/socket')"""
    inside = f"<img src='{target.url('/picture')}'><iframe src='{target.url('/frame')}'></iframe>"
    return scripted_article("Curious", inside=inside, script=script)


@both
def test_a_page_cannot_reach_a_private_address(browser, public, serve):
    private = serve(host=PRIVATE)
    public.pages["/"] = reaching_for(private, public)
    public.pages["/leave"] = f"<script>location = '{named(private, 'intranet.test')}'</script>"
    assert "<h1>Curious" in browser.html(public.url())
    for path in ("/hop", "/leave"):
        with pytest.raises(AddressRefusedError, match=rf"{PRIVATE}\)? is a private address"):
            browser.fetch(public.url(path))
    assert private.paths == []


@both
def test_the_same_page_reaches_it_where_that_is_allowed(browser, public, serve):
    private = serve(host=PRIVATE)
    public.pages["/"] = reaching_for(private, public)
    browser.fetch(public.url(), guard=AddressGuard(pretend_policy("allow"), ""))
    assert {"/fetch", "/redirected", "/socket"} <= set(private.paths)


@lightpanda_only
def test_a_browser_on_another_machine_is_guarded_hop_by_hop(browser, public, serve, monkeypatch):
    private = serve(host=PRIVATE)
    public.pages["/"] = reaching_for(private, public)
    running = browser.run(browser.renderer._browser())
    assert running.reaches_relay
    monkeypatch.setattr(running, "reaches_relay", False)
    assert "<h1>Curious" in browser.html(public.url())
    with pytest.raises(AddressRefusedError):
        browser.fetch(public.url("/hop"))
    assert private.paths == []


@both
def test_headers_and_cookies_go_to_their_own_site_only(browser, public, serve):
    other_port = serve({"/landing": article("Elsewhere")}, host=PUBLIC)
    other_host = serve(host=PUBLIC)
    elsewhere = named(other_host, "mixed.test")
    asks = ["/api", "/hop", f"{elsewhere}direct", named(other_port, "news.test", "/direct")]
    public.pages = {
        "/start": redirect("/"),
        "/": scripted_article("Members", script=f"for (const u of {asks}) fetch(u, {{credentials: 'include'}})"),
        "/hop": redirect(f"{elsewhere}redirected"),
        "/away": redirect(named(other_port, "news.test", "/landing")),
    }
    for path in ("/start", "/away"):
        browser.fetch(named(public, "news.test", path), headers={"X-Key": "sesame"}, cookies={"member": "sesame"})
    own = {seen.path: seen.headers for seen in public.requests}
    for path in ("/start", "/", "/api", "/hop", "/away"):
        sent = [own[path].get(name) for name in ("x-key", "cookie", "user-agent", "accept-language")]
        assert sent == ["sesame", "member=sesame", "tester/1", "fr"], path
    assert {"/direct", "/redirected"} <= set(other_host.paths)
    assert "/landing" in other_port.paths
    assert "sesame" not in str(other_host.requests + other_port.requests)


@both
def test_a_proxy_carries_the_page_but_not_to_a_private_address(browser, serve):
    script = f"fetch('http://cdn.test/data'); fetch('http://{PRIVATE}/secret')"
    proxy = serve({"http://far.test/": scripted_article("Proxied", script=script)})
    assert "<h1>Proxied" in browser.html("http://far.test/", proxy=Proxy(proxy.origin, "Basic dTpw"))
    assert "http://cdn.test/data" in proxy.paths
    assert not any(PRIVATE in path for path in proxy.paths)
    assert {seen.headers["proxy-authorization"] for seen in proxy.requests} == {"Basic dTpw"}


@lightpanda_only
def test_pages_take_turns_where_only_one_can_be_open(browser, public):
    public.pages = {f"/{number}": scripted_article(f"Story {number}") for number in range(3)}

    async def all_of_them():
        return await asyncio.gather(*(browser.renderer.render(visit(public.url(path))) for path in public.pages))

    for number, page in enumerate(browser.run(all_of_them())):
        assert f'<div id="root"><article><h1>Story {number}'.encode() in page.body
    assert [public.paths.count(path) for path in public.pages] == [1, 1, 1]
