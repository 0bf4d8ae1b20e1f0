import csv
import json
import shutil
import signal
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest
from scrapy.settings import Settings

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.records import Failure, RunReport, SourceReport
from readable_crawler.cli.main import main
from readable_crawler.crawl._feeds import finish_run
from tests.support.archives import FETCHED, archived, capture, fill, notes, properties, record, revisions
from tests.support.commands import cli, environment, records
from tests.support.pages import article, paragraphs

FEEDS = ["-o", "all.jsonl", "-o", "all.md", "-o", "vault/:markdown", "-o", "parts/:jsonl"]
EXTRACTOR = """
from readable_crawler.sites import SiteExtractor

class Mine(SiteExtractor):
    hosts = ("news.example",)

    def author(self, page):
        return "Jo Mine"
"""


def export(folder, *args, status=0):
    run = cli(folder, "export", "archive", *args)
    assert run.returncode == status and "Traceback" not in run.stderr, run.stderr
    return run


def test_export_adds_what_each_destination_lacks(tmp_path):
    later = "2026-04-01T00:00:00+00:00"
    fill(tmp_path / "archive", record("a"), record("b", fetched_at=later), record("a", title="New", fetched_at=later))
    (tmp_path / "all.jsonl").write_text('{"mine": 1}')
    run = export(tmp_path, *FEEDS, "-o", "all.csv", "--since", "2026-04-01")
    assert run.stderr == "readable-crawler: exported 2 records\n"
    with (tmp_path / "all.csv").open(newline="") as table:
        assert [row["title"] for row in csv.DictReader(table)] == ["About the b", "New"]
    shutil.rmtree(tmp_path / "vault")

    export(tmp_path, *FEEDS)

    stored, (mine, *lines) = revisions(archived(tmp_path / "archive")), records(tmp_path / "all.jsonl")
    assert (mine, revisions(lines)) == ({"mine": 1}, stored)
    assert revisions(each for part in (tmp_path / "parts").iterdir() for each in records(part)) == stored
    headings = [line for line in (tmp_path / "all.md").read_text().splitlines() if line.startswith("# ")]
    assert headings == ["# About the b", "# New", "# About the a"]
    titles = {name.split("-")[-2]: properties(text)["title"] for name, text in notes(tmp_path / "vault").items()}
    assert titles == {"a": "New", "b": "About the b"}


def test_reextract_reads_the_stored_responses_and_leaves_the_archive_as_it_is(tmp_path):
    pages = {
        "sjis": {
            "body": article("東京の橋").encode("shift_jis"),
            "headers": (("content-type", "text/html; charset=shift_jis"),),
        },
        "dom": {"body": article("Café").replace("utf-8", "koi8-r").encode(), "rendered": True},
        "pdf": {"body": b"%PDF-1.7"},
    }
    with closing(Archive.open(tmp_path / "archive")) as archive:
        for name, response in pages.items():
            archive.store(made := record(name, text="What an older extractor found."), capture(made, **response))
    before = archived(tmp_path / "archive")
    export(tmp_path, "-o", "vault/:markdown")

    (tmp_path / "mine.py").write_text(EXTRACTOR)

    run = export(
        tmp_path, "-o=-:jsonl", "-o", "vault/:markdown", "--reextract", "-s", "READABLE_SITE_EXTRACTORS=mine.Mine"
    )

    fresh = [json.loads(line) for line in run.stdout.splitlines()]
    assert [each["title"] for each in fresh] == ["東京の橋", "Café", "About the pdf"]
    assert fresh[0]["metadata"]["author"] == "Jo Mine"
    assert paragraphs("Café")[0] in fresh[1]["content_markdown"]
    assert "news.example/pdf is exported as it was stored" in run.stderr
    assert revisions(fresh) == revisions(before) and archived(tmp_path / "archive") == before
    assert sum("older extractor" in text for text in notes(tmp_path / "vault").values()) == 1


def test_an_interrupted_export_does_not_pass_for_a_whole_one(tmp_path):
    fill(tmp_path, *(record(str(number)) for number in range(200)))  # more than a pipe holds
    command = [sys.executable, "-m", "readable_crawler", "export", ".", "-o=-:jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), **pipes) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        errors = run.communicate()[1]
    assert (run.returncode, errors) == (130, b"")


def test_a_damaged_file_costs_its_own_records_only(tmp_path):
    fill(tmp_path / "archive", record("a"))
    (damaged,) = (tmp_path / "archive/records").iterdir()
    damaged.write_text("")
    fill(tmp_path / "archive", record("b"))

    assert damaged.name in export(tmp_path, "-o", "all.jsonl", status=1).stderr
    assert [each["title"] for each in records(tmp_path / "all.jsonl")] == ["About the b"]


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["export", "nowhere", "-o", "a.jsonl"], 1, "nowhere is not an archive"),
        (["export", "nowhere", "-o", "a.doc"], 2, "Unrecognized output format"),
        (["export", "nowhere", "-o", "a.jsonl", "--since", "lately"], 2, "since must be"),
        (["export", "nowhere"], 2, "-o/--output"),
        (["status", "nowhere"], 1, "nowhere is not an archive"),
    ],
)
def test_wrong_calls(tmp_path, monkeypatch, capsys, args, status, message):
    monkeypatch.chdir(tmp_path)
    assert main(args) == status
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def end_run(folder, *sources, finished=FETCHED, uri=None, shard=None):
    report = RunReport(started=FETCHED, finished=finished, finish_reason="finished", shard=shard, sources=list(sources))
    with closing(Archive.open(folder)) as archive:
        finish_run(report, archive, uri, Settings())
    return report


def test_status_tells_of_sources_and_runs(tmp_path, capsys):
    def status(*args):
        return main(["status", str(tmp_path), *args]), capsys.readouterr().out

    well = SourceReport(source="well", found=3, new=3, extracted=3, quality_sum=2.4, failed=Counter(timeout=1))
    end_run(tmp_path, well, SourceReport(source="ill", start_failure=Failure("ill", "dns", "no \x1b[2Jhost")))
    assert status("--check") == (3, "ill is down: no [2Jhost\n")
    assert status()[0] == 0 and status()[1].splitlines()[1].split()[:3] == ["ok", "3", "0.80"]

    end_run(tmp_path, well, finished="2026-04-01T00:00:00+00:00")
    assert status("--check") == (0, "")
    assert status("--check", "--max-age", "1s") == (1, "no run has ended since 2026-04-01 00:00 UTC\n")

    with closing(Archive.open(tmp_path)) as archive:
        archive.store(record(), capture(record()))
        archive.commit()
        assert status("--check") == (0, "")
    assert status("--check")[0] == 1 and "did not end" in status()[1]

    assert end_run(tmp_path, well, uri=str(tmp_path / "lock/report.json")).output_errors
    assert status("--check")[0] == 1 and "did not end" not in status()[1]


def test_shards_given_one_report_file_do_not_overwrite_each_other(tmp_path):
    for shard in ("1/2", "2/2", "2/2"):
        end_run(tmp_path / "archive", uri=str(tmp_path / "out/run.json"), shard=shard)
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["run-shard-1-of-2.json", "run-shard-2-of-2.json"]


def test_reextract_keeps_to_the_time_limit_of_a_page(tmp_path):
    with closing(Archive.open(tmp_path / "archive")) as archive:
        archive.store(made := record("slow"), capture(made, body=article("Slow").encode()))
    (tmp_path / "mine.py").write_text(EXTRACTOR.replace('return "Jo Mine"', '__import__("time").sleep(30)'))
    settings = ["-sREADABLE_SITE_EXTRACTORS=mine.Mine", "-sREADABLE_PAGE_TIME_LIMIT=1"]

    run = export(tmp_path, "-o=-:jsonl", "--reextract", *settings)

    assert json.loads(run.stdout)["title"] == "About the slow" and "longer than 1 seconds" in run.stderr


def test_a_note_follows_the_revisions_though_the_clock_was_set_back_and_an_empty_ledger_is_refused(tmp_path):
    fill(tmp_path / "archive", record(), record(title="Corrected", fetched_at="2020-01-01T00:00:00+00:00"))
    export(tmp_path, "-o", "vault/:markdown")
    written = notes(tmp_path / "vault")
    assert [properties(text)["title"] for text in written.values()] == ["Corrected"]

    (tmp_path / "archive/ledger.sqlite").write_bytes(b"")
    (tmp_path / "all.jsonl").write_text("mine")

    refusal = export(tmp_path, "-O", "all.jsonl", status=1).stderr
    assert "ledger.sqlite is empty: run `readable-crawler verify archive --repair`" in refusal
    assert (tmp_path / "all.jsonl").read_text() == "mine"
