"""A model is refused when the code no longer computes the features that it was trained on."""

import pytest

from readable_crawler import extract
from readable_crawler.extraction.content import features
from readable_crawler.extraction.feature_names import ModelMismatchError
from tests.support.pages import article


@pytest.mark.parametrize(
    "change",
    [lambda names: [names[1], names[0], *names[2:]], lambda names: [*names[:-1], "hint_new"]],
    ids=["reordered", "renamed"],
)
def test_the_content_model_refuses_other_class_words(monkeypatch, change):
    monkeypatch.setattr(features, "_HINT_FEATURES", change(features._HINT_FEATURES))
    with pytest.raises(ModelMismatchError, match=r"content model expects the feature 'hint_.*python -m training"):
        extract(article("A story"))
