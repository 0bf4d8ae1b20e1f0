"""Two real Scrapyd servers, each with one shard of the sources."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from readable_crawler.crawl._sources import read_arguments
from tests.support.commands import PROJECT, environment, records
from tests.support.pages import article, listing

TOOLS = Path(sys.executable).parent
STORIES = [f"/news/story-number-{n}" for n in range(6)]


def wait_until(condition):
    for _ in range(1200):
        with suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.1)
    pytest.fail("waited two minutes")


class Node:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{port}"
        folder.mkdir()
        options = f"bind_address = 127.0.0.1\nhttp_port = {port}\npoll_interval = 0.2\nmax_proc = 1"
        (folder / "scrapyd.conf").write_text(f"[scrapyd]\n{options}\n")
        self.start()

    def start(self):
        env = environment(PYTHONPATH="", SITE_TOKEN="a-secret-of-the-node")
        self.server = psutil.Popen([TOOLS / "scrapyd", "--pidfile=", "--logfile=server.log"], cwd=self.folder, env=env)

    def status(self):
        return httpx.get(f"{self.url}/daemonstatus.json", trust_env=False).json()

    def kill(self):
        for process in (self.server, *self.server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.server.wait()


@pytest.fixture
def nodes(tmp_path):
    started = [Node(tmp_path / f"node{number}") for number in (1, 2)]
    yield started
    for node in started:
        node.kill()


def test_each_article_is_stored_by_one_shard_though_a_node_is_killed(serve, nodes, tmp_path):
    shards = {1: [], 2: []}
    while min(map(len, shards.values())) < 2:
        site = serve({"/": listing(STORIES)})
        site.pages |= {path: article(site.url(path)) for path in STORIES}
        shards[1 if read_arguments({"start": site.url(), "shard": "1/2"}, spider="news").sources else 2].append(site)
    sites = shards[1] + shards[2]
    reached, released = threading.Event(), threading.Event()
    last_page = shards[2][0].pages[STORIES[-1]]
    shards[2][0].pages[STORIES[-1]] = lambda _: reached.set() or (released.wait(120) and last_page)
    entry = '[[source]]\nurl = "{}"\nheaders = {{ X-Token = "${{SITE_TOKEN}}" }}\n'
    (tmp_path / "sites.toml").write_text("".join(entry.format(site.url()) for site in sites))

    project = tmp_path / "project"
    for name in ("readable_crawler", "spiders"):
        shutil.copytree(PROJECT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("scrapy.cfg", "setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, project)
    with (project / "scrapy.cfg").open("a") as config:
        config.writelines(f"\n[deploy:{node.folder.name}]\nurl = {node.url}\nproject = readable\n" for node in nodes)

    def run(tool, *args):
        result = subprocess.run([TOOLS / tool, *args], cwd=project, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    def schedule(number):
        arguments = [
            *(f"sources={tmp_path / 'sites.toml'}", f"shard={number}/2", "archive=archive"),
            *(f"report={tmp_path}/reports/", "setting=AUTOTHROTTLE_ENABLED=false", "setting=READABLE_INLINE_PAGES=4"),
            "setting=FEEDS=" + json.dumps({"articles.jsonl": {"format": "jsonl"}}),
        ]
        named = [part for argument in arguments for part in ("--arg", argument)]
        run("scrapyd-client", "schedule", "-t", f"node{number}", "-p", "readable", "news", *named)

    wait_until(lambda: all(node.status() for node in nodes))
    run("scrapyd-deploy", "--deploy-all-targets")
    schedule(1)
    schedule(2)
    wait_until(reached.is_set)
    nodes[1].kill()
    released.set()
    nodes[1].start()
    wait_until(nodes[1].status)
    schedule(2)
    wait_until(lambda: all(node.status()["finished"] for node in nodes))

    for number, node in enumerate(nodes, 1):
        urls = [record["url"] for record in records(node.folder / "articles.jsonl")]
        assert sorted(urls) == sorted(site.url(path) for site in shards[number] for path in STORIES)
    reports = [json.loads(path.read_text()) for path in (tmp_path / "reports").iterdir()]
    assert sorted(report["shard"] for report in reports) == ["1/2", "2/2"]
    assert all(site.requests[-1].headers["x-token"] == "a-secret-of-the-node" for site in sites)
    assert not any("a-secret-of-the-node" in log.read_text() for log in tmp_path.rglob("*.log"))
