import pytest

from readable_crawler import ExtractOptions, extract
from tests.support.pages import article, paragraphs

EDIT = '<span class="mw-editsection">[<a href="/w/index.php?action=edit">編集</a>]</span>'
HEADINGS = {
    "current": '<div class="mw-heading"><h{0} id="{1}">{1}</h{0}>' + EDIT + "</div>",
    "older": '<h{0}><span class="mw-headline" id="{1}">{1}</span>' + EDIT + "</h{0}>",
}
FRAMES = {
    "skin": '<div id="mw-content-text"><div class="mw-content-ltr mw-parser-output">{}</div></div>',
    "before 1.30": '<div id="mw-content-text">{}</div>',
    "api": '<div class="mw-parser-output">{}</div>',
}


def wiki(text, frame=FRAMES["skin"], classes="ns-0"):
    return f"""<html><head><title>堰 - Wikipedia</title></head><body class="{classes}">
    <div class="mw-indicators"><div class="mw-parser-output">良質な記事</div></div>
    <h1 id="firstHeading"><span>堰</span></h1>{frame.format(text)}
    <div id="catlinks">カテゴリ: <a href="/wiki/Category:Dams">ダム</a></div></body></html>"""


def markdown(page, url=None):
    return extract(page, ExtractOptions(markdown=True), url=url).content_markdown.strip()


@pytest.mark.parametrize("heading", HEADINGS.values(), ids=HEADINGS)
@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_every_section_stays_and_the_apparatus_goes(frame, heading):
    text = f"""<table class="ambox"><tr><td>出典が不足しています。</td></tr></table>
    <p>堰は川の構造物である<sup class="reference"><a href="#cite_note-1">[1]</a></sup>。</p>
    <div id="toc"><h2>目次</h2><ul><li>歴史</li></ul></div>
    {heading.format(2, "歴史")}{heading.format(3, "references")}<p>短い。</p>
    {heading.format(2, "関連項目")}<ul><li><a href="https://example.org/lock">水門</a></li></ul>
    {heading.format(2, "脚注")}{heading.format(3, "出典")}<style>.a{{}}</style>
    <div class="reflist"><ol class="references"><li id="cite_note-1">河川の調査</li></ol></div>
    {heading.format(2, "外部リンク")}<p>なし</p><div class="navbox">県内の堰</div>"""
    assert markdown(wiki(text, frame)).replace("* ", "- ").split("\n\n") == [
        "堰は川の構造物である。",
        "## 歴史",
        "### references",
        "短い。",
        "## 関連項目",
        "- [水門](https://example.org/lock)",
        "## 外部リンク",
        "なし",
    ]
    assert extract(wiki(text, frame)).title == "堰"


def test_pictures_keep_their_captions_and_flags_go():
    text = """<p><span class="flagicon"><img src="//up.example/23px-Flag.png" width="23" height="15"></span> 本文。</p>
    <figure typeof="mw:File/Thumb"><a href="/wiki/File:A.jpg"><img src="//up.example/250px-A.jpg" width="250"
    srcset="//up.example/375px-A.jpg 1.5x, //up.example/500px-A.jpg 2x"></a><figcaption>春</figcaption></figure>
    <div class="thumb"><div class="thumbinner"><a href="/wiki/ファイル:B.jpg"><img src="//up.example/B.jpg" width="220">
    </a><div class="thumbcaption"><div class="magnify"><a href="/wiki/B">拡大</a></div>夏</div></div></div>
    <section class="collapsible-block" hidden="until-found"><p>畳まれた節。</p><figure><a href="/wiki/File:C.jpg">
    <span class="lazy-image-placeholder" style="width: 220px" data-src="//up.example/C.jpg">&nbsp;</span></a>
    <figcaption>秋</figcaption></figure></section>"""
    result = extract(wiki(text), url="https://ja.m.wikipedia.org/wiki/堰")
    assert [(image.url.removeprefix("https://up.example/"), image.caption) for image in result.images] == [
        ("500px-A.jpg", "春"),
        ("B.jpg", "夏"),
        ("C.jpg", "秋"),
    ]
    assert result.text_content.split() == ["本文。", "畳まれた節。"]


def test_a_category_page_is_left_to_detection():
    members = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs("members"))
    frame = '<div id="mw-content-text"><div class="mw-parser-output">{}</div>' + members + "</div>"
    assert paragraphs("members")[0] in extract(wiki("ダムの一覧", frame, "ns-14")).text_content


def test_a_post_that_pastes_wiki_markup_is_no_wiki():
    result = extract(article("Weirs", inside='<div class="mw-parser-output"><p>A weir is a low dam.</p></div>'))
    assert paragraphs("Weirs")[0] in result.text_content
    assert result.warnings == []


def test_citations_become_footnotes_except_on_wikipedia():
    text = """<p>堰は川の構造物である<sup class="reference"><a href="#cite_note-a-1">[Anm. 1]</a></sup>。</p>
    <ol class="references"><li id="cite_note-a-1"><span class="mw-cite-backlink">↑ <a href="#cite_ref-a_1-0">1.0</a>
    </span> <span class="reference-text">河川の調査</span></li></ol>"""
    page = wiki(text).replace(" - Wikipedia", "")
    assert markdown(page, "https://wiki.example/堰") == "堰は川の構造物である[^1]。\n\n[^1]: 河川の調査"
    assert markdown(page, "https://ja.wikipedia.org/wiki/堰") == "堰は川の構造物である。"
