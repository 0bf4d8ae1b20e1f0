"""All of a page's own words are kept, and only those, in markup and languages that the generated pages do not have."""

import pytest
from parsel import Selector

from readable_crawler import ExtractOptions, extract
from tests.support.pages import paragraphs

ENGLISH = "The ferry timetable changes", paragraphs("own words", 3)
GERMAN = (
    "Die Mühle am Wehr mahlt wieder",
    [
        "Nach zwölf Jahren Stillstand dreht sich das Rad der alten Mühle wieder, und am Samstag kamen mehr Besucher, "
        "als der Hof fassen konnte. Der Verein hatte mit fünfzig gerechnet, es wurden vierhundert.",
        "Das Getriebe stammt aus einer Mühle im Nachbartal, die im Winter abgerissen wurde. Zwei Rentner haben jeden "
        "Zahn einzeln aus Buchenholz geschnitzt und in das eiserne Rad eingepasst.",
        "Gemahlen wird künftig an jedem ersten Sonntag im Monat. Das Mehl geht an die Bäckerei im Ort, die daraus ein "
        "dunkles Brot mit Kümmel backen will.",
    ],
)
JAPANESE = (
    "港の古い倉庫が図書館になった",
    [
        "港の外れにある赤れんがの倉庫が、この春から小さな図書館として使われている。棚は廃船の板で作られた。",
        "蔵書の大半は町の人が持ち寄ったもので、海図や漁の日誌など、ほかでは読めない資料も少なくない。",
        "館長は元の船大工で、雨の日には子どもたちに縄の結び方を教えている。来年は二階も開放する予定だという。",
    ],
)
FRAMES = {
    "semantic": "<header><nav><a href='/'>Start</a> <a href='/a'>Archiv</a></nav></header><main>{story}{after}</main>"
    "<footer>Alder Weir</footer>",
    "named": "<div class='topbar'><a href='/'>Start</a> <a href='/a'>Archiv</a></div><div id='inhalt'>{story}{after}"
    "</div><div id='foot'>Alder Weir</div>",
    "bare": "<div><a href='/'>Start</a> <a href='/a'>Archiv</a></div><div class='k1'>{story}{after}</div>",
}
STORIES = {
    "semantic": "<article><header><h1>{title}</h1>{below}</header>{body}</article>",
    "named": "<div class='beitrag'><h1 class='titel'>{title}</h1>{below}<div class='beitrag-text'>{body}</div></div>",
    "bare": "<div class='k2'><h1>{title}</h1>{below}<div class='k3'>{body}</div></div>",
}


def p(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def lines(article):
    return [line for line in article.text_content.splitlines() if line]


class Site:
    def __init__(self, style):
        self.style = style

    def story(self, title, body, below=""):
        return STORIES[self.style].format(title=title, body=body, below=below)

    def read(self, title, body, below="", after=""):
        inner = FRAMES[self.style].format(story=self.story(title, body, below), after=after)
        html = f"<html><head><title>{title}</title></head><body>{inner}</body></html>"
        return extract(html, ExtractOptions(markdown=True), url="https://example.com/2026/page")


@pytest.fixture(params=FRAMES)
def site(request):
    return Site(request.param)


@pytest.fixture(params=[ENGLISH, GERMAN, JAPANESE], ids=["en", "de", "ja"])
def story(request):
    return request.param


@pytest.mark.parametrize("wrapper", ["{}", "<div class='autoload'>{}</div>"])
def test_further_articles_of_an_endless_page_are_left_out(site, story, wrapper):
    title, texts = story
    further = "".join(site.story(f"Another story, number {n}", p(*paragraphs(n, 5))) for n in range(2))
    assert lines(site.read(title, p(*texts), after=wrapper.format(further))) == texts


def test_sections_with_headings_of_the_titles_rank_are_no_further_articles(site):
    title, texts = ENGLISH
    body = p(texts[0]) + "".join(f"<section><h1>Part {n}</h1>{p(texts[n])}</section>" for n in (1, 2))
    assert lines(site.read(title, body)) == [texts[0], "Part 1", texts[1], "Part 2", texts[2]]


@pytest.mark.parametrize(
    "teaser",
    [
        "<div class='x9'><h2><a href='/{n}'>{headline}</a></h2><p>{text}</p></div>",
        "<article><a href='/{n}'><h3>{headline}</h3></a><div>{text}</div><time>2 May</time></article>",
        "<dl><dt><a href='/{n}'>{headline}</a></dt><dd>{text}</dd></dl>",
    ],
)
def test_teasers_with_long_excerpts_are_left_out(site, story, teaser):
    title, texts = story
    teasers = (
        teaser.format(n=n, headline=f"What the harbour trust decided in week {n}", text=text)
        for n, text in enumerate(paragraphs("stream", 5))
    )
    assert lines(site.read(title, p(*texts), after=f"<div class='y4'>{''.join(teasers)}</div>")) == texts


@pytest.mark.parametrize(
    "card",
    [
        "<div class='col-4'><div class='card'><h3 class='card-title'>{}</h3><p class='card-text'>{}</p></div></div>",
        "<div class='tile'><h3><a href='/f'>{}</a></h3><div>{}</div></div>",
        "<a class='kachel' href='/f'><h2>{}</h2><p>{}</p></a>",
    ],
)
def test_a_grid_of_cards_is_kept(site, card):
    cards = [
        ("Offline-Karten", "Lade einen ganzen Landkreis und wandere eine Woche lang ohne Netz."),
        ("Gezeiten", "Die App warnt, wenn der Weg binnen einer Stunde unter Wasser steht."),
        ("Busfinder", "Zeigt den letzten Bus nach Hause, wo immer du aufgibst."),
        ("Akkusparer", "Der Bildschirm bleibt dunkel, bis du vom Weg abkommst."),
    ]
    lead = "Diese Ausgabe bringt vier Dinge, nach denen uns Wanderer immer wieder gefragt haben."
    grid = "".join(card.format(*each) for each in cards)
    article = site.read("Neu in Fußweg 4", f"{p(lead)}<div class='raster'>{grid}</div>")
    assert lines(article) == [lead, *(text for each in cards for text in each)]


@pytest.mark.parametrize("shape", ["<p>{}</p>", "<div class='strophe'><p>{}</p></div>"])
def test_a_refrain_is_kept_each_time(site, shape):
    refrain = "Rame, rame, la marée monte,<br>rame, rame, le jour s'en va,<br>il reste sept milles de mer à faire"
    verses = [f"Au matin du jour {n}<br>nous avons quitté le quai" for n in range(3)]
    body = "".join(shape.format(each) for verse in verses for each in (verse, refrain)) + shape.format(refrain)
    assert site.read("Sept milles de mer", body).text_content.count("la marée monte") == 4


def test_a_paragraph_repeated_in_another_section_is_kept(site, story):
    title, (one, two, three) = story
    body = f"{p(one, two)}<section><h2>2</h2>{p(three, two)}</section>"
    assert site.read(title, body).text_content.count(two) == 2


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Der <button class='glossar'><span>Mahlgang</span></button> ist neu.", "Der Mahlgang ist neu."),
        ("<button>Neap tides</button> are small.", "Neap tides are small."),
        ("Ask about the <button>datum</button>.", "Ask about the datum."),
        ("これは<button>冪等</button>な操作である。", "これは冪等な操作である。"),
        ("The key is below. <button>Copy</button>", "The key is below."),
        ("The key is below. <button>Copy</button><button>Share</button> Keep it.", "The key is below. Keep it."),
        ("It cut <span class='advertising'>advertising</span> by half.", "It cut advertising by half."),
        ("It ended. <span class='ad'>Cheap sofas</span> Then we left.", "It ended. Then we left."),
        ("<span aria-hidden='true'>E</span>very boat came home.", "Every boat came home."),
        ("We gave it <span aria-hidden='true'>★★★</span> in all.", "We gave it ★★★ in all."),
        ("See <a href='/m'>the map<span aria-hidden='true'>↗</span></a> first.", "See the map first."),
        ("Go <i class='icon' aria-hidden='true'>arrow_back</i> home now.", "Go home now."),
    ],
)
def test_a_sentence_keeps_its_words_and_gains_none(markup, text):
    title, (one, two, _) = ENGLISH
    assert lines(Site("named").read(title, p(one, markup, two))) == [one, text, two]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<section aria-hidden='true'>{}</section>",
        "<div class='paywall' aria-hidden='true'>{}</div>",
        "<dialog open>{}</dialog>",
    ],
)
def test_text_in_plain_sight_is_kept(site, story, wrapper):
    title, texts = story
    assert lines(site.read(title, p(texts[0]) + wrapper.format(p(*texts[1:])))) == texts


@pytest.mark.parametrize("name", ["author", "date", "byline", "ad", "caption", "comment", "share-links", "related"])
@pytest.mark.parametrize("head", ["<tr><th>Buch<th>Von<th>Fach", ""], ids=["headed", "plain"])
def test_no_cell_is_cut_from_a_table_for_its_name(name, head):
    title, texts = GERMAN
    rows = [["Mehl und Staub", "Ida Korn", "3"], ["Das Rad", "Jan Stein", "5"]]
    table = "".join(f"<tr><td>{a}<td class='{name}'><span class='{name}'>{b}</span><td>{c}" for a, b, c in rows)
    article = Site("named").read(title, f"{p(texts[0])}<table>{head}{table}</table>{p(*texts[1:])}")
    found = [row.css("td").xpath("string()").getall() for row in Selector(article.content_html).css("tr")]
    assert found[-2:] == rows


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("最後までお読みいただきありがとうございました。よろしければフォローをお願いします！", False),
        ("LINEの友だち追加はこちらのQRコードからお願いいたします。", False),
        ("覺得有幫助的話，請掃描QR Code關注我們的粉絲專頁。", False),
        ("扫码关注“港口周刊”公众号，获取更多内容", False),
        ("구독과 좋아요 부탁드립니다.", False),
        ("読み取れない場合は、QRコードを明るい場所で撮り直してください。", True),
        ("馆长说，开馆以来，公众号的关注人数已经超过了三万。", True),
        ("气象台提醒，请市民密切关注天气变化。", True),
    ],
)
def test_a_closing_appeal_is_left_out_and_a_mention_is_not(line, is_kept):
    title, texts = JAPANESE
    assert lines(Site("named").read(title, p(*texts, line))) == texts + [line] * is_kept


@pytest.mark.parametrize(
    "words", [("Publicerat", "i", "av"), ("Pubblicato il", "in", "da"), ("发布于", "分类", "作者")]
)
@pytest.mark.parametrize("count", [1, 3])
def test_the_words_between_date_category_and_author_are_left_out(site, words, count):
    title, texts = GERMAN
    values = ("<time>3.5.2026</time>", "<a href='/k' rel='tag'>Dorf</a>", "Ida Korn")
    meta = "".join(f"<div><p>{word}</p><div>{value}</div></div>" for word, value in zip(words, values, strict=True))
    assert lines(site.read(title, p(*texts[:count]), after=f"<div class='z'>{meta}</div>")) == texts[:count]


@pytest.mark.parametrize(
    "after",
    [
        f"<div class='colophon'>{p(GERMAN[1][2], 'Gebaut am Küchentisch.')}</div>",
        f"<aside><h3>Über mich</h3>{p(GERMAN[1][1])}</aside>",
        "<div><h3>Schreibe einen Kommentar</h3><form><p>Deine E-Mail-Adresse wird nicht veröffentlicht. Pflichtfelder "
        "sind markiert.</p><label>Name</label><input><textarea></textarea></form></div>",
        "",
    ],
    ids=["blurb", "sidebar", "form", "footer"],
)
def test_a_photo_post_gains_no_text(site, after):
    article = site.read("Ebbe am Morgen", "<figure><img src='/ebbe.jpg' width='900' height='600'></figure>", "", after)
    assert (article.text_content, [image.url for image in article.images]) == ("", ["https://example.com/ebbe.jpg"])


@pytest.mark.parametrize(
    "below",
    [
        "<p class='article__standfirst'>{}</p>",
        "<h2 class='untertitel'>{}</h2><div class='byline'>Von Ida Korn</div>",
        "<div class='meta'>3.5.2026</div><div class='sub-title'>{}</div>",
        "<h2>{}</h2><time>3.5.2026</time>",
    ],
)
def test_the_subtitle_is_kept(site, below):
    title, texts = GERMAN
    subtitle = "Ein Verein rettet das Rad"
    markdown = site.read(title, p(*texts), below.format(subtitle)).content_markdown
    assert markdown.lstrip("# ").startswith(subtitle)
    assert "Ida Korn" not in markdown


@pytest.mark.parametrize("lead", ["", "Dieses Kapitel beschreibt den Betrieb."])
@pytest.mark.parametrize("wrapper", ["{}", "<div class='toctree-wrapper'>{}</div>"])
def test_a_chapter_that_only_lists_its_sections_keeps_the_list(site, lead, wrapper):
    names = ["Anlassen", "Das Mahlwerk einstellen", "Wartung im Winter", "Störungen"]
    items = "".join(f"<li><a href='/handbuch/{n}'>{name}</a></li>" for n, name in enumerate(names))
    article = site.read("Betrieb", p(lead) + wrapper.format(f"<ul>{items}</ul>"))
    assert lines(article) == [lead] * bool(lead) + names


def test_a_cell_with_only_hidden_text_keeps_its_place():
    title, texts = GERMAN
    table = "<table><tr><th>Mehl<th>Preis<th>Fach<tr><td>Roggen<td><span hidden>2 €</span><td>3</table>"
    article = Site("named").read(title, p(texts[0]) + table + p(*texts[1:]))
    first, _, last = Selector(article.content_html).css("td").xpath("string()").getall()
    assert (first, last) == ("Roggen", "3")


def test_code_between_paragraphs_stays_however_deep_its_wrappers(site):
    title, texts = ENGLISH
    tabs = "<div><a href='#a'>npm</a> <a href='#b'>yarn</a></div>"
    code = f"<div class='group'>{tabs}<div><div><pre>npm i</pre></div><div><pre>yarn</pre></div></div></div>"
    html = site.read(title, p(texts[0]) + code + p(*texts[1:])).content_html
    assert Selector(html).css("pre").xpath("string()").getall() == ["npm i", "yarn"]
