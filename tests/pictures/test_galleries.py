"""Galleries, previews, and the boxes and links that pages put around their own pictures."""

import pytest

from readable_crawler import extract
from tests.support.pictures import TEXT, URL, pictures, story

IMG = '<img src="weir.jpg" width="640" height="480">'
HOSTED = "https://pictures.example/img/a/AVvXsEg"


def names(page):
    return [found.partition(": ")[0] for found in pictures(page)]


def each(markup, values=(1, 2, 3)):
    return "".join(map(markup.format, values))


OWN = {
    "floated by a blog editor": '<div class="separator"><a href="/big/weir.png"><img src="weir.jpg"></a></div>',
    "in a blog editor's table": f"""<table class="tr-caption-container"><tr><td><a href="/s1600/weir.jpg">{IMG}</a>
        <tr><td class="tr-caption">Dawn</table>""",
    "shareable": '<figure class="social-share-image"><img src="weir.jpg"></figure>',
    "with share buttons": """<div class="addthis_shareable"><img src="weir.jpg" width="400">
        <a href="https://social.example/share?u=1"><img src="pin.png"></a></div>""",
    "opens in a pop-up": '<p><a class="image-popup" href="weir.jpg"><img src="weir.jpg"></a></p>',
    "above a shop's link": f"""<div><a href="https://shop.example.org/1">{IMG}</a>
        <a href="https://shop.example.org/1">Dieses Modell beim Hersteller ansehen</a></div>""",
    "above a source's link": f'<div>{IMG}<div><a href="/archive/">From the town archive</a></div></div>',
    "opens its section": """<h2>The weir</h2><div><a href="/places/weir"><img src="weir.jpg"></a>
        <a href="/places/weir">More about the weir and its keepers</a></div>""",
}


@pytest.mark.parametrize("markup", OWN.values(), ids=OWN)
def test_an_articles_own_picture_stays(markup):
    assert names(story(markup)) == ["weir.jpg"]


def test_a_featured_image_above_a_post_that_opens_with_a_picture():
    page = story(above=f'<figure class="post-featured-image">{IMG}</figure>', lead='<img src="quay.jpg">')
    assert names(page) == ["weir.jpg", "quay.jpg"]


def test_a_thumbnail_gives_way_to_its_full_size_without_a_file_name():
    markup = f'<div class="separator"><a href="{HOSTED}=s1600"><img src="{HOSTED}=w200-h150" width="200"></a></div>'
    assert names(story(markup)) == [f"{HOSTED}=s1600"]


PREVIEWS = {
    "in its own box": '<div><div><img src="weir.jpg?w=24&blur=20"></div><div><img src="weir.jpg?w=900"></div></div>',
    "named as one": '<div><img src="weir-tiny.jpg" alt=""><img src="weir.jpg?w=900" alt="Weir"></div>',
    "second": '<div><img src="weir.jpg?w=900"><span class="lqip"><img src="a81f.jpg"></span></div>',
    "embedded": f"""<div><img aria-hidden="true" src="data:image/jpeg;base64,{"A" * 4000}">
        <picture><img src="weir.jpg?w=900"></picture></div>""",
    "in src": '<img src="c/w_20,e_blur:900/weir.jpg" data-full="weir.jpg?w=900" width="900">',
    "below a source": '<picture><source srcset="weir.jpg?w=900"><img src="weir.jpg?w=16" width="900"></picture>',
    "in a box that names the picture": '<div data-large="weir.jpg?w=900"><img src="weir-blur.jpg"></div>',
    "in a link": '<a href="weir.jpg?w=900"><img src="weir.tiny.jpg" width="900"></a>',
}


@pytest.mark.parametrize("markup", PREVIEWS.values(), ids=PREVIEWS)
def test_a_blurred_preview_gives_way_to_its_picture(markup):
    assert names(story(markup)) == ["weir.jpg?w=900"]


def test_a_blurred_picture_that_the_author_describes_stays():
    markup = '<p><img src="weir.jpg" alt="Before"><img src="weir-blur.jpg" alt="After"></p>'
    assert names(story(markup)) == ["weir.jpg", "weir-blur.jpg"]


SLIDES = each('<div><img src="{0}.jpg"><p>Die Küche Nummer {0} passt in ein altes Stellwerk am Bahndamm.</p></div>')
FOREIGN = {
    "under its headline": f'<section><h3><a href="/wohnen/kuechen">Galerie: Küchen</a></h3>{SLIDES}</section>',
    "above its headline": f"""<div><div>{SLIDES}</div>
        <a class="gallery__title" href="/wohnen/kuechen">Galerie: Küchen</a></div>""",
    "all linked to it": f"""<div class="gallery">
        {each("<figure><a href=/kuechen><img src={0}.jpg></a><figcaption>Küche</figcaption></figure>")}
        <p><a href="/kuechen">Alle kleinen Küchen ansehen</a></p></div>""",
    "a strip": f"<div>{each('<a href=/stories/{0}><img src=t-{0}1.jpg alt=Küche></a>', ('a', 'b', 'c'))}</div>",
}


@pytest.mark.parametrize("markup", FOREIGN.values(), ids=FOREIGN)
def test_another_storys_gallery_goes_with_its_text(markup):
    article = extract(story(markup, lead=IMG), url=URL)
    assert [image.url for image in article.images] == [URL + "weir.jpg"]
    assert "Küche" not in article.content_html


GALLERIES = {
    "under a plain heading": f"<section><h3>Galerie: Küchen</h3>{SLIDES}</section>",
    "with a page of its own": f'<section><h3><a href="gallery/">Galerie: Küchen</a></h3>{SLIDES}</section>',
    "with a page for each picture": f"<div>{each('<a href=/views/{0}><img src={0}.jpg></a>')}</div>",
    "under a linked heading, with prose": f"""<section><h3><a href="/reviews/weir">The weir at Millbrook</a></h3>
        {each("<img src={0}.jpg>")}<p>{TEXT[0][::-1]}</p></section>""",
}


@pytest.mark.parametrize("markup", GALLERIES.values(), ids=GALLERIES)
def test_the_articles_own_gallery_stays(markup):
    assert names(story(markup)) == ["1.jpg", "2.jpg", "3.jpg"]


CAPTIONED = {
    "definition lists": "<dl class=gallery-item><dt><img src={0}.jpg><dd class=gallery-caption>The view {0}</dl>",
    "nested figures": "<figure><a href={0}.jpg><img src={0}.jpg></a><figcaption>The view {0}</figcaption></figure>",
    "in a text box": "<li><div class=thumb><img src={0}.jpg></div><div class=gallerytext><p>The view {0}</div></li>",
    "hidden": "<div><img src={0}.jpg><div class=slide-caption hidden>The view {0}</div></div>",
    "for a script": "<a href={0}.jpg data-caption='The <b>view</b> {0}'><img src={0}.jpg></a>",
    "with a heading": "<div><img src={0}.jpg><div class=carousel-caption><h3>The view</h3><p>{0}</p></div></div>",
}


@pytest.mark.parametrize("item", CAPTIONED.values(), ids=CAPTIONED)
def test_each_picture_of_a_gallery_keeps_its_caption(item):
    assert pictures(story(f'<div class="gallery">{each(item)}</div>')) == [f"{n}.jpg: The view {n}" for n in (1, 2, 3)]


def test_a_second_gallery_may_show_a_picture_again():
    gallery = '<div class="gallery"><img src="1.jpg"><img src="{}.jpg"></div>'
    text = [TEXT[0] + "</p>" + gallery.format(2), *TEXT[1:5], TEXT[5] + "</p>" + gallery.format(3)]
    assert names(story(text=text)) == ["1.jpg", "2.jpg", "1.jpg", "3.jpg"]
