from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.debug import ElementNamer
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.selectors import select
from tests.support.pages import article, paragraphs

URL = "https://news.example/story"
names = st.sampled_from(["", ' id="a"', ' id="b"', ' class="x"', ' class="x y"', ' class="y 1st"'])
trees = st.recursive(
    st.just("word"),
    lambda inner: st.builds(
        "<{0}{1}>{2}</{0}>".format,
        st.sampled_from(["div", "span", "o:p"]),
        names,
        st.lists(inner, max_size=4).map("".join),
    ),
)


@given(trees)
def test_each_selector_matches_its_element_alone(html):
    root = parse(html, None).root
    namer = ElementNamer(root)
    for element in root.find("body").iter():
        assert select(root, namer.selector(element)) == [element]


def test_removing_all_that_is_listed_leaves_the_article(tmp_path):
    caption = "The north pier at dawn, seen from the harbour master's roof"
    inside = f"""<div><img src="/pier.jpg" width="800" height="450"><div><small>{caption}</small></div></div>
        <p><a href="/a">Read more: another story</a></p><p>{paragraphs("more")[0]}</p><p hidden>Draft</p>"""
    html = article("A story", inside=inside, after='<div><p><a href="/b">Most read</a></p></div>')
    first = extract(html, ExtractOptions(debug=True), url=URL)
    removals = [each for each in first.debug.removals if each.selector and each.reason not in ("title", "byline")]
    assert caption in first.content_html and caption not in [each.text for each in first.debug.removals]
    assert {"Draft", "Most read"} <= {each.text for each in removals}

    rules = tmp_path / "rules.toml"
    rules.write_text(f'["news.example"]\nremove = {[each.selector for each in removals]}\nauthor = ".absent"')
    second = extract(html, ExtractOptions(debug=True, rules=str(rules)), url=URL)
    assert (second.text_content, second.images) == (first.text_content, first.images)
    assert second.debug.missed == ["author in rule for news.example"]
