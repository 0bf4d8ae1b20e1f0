import pytest

from readable_crawler.sites import _registry


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(_registry, "_extractors", list(_registry._extractors))
