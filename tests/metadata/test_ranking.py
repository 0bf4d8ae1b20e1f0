from dataclasses import replace

import pytest

from readable_crawler.extraction.feature_names import ModelMismatchError
from readable_crawler.extraction.metadata import authors, published, title
from readable_crawler.extraction.metadata.ranking import FieldCandidate, save_forest, shipped_forest


@pytest.mark.parametrize("ranker", [title.RANKER, authors.RANKER, published.RANKER], ids=lambda each: each.field)
def test_a_model_of_other_features_is_refused(ranker, tmp_path):
    forest = shipped_forest(ranker)
    save_forest(replace(forest, names=forest.names[::-1]), tmp_path / "model.npz")
    with pytest.raises(ModelMismatchError, match=ranker.field):
        ranker.load(tmp_path / "model.npz")


def test_candidates_with_one_value_share_their_probability():
    candidates = [FieldCandidate(value, {"from_meta": 1}) for value in "abb"]
    assert authors.RANKER.best(candidates, str, 0).value == "b"
    assert authors.RANKER.best(candidates, str, 2 / 3) is None  # some is left for "none of them"
