"""One site crawled night after night, as its pages and the user's notes change."""

import json
import re

from readable_crawler.archive.archive import Archive
from tests.support.archives import archived, last_report, newsroom, notes, properties, revisions
from tests.support.commands import cli, crawl, records
from tests.support.pages import article, page, paragraphs
from tests.support.site import Reply

FEEDS = ["-o", "all.jsonl", "-o", "vault/:markdown"]
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(200))


def note_of(folder, number):
    (path,) = folder.glob(f"vault/*/2026/03/2026-03-04-report-number-{number}-*.md")
    return path


def test_revisions_respect_the_stored_copy_and_the_users_notes(tmp_path, serve):
    site = newsroom(serve, 6)
    arguments = {"start": site.url("/feed"), "archive": "archive", "recheck": "1d", "render": "never"}
    assert crawl(tmp_path, *FEEDS, **arguments).returncode == 0
    rewritten, edited, deleted = (note_of(tmp_path, number) for number in range(3))
    edited.write_text(edited.read_text() + "\nMy own remark.\n")
    deleted.unlink()
    before = notes(tmp_path / "vault")
    for number in range(3):
        site.pages[f"/story/{number}"] = article(f"Corrected {number}", published="2026-04-01")
    site.pages["/story/3"] = page("Report number 3", f"<article><p>{paragraphs('teaser')[0]}</p></article>")
    site.pages["/story/4"] = Reply("Try later", 500)
    site.pages["/story/6"] = article("Report number 6")

    run = crawl(tmp_path, *FEEDS, "-s", "RETRY_ENABLED=0", **arguments)

    assert run.returncode == 0, run.stderr
    feed, after = records(tmp_path / "all.jsonl"), notes(tmp_path / "vault")
    assert revisions(feed) == revisions(archived(tmp_path / "archive"))
    assert sorted(each["title"] for each in feed[6:]) == [*(f"Corrected {n}" for n in range(3)), "Report number 6"]
    first_seen = {each["id"]: each["first_seen"] for each in feed[:6]}
    assert [each["first_seen"] == first_seen[each["id"]] for each in feed if each["revision"] == 2] == [True] * 3
    changed = {tmp_path / "vault" / name for name, text in after.items() if text != before.get(name)}
    assert changed == {rewritten, note_of(tmp_path, 6)}
    assert (properties(rewritten.read_text())["revision"], deleted.exists()) == (2, False)
    (entry,) = last_report(tmp_path / "archive")["sources"]
    assert (entry["status"], entry["new"], entry["changed"], entry["failed"]) == ("ok", 1, 3, {"http_500": 1})
    assert entry["dropped"]["unchanged"] == 1 and 0 < entry["mean_quality"] <= 1


def picture_site(serve):
    site = newsroom(serve, 0)
    paths = ["/a%20(1).png", "/same.png", "/gone.png", "/error.png"]
    for number in range(2):
        figures = "".join(f'<p><img src="{path}" width="800" height="600" alt="View"></p>' for path in paths)
        site.pages[f"/story/{number}"] = article(f"Report number {number}", inside=figures)
    site.pages |= dict.fromkeys(paths[:2], Reply(PNG, content_type="application/octet-stream"))
    site.pages["/error.png"] = Reply("<html><body>Sorry</body></html>", content_type="image/png")
    return site


def assert_reads_offline(path, site):
    links = re.findall(r"!\[View\]\((\S+)\)", path.read_text())
    assert [(path.parent / link).read_bytes() for link in links[:2]] == [PNG, PNG]
    assert links[2:4] == [site.url("/gone.png"), site.url("/error.png")]


def test_pictures_are_stored_once_and_an_export_needs_no_site(tmp_path, serve):
    site = picture_site(serve)
    run = crawl(tmp_path, *FEEDS, start=site.url("/feed"), archive="archive", images="download")

    assert run.returncode == 0, run.stderr
    assert site.paths.count("/same.png") == 1
    (stored,) = (tmp_path / "archive").rglob("*.png")
    first = records(tmp_path / "all.jsonl")[0]
    assert tmp_path / "archive" / first["images"][0]["path"] == stored and first["warnings"] == ["image_failed"]
    assert_reads_offline(note_of(tmp_path, 0), site)
    site.requests.clear()
    assert cli(tmp_path, "export", "archive", "-o", "elsewhere/all.md", "--reextract").returncode == 0
    assert_reads_offline(tmp_path / "elsewhere/all.md", site)
    assert not site.requests


def test_without_an_archive_the_feeds_keep_pictures_and_a_rerun_adds_no_copy_and_replaces_no_note(tmp_path, serve):
    site = picture_site(serve)
    assert crawl(tmp_path, *FEEDS, start=site.url("/feed"), images="download").returncode == 0
    assert_reads_offline(note_of(tmp_path, 1), site)
    assert (tmp_path / records(tmp_path / "all.jsonl")[0]["images"][0]["path"]).read_bytes() == PNG
    moved = note_of(tmp_path, 1).parent.with_name("keep") / note_of(tmp_path, 1).name
    moved.parent.mkdir()
    note_of(tmp_path, 1).rename(moved)
    before = notes(tmp_path / "vault")
    site.pages["/story/0"] = article("A new title", published="2026-05-06")
    site.pages["/story/2"] = article("Report number 2")

    assert crawl(tmp_path, *FEEDS, start=site.url("/feed")).returncode == 0

    note_of(tmp_path, 2).unlink()
    assert notes(tmp_path / "vault") == before
    assert len(records(tmp_path / "all.jsonl")) == 5


def test_a_broken_source_is_named_and_a_quiet_one_is_not(tmp_path, serve):
    quiet, down, blocked, emptied = sites = [newsroom(serve, 3) for _ in range(4)]
    arguments = {"start": " ".join(site.url("/feed") for site in sites), "archive": "archive", "report": "reports/"}
    assert crawl(tmp_path, **arguments).returncode == 0
    down.pages["/feed"], blocked.pages["/feed"] = Reply(status=500), Reply(status=403)
    emptied.pages = {"/feed": emptied.pages["/feed"]}

    run = crawl(tmp_path, "-s", "RETRY_ENABLED=0", **arguments)

    lines = [
        f"{down.url('/feed')} is down: HTTP 500",
        f"{blocked.url('/feed')} has blocked the crawl: HTTP 403",
        f"{emptied.url('/feed')} yields nothing",
    ]
    assert run.returncode == 3 and all(line in run.stderr for line in lines) and quiet.url("/feed") not in run.stderr
    assert json.loads(sorted((tmp_path / "reports").iterdir())[1].read_text()) == last_report(tmp_path / "archive")
    running = Archive.open(tmp_path / "archive")
    check, refused = cli(tmp_path, "status", "archive", "--check", "--json"), crawl(tmp_path, **arguments)
    running.close()
    statuses = {entry["source"]: entry["status"] for entry in json.loads(check.stdout)["sources"]}
    assert [statuses[site.url("/feed")] for site in sites] == ["ok", "down", "blocked", "nothing"]
    assert check.returncode == 3
    assert refused.returncode == 1 and "is busy" in refused.stderr and "Traceback" not in refused.stderr
