import subprocess
import sys

from tests.support.commands import NO_DELAYS, PROJECT, environment, records


def run(*command, cwd):
    result = subprocess.run([sys.executable, *command], cwd=cwd, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


def test_the_demo_gives_whole_clean_articles(tmp_path):
    result = run(PROJECT / "examples/demo/run.py", "demo", cwd=tmp_path)

    by_title = {record["title"]: record for record in records(tmp_path / "demo/articles.jsonl")}
    shapes = {title: (len(record["pages"]), len(record["images"])) for title, record in by_title.items()}
    assert shapes == {
        "The tide gauge turns one hundred": (1, 1),
        "The last night ferry": (3, 0),
        "One day on the pier, in pictures": (1, 6),
        "灯台が小さな図書館になった": (1, 0),
        "老鱼市在黎明前搬了家": (1, 0),
    }
    chinese = by_title["老鱼市在黎明前搬了家"]
    assert (chinese["metadata"]["author"], chinese["metadata"]["published"]) == ("林晓帆", "2026-03-01")
    for record in by_title.values():
        for clutter in ("cookies", "Share by email", "Most read", "Next p", "All rights reserved"):
            assert clutter not in record["content_markdown"]
    assert all(str(note.relative_to(tmp_path)) in result.stdout for note in tmp_path.rglob("*.md"))
    assert result.stdout.endswith("readable-crawler serve --archive demo/archive\n")


def test_the_add_on_serves_a_projects_own_spider_and_item(demo_site, tmp_path):
    feeds = ["-o", tmp_path / "out.jsonl", "-o", tmp_path / "all.md", "-o", f"{tmp_path}/notes/:markdown"]
    arguments = ["-a", f"url={demo_site.url()}", *feeds, *NO_DELAYS]
    run("-m", "scrapy", "crawl", "front", *arguments, cwd=PROJECT / "examples/own_project")

    first, *others = sorted(records(tmp_path / "out.jsonl"), key=lambda record: record["position"])
    assert (first["title"], len(others)) == ("The tide gauge turns one hundred", 4)
    assert "html" not in first and "radar sensor" in first["content_markdown"]
    assert "<table" not in first["content_html"]
    assert "# The tide gauge turns one hundred" in (tmp_path / "all.md").read_text(encoding="utf-8")
    assert len(list((tmp_path / "notes").rglob("*.md"))) == 5
