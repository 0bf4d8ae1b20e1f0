import pytest

from readable_crawler.sites import registry


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_extractors", list(registry._extractors))
