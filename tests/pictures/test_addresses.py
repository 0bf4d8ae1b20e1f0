import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.extraction.pictures.srcset import SrcsetEntry, parse_srcset
from tests.support.pictures import pictures, story

BLANK = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="

FORMS = {
    "plain": '<img src=" weir.jpg ">',
    "data-src": f'<img src="{BLANK}" data-src="weir.jpg">',
    "data-src over a blur": '<img src="weir-20.jpg" data-src="weir.jpg">',
    "data-src with a pixel's size": f'<img src="{BLANK}" data-src="weir.jpg" width="1" height="1">',
    "data-original": '<img src="/skin/wait.png" data-original="weir.jpg">',
    "data-actualsrc": '<img src="small.jpg" data-actualsrc="weir.jpg">',
    "forum attachment": '<img src="static/none.gif" zoomfile="weir.jpg">',
    "an attribute of the site's own": '<img src="/img/placeholder.png" data-big-one="weir.jpg">',
    "an unknown placeholder": '<img class="lazy" src="/img/house-style.png" data-img-url="weir.jpg">',
    "hidden until loaded": f'<img src="{BLANK}" data-src="weir.jpg" style="display:none">',
    "not the error picture": '<img src="weir.jpg" data-fallback-src="oops.jpg" data-pin-media="pin.jpg">',
    "not a flag": '<img src="weir.jpg" data-lazy="true" data-src="">',
    "widest": '<img src="a.jpg" srcset="a.jpg 300w, weir.jpg 1200w, b.jpg 600w">',
    "densest": '<img src="a.jpg" srcset="b.jpg 1.5x,weir.jpg 2x">',
    "srcset alone": '<img srcset="weir.jpg">',
    "srcset of smaller files": '<img src="weir.jpg" width="1200" srcset="a.jpg 300w, b.jpg 600w">',
    "data-srcset": f'<img src="a.jpg" srcset="{BLANK} 2000w" data-srcset="a.jpg 300w, weir.jpg 900w">',
    "a placeholder in srcset": '<img srcset="wait.jpg" data-src="weir.jpg">',
    "a shape, not a size": '<img width="16" height="9" srcset="weir.jpg 1600w">',
    "picture": '<picture><source srcset="a.webp 400w, weir.jpg 1600w"><img src="a.jpg"></picture>',
    "picture in two formats": '<picture><source type="image/avif" srcset="a.avif"><img src="weir.jpg"></picture>',
    "picture by screen": """<picture><source media="(max-width: 500px)" srcset="a.jpg 2x">
        <source media="(min-width: 1000px)" srcset="weir.jpg"><img src="b.jpg"></picture>""",
    "picture in the dark": """<picture><source media="(prefers-color-scheme: dark)" srcset="a.jpg 2x">
        <img src="weir.jpg"></picture>""",
    "lazy picture": f'<picture><source data-srcset="weir.jpg"><img src="{BLANK}"></picture>',
    "picture without img": '<picture><source srcset="weir.jpg"></picture>',
    "noscript twin": '<img data-src="weir.jpg"><noscript><img src="weir.jpg"></noscript>',
    "noscript first": '<noscript><img src="weir.jpg"></noscript><img class="lazy" data-src="weir.jpg">',
    "noscript alone": f'<span><img src="{BLANK}"><noscript><img src="weir.jpg"></noscript></span>',
    "noscript after a blur": '<div><img src="x/blur77.jpg"><noscript><img src="weir.jpg"></noscript></div>',
    "a blur under it": '<div><img class="img-placeholder" src="x/77.jpg"><img src="weir.jpg"></div>',
    "amp": '<amp-img src="weir.jpg" width="800" height="600"><noscript><img src="weir.jpg"></noscript></amp-img>',
    "amp with a fallback": '<amp-img src="weir.jpg"><amp-img fallback src="offline.jpg"></amp-img></amp-img>',
    "background": """<figure><div style="background-image: url('weir.jpg')"></div></figure>""",
    "made by a script": '<figure><div class="progressive" data-src="weir.jpg"></div></figure>',
    "thumbnail of a file": '<a href="weir.jpg"><img src="weir-150x150.jpg"></a>',
    "for phones and for desks": '<img src="weir-400x300.jpg" width="400"><img src="weir.jpg" width="1200">',
}


@pytest.mark.parametrize("markup", FORMS.values(), ids=FORMS)
def test_the_best_real_address(markup):
    assert pictures(story(markup)) == ["weir.jpg"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<img srcset="w_400,c_fill/a.jpg 400w,w_900,c_fill/a.jpg 900w">', ["w_900,c_fill/a.jpg"]),
        ('<img data-src="a_{width}x.jpg" data-widths="[180, 1080, 540]">', ["a_1080x.jpg"]),
        ('<img data-src="fetch/77?fmt=jpeg">', ["fetch/77?fmt=jpeg"]),
        ('<img src="show?id=1"><img src="show?id=2">', ["show?id=1", "show?id=2"]),
        ('<img src="chart?q=rain"><img src="chart?q=wind">', ["chart?q=rain", "chart?q=wind"]),
        ('<img src="cell-10x.jpg"><img src="cell-40x.jpg">', ["cell-10x.jpg", "cell-40x.jpg"]),
        ('<p><img src="a.jpg"><img class="lazy" data-src="b.jpg"></p>', ["a.jpg", "b.jpg"]),
        ('<img src="house.png" data-src="a.jpg"><img src="house.png" data-src="b.jpg">', ["a.jpg", "b.jpg"]),
        ('<img src="1/large.jpg"><img src="2/large.jpg">', ["1/large.jpg", "2/large.jpg"]),
        ('<img src="grey-heron.jpg"><img src="loading-the-barge.jpg">', ["grey-heron.jpg", "loading-the-barge.jpg"]),
        (f'<img src="{BLANK}"><img src="{{{{ url }}}}"><img src=""><img src="javascript:go()"><img>', []),
    ],
)
def test_addresses_that_mislead(markup, expected):
    assert pictures(story(markup)) == expected


def test_a_space_in_a_srcset_address():
    assert parse_srcset("the weir.jpg 2x, b.jpg 100w 50h") == [("the weir.jpg", None, 2), ("b.jpg", 100, None)]


_URLS = st.from_regex(r"[a-z/]([a-z0-9,_/.()%=?]{0,12}[a-z])?", fullmatch=True)
_SIZES = st.integers(1, 9999)
_CANDIDATES = st.builds(SrcsetEntry, _URLS, _SIZES, st.none()) | st.builds(SrcsetEntry, _URLS, st.none(), _SIZES)


@given(st.lists(_CANDIDATES, max_size=5), st.sampled_from([",", ", ", " ,\n\t", ",, "]))
def test_a_srcset_reads_back(candidates, separator):
    written = (f"{url} {width}w" if width else f"{url} {density}x" for url, width, density in candidates)
    assert parse_srcset(separator.join(written)) == candidates


@given(st.text(" ,.\n1wxa(") | st.text())
def test_any_srcset_gives_parts_of_itself(srcset):
    for candidate in parse_srcset(srcset):
        assert candidate.url
        assert all(part in srcset for part in candidate.url.split(" "))
