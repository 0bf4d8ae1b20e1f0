"""Real crawls of sites that redirect, refresh and cut their answers short."""

import json

from tests.support.addresses import secure
from tests.support.commands import crawl, records
from tests.support.cut_responses import CUT, WHOLE
from tests.support.pages import article
from tests.support.site import Reply


def refresh(content):
    return f'<meta http-equiv="refresh" content="{content}">'


def test_refreshes_cut_answers_and_robots_errors(serve, tmp_path):
    site = serve(
        {
            **CUT,
            "/header": Reply("Moved", headers={"Refresh": "0; url=/1"}),
            "/stub": f"<style>{'p {} ' * 2_000}</style>{refresh('5; url=/2')}<p>Moved</p>",
            "/gone": Reply(refresh("0; url=/never"), 404),
            "/1": article("One"),
            "/2": article("Two", head=refresh("1; url=/2")),
        }
    )
    whole = [serve({path: reply}).url(path) for path, reply in WHOLE.items()]
    sealed = serve({"/cut": CUT["/cut/reset"], "/whole": WHOLE["/whole/closed"]})
    secure(sealed, "news.test", tmp_path)
    closed = [serve({"/robots.txt": Reply(refresh("0; url=/"), status), "/": article("No")}) for status in (429, 503)]
    starts = [*map(site.url, ["/header", "/stub", "/gone", *CUT]), *whole, *map(sealed.url, sealed.pages)]
    starts += [each.url() for each in closed]
    settings = ["-s", "RETRY_TIMES=0", "-s", "DOWNLOAD_VERIFY_CERTIFICATES=false"]

    run = crawl(tmp_path, "-o", "out.jsonl", *settings, spider="pages", start=" ".join(starts), report="report.json")

    assert "Traceback" not in run.stderr
    stored = {record["url"] for record in records(tmp_path / "out.jsonl")}
    assert stored == {site.url("/1"), site.url("/2"), sealed.url("/whole"), *whole}
    report = json.loads((tmp_path / "report.json").read_text())
    assert {each["source"]: [*each["failed"]] for each in report["sources"] if each["failed"]} == {
        **{url: ["connection"] for url in [*map(site.url, CUT), sealed.url("/cut")]},
        **{each.url(): ["robots_server_error"] for each in closed},
        site.url("/gone"): ["http_404"],
    }
    assert "/never" not in site.paths
    assert [each.paths for each in closed] == [["/robots.txt"]] * 2
