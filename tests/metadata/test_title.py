import pytest

from tests.support.metadata import meta, news_article, read

FROST = "Frost: why the low field freezes first - and what to do"
SITE = meta("og:site_name", "The Whitby Post")
FORMS = ["{} | {}", "{} - {}", "{} — {}", "{} · {}", "{} :: {}", "{} » {}", "{1} | {0}", "{1}: {0}", "{} | News | {}"]


@pytest.mark.parametrize("form", FORMS)
def test_the_site_goes_and_the_titles_own_punctuation_stays(form):
    title = form.format(FROST, "The Whitby Post")
    assert read(title=title, headline=f"<h1>{FROST}</h1>").title == FROST
    assert read(title=title, headline=f"<div class='big'>{FROST}</div>").title == FROST
    assert read(title=title, headline="", head=SITE).title == FROST


@pytest.mark.parametrize("headline", ["Go", "雪", "A | B testing", "2024", "Example: a word and its history", "?!"])
def test_any_headline_survives(headline):
    assert read(title=f"{headline} | The Whitby Post", headline=f"<h1>{headline}</h1>").title == headline


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (FROST, FROST),
        ("Tides - Part Two", "Tides - Part Two"),
        ("Spider-Man at the harbour", "Spider-Man at the harbour"),
        ("Tide gauge stays | The Whitby Post", "Tide gauge stays"),
        ("Tide gauge stays - Example News", "Tide gauge stays"),
        ("老粮仓变身乡镇图书馆_本地频道_示例日报", "老粮仓变身乡镇图书馆"),
        ("专访：老粮仓变身图书馆-示例网", "专访：老粮仓变身图书馆"),
        ("古い倉庫が図書館に｜見本新聞", "古い倉庫が図書館に"),
        ("Tide &amp;amp; time", "Tide & time"),
        ("", None),
    ],
)
def test_a_title_without_a_headline(title, expected):
    assert read(title=title, headline="").title == expected


@pytest.mark.parametrize(
    "page",
    [
        {"top": "<h1><a href='/'>The Whitby Post</a></h1>", "headline": f"<h2>{FROST}</h2>"},
        {"top": "<h1>The Whitby Post</h1>", "headline": f"<h1>{FROST}</h1>"},
        {"top": "<h1>News and views from the whole coast</h1>", "headline": f"<h3>{FROST}</h3>"},
        {"headline": f"<h1><span class='kicker'>Farming</span> {FROST}</h1>"},
        {"headline": f"<h1>{FROST}<a class='headerlink' href='#top'>¶</a></h1>"},
        {"headline": f"<h1>{FROST}</h1>", "title": "The Whitby Post"},
        {
            "headline": f"<h2>{FROST}</h2>",
            "title": "The Whitby Post",
            "top": "<h1><a href='/'>The Whitby Post</a></h1>",
        },
        {"headline": f"<h2>{FROST}</h2>", "title": "The Whitby Post", "head": SITE},
        {"headline": f"<h1>{FROST}</h1>", "title": "Ten frost facts you won't believe"},
        {"headline": f"<h1>{FROST}</h1>", "title": "Frost: why the low field fr..."},
        {"headline": "", "end": "<h2>Why the low field freezes first: what to do next</h2>", "head": SITE},
        {"headline": "", "head": SITE + meta("og:title", "The Whitby Post")},
        {"headline": f"<h1 class='sr-only'>{FROST} | Farming | Whitby</h1>", "title": f"{FROST} | Farming | Whitby"},
        {"headline": "", "head": news_article(headline=FROST), "title": "Farming"},
    ],
    ids=str,
)
def test_the_headline_is_told_from_other_headings(page):
    assert read(**{"title": f"{FROST} - The Whitby Post", **page}).title == FROST


@pytest.mark.parametrize(
    ("heading", "title", "expected"),
    [
        ("<span class='kicker'><a href='/f'>Farming</a></span>Frost comes early", "Early frost comes", None),
        ("<div>Farming</div>Frost comes early this year", "Frost comes early", "Frost comes early this year"),
        (
            "<span>A notice from the board of farming and fisheries</span> Frost comes early again",
            "Frost comes early again",
            "Frost comes early again",
        ),
        ("<span>FARMING</span><span>Frost comes early</span>", "Farming: frost is early", "FARMING Frost comes early"),
        (
            "<span>Farming<span class='sr-only'>:</span></span> Frost comes early",
            "Farming: frost is early",
            "Farming: Frost comes early",
        ),
        ("<em>Frost</em> comes early", "The cold comes early", None),
    ],
)
def test_a_kicker_is_left_out_or_set_apart(heading, title, expected):
    assert read(title=title, headline=f"<h1>{heading}</h1>").title == (expected or "Frost comes early")


@pytest.mark.parametrize(
    "page",
    [
        {"title": "Whitby allotment holders club - News » Frost comes early again", "top": "<h1>News</h1>"},
        {"title": "Farming - News | The Whitby Post", "head": SITE},
        {"title": "***: Frost comes early again", "top": "<h1><a href='/'>***</a></h1>"},
    ],
    ids=str,
)
def test_a_section_or_a_logo_is_not_the_title(page):
    assert read(headline="<h2>Frost comes early again</h2>", **page).title == "Frost comes early again"


@pytest.mark.parametrize(
    "page",
    [
        {"title": "Küstenfunk App", "head": meta("og:title", "Küstenfunk App")},
        {"title": "Küstenfunk", "top": "<header><h1>Küstenfunk</h1></header>"},
        {"title": "News | The Whitby Post", "top": "<h1>News</h1>"},
        {"title": "The Whitby Post", "after": "<aside><h1>More from The Whitby Post</h1></aside>"},
        {"title": "Whitby Online", "top": "<h1><a href='/start'><img src='/logo.png' alt='Whitby Online'></a></h1>"},
    ],
    ids=str,
)
@pytest.mark.parametrize("headline", ["<h1>{}</h1>", "<h2>{}</h2>", "<div class='post-title'>{}</div>"])
def test_the_headline_wins_over_a_name_or_a_side_heading(page, headline):
    text = "Frost comes early to the low field"
    assert read(headline=headline.format(text), **page).title == text


def test_a_wikis_name_in_brackets_goes():
    assert read(title="Tides [Harbour Wiki]", headline="", head=meta("og:site_name", "Harbour Wiki")).title == "Tides"
    assert read(title="tides [Harbour Wiki]", headline="<h1>Tides</h1>").title == "Tides"


@pytest.mark.parametrize("below", ["<h2>What you need before you begin</h2>", "<h1>A second heading of this rank</h1>"])
def test_a_short_headline_wins_over_the_subheading_that_follows_it(below):
    assert read(below, title="Tides | The Whitby Post", headline="<h1>Tides</h1>").title == "Tides"


def test_a_notice_in_noscript_is_not_the_title():
    top = "<noscript><h1>JavaScript is not available in this browser</h1></noscript>"
    assert read(top=top, headline="").title == "Harbour board keeps its tide gauge"
