"""Real browsers for tests, and pages that only a browser can read."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from tests.support.pages import paragraphs

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
needs_lightpanda = pytest.mark.skipif(not find_spec("lightpanda"), reason="the lightpanda package is not installed")


def shell(markup, *, title="Example Courier", delay=0, script="", head=""):
    """An empty page whose script puts `markup` into it after `delay` milliseconds, and then runs `script`."""
    literal = json.dumps(markup).replace("</", "<\\/")
    return f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Example Courier</title>{head}</head>
<body><noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div><script>
setTimeout(() => {{ document.title = {json.dumps(title)};
document.getElementById("root").innerHTML = {literal}; {script} }}, {delay})
</script></body></html>"""


def scripted_article(title, *, seed=None, inside="", after="", **options):
    """An article whose text, `paragraphs(seed or title)`, is written by script."""
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs(seed or title))
    markup = f"<article><h1>{title}</h1><div class='body'>{text}{inside}</div></article>{after}"
    return shell(markup, title=title, **options)


@dataclass
class RunningBrowser:
    address: str
    process: subprocess.Popen

    def ask(self, path):
        with urlopen(f"http://{self.address}{path}", timeout=10) as answer:
            return json.load(answer)


def running_chromium(folder):
    port = free_port()
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"
    where = [f"--remote-debugging-port={port}", f"--user-data-dir={folder}"]
    return _running(["chromium", *flags, loopback_only, *where, "about:blank"], port)


def running_lightpanda():
    port = free_port()
    program = Path(find_spec("lightpanda").origin).with_name("lightpanda")
    return _running([program, "serve", "--host", "127.0.0.1", "--port", str(port)], port)


@contextmanager
def _running(command, port):
    environment = os.environ | {"LIGHTPANDA_DISABLE_TELEMETRY": "true"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        browser = RunningBrowser(f"127.0.0.1:{port}", process)

        def answers():
            with suppress(OSError):
                return browser.ask("/json/version")

        try:
            wait_until(answers)
            yield browser
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def descendants(pid=None):
    return psutil.Process(pid).children(recursive=True)


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))


def started_with(argument, processes):
    """The one live process with this argument. Chromium's helpers repeat its arguments, and are left out."""
    commands = {}
    for process in alive(processes):
        with suppress(psutil.NoSuchProcess):  # it may end at any moment
            commands[process] = " ".join(process.cmdline())
    (found,) = (process for process, command in commands.items() if argument in command and "--type=" not in command)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return result
