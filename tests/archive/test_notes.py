import json
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from readable_crawler.archive.json import json_line
from readable_crawler.archive.note_edits import read_unedited
from readable_crawler.archive.notes import front_matter, note, note_name, section
from readable_crawler.archive.pictures import keep_picture, picture_paths, with_local_pictures
from tests.support.archives import properties, record

AWKWARD = st.text(st.characters() | st.sampled_from("\n-:#'\"*_[]<>`\\/&.\ud800\u2028\x85"))


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"title": "Who's afraid? A/B: <tests> #1"}, "news.example/2026/03/2026-03-04-whos-afraid-a-b-tests-1"),
        ({"title": "東京の橋、再建へ 🎉️"}, "news.example/2026/03/2026-03-04-東京の橋-再建へ"),
        ({"title": "हिन्दी समाचार"}, "news.example/2026/03/2026-03-04-हिन्दी-समाचार"),
        ({"title": "../..", "metadata": {}}, "news.example/2026/03/2026-03-05-untitled"),
        ({"title": "A", "url": "http://www.nul.example:81/"}, "_nul.example_81/2026/03/2026-03-04-a"),
        ({"title": "A", "metadata": {"published": "2019"}}, "news.example/2019/00/2019-a"),
    ],
)
def test_names(changes, name):
    made = record() | changes
    assert note_name(made) == f"{name}-{made['id'][:10]}.md"


@given(AWKWARD, AWKWARD, AWKWARD)
def test_any_item_gets_a_safe_name(title, host, published):
    name = note_name({"title": title * 9, "url": f"http://{host}/", "id": title, "metadata": {"published": published}})
    parts = name.split("/")
    assert len(parts) == 4 and not re.search(r'[\x00-\x20<>:"\\|?*#^\[\]]', name)
    assert all(0 < len(part.encode()) < 140 and part == part.strip(".") for part in parts)


@given(AWKWARD, AWKWARD)
def test_page_text_stays_text_in_front_matter_and_headings(title, tag):
    made = record() | {"title": f"a{title}z", "metadata": {"tags": [f"a{tag}"], "author": f"a{tag}z"}}
    found = properties(front_matter(made))
    assert set(found) == {"title", "url", "author", "tags", "word_count", "complete", "id", "source", "fetched_at"}
    assert isinstance(found["title"], str) and len(found["title"]) == len(made["title"])
    tokens = MarkdownIt().parse(section(made))
    assert [child.type for child in tokens[1].children] == ["text"]
    assert tokens[1].children[0].content.split() == found["title"].split()
    assert read_unedited(note(made)).properties["title"] == found["title"]


def test_tags_take_a_form_that_obsidian_accepts():
    tags = [
        "Tide tables",
        "tide-tables",
        "2024",
        "C++",
        "C#",
        "#news",
        "CI / CD",
        "Rock 'n' roll",
        "हिन्दी",
        "港・海",
        "?",
    ]
    found = properties(front_matter(record() | {"metadata": {"tags": tags}}))["tags"]
    assert " ".join(found) == "Tide-tables _2024 C-plus-plus C-sharp news CI/CD Rock-n-roll हिन्दी 港-海"


def test_a_note_tells_whether_it_was_edited():
    written = note(record())
    assert read_unedited(b"\xef\xbb\xbf" + written.replace(b"\n", b"\r\n").rstrip())
    retitled, broken = written.replace(b"title: About", b"title: On"), written.replace(b"url:", b"[url:")
    for edited in (written + b"!", retitled, broken, written[4:], b"---\n- a\n---\n", b"", b"\xff"):
        assert read_unedited(edited) is None


@pytest.mark.parametrize("rewritten", [False, True], ids=["typed", "by an editor"])
def test_keys_that_the_user_added_are_no_edit_and_outlast_revisions(rewritten):
    added = {"read": True, "tags": ["to-do", "boats"], "rating": {"mine": 4}}
    written = note(record(revision=1)).decode()
    head, body = written.removeprefix("---\n").split("---\n", 1)
    if rewritten:
        head = yaml.safe_dump(yaml.safe_load(head) | added, default_flow_style=None, width=30).replace(
            "'2026-03-04'", "2026-03-04"
        )
    else:
        head = yaml.safe_dump(added) + head
    data = f"---\n{head}---\n{body}".encode()

    for revision in (2, 3):
        unedited = read_unedited(data)
        assert unedited.properties["revision"] == revision - 1
        data = note(record(revision=revision, title="Corrected", metadata={"tags": ["theirs"]}), unedited.additions)
        assert properties(data.decode()).items() >= (added | {"title": "Corrected", "revision": revision}).items()


def test_footnotes_stay_apart_in_one_file():
    text = "A claim.[^1]\n\n[^1]: Its source."
    made = [record("a", text=text, revision=1), record("a", text=text, revision=2), record("b", text=text)]
    assert len(set(re.findall(r"\[\^[^\]]+\]:", "".join(map(section, made))))) == 3


@given(AWKWARD)
def test_a_record_is_one_line_of_utf8(text):
    (line,) = json_line({"text": f"橋{text}"}).decode().splitlines()
    assert "橋" in line and len(json.loads(line)["text"]) == len(text) + 1


@pytest.mark.parametrize(
    ("data", "suffix"),
    [
        (b"\xff\xd8\xff\xe0", ".jpg"),
        (b"RIFF\n\0\0\0WEBPVP8", ".webp"),
        (b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg xmlns="">', ".svg"),
        (b"<!DOCTYPE html><html><svg ></svg>", None),
        (b"", None),
    ],
)
def test_the_bytes_decide_what_is_a_picture(tmp_path, data, suffix):
    keep_picture(tmp_path, data)
    assert [path.suffix for path in tmp_path.rglob("*.*")] == ([suffix] if suffix else [])


def test_only_pictures_point_to_their_files_and_only_to_files_of_ours():
    url, path = "https://news.example/a (1).png", f"images/ab/{'ab' * 32}.png"
    written = "https://news.example/a%20%281%29.png"
    made = record(text=f"[![a \\] b]({written})]({written})", images=[{"url": url, "path": path}, {"path": "../key"}])

    local = with_local_pictures(made, picture_paths(made), "../")

    assert picture_paths(made) == {url: path}
    assert local["content_markdown"] == f"[![a \\] b](../{path})]({written})"
