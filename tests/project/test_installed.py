"""The main job from another folder. `.ci/install-check` runs this against fresh installations."""

import os
import subprocess
import sys

from tests.support.commands import NO_DELAYS, environment, records


def test_the_command_crawls_from_any_folder(demo_site, tmp_path):
    installed = os.environ.get("READABLE_INSTALLED")
    command = [installed] if installed else [sys.executable, "-m", "readable_crawler"]
    arguments = ["crawl", demo_site.url(), "-o", "out.jsonl", "-o", "notes/:markdown", "--archive", "archive"]
    result = subprocess.run(
        [*command, *arguments, *NO_DELAYS, "-s", "READABLE_INLINE_PAGES=2"],
        cwd=tmp_path,
        env=os.environ if installed else environment(),
        capture_output=True,
        encoding="utf-8",
    )

    assert result.returncode == 0, result.stderr
    assert len(records(tmp_path / "out.jsonl")) == len(list((tmp_path / "notes").rglob("*.md"))) == 5
