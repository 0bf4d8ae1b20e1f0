"""Keep the models of cross-validation, so that the benchmark can run the product on sites they have not seen."""

from pathlib import Path

from readable_crawler.extraction.content.forest import MODEL_FILE, Model

from .corpus import FOLDS

FOLDER = Path(__file__).resolve().parent.parent / "build" / "folds"
_TRAINED_WITH = FOLDER / "shipped.npz"


def save_folds(models: list[Model]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for fold, model in enumerate(models):
        model.save(FOLDER / f"{fold}.npz")
    _TRAINED_WITH.write_bytes(MODEL_FILE.read_bytes())


def load_folds() -> list[Model] | None:
    """None if there are none, or if the shipped model has changed since."""
    if not _TRAINED_WITH.exists() or _TRAINED_WITH.read_bytes() != MODEL_FILE.read_bytes():
        return None
    return [Model.load(FOLDER / f"{fold}.npz") for fold in range(FOLDS)]
