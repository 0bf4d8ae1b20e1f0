"""A ledger that is lost or too old is refused, and `verify` names and repairs damage."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from readable_crawler.archive.archive import Archive, ArchiveError, UrlState
from readable_crawler.archive.pictures import keep_picture
from readable_crawler.cli.main import main
from tests.support.archives import SOURCE, capture, fill, record
from tests.support.pages import article, paragraphs

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(200))


@pytest.fixture
def folder(tmp_path):
    """Two runs. `backups/` has the ledger as it was in the middle of the first, and after it."""
    folder, backups = tmp_path / "archive", tmp_path / "backups"
    backups.mkdir()
    with closing(Archive.open(folder)) as archive:
        made = record("a", images=[{"url": SOURCE + "a.png", "path": keep_picture(folder, PNG)}])
        archive.store(made, capture(made))
        archive.commit()
        archive.ledger.copy_to(backups / "during")
        made = record("b", pages=[SOURCE + "b", SOURCE + "b/2"])
        pages = (*capture(made).originals, *capture(made, url=SOURCE + "b/2", body=article("Two").encode()).originals)
        archive.store(made, replace(capture(made, aliases=made["pages"]), originals=pages))
    shutil.copy(folder / "ledger.sqlite", backups / "between")
    fill(folder, record("c"), record("a", text="\n\n".join([*paragraphs("a"), "A correction."])))
    return folder


@pytest.fixture
def verify(folder, capsys):
    def run(*flags):
        return main(["verify", str(folder), *flags]), "".join(capsys.readouterr())

    return run


def contents(folder):
    with closing(Archive.open(folder)) as archive:
        serials = list(archive.revisions.serials())
        return [(archive.revisions.record(each), archive.revisions.responses(each)[0]) for each in serials]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def change_byte(path, place):
    data = bytearray(path.read_bytes())
    data[place] ^= 1
    path.write_bytes(data)


def test_a_sound_archive_passes_and_is_left_as_it_is(folder, verify):
    before = files(folder)
    assert verify() == verify("--repair") == (0, "The archive is sound. Revisions checked: 4; pictures: 1.\n")
    assert files(folder) == before


DAMAGE_TO_THE_LEDGER = {
    "empty": lambda ledger: ledger.write_bytes(b""),
    "deleted": lambda ledger: ledger.unlink(),
    "overwritten": lambda ledger: ledger.write_bytes(b"not a database " * 500),
    "cut": lambda ledger: ledger.write_bytes(ledger.read_bytes()[:5000]),
    "an earlier run's": lambda ledger: shutil.copy(ledger.parents[1] / "backups/between", ledger),
    "copied during a run": lambda ledger: shutil.copy(ledger.parents[1] / "backups/during", ledger),
}


@pytest.mark.parametrize("damage", DAMAGE_TO_THE_LEDGER.values(), ids=DAMAGE_TO_THE_LEDGER)
def test_a_bad_ledger_is_refused_and_rebuilt(folder, verify, damage):
    stored = contents(folder)
    damage(folder / "ledger.sqlite")
    damaged = files(folder)

    with pytest.raises(ArchiveError, match=r"ledger\.sqlite.*`readable-crawler verify \S+ --repair`"):
        Archive.open(folder)
    status, printed = verify()
    assert status == 1 and "ledger.sqlite" in printed
    assert files(folder).items() >= damaged.items()

    assert (verify("--repair")[0], verify()[0], contents(folder)) == (0, 0, stored)
    kept = [path.read_bytes() for path in folder.glob("ledger-before-repair-*.sqlite")]
    assert kept == [data for path, data in damaged.items() if path.name == "ledger.sqlite"]
    with closing(Archive.open(folder)) as archive:
        assert {archive.state(SOURCE + name) for name in ("a", "b", "b/2", "c")} == {UrlState.STORED}


def test_a_ledger_copied_during_the_last_run_cuts_no_record_off(tmp_path):
    with closing(Archive.open(tmp_path / "archive")) as archive:
        for name in "ab":
            archive.ledger.copy_to(tmp_path / "backup")
            archive.store(record(name), capture(record(name)))
            archive.commit()
    shutil.copy(tmp_path / "backup", tmp_path / "archive/ledger.sqlite")
    with pytest.raises(ArchiveError, match="it knows 1 of 2 revisions"):
        Archive.open(tmp_path / "archive")


def test_a_damaged_record_is_extracted_again_and_what_is_forgotten_stays_so(folder, verify):
    with closing(Archive.open(folder)) as archive:
        archive.forget_articles([record("b")["id"]])
    change_byte(path := max(folder.glob("records/*")), 300)

    status, printed = verify()
    assert status == 1 and f"{path}: revision 1 of {record('c')['id']}" in printed

    assert (verify("--repair")[0], verify()[0]) == (0, 0)
    assert [(each["title"], each["revision"]) for each, _ in contents(folder)][1] == ("About the c", 1)
    assert len(contents(folder)) == 3


def test_a_revision_without_record_and_responses_is_named_and_fetched_again(folder, verify):
    for kind in ("records", "responses"):
        max(folder.glob(f"{kind}/*")).unlink()
    assert verify()[1].count("No such file") == 2

    status, printed = verify("--repair")

    assert status == 1 and f"revision 1 of {SOURCE}c is lost" in printed and verify()[0] == 0
    with closing(Archive.open(folder)) as archive:
        assert sorted(lead.url for lead in archive.unfinished(SOURCE)) == [SOURCE + "a", SOURCE + "c"]


def test_damaged_responses_and_pictures_are_named(folder, verify):
    (picture,), responses = folder.rglob("*.png"), min(folder.glob("responses/*"))
    change_byte(picture, 100)
    change_byte(responses, -100)

    status, printed = verify()

    assert status == 1 and f"{picture} is damaged" in printed and f"{responses}: revision 1" in printed
    assert "left without their responses: 1" in verify("--repair")[1]
    keep_picture(folder, PNG)  # as the next crawl does
    assert verify()[0] == 0


def test_verify_needs_an_archive_that_no_run_is_using(folder, verify, tmp_path):
    with closing(Archive.open(folder)):
        status, printed = verify()
    assert status == 1 and "is busy" in printed
    assert main(["verify", str(tmp_path / "backups"), "--repair"]) == 1 and len(files(tmp_path / "backups")) == 2
