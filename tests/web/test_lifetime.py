"""Starting, sharing the machine between requests, and stopping."""

import os
import pty
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from readable_crawler.cli.main import main
from tests.support.browsers import alive, descendants, wait_until
from tests.support.commands import environment
from tests.support.pages import article
from tests.support.server import SERVE, refusal, running_server

pytestmark = pytest.mark.xdist_group("web")

# Each level of the selector multiplies its work by the number of elements.
ENDLESS = {"html": "<p>a</p>" * 2000, "options": {"content_selector": "//p[count(//p[count(//p[count(//p)])])]"}}


@pytest.mark.parametrize(
    ("flags", "token", "status", "cause"),
    [
        (["--port", "{busy}"], "", 1, "address already in use"),
        (["--port", "70000"], "", 2, "--port"),
        (["--host", "192.0.2.7"], " ", 2, "READABLE_TOKEN"),
        (["--host", "a..b"], "", 2, "--host"),
        (["--port", "{busy}"], "two words", 2, "READABLE_TOKEN"),
        (["--rules", "missing.toml"], "", 2, "missing.toml"),
    ],
)
def test_a_failed_start_is_one_line(serve, capsys, monkeypatch, flags, token, status, cause):
    monkeypatch.setenv("READABLE_TOKEN", token)
    busy = serve().origin.rpartition(":")[2]
    assert main(["serve", *(flag.format(busy=busy) for flag in flags)]) == status
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_slow_requests_hold_up_nobody_and_ctrl_c_ends_them_quietly(serve):
    release = threading.Event()
    site = serve({"/slow": lambda _: release.wait(120) and None, "/quick": article("Quick")})
    with ThreadPoolExecutor() as callers, running_server("--allow-private") as server:
        assert server.extract(html=article("Quick")).status_code == 200
        slow = [callers.submit(server.extract, **request) for request in (ENDLESS, ENDLESS, {"url": site.url("/slow")})]
        wait_until(lambda: site.paths and len(descendants(server.process.pid)) >= 2)

        assert server.extract(html=article("Quick")).json()["title"] == "Quick"
        assert server.extract(url=site.url("/quick")).json()["title"] == "Quick"
        assert server.client.get("/health").status_code == 200
        assert not any(request.done() for request in slow)

        workers = descendants(server.process.pid)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 130
        release.set()
        assert [refusal(request.result()) for request in slow] == [(503, "stopping")] * 3
        assert (server.logged(), server.process.stdout.read(), alive(workers)) == ("", "", [])


def test_a_terminal_on_a_desktop_opens_the_page_and_sigterm_leaves_no_worker(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    screen, terminal = pty.openpty()
    env = environment(BROWSER=str(browser), DISPLAY="none", PATH="", READABLE_TOKEN="")
    with subprocess.Popen(SERVE, stdout=terminal, env=env) as process, os.fdopen(screen) as shown:
        os.close(terminal)
        try:
            assert wait_until(lambda: opened.exists() and opened.read_text().strip()) in shown.readline().split()
            workers = wait_until(lambda: alive(descendants(process.pid)))
        finally:
            process.terminate()
    assert (process.returncode, alive(workers)) == (-signal.SIGTERM, [])
