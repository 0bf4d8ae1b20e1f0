"""What the first release stored opens whole, and a crawl carries on from it."""

import json

from readable_crawler.cli.main import main
from tests.released.courier import FEEDS, story, url
from tests.released.test_migration import version
from tests.support.archives import archived, notes, properties
from tests.support.commands import cli, crawl, records


def files(folder):
    return {
        path: path.read_bytes()
        for kind in ("records", "responses", "images")
        for path in folder.rglob(f"{kind}/**/*.*")
    }


def test_an_export_gives_the_same_records_and_notes(released):
    status = cli(released, "status", "archive", "--check", "--json")
    run = cli(released, "export", "archive", "-o", "again.jsonl", "-o", "again/:markdown", *FEEDS, "--local-links")

    assert (status.returncode, json.loads(status.stdout)["sources"][0]["articles"]) == (0, 4)
    assert run.returncode == 0, run.stderr
    assert records(released / "again.jsonl") == records(released / "all.jsonl") == archived(released / "archive")
    old, new = notes(released / "vault"), notes(released / "again")
    assert len(old) == 4 and new.keys() == old.keys()
    for name, text in old.items():
        assert new[name].partition("\n---\n")[2] == text.partition("\n---\n")[2]
        assert (
            properties(new[name]).items()
            >= (properties(text) | {"checksum": properties(new[name])["checksum"]}).items()
        )
    assert len(list((released / "again/images").rglob("*.svg"))) == 2
    assert version(released) == 1


def test_reading_leaves_the_ledger_to_the_release(released, capsys):
    ledger = released / "archive/ledger.sqlite"
    before = ledger.read_bytes()
    assert main(["search", str(ledger.parent), "bridge"]) == 0 and "bridge-report" in capsys.readouterr().out
    assert "exported 4 records" in cli(released, "export", "archive", "-o", "a.epub").stderr
    assert ledger.read_bytes() == before


def test_another_night_adds_only_what_is_new(released, courier):
    feed, vault, stored = records(released / "all.jsonl"), notes(released / "vault"), files(released / "archive")
    courier.content["/news/harbour-report"] = story("harbour")

    run = crawl(released, *FEEDS, **courier.arguments(released))

    assert run.returncode == 0, run.stderr
    *before, added = records(released / "all.jsonl")
    assert (before, added["url"], added["revision"]) == (feed, url("harbour"), 1)
    assert not {page for record in feed for page in record["pages"]} & set(courier.paths)
    assert notes(released / "vault").items() > vault.items() and len(notes(released / "vault")) == 5
    assert files(released / "archive").items() > stored.items()


def test_a_recheck_revises_only_the_page_that_changed_and_updates_its_note(released, courier):
    feed, vault = records(released / "all.jsonl"), notes(released / "vault")
    courier.content["/news/bridge-report"] = story("bridge", inside="<p>The plan has been put off for a year.</p>")

    run = crawl(released, *FEEDS, recheck="36500d", **courier.arguments(released))

    assert run.returncode == 0, run.stderr
    *before, added = records(released / "all.jsonl")
    assert (before, added["id"], added["revision"]) == (feed, feed[-1]["id"], 3)
    assert {record["url"] for record in feed} <= set(courier.paths)
    (changed,) = (text for name, text in notes(released / "vault").items() if text != vault[name])
    assert "put off for a year" in changed
