"""Articles told from other pages; paywalls; pages that script builds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions
from readable_crawler._extract import read_page
from tests.support.pages import article, listing, paragraphs

TEXT = "".join(f"<p>{each}</p>" for each in paragraphs("kinds"))
NOTICE = (
    "<h1>Library closed on Monday</h1><p>The library is closed on Monday for repairs. It opens again on Tuesday.</p>"
)
MENU = (
    '<div><a href="/">Home</a> <a href="/local">Local</a> <a href="/sport">Sport</a> <a href="/about">About</a></div>'
)
APP = '<script src="/static/main.4f2a.js"></script>'
ANALYTICS = '<script async src="/analytics.js"></script><script>window.dataLayer=[];gtag("js")</script>'
PASSWORD = '<form><input name="user"><input type="password"><button>Go</button></form>'


def plain(body, title="Courier"):
    """A page as one writes it by hand, with no metadata."""
    return f"<html><head><title>{title}</title></head><body>{MENU}{body}</body></html>"


def read(html, path="/local/item"):
    return read_page(html, "https://example.com" + path, ExtractOptions())


def teasers(count, form='<li><a href="{path}">{headline}</a></li>', folder="/local"):
    return "".join(
        form.format(path=f"{folder}/s{n}", headline=f"The ferry sails again on day {n}", excerpt=paragraphs(n)[0], n=n)
        for n in range(count)
    )


PICTURES = "".join(f'<a href="/photo/{n}"><img src="/{n}.jpg" width="900" height="600"></a>' for n in range(20))
POSTS = "".join(f'<div class="post"><a href="/user/{n}">member{n}</a><p>{paragraphs(n)[0]}</p></div>' for n in range(6))
LISTICLE = teasers(6, '<h2><a href="{path}">{headline}</a></h2><p>{excerpt}</p>')
ARTICLES = {
    "plain": plain(f"<h1>The harbour wall</h1>{TEXT}"),
    "no heading": plain(TEXT),
    "notice": plain(NOTICE),
    "one line": plain("<h1>Closed</h1><p>Back on Monday.</p>"),
    "Chinese notice": plain("<h1>停水通知</h1><p>明天上午停水两小时。请提前储水。</p>"),
    "notice beside teasers": plain(f"<div>{NOTICE}</div><div><h3>Most read</h3><ul>{teasers(10)}</ul></div>"),
    "notice above related links": plain(f"{NOTICE}<h2>Related</h2><ul>{teasers(4)}</ul>"),
    "notice with neighbours": plain(f"{NOTICE}<p>{teasers(2, '<a href={path}>{headline}</a> ')}</p>"),
    "notice with a login box": plain(PASSWORD + NOTICE),
    "notice with a cookie banner": plain(f"{NOTICE}<div>We use cookies. <button>Accept all</button></div>"),
    "picture story": plain(f"<h1>The fair</h1><p>It rained. We went.</p>{PICTURES}"),
    "pictures alone": plain(f"<h1>The fair</h1>{PICTURES}"),
    "thread": plain(f"<h1>Which rope?</h1>{POSTS}"),
    "documentation": plain(f"<ul>{teasers(30)}</ul><div><h1>Install</h1>{TEXT}<pre>pip install x</pre></div>"),
    "list of linked sections": article("Six walks for the spring", inside=LISTICLE),
    "about an error": plain(f"<h1>404 Not Found</h1>{TEXT}{TEXT.replace('The', 'That')}", "404 Not Found"),
    "headline like an error": plain("<h1>Missing hiker not found</h1><p>The search goes on. Police ask for help.</p>"),
    "bus 404": plain("<h1>404: a new bus route</h1><p>It starts in May. It runs hourly.</p>", "404: a new bus route"),
    "headline like a wall": plain(f"<h1>Access denied: a film</h1>{TEXT}", "Access denied: a film"),
    "about searching": plain(
        NOTICE.replace("Library", "Search results: library"), "Search results: library closed on Monday"
    ),
    "about biscuits": plain(
        "<h1>Oat cookies for the fair</h1><p>We use cookies as prizes.</p><a href=/x>Accept</a>",
        "Oat cookies for the fair",
    ),
}


@pytest.mark.parametrize("name", ARTICLES)
def test_articles(name):
    page = read(ARTICLES[name])
    assert (page.kind, page.needs_rendering, page.warnings) == ("article", False, [])


@pytest.mark.parametrize("name", ["plain", "notice", "picture story"])
def test_an_article_may_be_a_sites_only_page(name):
    assert read(ARTICLES[name], "/").kind == "article"


INTRO = "<p>All the news from the town and the harbour, written by our own reporters each day.</p>"
CARD = '<article><h2><a href="{path}">{headline}</a></h2><time datetime="2026-03-04">4 March</time>{body}</article>'
INDEXES = {
    "sample": listing(["/a", "/b", "/c"]),
    "one teaser": listing(["/a"]),
    "three links": plain(f"<h1>News</h1><ul>{teasers(3)}</ul>"),
    "three short links": plain("<h1>News</h1>" + teasers(3, '<a href="{path}">Story {n}</a> ')),
    "introduced": plain(f"<h1>Local</h1>{INTRO}<ul>{teasers(8)}</ul>"),
    "introduced three": plain(f"<h1>Local</h1>{INTRO}<ul>{teasers(3)}</ul>"),
    "flat excerpts": plain(f"<h1>Local</h1>{LISTICLE}"),
    "two excerpts": plain("<h1>Local</h1>" + teasers(2, CARD.replace("{body}", "<p>{excerpt}</p>"))),
    "long excerpts": plain(
        teasers(5, CARD.replace("{body}", "<p>{excerpt}</p><p>And {excerpt}</p><p>So {excerpt}</p>"))
    ),
    "read more": plain(teasers(4, '<div><h2>{headline}</h2><p>{excerpt}</p><a href="{path}">Read more</a></div>')),
    "picture cards": plain(
        teasers(6, '<a href="{path}"><img src="/{n}.jpg" width=600 height=400><h3>Day {n}</h3></a>')
    ),
    "Japanese": plain("<h1>ニュース</h1>" + teasers(5, '<p><a href="{path}">港の工事が始まる その{n}</a></p>')),
    "sections": plain(f"<h1>Courier</h1>{teasers(4, '<p><a href=/tag/t{n}>Topic {n}</a></p>')}"),
}


@pytest.mark.parametrize("path", ["/", "/local/", "/list.html", "/tag/harbour", "/local/page/2"])
@pytest.mark.parametrize("name", INDEXES)
def test_indexes(name, path):
    page = read(INDEXES[name] + ANALYTICS + APP, path)
    assert (page.kind, page.needs_rendering) == ("index", False)


def titled(title, text="", more=""):
    return plain(f"<h1>{title}</h1><p>{text}</p>{more}", f"{title} | Courier")


@pytest.mark.parametrize(
    ("kind", "html"),
    [
        ("error", titled("Page not found", "Try the front page.")),
        ("error", titled("404", "", f"<ul>{teasers(8)}</ul>")),
        ("error", titled("Oops! That page can’t be found.", "Maybe try a search?")),
        ("error", titled("Sorry", "The page you are looking for has moved or never was.")),
        ("error", titled("503 Service Unavailable", "Try again later.")),
        ("error", titled("Something went wrong", "We are working on it.")),
        ("error", titled("Seite nicht gefunden")),
        ("error", titled("Erreur 404 - Page introuvable")),
        ("error", titled("お探しのページは見つかりませんでした", "移動または削除された可能性があります。")),
        ("error", titled("提示信息", "抱歉，您访问的页面不存在或已被删除。")),
        ("error", titled("페이지를 찾을 수 없습니다")),
        ("challenge", titled("Just a moment...", "Enable JavaScript and cookies to continue", APP)),
        ("challenge", titled("example.com", "Verify you are human by completing the action below.")),
        ("challenge", titled("Access Denied", "You don't have permission to access this server.")),
        ("challenge", titled("安全验证", "请拖动下方滑块完成拼图")),
        ("challenge", '<p>Please wait</p><script src="https://ct.captcha-delivery.com/c.js"></script>'),
        ("login", titled("Sign in", "Welcome back.", PASSWORD)),
        ("login", titled("Log in to your account", "", PASSWORD)),
        ("login", titled("Courier", "You must be logged in to see this page.", PASSWORD)),
        ("login", titled("ログイン", "", PASSWORD)),
        ("login", titled("用户登录", "", PASSWORD)),
        ("consent", titled("Before you continue", "We use cookies and data to run this site.", "<button>OK</button>")),
        (
            "consent",
            titled("Courier", "We and our 812 partners store cookies on your device.", "<button>I agree</button>"),
        ),
        ("consent", titled("Willkommen", "Wir verwenden Cookies, um zu werben.", "<button>Zustimmen</button>")),
        ("search", titled("Search results for “ferry”", "", f"<ul>{teasers(5)}</ul>")),
        ("search", titled("「港」の検索結果", "", f"<ul>{teasers(5)}</ul>")),
        ("empty", "<html><body></body></html>"),
    ],
)
def test_pages_that_stand_in_an_articles_place(kind, html):
    page = read(html)
    assert (page.kind, page.needs_rendering) == (kind, False)


def test_a_search_is_known_by_its_url():
    assert read(INDEXES["flat excerpts"], "/search?q=ferry").kind == "search"
    assert read(ARTICLES["plain"], "/local/item?q=ferry").kind == "article"


LOCKED = '<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>'


def teaser(gate, ending="."):
    return plain(f"<article><h1>The harbour wall</h1><p>{paragraphs(1)[0][:-1]}{ending}</p>{gate}</article>")


@pytest.mark.parametrize(
    "html",
    [
        teaser("<div>Subscribe to continue reading.</div>"),
        teaser("<div><h3>This post is for paid subscribers</h3></div>"),
        teaser("<div>Cet article est réservé aux abonnés.</div>"),
        teaser("<div>Jetzt weiterlesen mit Courier Plus</div>"),
        teaser("<div>この記事は有料会員限定です。</div>"),
        teaser("<div>订阅后继续阅读</div>"),
        teaser('<div class="paywall"><a href="/offers">Offers</a></div>', "…"),
        teaser('<div class="paywall">Subscribe now for a pound a week.</div>'),
        teaser(LOCKED),
    ],
)
def test_a_teaser_carries_the_paywall_warning(html):
    page = read(html)
    assert (page.kind, page.warnings) == ("article", ["paywall"])


@pytest.mark.parametrize(
    "html",
    [
        teaser("<div>Subscribe to our newsletter. Already a subscriber? Sign in.</div>"),
        teaser("<div hidden>Subscribe to continue reading.</div>"),
        article("The harbour wall", inside=TEXT, head=LOCKED),
    ],
)
def test_a_whole_article_carries_no_paywall_warning(html):
    assert read(html).warnings == []


FILL = "<script>fetch('/api').then(r=>r.text()).then(t=>{document.getElementById('x').innerHTML=t})</script>"
SMALL_PRINT = f"<footer><p>{paragraphs('small print')[0]}</p></footer>"
SCRIPTED = {
    "bare shell": f'<div id="root"></div>{APP}',
    "custom element": f"<app-root></app-root>{APP}",
    "shell in a frame": plain(f'<div id="app"></div>{SMALL_PRINT}{APP}'),
    "empty main": plain(f"<main></main>{SMALL_PRINT}{APP}"),
    "placeholder": plain(f"<article><h1>The harbour wall</h1>{INTRO}<div>Loading…</div></article>{APP}"),
    "Japanese placeholder": plain(f"<h1>港</h1><p>読み込み中...</p>{APP}"),
    "plea": plain(f"<noscript>You need to enable JavaScript to run this app.</noscript>{APP}"),
    "plea under a headline": plain(f"<h1>The harbour wall</h1><noscript>Please enable JavaScript.</noscript>{APP}"),
    "filled by a script in the page": plain(f"<h1>The harbour wall</h1>{INTRO}<div id='x'></div>{FILL}"),
    "written by a script in the page": plain("<h1>Wall</h1><script>document.write('<p>It stands.</p>')</script>"),
    "built element by element": plain(
        "<div id='x'></div><script>document.querySelector('#x').append(document.createElement('p'))</script>"
    ),
    "empty body under a headline": plain(f"<h1>The harbour wall</h1><div class='article-body'></div>{APP}"),
    "empty listing": plain(f"<h1>Latest</h1>{INTRO}<ul id='stories'></ul>{APP}"),
    "template": plain(f"<h1>{{{{ title }}}}</h1><p>{{{{ story.body }}}}</p>{APP}"),
}


@pytest.mark.parametrize("name", SCRIPTED)
def test_pages_that_script_builds(name):
    assert read(SCRIPTED[name]).needs_rendering


@pytest.mark.parametrize(
    "extra",
    [
        ANALYTICS,
        APP,
        f'<div id="app"></div>{ANALYTICS}',
        f'<div class="clear"></div><div id="ad-top"></div>{APP}',
        f'<div id="comments">Loading…</div>{APP}',
        f"<noscript>Please enable JavaScript to view the comments.</noscript>{APP}",
        f"<noscript>Enable JavaScript for the best experience.</noscript>{APP}",
        "<span id='y'></span><script>document.getElementById('y').innerHTML = 2026</script>",
    ],
)
def test_a_short_static_page_needs_no_browser(extra):
    assert not read(plain(NOTICE + extra)).needs_rendering


def test_a_page_rendered_on_the_server_needs_no_browser():
    plea = "<noscript>You need to enable JavaScript to run this app.</noscript>"
    assert not read(f'{plea}<div id="root">{NOTICE}</div>{APP}').needs_rendering


FRAGMENTS = [MENU, APP, PASSWORD, NOTICE, FILL, teasers(3), "<main>", "<h1>", "<a href='//['>", "<h2><a href=x>", "404"]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=6), st.sampled_from([None, "https://example.com/", "page.html"]))
def test_a_page_with_prose_under_its_headline_is_an_article_whatever_follows(fragments, url):
    html = f"<div><h1>The harbour wall</h1>{TEXT}</div>{''.join(fragments)}"
    page = read_page(html, url, ExtractOptions())
    assert (page.kind, page.needs_rendering) == ("article", False)


def test_on_a_site_with_large_menus_the_model_decides():
    menus = "<nav>" + "".join(f'<a href="/section{n}">Section {n}</a>' for n in range(60)) + "</nav>"
    side = f"<aside><ul>{teasers(10, folder='/sport')}</ul></aside>"
    story = "/local/library-closed-on-monday"
    assert read(plain(menus + NOTICE + side), story).kind == "article"
    assert read(plain(f"{menus}<h1>The fair in twenty pictures</h1>{PICTURES}{side}"), story).kind == "article"
    assert read(plain(f"{menus}<h1>Local</h1>{INTRO}{LISTICLE}{side}"), "/local/").kind == "index"
