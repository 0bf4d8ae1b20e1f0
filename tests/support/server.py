"""The real `readable-crawler serve`, on a free loopback port."""

import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

import httpx

from tests.support.commands import environment

TOKEN = "a-token-for-tests"
SERVE = [sys.executable, "-m", "readable_crawler", "serve", "--port", "0"]


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    client: httpx.Client  # it sends the token, if the server has one
    log: IO[str]

    @property
    def port(self):
        return self.client.base_url.port

    def extract(self, **request):
        return self.client.post("/extract", json=request)

    def logged(self):
        self.log.seek(0)
        return self.log.read()


@contextmanager
def running_server(*flags, token="", **variables):
    env = environment(READABLE_TOKEN=token, **variables)
    with (
        tempfile.TemporaryFile("a+") as log,
        subprocess.Popen([*SERVE, *map(str, flags)], env=env, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, (log.seek(0), log.read())
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            with httpx.Client(base_url=announced[0], headers=headers, timeout=120, trust_env=False) as client:
                yield Server(announced[0], process, client, log)
        finally:
            process.terminate()


def refusal(response):
    """The status and code of an error, which must be JSON with a cause."""
    assert response.headers["Content-Type"] == "application/json"
    assert response.json()["error"]
    return response.status_code, response.json()["code"]
