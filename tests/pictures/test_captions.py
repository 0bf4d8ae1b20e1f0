import pytest

from readable_crawler import ExtractOptions, extract
from tests.support.pictures import TEXT, URL, pictures, story

IMG = '<img src="weir.jpg" alt="Water">'
SAID = "The weir at dawn, seen from the east bank."

FORMS = {
    "figure": f"<figure>{IMG}<figcaption>{SAID}</figcaption></figure>",
    "caption first": f"<figure><figcaption>{SAID}</figcaption>{IMG}</figure>",
    "deep in wrappers": f"""<figure><div><a href="weir.jpg"><picture><source srcset="weir.jpg">{IMG}</picture></a>
        <button>Enlarge</button></div><div><figcaption><p>{SAID}</p></figcaption></div></figure>""",
    "blog engine": f'<div class="wp-caption">{IMG}<p class="wp-caption-text">{SAID}</p></div>',
    "definition list": f'<dl><dt>{IMG}</dt><dd class="wp-caption-dd">{SAID}</dd></dl>',
    "table": f'<table><tr><td>{IMG}</td></tr><tr><td class="tr-caption">{SAID}</td></tr></table>',
    "document generator": f'<div class="figure">{IMG}<p class="caption"><span>{SAID}</span></p></div>',
    "next paragraph": f'<p>{IMG}</p><p class="img-desc">{SAID}</p>',
    "inline": f'<p>{IMG}<span class="imageCaption">{SAID}</span></p>',
    "beside a twin": f'<div>{IMG}<noscript>{IMG}</noscript><div class="photo__caption">{SAID}</div></div>',
    "said twice": f'<div>{IMG}<div class="caption mobile">{SAID}</div><div class="caption wide">{SAID}</div></div>',
    "with controls": f"""<figure>{IMG}<figcaption><span class="sr-only">Image caption,</span>{SAID}
        <b class="toggle-caption">hide</b></figcaption></figure>""",
}


@pytest.mark.parametrize("selector", [None, ".body"])
@pytest.mark.parametrize("markup", FORMS.values(), ids=FORMS)
def test_a_caption_goes_with_its_picture_and_not_into_the_text(markup, selector):
    article = extract(story(markup), ExtractOptions(content_selector=selector), url=URL)
    assert [(image.url, image.alt, image.caption) for image in article.images] == [(URL + "weir.jpg", "Water", SAID)]
    assert article.text_content.split() == " ".join(TEXT).split()
    assert (article.content_html.count(SAID), article.content_html.count("<figure")) == (1, 1)


@pytest.mark.parametrize(
    "markup",
    [
        f'<figure>{IMG}<figcaption>{SAID}<span class="credit">Ada Brook</span></figcaption></figure>',
        f'<figure><div>{IMG}<span class="credit">Ada Brook</span></div><figcaption>{SAID}</figcaption></figure>',
    ],
)
def test_a_credit_follows_the_caption(markup):
    assert pictures(story(markup)) == [f"weir.jpg: {SAID} Ada Brook"]


def test_a_caption_keeps_its_links_and_emphasis():
    markup = f'<figure>{IMG}<figcaption>The <em>old</em> <a href="/weir">weir</a></figcaption></figure>'
    markdown = extract(story(markup), ExtractOptions(markdown=True), url=URL).content_markdown
    assert "*old* [weir](https://example.com/weir)" in markdown


def test_each_caption_belongs_to_the_picture_before_it():
    markup = '<img src="a.jpg"><div class="caption">One</div><img src="b.jpg"><img src="c.jpg"><p class="caption">3</p>'
    assert pictures(story(markup)) == ["a.jpg: One", "b.jpg", "c.jpg: 3"]


def test_pictures_that_share_a_caption_share_a_figure():
    markup = '<figure><img src="a.jpg"><img src="b.jpg"><figcaption>Before and after</figcaption></figure>'
    article = extract(story(markup), url=URL)
    assert len(article.images) == 2
    assert (article.content_html.count("Before and after"), article.content_html.count("<figure")) == (1, 1)


def test_text_beside_a_picture_stays_text():
    markup = f'<div>{IMG}<span class="caption">{SAID}</span>{TEXT[0][::-1]}</div>'
    article = extract(story(markup), ExtractOptions(content_selector=".body"), url=URL)
    assert TEXT[0][::-1] in article.text_content
    assert article.images[0].caption == SAID


def test_the_caption_of_a_quotation_is_not_the_pictures():
    markup = (
        f"<figure>{IMG}</figure><figure><blockquote>{TEXT[0]}</blockquote><figcaption>A pilot</figcaption></figure>"
    )
    assert pictures(story(markup)) == ["weir.jpg"]


def test_a_caption_without_a_name():
    assert pictures(story(f'<div class="photo-widget">{IMG}<p>{SAID}</p></div>')) == [f"weir.jpg: {SAID}"]
    lead = f'<div class="x1"><div class="x2">{IMG}</div><span class="x3">Photo: Ada Brook</span></div>'
    assert pictures(story(above=lead)) == ["weir.jpg: Photo: Ada Brook"]
