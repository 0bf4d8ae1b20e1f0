from datetime import UTC, datetime

import pytest

from tests.support.metadata import HEADLINE, json_ld, meta, news_article, read

TODAY = f"{datetime.now(UTC):%A, %d %B %Y}"
TEASER = '<a href="/other">Ferry timetable changes for the winter</a>'
DECOYS = {
    "script": {"head": '<script>var more = {"title": "Ferry times", "datePublished": "2019-01-05"};</script>'},
    "masthead": {"top": f'<div class="date">{TODAY}</div>'},
    "masthead of an old capture": {"top": "<div>Saturday, 5 January 2019</div>"},
    "Chinese masthead": {"top": '<div class="date">2019年1月5日 星期六</div>'},
    "ticker": {"top": '<div class="ticker"><a href="/live">Live</a> <time datetime="2019-01-05">5 Jan</time></div>'},
    "unmarked ticker": {"top": f'<div>{TEASER} <time datetime="2019-01-05">5 Jan</time></div>'},
    "sidebar": {"after": '<aside><time itemprop="datePublished" datetime="2019-01-05">5 Jan</time></aside>'},
    "unmarked sidebar": {"after": f'<div class="box"><h3>{TEASER}</h3><p class="date">Posted 5 Jan 2019</p></div>'},
    "comment": {"end": '<div id="comments"><p>Posted on <time datetime="2019-01-05">5 Jan</time></p></div>'},
    "unmarked comment": {"end": "<h3>2 Comments</h3><div><b>Tom Reader</b> <time>5 January 2019</time></div>"},
    "related": {"end": f"<ul><li>{TEASER} <span class='date'>5 January 2019</span></li></ul>"},
    "caption": {"end": "<figure><img src='/a.jpg'><figcaption>5 January 2019</figcaption></figure>"},
    "unmarked caption": {"above": '<div><img src="/a.jpg"><p class="caption">5 January 2019</p></div>'},
    "sentence": {"end": "<p>The gauge was last painted on 5 January 2019.</p>"},
    "event": {"end": "<p>Deadline: 5 January 2019</p>"},
    "footer": {"after": "<footer>© 5 January 2019</footer>"},
    "future": {"head": meta("article:published_time", "2999-01-05")},
    "modified": {"head": meta("article:modified_time", "2023-02-20")},
    "picture's date": {"head": json_ld({"@type": "ImageObject", "datePublished": "2019-01-05"})},
}


@pytest.mark.parametrize(
    "place",
    [
        {"head": news_article(datePublished="2021-06-14")},
        {"head": meta("article:published_time", "2021-06-14")},
        {"head": '<meta name="DC.date.issued" content="14 June 2021">'},
        {"end": '<meta itemprop="datePublished" content="2021-06-14">'},
        {"below": '<time datetime="2021-06-14">Monday</time>'},
        {"below": '<abbr class="published" title="2021-06-14">last year</abbr>'},
        {"below": '<span class="entry-date updated">June 14, 2021</span>'},
        {"below": '<div class="date"><div>14</div><div>Jun</div><div>2021</div></div>'},
        {"below": "<p>By Ada Marsh | June 14, 2021 | 3 min read</p>"},
        {"below": "<p>Posted in Harbour news on June 14, 2021 by Ada Marsh</p>"},
        {"below": "<p>Whitby, 14 June 2021 – The board met on a wet evening and talked for two hours.</p>"},
        {"below": "<p>Veröffentlicht am 14.06.2021</p>"},
        {"below": "<p>Publié le 14 juin 2021, mis à jour le 20 février 2023</p>"},
        {"below": "<div>来源：示例日报 发布时间：2021-06-14 浏览次数：1024</div>"},
        {"below": "<div>更新日：2023年2月20日　公開日：令和3年6月14日</div>"},
        {"below": "<div>2023.02.20 更新 / 2021.06.14 公開</div>"},
        {"below": "<div>수정 2023.02.20 입력 2021.06.14</div>"},
        {"below": "<dl><dt>Updated</dt><dd>20 Feb 2023</dd><dt>Published</dt><dd>14 Jun 2021</dd></dl>"},
        {"below": '<p class="text-caption">14 June 2021</p>'},
        {"above": "<p>14 June 2021</p>"},
        {"end": "<p>This entry was posted on June 14, 2021.</p>"},
        {"end": "<p>（2021年6月14日）</p>"},
        {"url": "https://news.example.com/2021/06/14/gauge/"},
    ],
    ids=str,
)
def test_the_date_is_found(place):
    assert read(**place).metadata.published == "2021-06-14"


@pytest.mark.parametrize("decoy", DECOYS)
def test_another_date_is_not_taken(decoy):
    assert read(**DECOYS[decoy]).metadata.published is None
    assert read("<p>14 June 2021</p>", **DECOYS[decoy]).metadata.published == "2021-06-14"


FILLER = "".join(f"<p>Reading {number} of the gauge was taken by hand.</p>" for number in range(24))
BAR = '<div><ul><li class="{}"><time datetime="2021-06-14">Monday</time></li><li>Share</li><li>Print</li></ul></div>'
FIRST_POST = '<div class="comment"><div><b>marshwalker</b> <span>14.06.2021</span></div></div>'
PERMALINK = '<aside><p><a rel="bookmark" href="/1">{}</a> was posted on 14 June 2021.</p></aside>'


def titled(title):
    return {"title": title, "headline": f"<h1>{title}</h1>"}


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ({"top": BAR.format("article-date")}, {"top": BAR.format("now")}),
        (titled("14.06.2021 - The gauge stays"), titled("14 June 2021: the day of the flood")),
        ({"below": FIRST_POST, "url": "https://example.com/forum/7"}, {"below": FIRST_POST}),
        ({"after": PERMALINK.format(HEADLINE)}, {"after": PERMALINK.format("Ferry times")}),
        (
            {"below": f"<p>Press release of 14 June 2021 | Whitby – {'The board met and talked. ' * 9}</p>"},
            {"below": f"<p>The storm of 14 June 2021 – {'the worst in years. ' * 9}</p>"},
        ),
        *(
            ({"below": f"{FILLER}<p>Published on 14 June 2021</p>{FILLER}"}, {"below": f"{FILLER}{other}{FILLER}"})
            for other in (
                "<p>Updated on 14 June 2021</p>",
                "<p>Published on 14 June 2021</p><p>Published on 5 January 2019</p>",
                "<aside><a href='/2'>Ferries</a><p>Published on 14 June 2021</p></aside>",
                "<h3>Comments</h3><p>Tom</p><p>Whitby</p><p>Published on 14 June 2021</p>",
                f"<p>{TEASER}</p><p>Published on 14 June 2021</p>",
                "<script>// Published on 14 June 2021</script>",
            )
        ),
    ],
)
def test_a_date_in_an_unusual_place_counts_only_if_it_is_the_articles(own, other):
    assert read(**own).metadata.published == "2021-06-14"
    assert read(**other).metadata.published is None


def test_a_class_that_tells_what_an_element_comes_with_does_not_name_it():
    assert read('<div class="meta-with-menu">14 June 2021</div>').metadata.published == "2021-06-14"


def test_published_and_modified_are_told_apart():
    both = read("<p>Published 14 June 2021. Updated 20 February 2023.</p>").metadata
    assert (both.published, both.modified) == ("2021-06-14", "2023-02-20")
    one = read("<p>Last updated on <time datetime='2023-02-20'>Monday</time></p>").metadata
    assert (one.published, one.modified) == (None, "2023-02-20")


def test_the_most_exact_declared_form_of_the_day_is_kept():
    head = news_article(datePublished="2021-06-14") + meta("article:published_time", "2021-06-14T23:30:00-04:00")
    assert read(head=head).metadata.published == "2021-06-14T23:30:00-04:00"


def test_a_build_date_yields_to_the_shown_one():
    head = news_article(datePublished="2024-01-09T03:00:00Z", dateModified="2024-01-09T03:00:00Z")
    assert read("<time>14 June 2021</time>", head=head).metadata.published == "2021-06-14"


def test_teasers_in_json_ld_are_passed_over():
    head = news_article(headline="Ferry times", datePublished="2019-01-05")
    head += news_article(headline=HEADLINE, datePublished="2021-06-14")
    assert read(head=head).metadata.published == "2021-06-14"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ({}, None),
        ({"language": "en-US"}, "2024-01-02"),
        ({"language": "en-GB"}, "2024-02-01"),
        ({"lang": "fr"}, "2024-02-01"),
        ({"lang": "en"}, "2024-01-02"),
        ({"lang": "en", "language": "de"}, "2024-02-01"),
        ({"lang": "en", "url": "https://example.co.uk/gauge"}, "2024-02-01"),
        ({"lang": "fr", "language": "en-US"}, "2024-02-01"),
    ],
)
def test_an_ambiguous_date_is_read_by_language(page, expected):
    assert read("<p>Published 01/02/2024</p>", **page).metadata.published == expected


@pytest.mark.parametrize(
    "written",
    [
        "14 ביוני 2021",
        "פורסם ב-14 ביוני, 2021",
        "الاثنين، ١٤ يونيو ٢٠٢١",
        "14 حزيران/يونيو 2021",
        "14 يونيو (حزيران) 2021",
        "\u200f٢٠٢١/٠٦/١٤",
        "۱۴ ژوئن ۲۰۲۱",
        "14 जून 2021",
        "১৪ জুন ২০২১",
        "14 มิ.ย. 2564",
        "14 มิถุนายน พ.ศ. 2564",
        "Thứ hai, 14 tháng 6, 2021",
        "2021 m. birželio 14 d.",
        "2021. gada 14. jūnijā",
        "14 юни 2021 г.",
    ],
)
def test_a_date_is_read_in_many_scripts(written):
    assert read(f"<div>{written}</div>").metadata.published == "2021-06-14"


@pytest.mark.parametrize(
    "name", ["firstPublishedAt", "publish.day", "cms:date-posted", "PublicationDateTime", "fecha_publicacion", "ptime"]
)
def test_a_meta_tag_that_speaks_of_publication_is_read(name):
    assert read(head=meta(name, "2021-06-14")).metadata.published == "2021-06-14"


@pytest.mark.parametrize("name", ["lastPublishedDate", "unpublish_date", "book:release_date", "expiry-date", "build"])
def test_another_meta_tag_is_not(name):
    assert read(head=meta(name, "2021-06-14")).metadata.published is None


OWN, OTHER = f'"title": "{HEADLINE}"', '{"title": "Ferry times", "publishedAt": "2019-01-05"}'


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('dataLayer.push({pageType: "story", publishDate: "2021-06-14"});', "2021-06-14"),
        (f'post = {{{OWN}, "date": "2021-06-14"}}', "2021-06-14"),
        ("var pubDate = '2021/06/14';", "2021-06-14"),
        (f'state = {{"more": [{OTHER}], "post": {{"first_published_at": "2021-06-14", {OWN}}}}}', "2021-06-14"),
        (r'push("{\"article\":{\"datePublished\":\"2021-06-14\"}}")', "2021-06-14"),
        (f'state = {{{OWN}, "more": [{OTHER}]}}', None),
        ('state = [{"publishedAt": "2019-01-05"}, {"publishedAt": "2021-06-14"}]', None),
        ('state = {"builtAt": "2021-06-14", "lastPublishedAt": "2021-06-14"}', None),
    ],
)
def test_a_date_in_a_script_counts_only_if_it_is_plainly_the_pages(script, expected):
    assert read(after=f"<script>{script}</script>").metadata.published == expected


@pytest.mark.parametrize(
    "facts",
    [
        "<dl><dt>Regie</dt><dd>Tom Linse</dd><dt>Kinostart</dt><dd><time>5. Januar 2019</time></dd></dl>",
        "<p>Date de sortie : 5 janvier 2019</p>",
        "<table><tr><th>Studio</th><td>Small Hours</td></tr><tr><th>Released</th><td>5 January 2019</td></tr></table>",
        "<ul><li>Publisher: Small Hours</li><li>Out: <time>5 January 2019</time></li><li>Pages: 212</li></ul>",
        "<ul><li>監督：山田</li><li>公開日：2019年1月5日</li></ul>",
        "<div>発売日：2019年1月5日</div>",
    ],
)
def test_the_release_of_what_is_reviewed_is_not_the_publication(facts):
    assert read(facts).metadata.published is None
    assert read(facts, end="<p>Published 14 June 2021</p>").metadata.published == "2021-06-14"


def test_a_declared_change_is_not_taken_for_the_publication():
    head = news_article(datePublished="2021-06-14T09:00:00Z", dateModified="2023-02-20T09:00:00Z")
    assert read("<time>20 February 2023</time>", head=head).metadata.published == "2021-06-14T09:00:00Z"


def test_a_day_that_is_also_that_of_the_last_change():
    metadata = read("<div>14.06.2021 - Updated: 14.06.2021</div>").metadata
    assert (metadata.published, metadata.modified) == ("2021-06-14", "2021-06-14")


def test_a_picture_credit_above_the_date_is_not_its_label():
    above = '<div>© Tom Other</div><div><time datetime="2021-06-14">14.06.2021</time> | Harbour</div>'
    assert read(above=above).metadata.published == "2021-06-14"
