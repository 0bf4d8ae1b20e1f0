import gzip
import zlib

import pytest
from scrapy import Request
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response

from readable_crawler import FetchError, extract_from_url
from readable_crawler.crawl._rendering.truncation import require_whole
from readable_crawler.crawl._scrapy_internals import compression_modules
from readable_crawler.fetching.truncation import is_cut_picture
from tests.support.cut_responses import BODY, CUT, WHOLE

brotli, zstd = compression_modules()
THUMBNAIL = b"\xff\xd8\xff\xda\0\2scan\xff\xd9"
PICTURES = [
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(17) + b"\0\0\0\x40IDAT" + b"x" * 68 + b"\0\0\0\0IEND\xaeB`\x82",
    b"\xff\xd8\xff\xe1" + (len(THUMBNAIL) + 2).to_bytes(2) + THUMBNAIL + b"\xff\xda\0\2" + b"x" * 64 + b"\xff\xd9",
    b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\x40" + b"x" * 64 + b"\0;",
    b"RIFF" + (76).to_bytes(4, "little") + b"WEBPVP8 " + b"x" * 68,
]


@pytest.mark.parametrize("picture", PICTURES, ids=["png", "jpeg", "gif", "webp"])
def test_a_picture_must_reach_its_end(picture):
    assert is_cut_picture(picture[:-30])
    assert not is_cut_picture(picture)
    assert not is_cut_picture(picture + b"\ntrailing bytes")


@pytest.mark.parametrize(
    ("encoding", "compress"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("br", lambda data: brotli.compress(data, quality=1)),
        ("zstd", zstd.compress),
    ],
)
def test_a_compressed_stream_must_reach_its_end(encoding, compress):
    def download(body):
        response = Response("http://a.example/", body=body, headers={"Content-Encoding": encoding})
        return require_whole(Request(response.url), response, 2**25)

    packed = compress(BODY * 400)
    assert download(packed).body == packed
    for cut in (len(packed) // 2, -1):
        with pytest.raises(ResponseDataLossError):
            download(packed[:cut])


def test_extract_from_url_refuses_what_is_cut(serve):
    site = serve(CUT | WHOLE)
    for path, cause in zip(CUT, ["cut short", "only a part", "reset"], strict=True):
        with pytest.raises(FetchError, match=cause):
            extract_from_url(site.url(path))
    assert {extract_from_url(site.url(path)).title for path in WHOLE} == {"The whole story"}
