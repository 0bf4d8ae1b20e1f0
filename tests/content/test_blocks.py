"""Properties of the array form of a page, of pruning and of the trees, against plain walks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.content import choose_content
from readable_crawler.extraction.content.blocks import cut_blocks
from readable_crawler.extraction.content.forest import MODEL_FILE, FeatureMatrix
from readable_crawler.extraction.content.phrases import PHRASES
from readable_crawler.extraction.content.selection import select_blocks
from readable_crawler.extraction.content.text_stats import text_stats
from readable_crawler.extraction.document import parse
from readable_crawler.extraction.findings import Declared, SiteFindings
from readable_crawler.extraction.outline import outline_of
from tests.support.pages import page, paragraphs
from training.corpus import LabelledPage
from training.examples import example_of

TAGS = [
    "div",
    "p",
    "span",
    "a",
    "b",
    "ul",
    "li",
    "table",
    "tr",
    "td",
    "h1",
    "h2",
    "pre",
    "nav",
    "form",
    "button",
    "noscript",
]
ATTRIBUTES = ["", "", " hidden", " class='ad'", " class='post-content'", " id='comments'", " href='#x'"]
LEAVES = ["<br>", "<hr>", " ", "one", "二つ。", "😀", "…", "<img src='/a.jpg'>", "<input>", *paragraphs("blocks", 2)]
markup = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.builds(
        lambda tag, attributes, children: f"<{tag}{attributes}>{''.join(children)}</{tag}>",
        st.sampled_from(TAGS),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, max_size=5),
    ),
    max_leaves=25,
)


def squeezed(text):
    return "".join(text.split())


@given(markup)
def test_the_outline_and_the_blocks_agree_with_the_tree(html):
    root = parse(html, None).root
    outline = outline_of(root)
    for number, element in enumerate(outline.elements):
        assert outline.depth[number] == len(list(element.iterancestors()))
        assert outline.elements[number : outline.stop[number]] == list(element.iter())
    assert squeezed("".join(cut_blocks(outline).texts)) == squeezed(root.text_content())


@given(markup)
def test_the_outline_finds_what_a_search_of_the_tree_finds(html):
    document = parse(html, None)
    root, outline = document.root, document.outline
    assert list(outline.tagged("p", "a", "img")) == list(root.iter("p", "a", "img"))
    assert outline.hrefs == [link.get("href") for link in root.iter("a")]
    assert outline.classes == [element.get("class", "") for element in root.iter()]
    for name in ("id", "hidden"):
        assert [outline.elements[number] for number in outline.by_attribute[name]] == root.xpath(f"//*[@{name}]")


@settings(max_examples=150)
@given(markup, st.sampled_from([None, "div", "span", "html"]), st.booleans())
def test_the_pruned_tree_holds_the_chosen_text_and_the_page_is_untouched(html, selector, strict):
    document = parse(html, "https://example.com/")
    before = document.root.text_content()
    options = ExtractOptions(content_selector=selector, remove_low_scoring=strict, debug=True)
    content = choose_content(document, Declared(), SiteFindings(), options)
    for caption in content.tree.findall(".//figcaption"):
        caption.drop_tree()
    assert squeezed(content.tree.text_content()) == squeezed(content.text)
    assert document.root.text_content() == before
    assert 0 <= content.quality <= 1


def test_blocks_end_at_block_tags_and_double_line_breaks():
    html = "<div>a <b>b</b>c<p>d<br>e<br> <br>f</p>g<script>no</script>h</div>"
    assert cut_blocks(outline_of(parse(html, None).root)).texts == ["a bc", "d e", "f", "gh"]


def test_each_listed_phrase_is_found_in_any_letter_case():
    for group, listed in enumerate(PHRASES.values()):
        phrases = [phrase.strip() for phrase in listed.split(",")]
        stats = text_stats([f"({phrase.title()})" for phrase in phrases])
        assert set(stats.word_count) <= {1, 2}
        assert [
            phrase for phrase, count in zip(phrases, stats.phrase_counts()[0][group], strict=True) if not count
        ] == []


def test_a_page_nested_to_the_limit_is_read():
    text = paragraphs("deep", 1)[0]
    assert extract("<div>" * 1990 + f"<p>{text}</p>").text_content == text


def test_the_model_is_small_and_holds_only_numbers_and_names():
    assert MODEL_FILE.stat().st_size < 2**20
    with np.load(MODEL_FILE, allow_pickle=False) as stored:
        assert {stored[name].dtype.kind for name in stored} <= set("iufU")


def test_training_can_choose_blocks_after_it_has_let_go_of_the_tree():
    text = paragraphs("entry", 1)[0]
    html = page("A short post", f"<h1>A short post</h1><div class='entry-content'><p>{text}</p></div>")
    example = example_of(LabelledPage({"url": "https://example.com/post", "text": text}, html))
    selection = select_blocks(example.page, example.targets, example.structures, ExtractOptions())
    assert not example.page.outline.elements
    assert [example.page.blocks.texts[block] for block in selection.kept.nonzero()[0]] == [text]


def test_our_trees_give_what_lightgbm_gives():
    lightgbm = pytest.importorskip("lightgbm")
    from training.boosting import as_forest

    rng = np.random.default_rng(0)
    features = rng.normal(size=(5, 700)).round(1).astype(np.float32)
    targets = (features[0] * features[1] + features[2] > 0).astype(float)
    parameters = {
        "objective": "cross_entropy",
        "num_leaves": 16,
        "min_data_in_leaf": 30,
        "num_threads": 1,
        "verbosity": -1,
    }
    booster = lightgbm.train(parameters, lightgbm.Dataset(features.T, targets), num_boost_round=20)
    names = tuple("abcde")
    assert as_forest(booster, names).predict(FeatureMatrix(names, features)) == pytest.approx(
        booster.predict(features.T), abs=1e-5
    )
