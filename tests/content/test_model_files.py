"""A model is refused when the code no longer computes the features that it was trained on."""

import pytest

from readable_crawler import extract
from readable_crawler.extraction.content import features
from readable_crawler.extraction.feature_names import ModelMismatchError
from readable_crawler.extraction.kinds import indexes
from tests.support.pages import article, listing


@pytest.mark.parametrize(
    "change",
    [lambda names: [names[1], names[0], *names[2:]], lambda names: [*names[:-1], "hint_new"]],
    ids=["reordered", "renamed"],
)
def test_the_content_model_refuses_other_class_words(monkeypatch, change):
    monkeypatch.setattr(features, "_HINT_FEATURES", change(features._HINT_FEATURES))
    with pytest.raises(ModelMismatchError, match=r"content model expects the feature 'hint_.*python -m training"):
        extract(article("A story"))


def test_the_index_weights_refuse_a_dropped_feature(monkeypatch):
    menu = "".join(f"<a href='/section/{number}'>Section</a>" for number in range(40))
    html = listing([f"/story-{number}" for number in range(8)], after=f"{menu}<a rel='next' href='?page=2'>Next</a>")
    computed = indexes.features
    monkeypatch.setattr(indexes, "features", lambda *page: dict(list(computed(*page).items())[:-1]))
    with pytest.raises(ModelMismatchError, match="index model expects"):
        extract(html, url="https://example.com/news/")
