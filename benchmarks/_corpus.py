"""The corpus's pages, for the benchmarks that need no labels."""

import gzip
import json
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class CorpusPage:
    url: str | None
    body: bytes
    encoding: str | None

    @property
    def html(self) -> str | bytes:
        return self.body.decode(self.encoding, "replace") if self.encoding else self.body


def sample(corpus: Path, count: int) -> list[CorpusPage]:
    """The same pages every time, drawn from every set but the listings."""
    labels = []
    for path in sorted(corpus.glob("*.jsonl.gz")):
        if (name := path.name.partition(".")[0]) != "listings":
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                labels += [(name, json.loads(line)) for line in lines]
    if not labels:
        raise SystemExit(f"no corpus in {corpus}")
    random.Random(0).shuffle(labels)
    return [
        CorpusPage(
            label.get("url"),
            gzip.decompress((corpus / name / f"{label['id']}.html.gz").read_bytes()),
            label.get("encoding"),
        )
        for name, label in labels[:count]
    ]
