"""Feeds in a real S3 server."""

import io
import json
import posixpath
import re
import socket
import socketserver
import threading
from base64 import b64encode
from contextlib import suppress
from hashlib import md5
from urllib.parse import urlsplit

import pytest
from scrapy.settings import Settings

from readable_crawler import UsageError, settings
from readable_crawler.crawl._feeds import check_feeds
from readable_crawler.crawl._feeds.destinations import Destination
from readable_crawler.crawl._feeds.stores import S3Store
from tests.importing.test_import import warc
from tests.support.archives import archived, fill, newsroom, properties, record, revisions
from tests.support.commands import cli, crawl, records
from tests.support.pages import article
from tests.support.s3 import KEYS
from tests.support.site import Reply

pytestmark = pytest.mark.xdist_group("s3")
GIF = b"GIF89a" + bytes(100)


class Relay(socketserver.ThreadingTCPServer):
    """Passes bytes to the server, and drops every connection while `is_down`."""

    daemon_threads = True
    is_down = False

    def __init__(self, endpoint):
        super().__init__(("127.0.0.1", 0), None)
        self.target = ("127.0.0.1", urlsplit(endpoint).port)
        self.endpoint = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, client, _):
        with socket.create_connection(self.target) as server:
            threading.Thread(target=self.copy, args=(server, client), daemon=True).start()
            self.copy(client, server)

    def copy(self, source, target):
        with suppress(OSError):
            while (data := source.recv(65536)) and not self.is_down:
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)


def parts(s3, bucket, prefix="news/"):
    found = s3.objects(bucket, prefix)
    assert all(found.values())
    return [json.loads(line) for data in found.values() for line in data.splitlines()]


def test_an_outage_delays_delivery_and_loses_nothing(tmp_path, serve, s3):
    site, bucket = newsroom(serve, 6), s3.bucket()
    feeds = ["-o", f"s3://{bucket}/news/:jsonl", "-o", f"s3://{bucket}/notes/:markdown", "-o", "all.jsonl"]
    with Relay(s3.endpoint) as relay:
        env = s3.env | {"AWS_ENDPOINT_URL": relay.endpoint, "AWS_MAX_ATTEMPTS": "1"}

        def night():
            return crawl(tmp_path, *feeds, env=env, start=site.url("/feed"), archive="archive")

        def begin_outage(_):
            relay.is_down = True
            return article("The last story")

        site.pages["/story/last"] = begin_outage
        during = night()
        site.pages["/story/next"] = article("Published during the outage")
        throughout = night()
        relay.is_down = False
        del env["AWS_MAX_ATTEMPTS"]  # a healthy server may still fail a request now and then
        after = night()
        relay.shutdown()

    for run in (during, throughout):
        assert run.returncode == 1 and f"cannot write to s3://{bucket}/news/" in run.stderr
        assert "Traceback" not in run.stderr
    assert after.returncode == 0, after.stderr
    stored = revisions(archived(tmp_path / "archive"))
    assert len(stored) == 8
    assert revisions(parts(s3, bucket)) == revisions(records(tmp_path / "all.jsonl")) == stored
    assert revisions(properties(data.decode()) for data in s3.objects(bucket, "notes/").values()) == stored


def test_shards_share_a_prefix_and_a_report_folder_and_notes_read_offline(tmp_path, serve, s3):
    bucket, sites = s3.bucket(), [newsroom(serve, 0) for _ in range(3)]
    for site in sites:
        site.pages["/story/0"] = article("東京の橋", inside='<p><img src="/a.gif" width="800" height="600"></p>')
        site.pages["/a.gif"] = Reply(GIF, content_type="image/gif")
    feeds = ["-o", f"s3://{bucket}/news/:jsonl", "-o", f"s3://{bucket}/:markdown"]
    arguments = {"start": " ".join(site.url("/feed") for site in sites), "report": f"s3://{bucket}/reports/"}

    for shard in (1, 2):
        crawl(tmp_path, *feeds, env=s3.env, archive=shard, shard=f"{shard}/2", images="download", **arguments)

    assert sorted(each["url"] for each in parts(s3, bucket)) == sorted(site.url("/story/0") for site in sites)
    assert [json.loads(data)["shard"] for data in s3.objects(bucket, "reports/").values()] == ["1/2", "2/2"]
    objects = s3.objects(bucket)
    names = [name for name in objects if name.endswith(".md")]
    assert len(names) == 3 and all("/2026/03/2026-03-04-東京の橋-" in name for name in names)
    link = re.search(r"!\[\]\((\S+)\)", objects[names[0]].decode())[1]
    assert objects[posixpath.normpath(posixpath.join(posixpath.dirname(names[0]), link))] == GIF
    assert s3.client.head_object(Bucket=bucket, Key=names[0])["ContentType"] == "text/markdown; charset=utf-8"


def test_export_spares_edited_and_deleted_notes_and_earlier_objects(tmp_path, s3):
    bucket, names = s3.bucket(), ["bridge", "ferry", "mill"]
    fill(tmp_path / "archive", *map(record, names))

    def export(*args):
        return cli(tmp_path, "export", "archive", *args, env=s3.env)

    assert export("-o", f"s3://{bucket}/notes/:markdown", "-o", f"s3://{bucket}/all.csv").returncode == 0
    bridge, ferry, mill = s3.objects(bucket, "notes/")
    s3.client.put_object(Bucket=bucket, Key=ferry, Body=b"My own words")
    s3.client.delete_object(Bucket=bucket, Key=mill)
    fill(tmp_path / "archive", *(record(name, title="Corrected") for name in names))

    assert export("-o", f"s3://{bucket}/notes/:markdown").returncode == 0
    assert export("-O", f"s3://{bucket}/all.csv", "--since", "2099-01-01").returncode == 0

    objects = s3.objects(bucket)
    assert list(objects) == ["all.csv", bridge, ferry]
    assert b"# Corrected" in objects[bridge] and objects[ferry] == b"My own words"
    assert b"About the mill" in objects["all.csv"]


def test_bad_destinations_are_refused_and_the_check_leaves_nothing(s3, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    bucket = s3.bucket()
    s3.client.put_object(Bucket=bucket, Key="old.jsonl", Body=b"{}\n")

    def check(uri, *, secret=KEYS["AWS_SECRET_ACCESS_KEY"], **options):
        chosen = Settings({"FEED_EXPORTERS": settings.FEED_EXPORTERS, "FEEDS": {uri: {"format": "jsonl", **options}}})
        chosen.setdict(s3.env | {"AWS_SECRET_ACCESS_KEY": secret})
        check_feeds(chosen, archived=True)

    check(f"s3://{bucket}/")
    check(f"s3://{bucket}/%(time)s.jsonl")
    check(f"s3://{bucket}/old.jsonl", overwrite=True)
    with pytest.raises(UsageError, match="S3 cannot append"):
        check(f"s3://{bucket}/old.jsonl")
    with pytest.raises(UsageError, match="the bucket does not exist"):
        check("s3://mistyped/news/")
    with pytest.raises(UsageError, match="SignatureDoesNotMatch"):
        check(f"s3://{bucket}/news/", secret="wrong")
    with pytest.raises(UsageError) as refusal:
        check(f"s3://test:hunter2@{bucket}/news/")
    assert "hunter2" not in str(refusal.value)
    assert list(s3.objects(bucket)) == ["old.jsonl"]
    assert not s3.client.list_multipart_uploads(Bucket=bucket).get("Uploads")


def test_every_upload_carries_a_checksum(s3):
    bucket, sent = s3.bucket(), []
    store = S3Store(Destination.of(f"s3://{bucket}/"), Settings(s3.env))
    store.check("")
    store._boto_client.meta.events.register("before-send.s3", lambda request, **_: sent.append(request))
    large = bytes(9 * 2**20)  # uploaded in two parts

    store.put("small", b"words")
    store.upload("large", io.BytesIO(large))

    checksums = {request.headers["Content-MD5"] for request in sent if request.method == "PUT"}
    assert checksums == {b64encode(md5(data).digest()) for data in (b"words", large[: 8 * 2**20], large[8 * 2**20 :])}
    assert s3.objects(bucket) == {"small": b"words", "large": large}


def test_an_import_reads_objects_and_prefixes_and_shards_divide_them(s3, tmp_path):
    bucket, titles = s3.bucket(), [f"Saved {number}" for number in range(7)]
    for number, title in enumerate(titles):
        key = f"mirror/news.example/story-{'abcdefg'[number]}.html" if number else "mirror-old/one.html"
        s3.client.put_object(Bucket=bucket, Key=key, Body=article(title).encode())
    paths = f"s3://{bucket}/mirror", f"s3://{bucket}/mirror-old/one.html"
    for shard in "12":
        done = cli(tmp_path, "import", *paths, "-a", f"shard={shard}/2", "-o", f"{shard}.jsonl", env=s3.env)
        assert done.returncode == 0, done.stderr
    first, second = ([each["title"] for each in records(tmp_path / f"{shard}.jsonl")] for shard in "12")
    assert first and second and sorted(first + second) == titles


def test_an_import_reads_the_objects_under_a_prefix(tmp_path, s3):
    bucket = s3.bucket()
    s3.client.put_object(Bucket=bucket, Key="in/a.warc.gz", Body=warc(("https://a.example/a", 1, article("Packed"))))
    for key, title in (("in/b.example/story.html", "Mirrored"), ("inside.html", "Elsewhere")):
        s3.client.put_object(Bucket=bucket, Key=key, Body=article(title).encode())

    run = cli(tmp_path, "import", f"s3://{bucket}/in", "-o", "all.jsonl", env=s3.env)

    assert run.returncode == 0, run.stderr
    urls = sorted(each["url"] for each in records(tmp_path / "all.jsonl"))
    assert urls == ["https://a.example/a", "https://b.example/story.html"]
