"""The labelled corpus, its scoring script, and its folds."""

import importlib.util
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from readable_crawler.extraction.decoding import decode

FOLDS = 5
_SECOND_LEVELS = {"co", "com", "org", "net", "gov", "edu", "ac", "or", "ne"}

Label = dict[str, Any]


@dataclass(frozen=True, slots=True)
class LabelledPage:
    label: Label
    html: str
    weight: float = 1.0

    @property
    def fold(self) -> int:
        return fold_of(self.label["url"])


class Corpus:
    """A folder of labels and pages, with `score.py` beside it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scoring = _load(folder.resolve().parent / "score.py")
        self.labels: list[Label] = [label for label in self.scoring.labels(folder) if label["set"] != "listings"]

    def page(self, label: Label) -> LabelledPage:
        return LabelledPage(label, decode(self.scoring.page(self.folder, label)))

    def f1(self, label: Label, text: str) -> float:
        _, pages = self.scoring.score([label], {label["key"]: {"text": text}})
        return float(pages[0][0])


def fold_of(url: str) -> int:
    """All the pages of a domain, and of its subdomains, fall in one fold."""
    parts = (urlsplit(url).hostname or "").split(".")
    name = parts[-3] if len(parts) > 2 and parts[-2] in _SECOND_LEVELS else parts[max(len(parts) - 2, 0)]
    return crc32(name.encode()) % FOLDS


def _load(script: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", script)
    if not script.is_file() or spec is None or spec.loader is None:
        raise SystemExit(f"{script} is missing: name the corpus folder that stands beside it")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
