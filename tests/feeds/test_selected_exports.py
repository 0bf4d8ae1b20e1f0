"""`export` with a selection, with local links and during a crawl; and `forget`."""

import json
from contextlib import closing

from readable_crawler import open_archive
from readable_crawler.archive.archive import Archive
from readable_crawler.archive.note_edits import read_unedited
from readable_crawler.cli.main import main
from readable_crawler.extraction.markdown import replace_links
from tests.support.archives import SOURCE, fill, newsroom, notes, record
from tests.support.commands import cli, crawl, records


def exported(folder, *flags):
    done = cli(folder, "export", "archive", *flags)
    assert done.returncode == 0, done.stderr
    return done


def test_a_selection_of_revisions_also_while_a_crawl_runs(tmp_path):
    german = {"language": "de"}
    edited = record("a", text=record("a")["text_content"] + " More.", metadata=german)
    fill(tmp_path / "archive", record("a", metadata=german), record("b"), edited)
    exported(tmp_path, "-o", "de.jsonl", "--language", "de")
    assert [(each["url"][-1], each["revision"]) for each in records(tmp_path / "de.jsonl")] == [("a", 1), ("a", 2)]

    with closing(Archive.open(tmp_path / "archive")):
        exported(tmp_path, "-o", "latest.jsonl", "--latest")
        refused = cli(tmp_path, "export", "archive", "-o", "de.jsonl")
    assert [(each["url"][-1], each["revision"]) for each in records(tmp_path / "latest.jsonl")] == [("b", 1), ("a", 2)]
    assert refused.returncode == 1 and "is busy" in refused.stderr


def test_only_links_are_replaced():
    markdown = "[a](u) [![b](u)](u) `[c](u)` \\](u) <https://u>\n\n```\n[d](u)\n```\n[e](other)"
    assert replace_links(markdown, lambda url: "n.md" if url.endswith("u") else None) == (
        "[a](n.md) [![b](u)](n.md) `[c](u)` \\](u) [https://u](n.md)\n\n```\n[d](u)\n```\n[e](other)"
    )


def test_local_links_follow_the_folder(tmp_path):
    def note_of(name):
        (found,) = (tmp_path / "vault").rglob(f"*-about-the-{name}-*.md")
        return found

    text = f"See [the pier]({SOURCE}pier#end), [the well]({SOURCE}well) and [elsewhere](https://far.example/)."
    pier = record("pier", metadata={"published": "2025-01-02"})
    fill(tmp_path / "archive", record("gauge", text=text), record("copy", text=f"{text} Again."), pier)
    flags = ("-o", "vault/:markdown", "--local-links")
    exported(tmp_path, *flags)
    assert (
        f"[the pier](../../2025/01/{note_of('pier').name}#end), [the well]({SOURCE}well)"
        in note_of("gauge").read_text()
    )

    edited = note_of("copy").read_text() + "My own words.\n"
    note_of("copy").write_text(edited)
    note_of("pier").unlink()
    fill(tmp_path / "archive", record("well"))
    exported(tmp_path, *flags, "--under", f"{SOURCE}well")
    gauge = note_of("gauge").read_text()
    assert f"({SOURCE}pier#end), [the well]({note_of('well').name}) and [elsewhere](https://far.example/)" in gauge
    assert read_unedited(gauge.encode()) and note_of("copy").read_text() == edited
    assert main(["export", str(tmp_path / "archive"), "-o", str(tmp_path / "a.jsonl"), "--local-links"]) == 2


def test_a_forgotten_article_is_nowhere_and_is_not_fetched_again(tmp_path, serve, capsys):
    site, archive = newsroom(serve, 2), str(tmp_path / "archive")
    junk, arguments = site.url("/story/0"), {"start": site.url("/feed"), "archive": archive, "recheck": "1d"}
    assert crawl(tmp_path, **arguments).returncode == 0

    def listed():
        assert main(["list", archive, "--json"]) == 0
        return sorted(json.loads(line)["url"] for line in capsys.readouterr().out.splitlines())

    assert main(["forget", archive]) == 2
    assert main(["forget", archive, junk]) == 0
    assert junk in capsys.readouterr().out and junk in listed()
    assert main(["forget", archive, "--under", junk, "--yes"]) == 0
    assert "bytes remain" in capsys.readouterr().err
    assert listed() == [site.url("/story/1")]
    with open_archive(archive) as opened:
        assert opened.get(junk) is None
        assert [each["url"] for each in opened.search("report")] == [site.url("/story/1")]

    site.requests.clear()
    assert crawl(tmp_path, "-o", "night/:markdown", **arguments).returncode == 0
    assert "/story/1" in site.paths and "/story/0" not in site.paths
    exported(tmp_path, "-o", "all/:markdown")
    assert len(notes(tmp_path / "night")) == len(notes(tmp_path / "all")) == 1
