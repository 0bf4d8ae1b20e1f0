"""Which copies of an article become revisions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.archive.revisions import StoreResult, compare
from readable_crawler.archive.similarity import fingerprint, share_found, sketch
from readable_crawler.extraction.notice_text import may_be_notice, says_maintenance, says_removed
from tests.support.archives import SOURCE, record
from tests.support.pages import paragraphs

STORED, UNCHANGED, WORSE, UNCONFIRMED, REMOVED = StoreResult
PARTS = paragraphs("bridge", 10)
TEXT = "\n\n".join(PARTS)
TWO_PAGES = [SOURCE + "bridge", SOURCE + "bridge/2"]
NOTICE = {"text": "Palvelu on tilapäisesti suljettu huoltotöiden vuoksi.", "title": "Huolto", "metadata": {}}


@pytest.mark.parametrize(
    ("stored", "fresh", "result"),
    [
        ({}, {"fetched_at": "2026-03-06T00:00:00+00:00"}, UNCHANGED),
        ({}, {"text": TEXT + " A correction."}, STORED),
        ({}, {"text": "\n\n".join(PARTS[:6])}, STORED),
        ({}, {"text": "\n\n".join(PARTS[::9])}, STORED),
        ({}, {"text": "\n\n".join(PARTS[:2])}, UNCONFIRMED),
        ({}, {"text": "\n\n".join(PARTS[:2]) + " And then…"}, WORSE),
        ({}, {"text": "\n\n".join(PARTS[:6]), "quality_score": 0.2}, UNCONFIRMED),
        ({}, {"text": "\n\n".join(paragraphs("rewritten", 8))}, STORED),
        ({}, {"text": "Something went wrong."}, WORSE),
        ({}, {"text": "This article has expired."}, REMOVED),
        ({}, {"text": TEXT + " An earlier version of this article was removed."}, STORED),
        ({}, {"text": "\n\n".join(paragraphs("terms", 12)), "title": "Your choices", "metadata": {}}, WORSE),
        ({}, {"text": TEXT + " Subscribe.", "warnings": ["paywall"]}, WORSE),
        ({"text": PARTS[0], "warnings": ["paywall"]}, {}, STORED),
        ({"text": PARTS[0]}, NOTICE, WORSE),
        (NOTICE, {"text": PARTS[0]}, STORED),
        ({"pages": TWO_PAGES}, {"text": TEXT[:-50], "complete": False}, WORSE),
        ({"pages": TWO_PAGES}, {"text": "\n\n".join(PARTS[:6])}, UNCONFIRMED),
        ({"pages": TWO_PAGES}, {"text": "\n\n".join(PARTS[1:])}, STORED),
        ({"text": TEXT[:-50], "complete": False}, {"pages": TWO_PAGES}, STORED),
        ({"complete": False}, {}, STORED),
        ({"text": "Two words.", "images": [{"url": "a"}] * 20}, {"text": "Two words."}, UNCONFIRMED),
    ],
)
def test_what_becomes_a_revision(stored, fresh, result):
    assert compare(record(**{"text": TEXT} | fresh), record(**{"text": TEXT} | stored)) is result


def test_what_todays_extractor_finds_in_the_stored_responses_is_no_change():
    then, today = record(text=TEXT + "\n\nShare this story."), record(text=TEXT, title="The bridge")
    assert (compare(today, then), compare(today, then, reextracted=today)) == (STORED, UNCHANGED)
    assert compare(record(text=TEXT + " More.", title="The bridge"), then, reextracted=today) is STORED


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        ("Updated 5 minutes ago", "Updated an hour ago", False),
        ("Last updated: 23 hrs ago", "Last updated: yesterday", False),
        ("By Ada Quill · 2h ago", "By Ada Quill · 3 days ago", False),
        ("Aktualisiert vor 5 Minuten", "Aktualisiert vor einer Stunde", False),
        ("更新于 5分钟前", "更新于 2小时前", False),
        ("3分前に更新", "1時間前に更新", False),
        ("1,204 views", "1,310 views", False),
        (f"{PARTS[0]} That was 3 years ago.", f"{PARTS[0]} That was 4 years ago.", True),
        ("Updated: the toll is 5 pence.", "Updated: the toll is 6 pence.", True),
    ],
)
def test_text_that_changes_by_itself_is_no_change(before, after, is_change):
    one, other = (fingerprint(record(text=f"{line}\n\n{TEXT}")) for line in (before, after))
    assert (one != other) == is_change


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        ("https://a.cdn.example/1.jpg?k=ab&e=1", "https://b.cdn.example/1.jpg?k=cd&e=2", False),
        ("https://cdn.example/image?id=1&X-Amz-Signature=a", "https://cdn.example/image?id=1&X-Amz-Signature=b", False),
        ("https://cdn.example/image?id=1", "https://cdn.example/image?id=2", True),
    ],
)
def test_a_pictures_signature_is_no_change(before, after, is_change):
    one, other = (fingerprint(record(images=[{"url": url}])) for url in (before, after))
    assert (one != other) == is_change


@given(st.integers(), st.integers(0, 3))
def test_an_edited_text_can_be_found_by_its_sketch(seed, place):
    parts = paragraphs(seed)
    edited = [*parts[:place], parts[place].replace(", and", ", but", 1), *parts[place + 1 :]]
    one, other = (record(text="\n\n".join(each)) for each in (parts, edited))
    assert len(set(sketch(one)) & set(sketch(other))) >= 3
    assert (
        share_found(one["text_content"], other["text_content"]) > 0.8 and one["text_content"] != other["text_content"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "Sorry, the story you are looking for is no longer available.",
        "This content has been withdrawn at the author's request.",
        "Dieser Artikel ist leider nicht mehr verfügbar.",
        "Cet article a été retiré.",
        "抱歉，该文章已被作者删除。",
        "この記事の公開期間は終了しました。",
    ],
)
def test_notices_of_removal(text):
    assert says_removed(text) and not says_maintenance(text)


@pytest.mark.parametrize(
    "text", ["We're upgrading our website.", "系统正在维护，请稍后再试。", "ただいまメンテナンス中です。"]
)
def test_notices_of_maintenance(text):
    assert says_maintenance(text) and not says_removed(text)


@pytest.mark.parametrize(
    ("path", "title", "published", "expected"),
    [
        ("bridge-reopens", "One moment", None, True),
        ("2026/03/04/bridge-reopens", "One moment", "2026-03-04", True),
        ("bridge-reopens", "One moment", "2026-03-04", False),
        ("bridge-reopens", "The bridge is open", None, False),
    ],
)
def test_a_date_or_a_fitting_title_vouches_for_a_short_page(path, title, published, expected):
    assert may_be_notice(SOURCE + path, title, "A line of text.", published) is expected
