import pytest

from tests.support.archives import fill, record


def story(name, title, text, published=None, *, fetched_at="2026-03-05T06:07:08+00:00", url=None, **metadata):
    changes = {"url": url, "pages": [url]} if url else {}
    metadata = {"published": published, "tags": [], **metadata}
    return record(name, title=title, text=text, fetched_at=fetched_at, metadata=metadata, **changes)


@pytest.fixture
def folder(tmp_path):
    """An archive of six articles in four languages. The gauge has two revisions."""
    gauge = "The tide gauge has drawn the sea for {} years.\n\nIts keeper winds the clock on Mondays."
    fill(
        tmp_path / "archive",
        story("gauge", "A century of tides", gauge.format("ninety"), "2026-03-04", author="Mara Quill", language="en"),
        story("cafe", "Das Café Müller", "Straße und Smørrebrød.", "2026-02", language="de-AT", tags=["Essen"]),
        story(
            "light", "灯台の図書館", "東京湾の灯台に図書館ができた。ＡＢＣ放送が伝えた。", "2026-01-10", language="ja"
        ),
        story("fish", "鱼市搬迁", "鱼市在黎明搬到北。京郊也有。", "2025-12-31T23:30:00-08:00", language="zh"),
        story("notes", "Tide gauge notes", "A gauge of the tide.", url="https://blog.news.example/docs/notes"),
        story("docs", "Index", "The tide is out. No gauge.", "2024-05-06", url="https://other.example:8080/docs-old"),
        story(
            *("gauge", "A century of tides", gauge.format("one hundred"), "2026-03-04"),
            author="Ines Varrow",
            language="en",
            fetched_at="2026-04-01T00:00:00+00:00",
        ),
    )
    return tmp_path / "archive"
