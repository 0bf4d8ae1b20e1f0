import gzip
from io import BytesIO

from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.crawl._importing import warc_records


def record(number, size=300):
    body = (b"%d " % number * size)[:size]
    return b"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


RECORDS = [record(number) for number in range(6)]
PLAIN = [each + b"\r\n\r\n" for each in RECORDS]
MEMBERS = [gzip.compress(each, mtime=0) for each in PLAIN]


def read(data):
    damages = []
    return list(warc_records.read_records(BytesIO(data), lambda: damages.append(True))), bool(damages)


def test_plain_or_gzipped_by_record_or_as_a_whole():
    large = [record(number, 90_000) for number in range(30)]
    for records in (RECORDS, large):
        plain = [each + b"\r\n\r\n" for each in records]
        for data in (b"".join(plain), b"".join(map(gzip.compress, plain)), gzip.compress(b"".join(plain))):
            assert read(data) == (records, False)


@given(st.sampled_from([PLAIN, MEMBERS]), st.integers(1, 4), st.integers(12, 40))
def test_a_cut_file_gives_the_records_before_the_cut(pieces, index, kept):
    assert read(b"".join(pieces[:index]) + pieces[index][:kept]) == (RECORDS[:index], True)


@given(st.sampled_from([PLAIN, MEMBERS]), st.integers(1, 4), st.integers(12, 40), st.integers(9, 20))
def test_lost_bytes_cost_one_record(pieces, index, start, count):
    spoiled = pieces[index][:start] + pieces[index][start + count :]
    records, is_damaged = read(b"".join([*pieces[:index], spoiled, *pieces[index + 1 :]]))
    others = RECORDS[:index] + RECORDS[index + 1 :]
    assert [each for each in records if each in RECORDS] == others
    assert is_damaged or len(records) == len(RECORDS)  # only a header was shortened


def test_of_a_huge_record_only_the_start_is_held(monkeypatch):
    monkeypatch.setattr(warc_records, "_MAX_RECORD_BYTES", 1000)
    assert read(record(7, 500_000) + b"\r\n\r\n" + PLAIN[0]) == ([record(7, 500_000)[:1000], RECORDS[0]], False)
