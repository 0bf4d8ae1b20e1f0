import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.extraction.metadata.names import read_byline
from readable_crawler.extraction.metadata.site_names import SiteNames
from tests.support.metadata import json_ld, meta, news_article, read

SITE = meta("og:site_name", "Example Courier")
PIECES = [
    "By ",
    "Ada",
    "Marsh",
    " ",
    "\t",
    ",",
    " and ",
    "(",
    ")",
    "|",
    "@",
    "作者：",
    "林",
    "记者",
    "editor",
    "2024",
    ".",
]
DECOYS = {
    "publisher": {"head": SITE + news_article(author={"@type": "Person", "name": "Example Courier"})},
    "publisher as a firm": {"head": SITE + news_article(author={"@type": "Organization", "name": "Example Courier"})},
    "publisher in the title": {
        "title": "Harbour board keeps its tide gauge | The Whitby Post",
        "head": meta("author", "The Whitby Post"),
    },
    "account": {"head": news_article(author={"@type": "Person", "name": "admin"})},
    "publisher in another spelling": {"head": SITE, "end": "<p>Written by Example Online</p>"},
    "firm in a meta tag": {"head": meta("author", "Whitby Printing Ltd")},
    "portal in a meta tag": {"head": meta("author", "示范新闻网")},
    "unnamed agencies": {"head": SITE, "end": "<p>Written by Example Courier with Agencies</p>"},
    "label of a date": {"end": '<div class="author"><span>Fassung:</span> <span>14. Juni 2021</span></div>'},
    "age": {"end": '<div class="author"><span>vor 5 Stunden</span></div>'},
    "topic": {"end": '<div><a href="/topics/sarah-mayor">Sarah Mayor</a></div>'},
    "press contact": {"end": "<p>Sarah Spokes<br>Harbour Board<br>Phone: 01947 000000</p>"},
    "job title": {"end": '<p class="author">Coastal Contributor</p>'},
    "named account": {"head": meta("author", "Harbour Admin")},
    "URL": {"head": meta("article:author", "https://social.example.org/courier")},
    "handle": {"head": meta("author", "@courier")},
    "template": {"head": meta("author", "{{ post.author }}")},
    "dangling reference": {"head": news_article(author={"@id": "#/person/12"})},
    "commenter": {"end": '<ol class="commentlist"><li><a rel="author" href="/u/1">Tom Reader</a></li></ol>'},
    "unmarked commenter": {"end": '<h3>Leave a reply</h3><p><span class="author">Tom Reader</span></p>'},
    "commenter in microdata": {
        "end": '<div itemscope itemtype="https://schema.org/Comment"><b itemprop="author">Tom Reader</b></div>'
    },
    "commenter in JSON-LD": {"head": news_article(comment=[{"@type": "Comment", "author": {"name": "Tom Reader"}}])},
    "photographer": {"above": '<p>Photo by <a href="/author/tom">Tom Lens</a></p>'},
    "photographer in a caption": {"above": '<figure><img src="/a.jpg"><figcaption>By Tom Lens</figcaption></figure>'},
    "reviewer": {"end": '<p>Reviewed by</p><p class="author">Tom Checker</p>'},
    "quotation": {"end": '<blockquote>Time and tide. <cite class="author">Tom Poet</cite></blockquote>'},
    "teaser": {"after": '<div><h3><a href="/o">Ferry times change this winter</a></h3><p>By Tom Other</p></div>'},
    "sentence": {"end": "<p>By Monday the gauge was working again, to the relief of the board.</p>"},
    "theme": {"after": "<footer>Theme by Tom Builder</footer>"},
    "share links": {"end": '<div class="author"><a href="/m">Mastodon</a> <a href="/e">E-Mail</a></div>'},
    "card with a link beside its heading": {
        "end": '<aside><h4>Ferry times change this winter</h4><p class="author">Tom Other</p>'
        '<a href="/o">More</a></aside>'
    },
    "bare label": {"end": '<p class="author">par</p>'},
    "card": {"end": '<a href="/o"><h4>Ferry times change this winter</h4><span class="byline">By Tom Other</span></a>'},
    "column of authors": {
        "end": "<table><tr><td>Autor</td><td>Titel</td></tr>"
        '<tr><td class="author">Tom Poet</td><td>Ebbe</td></tr></table>'
    },
    "editor": {"end": "<p>（责任编辑：郑样本）</p>"},
    "Chinese photographer": {"end": "<p>摄影记者 郑样本</p>"},
    "Korean photographer": {"end": "<p>사진=박사진 기자</p>"},
}


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("By Ada Marsh", "Ada Marsh"),
        ("By Ada Marsh, Ben Okoro and Cleo van der Berg", "Ada Marsh, Ben Okoro, Cleo van der Berg"),
        ("By Ada Marsh, Senior Transport Correspondent", "Ada Marsh"),
        ("By Martin L. Marsh, Jr. | June 14, 2021", "Martin L. Marsh Jr."),
        ("By Ada Marsh, PhD (ada@example.com)", "Ada Marsh"),
        ("Words by Ada Marsh · Photographs by Tom Lens", "Ada Marsh"),
        ("Photographs by Tom Lens | Words by Ada Marsh", "Ada Marsh"),
        ("Posted on June 14, 2021 by <a href='/u/7'>marshwalker</a>", "marshwalker"),
        ("<span>By</span> <a href='/a'>Ada Marsh</a><span>Harbour News</span>", "Ada Marsh"),
        ("<a rel='author' href='/a'>Ada Marsh</a> & <a rel='author' href='/b'>Ben Okoro</a>", "Ada Marsh, Ben Okoro"),
        ("<span class='p-author h-card'><span class='p-name'>Ada Marsh</span> Whitby</span>", "Ada Marsh"),
        ("<img itemprop='author' content='Ada Marsh' src='ada.png'>", "Ada Marsh"),
        ("<span itemprop='author' itemscope><meta itemprop='name' content='Ada Marsh'></span>", "Ada Marsh"),
        ("<span property='dc:creator'>Ada Marsh</span>", "Ada Marsh"),
        ("14 June 2021 · Sarah Marsh", "Sarah Marsh"),
        ("Von Jürgen Müller-Lüdenscheidt und Anna von Berg", "Jürgen Müller-Lüdenscheidt, Anna von Berg"),
        ("Text und Fotos: Anna Berg", "Anna Berg"),
        ("Text von Anna Berg Illustration von Tom Stift", "Anna Berg"),
        ("Blog-Beitrag von Anna Berg", "Anna Berg"),
        ("By Ada Marsh, NCB North", "Ada Marsh"),
        ("By Ada Marsh, Coastal Defence Program, Ben Okoro", "Ada Marsh, Ben Okoro"),
        ("By Ada Marsh and AJ Okoro", "Ada Marsh, AJ Okoro"),
        ("Par Ada MARSH et Jean DUPONT", "Ada MARSH, Jean DUPONT"),
        ("Dr. Sarah J. Marsh", "Dr. Sarah J. Marsh"),
        (
            "<div class='author'><b class='fn'>Ada Marsh</b><ul class='breadcrumbs'>"
            "<li><span itemprop='name'>Harbour Works</span></li></ul></div>",
            "Ada Marsh",
        ),
        ("Text: Anna Berg, Fotos: Tom Linse", "Anna Berg"),
        ("Publié le 14 juin 2021 par Élise d'Arcy", "Élise d'Arcy"),
        ("Por María de la Cruz y José Ruiz", "María de la Cruz, José Ruiz"),
        ("di Giulia Conti", "Giulia Conti"),
        ("Door Sanne de Vries", "Sanne de Vries"),
        ("Автор: Анна Петрова", "Анна Петрова"),
        ("来源：示例日报　作者：林示例　责任编辑：郑样本", "林示例"),
        ("2021-06-14 来源:示例日报作者:林示例浏览:12", "林示例"),
        ("作者：林示例、王小明", "林示例, 王小明"),
        ("本报记者 林示例 王明", "林示例, 王明"),
        ("本报记者 李华 王明", "李华, 王明"),
        ("文/林示例 图/郑样本", "林示例"),
        ("〔記者林示例／台北報導〕", "林示例"),
        ("文：山田 太郎　写真：佐藤 花子", "山田 太郎"),
        ("取材・文＝山田太郎", "山田太郎"),
        ("執筆者：佐々木 さくら", "佐々木 さくら"),
        ("2021年6月14日　記者：山田 太郎", "山田 太郎"),
        ("社会部　山田太郎記者", "山田太郎"),
        ("김예시 기자 kim@example.com", "김예시"),
        ("[서울=예시뉴스] 김예시 이보기 기자", "김예시, 이보기"),
        ("작성자: 김예시 | 2021.06.14", "김예시"),
        ("By Associated Press", "Associated Press"),
    ],
)
def test_a_visible_byline_is_read(byline, expected):
    assert read(f"<div>{byline}</div>").metadata.author == expected


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (news_article(author="By Ada Marsh"), "Ada Marsh"),
        (news_article(author=[{"name": "Ada Marsh"}, {"name": "ADA MARSH"}, "Ben Okoro"]), "Ada Marsh, Ben Okoro"),
        (news_article(author={"givenName": "Ada", "familyName": "Marsh"}), "Ada Marsh"),
        (news_article(author=[{"@type": "Organization", "name": "Wire Co"}, {"name": "Ada Marsh"}]), "Ada Marsh"),
        (news_article(author={"@id": "#a"}) + json_ld({"@graph": [{"@id": "#a", "name": "Ada Marsh"}]}), "Ada Marsh"),
        (news_article(author={"name": "山田 太郎"}), "山田 太郎"),
        (news_article(author={"name": "Ada Marsh"}, publisher={"@type": "Person", "name": "Ada Marsh"}), "Ada Marsh"),
        (meta("citation_author", "Marsh, Ada") + meta("citation_author", "Okoro, Ben"), "Ada Marsh, Ben Okoro"),
        (meta("author", "ada@example.com (Ada Marsh)"), "Ada Marsh"),
        (SITE + meta("author", "Example Courier - Ada Marsh"), "Ada Marsh"),
        (meta("twitter:label1", "Written by") + meta("twitter:data1", "Ada Marsh"), "Ada Marsh"),
    ],
)
def test_a_declared_author_is_read(head, expected):
    assert read(head=head).metadata.author == expected


@pytest.mark.parametrize("decoy", DECOYS)
def test_another_name_is_not_taken(decoy):
    assert read(**DECOYS[decoy]).metadata.author is None
    assert read("<p>By Ada Marsh</p>", **DECOYS[decoy]).metadata.author == "Ada Marsh"


@pytest.mark.parametrize("declared", ["jsmith2", "Sarah", "Sarah Marsh", "Luke Poster", "Courier Staff"])
def test_the_byline_corrects_what_is_declared(declared):
    article = read("<p>By Sarah Marsh and Ben Okoro</p>", head=news_article(author={"name": declared}))
    assert article.metadata.author == "Sarah Marsh, Ben Okoro"


def test_a_byline_may_close_the_article():
    assert read(end="<p>Written by Ada Marsh</p>").metadata.author == "Ada Marsh"


def test_a_name_may_sign_the_article():
    assert read(end="<p><b>Sarah Marsh</b></p>").metadata.author == "Sarah Marsh"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ({"after": '<aside><p class="full-name">Sarah Marsh</p></aside>'}, "Sarah Marsh"),
        ({"after": "<footer>© 2021 Sarah Marsh</footer>"}, "Sarah Marsh"),
        ({"after": "<footer>Notes of Sarah Marsh</footer>", "url": "https://marsh.example/gauge"}, "Sarah Marsh"),
        ({"end": "<p>The board thanked Sarah Mayor for her help.</p>"}, "Sarah"),
        ({"end": '<div id="comments"><b class="fn">Sarah Reader</b></div>'}, "Sarah"),
    ],
    ids=str,
)
def test_a_first_name_is_completed_only_by_its_owner(page, expected):
    assert read(head=meta("author", "Sarah"), **page).metadata.author == expected


def test_a_topic_above_the_headline_is_not_the_author():
    end = "<p>After two hours of talk the vote was taken, and Mayor, who had spoken against it, left the hall.</p>"
    page = {"above": '<p><a href="/coast/sarah-mayor">Sarah Mayor</a></p>'}
    assert read(**page).metadata.author == "Sarah Mayor"
    assert read(end=end, **page).metadata.author is None


@pytest.mark.parametrize(("name", "expected"), [("Sarah Marsh", "Sarah Marsh"), ("Victoria Herald", None)])
def test_a_site_may_be_named_after_its_writer(name, expected):
    assert read(f"<p>By {name}</p>", head=meta("og:site_name", name)).metadata.author == expected


def test_the_subject_of_a_story_is_not_its_author():
    title = "Marsh to chair the harbour board"
    assert read(above="<p>Sarah Marsh</p>", title=title, headline=f"<h1>{title}</h1>").metadata.author is None


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)), st.booleans())
def test_any_byline_gives_short_distinct_names(text, certain):
    byline = read_byline(text, SiteNames(["Example Courier"], "example.com"), certain=certain)
    assert len(set(byline.people)) == len(byline.people)
    for name in byline.people + byline.groups:
        assert name == name.strip()
        assert 1 < len(name) <= 60
        assert not set(name) & set(",\t\n<>")


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("מאת: נועה בן דוד", "נועה בן דוד"),
        ("<span>מאת</span> <a href='/u/1'>\u200fנועה לוי</a> | 14.6.2021", "נועה לוי"),
        ("كتبت - ليلى عبد الرحمن", "ليلى عبد الرحمن"),
        ("بقلم سامر الحلبي، مراسل الصحيفة", "سامر الحلبي"),
        ("By Quilla Fenwright, Marine Biologist, Coast, Rivers and Lakes Trust", "Quilla Fenwright"),
        ("Von Wibke Harmsen, Wissenschaftliche Mitarbeiterin, Amt für Küste und Meer", "Wibke Harmsen"),
        ("Par Odile Marchand, rédactrice en chef", "Odile Marchand"),
        ("By Quilla Fenwright, editor, and Zeb Okoro, reporter", "Quilla Fenwright, Zeb Okoro"),
        ("Por Lucía Ortega y Gasset", "Lucía Ortega y Gasset"),
        ("By <span>Zeb</span><span>van Okoro</span>", "Zeb van Okoro"),
        ("By Quilla Fenwright Senior Coastal Correspondent", "Quilla Fenwright"),
        (
            "<p class='author'><b class='first-name'>Zeb</b> <b class='last-name'>Okoro</b><i>Rivers</i></p>",
            "Zeb Okoro",
        ),
        ("By Quilla Fenwright 🌊", "Quilla Fenwright"),
        ("By ✍️ Quilla Fenwright", "Quilla Fenwright"),
        ("By Quilla Fenwright Example Courier", "Quilla Fenwright"),
        ("By Sarah Marsh The Whitby Gazette", "Sarah Marsh"),
        ("By Sarah Marsh Staff Writer", "Sarah Marsh"),
        ("By Quilla Fenwright/Example Courier", "Quilla Fenwright"),
    ],
)
def test_a_name_is_whole_and_alone(byline, expected):
    assert read(f"<div>{byline}</div>", head=SITE).metadata.author == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Berg, Anna von der", "Anna von der Berg"),
        ("van der Berg, Anna Maria", "Anna Maria van der Berg"),
        ("García Ortega, Lucía", "Lucía García Ortega"),
        ("Ruiz de la Vega, José Luis", "José Luis Ruiz de la Vega"),
        ("Martín Gómez, Lucía", "Lucía Martín Gómez"),
        ("Marsh, A. J.; Okoro, Ben", "A. J. Marsh, Ben Okoro"),
        ("Ada Marsh, Ben Okoro", "Ada Marsh, Ben Okoro"),
    ],
)
def test_a_name_may_be_declared_surname_first(name, expected):
    assert read(head=meta("author", name)).metadata.author == expected
    assert read(head=news_article(author={"name": name})).metadata.author == expected


@pytest.mark.parametrize(
    "head",
    [
        news_article(author={"@list": [{"name": "Ada Marsh"}]}),
        news_article(author={"@type": "Role", "roleName": "Reporter", "author": {"@id": "#a"}})
        + json_ld({"@id": "#a", "name": "Ada Marsh"}),
        news_article(author={"@id": "#a"})
        + json_ld({"@type": "WebSite", "about": {"founder": {"@id": "#a", "name": "Ada Marsh"}}}),
        news_article(author={"@id": "#r"})
        + json_ld({"@graph": [{"@id": "#r", "author": {"@id": "#a"}}, {"@id": "#a", "name": {"@value": "Ada Marsh"}}]}),
    ],
)
def test_json_ld_may_name_the_author_indirectly(head):
    assert read(head=head).metadata.author == "Ada Marsh"


def test_an_agency_that_is_declared_as_an_author_follows_the_people():
    head = news_article(author=[{"@type": "Organization", "name": "Reuters"}, {"name": "Ada Marsh"}])
    assert read(head=head).metadata.author == "Ada Marsh, Reuters"


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("Henrike Dallmer", {"head": meta("author", "Henrike Dallmer")}),
        ("Henrike Dallmer", {"head": news_article(author={"@type": "Person", "name": "Henrike Dallmer"})}),
        ("Quilla Fenwright", {"head": meta("author", "Quilla Fenwright"), "url": "https://quilla.example.com/1"}),
        ("Quilla Fenwright", {"head": "", "below": "<p>By Quilla Fenwright</p>"}),
        ("Quilla Fenwright", {"head": news_article(author={"@type": "Person", "name": "Quilla Fenwright"})}),
        ("山田花子", {"head": meta("author", "山田花子")}),
    ],
)
def test_a_personal_site_keeps_its_author(name, page):
    assert read(**page | {"head": page["head"] + meta("og:site_name", name)}).metadata.author == name
