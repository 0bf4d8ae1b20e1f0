"""Refuse a model that was trained on other features than the code now computes."""

from collections.abc import Sequence
from itertools import zip_longest


class ModelMismatchError(RuntimeError):
    """The features were changed without training the model again."""


def check_feature_names(model: str, trained: Sequence[str], computed: Sequence[str]) -> None:
    """Order matters too, since a model addresses its features by position."""
    if tuple(trained) != tuple(computed):
        expected, found = next(pair for pair in zip_longest(trained, computed) if pair[0] != pair[1])
        raise ModelMismatchError(
            f"the {model} model expects the feature {expected!r} where the code computes {found!r}: "
            "train it again with `python -m training CORPUS`"
        )
