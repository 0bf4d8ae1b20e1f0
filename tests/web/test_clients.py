"""The Node and Go examples, against the real server."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support.commands import PROJECT, environment
from tests.support.pages import article, paragraphs
from tests.support.server import TOKEN

pytestmark = pytest.mark.xdist_group("web")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not on PATH")
needs_go = pytest.mark.skipif(not shutil.which("go"), reason="go is not on PATH")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "page.html").write_bytes(article("灯台の図書館").replace("utf-8", "shift_jis").encode("shift_jis"))
    shutil.copy(PROJECT / "examples/node/readable-crawler.mjs", tmp_path)

    def run(server, *command, token=""):
        env = environment(READABLE_SERVER=server.url, READABLE_TOKEN=token)
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=120)

    return run


@needs_node
def test_the_manuals_node_example(run, server, serve):
    site = serve({"/story": article("Fetched")})
    (code,) = re.findall(r"```js\n(.*?)```", (PROJECT / "docs/server.md").read_text(encoding="utf-8"), re.DOTALL)
    result = run(server, "node", "--input-type=module", "-e", code.replace("https://example.com", site.origin))
    assert result.stdout.startswith(paragraphs("灯台の図書館")[0]), result.stderr
    assert result.stdout.endswith("Fetched\n")
    assert site.paths == ["/story"]


@needs_node
def test_node_sends_text_bytes_and_the_token_and_throws_refusals(run, guarded_server):
    code = """
        import { readFileSync } from "node:fs";
        import { extract, extractFromUrl, ReadableError } from "./readable-crawler.mjs";
        const refusal = (error) => [error instanceof ReadableError, error.status, error.code];
        console.log(JSON.stringify([
            (await extract("<p>Grüße</p>")).text_content,
            (await extract(readFileSync("page.html"))).title,
            await extract("<p>a</p>", {}, { token: "wrong" }).catch(refusal),
            await extractFromUrl(process.env.READABLE_SERVER).catch(refusal),
        ]));
    """
    result = run(guarded_server, "node", "--input-type=module", "-e", code, token=TOKEN)
    expected = ["Grüße", "灯台の図書館", [True, 401, "unauthorized"], [True, 403, "private_address"]]
    assert json.loads(result.stdout or "null") == expected, result.stderr


@needs_go
def test_the_go_program(run, server, guarded_server, serve, tmp_path):
    program = tmp_path / "client"
    # Go keeps its telemetry mode in a file, so the build gets a folder of settings where that is off.
    offline = environment(GOTOOLCHAIN="local", GOPROXY="off", CGO_ENABLED="0", XDG_CONFIG_HOME=str(tmp_path))
    (tmp_path / "go/telemetry").mkdir(parents=True)
    (tmp_path / "go/telemetry/mode").write_text("off")
    build = ["go", "build", "-buildvcs=false", "-o", program]
    subprocess.run(build, cwd=PROJECT / "examples/go", env=offline, check=True, timeout=600)

    saved = run(guarded_server, program, "page.html", token=TOKEN)
    assert saved.stdout == "\n\n".join(["# 灯台の図書館", *paragraphs("灯台の図書館")]) + "\n", saved.stderr
    site = serve({"/story": article("Fetched")})
    assert run(server, program, site.url("/story")).stdout.startswith("# Fetched\n")
    refused = run(server, program, site.url("/gone"))
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "404 Not Found (fetch_failed)" in refused.stderr
