import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import TOKEN, running_server


@pytest.fixture(scope="session")
def server():
    """Without a token, and free to fetch the tests' own sites."""
    with running_server("--allow-private") as running:
        yield running
        assert "Traceback" not in running.logged()


@pytest.fixture(scope="session")
def server_rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    path.write_text("")
    return path


@pytest.fixture(scope="session")
def guarded_server(server_rules):
    """With a token and a rules file, and without --allow-private, which the variable does not stand in for."""
    with running_server("--rules", server_rules, token=TOKEN, READABLE_ALLOW_PRIVATE="1") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-gpu", "--disable-background-networking"]
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=[*flags, loopback_only])
