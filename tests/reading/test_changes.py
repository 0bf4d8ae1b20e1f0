from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.archive.reading import Edit, Query, changes, compare_revisions
from readable_crawler.archive.reading.snippets import make_snippet
from tests.support.archives import record

texts = st.lists(st.sampled_from(["sea", "wall", " ", " ", "\n", "灯", "台", ".", "3.5"]), min_size=1).map("".join)


def test_words_are_compared_and_in_chinese_characters():
    old, new = (
        record(text="It cost 3.5 million euros.\n鱼市在黎明搬迁"),
        record(text="It cost 4 billion euros.\n鱼市在黄昏搬迁"),
    )
    assert compare_revisions(old, new).paragraphs == [
        [("same", "It cost "), ("removed", "3.5 million"), ("added", "4 billion"), ("same", " euros.")],
        [("same", "鱼市在"), ("removed", "黎明"), ("added", "黄昏"), ("same", "搬迁")],
    ]


def test_fields_links_and_pictures_are_compared():
    old = record(metadata={"author": "A", "tags": ["x", "y"]}, content_html='<a href="https://a.example/">a</a>')
    new = record(metadata={"author": "B", "tags": ["y"]}, images=[{"url": "https://a.example/p.png"}])
    assert compare_revisions(old, new).fields == [
        ("author", ["A"], ["B"]),
        ("tags", ["x"], []),
        ("pictures", [], ["https://a.example/p.png"]),
        ("links", ["https://a.example/"], []),
    ]


def test_both_texts_can_be_read_back_from_the_changes(monkeypatch):
    @given(texts, texts, st.sampled_from([4, 10**6]))
    def check(old, new, most):
        monkeypatch.setattr(changes, "_MOST_COMPARISONS", most)
        stretches = [each for line in compare_revisions(record(text=old), record(text=new)).paragraphs for each in line]
        for text, other in ((old, Edit.ADDED), (new, Edit.REMOVED)):
            assert "".join("".join(part for edit, part in stretches if edit is not other).split()) == "".join(
                text.split()
            )

    check()


def test_a_snippet_shows_the_passage_with_the_most_words():
    text = f"The sea. {'Calm water lies here. ' * 30}The wall by the sea held. {'Nothing more. ' * 30}"
    snippet = str(make_snippet(text, Query.parse("sea wall")))
    assert "The **wall** by the **sea** held." in snippet
    assert snippet[0] == snippet[-1] == "…"
    assert len(snippet) < 200


@given(st.text(min_size=1), st.text())
def test_a_snippet_is_a_passage_of_the_text(text, words):
    pieces = make_snippet(text, Query.parse(words + " " + text[:3], unfinished=True)).pieces
    assert "".join(piece.text for piece in pieces).strip("…") in " ".join(text.split())
