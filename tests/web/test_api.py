"""What `POST /extract` answers, and what the server says about itself."""

import json
from base64 import b64encode
from dataclasses import asdict, fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import DynamicOptions, ExtractOptions, __version__, extract
from tests.support.browsers import needs_chromium, scripted_article
from tests.support.commands import PROJECT
from tests.support.pages import article, paragraphs
from tests.support.server import refusal
from tests.support.site import Reply

pytestmark = pytest.mark.xdist_group("web")

PICTURE = '<figure><img src="pier.jpg" width="800" height="450"><figcaption>The pier</figcaption></figure>'
PAGE = article("灯台 opens", inside=PICTURE)
JSON = {"Content-Type": "application/json"}


def test_the_answer_is_the_record_that_python_gives(server, serve):
    site = serve()
    options = ExtractOptions(markdown=True, debug=True)
    response = server.extract(html=PAGE, url=site.url("/news/a"), options=asdict(options))
    expected = extract(PAGE, options, url=site.url("/news/a")).to_dict()
    assert response.json() | {"parse_time_ms": 0} == expected | {"parse_time_ms": 0}
    assert response.json()["images"][0]["url"] == site.url("/news/pier.jpg")
    assert "灯台".encode() in response.content
    assert site.paths == []


@pytest.mark.parametrize(
    ("label", "encoding", "options"),
    [("shift_jis", "shift_jis", {}), ("utf-8", "utf-16", {}), ("utf-8", "euc-jp", {"encoding": "euc-jp"})],
)
def test_a_file_is_read_in_its_own_encoding(server, label, encoding, options):
    saved = PAGE.replace("utf-8", label).encode(encoding)
    assert server.extract(html_base64=b64encode(saved).decode(), options=options).json()["title"] == "灯台 opens"


@pytest.mark.parametrize(
    "head",
    [
        "<!-- saved from url=(0026)https://example.com/news/a -->",
        'Content-Type: multipart/related; boundary="part"\r\n\r\n--part\r\n'
        "Content-Type: text/html\r\nContent-Location: https://example.com/news/a\r\n\r\n",
    ],
    ids=["complete", "single file"],
)
def test_a_saved_page_brings_its_address_unless_another_is_given(server, head):
    saved = b64encode((head + PAGE).encode()).decode()
    for url, folder in ((None, "https://example.com/news"), ("https://example.org/", "https://example.org")):
        record = server.extract(html_base64=saved, url=url).json()
        assert (record["title"], record["images"][0]["url"]) == ("灯台 opens", f"{folder}/pier.jpg")


def test_a_url_is_fetched_with_all_its_pages(server, serve):
    pager = '<div class="pagination"><a rel="next" href="/story?page=2">Next page</a></div>'
    site = serve({"/story": article("Story", after=pager), "/story?page=2": article("Story", seed=2)})
    record = server.extract(url=site.url("/story"), options={"language": "de"}).json()
    assert record["pages"] == [site.url("/story"), site.url("/story?page=2")]
    assert paragraphs(2)[-1] in record["text_content"]
    assert site.requests[0].headers["accept-language"] == "de"


@needs_chromium
def test_a_page_built_by_script_is_rendered_unless_the_caller_says_never(server, serve):
    url = serve({"/app": scripted_article("Scripted")}).url("/app")
    assert paragraphs("Scripted")[0] in server.extract(url=url).json()["text_content"]
    assert paragraphs("Scripted")[0] not in server.extract(url=url, dynamic_options={"render": "never"}).text


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({}, "give html, or a url"),
        ({"html": 5}, "html: "),
        ({"html": "a", "html_base64": "YQ=="}, "not both"),
        ({"html_base64": "<p>é"}, "not base64"),
        ({"htlm": "a"}, "unknown field htlm"),
        ({"url": "file:///page.html"}, "http or https"),
        ({"html": "a", "url": "story.html"}, "http or https"),
        ({"html": "a", "options": []}, "options: "),
        ({"html": "a", "options": {"markdwon": True}}, "unknown field options.markdwon"),
        ({"html": "a", "options": {"markdown": "yes"}}, "options.markdown: "),
        ({"html": "a", "options": {"max_paginated_pages": 0}}, "options.max_paginated_pages: "),
        ({"html": "a", "options": {"content_selector": "p["}}, "bad selector"),
        ({"html": "a", "options": {"content_selector": "p>" * 990 + "p["}}, "bad selector"),
        ({"html": "a", "options": {"content_selector": ":is(" * 390 + "p" + ")" * 390}}, "bad selector"),
        ({"html": "a", "options": {"encoding": "klingon"}}, "unknown encoding"),
        ({"html": "a", "dynamic_options": {"render": "always"}}, "only a fetched URL"),
        ({"html": "a", "dynamic_options": {"timeout": 121}}, "dynamic_options.timeout: "),
    ],
)
def test_a_wrong_request_is_told_its_cause(server, request_, cause):
    response = server.extract(**request_)
    assert refusal(response) == (400, "bad_request")
    assert cause in response.json()["error"]
    assert len(response.content) < 1200


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"null", b'{"html": "\xff"}', b"[" * 9000], ids=lambda b: b[:12])
def test_a_body_that_is_no_json_object(server, body):
    response = server.client.post("/extract", content=body, headers=JSON)
    assert refusal(response) == (400, "bad_request")
    assert "JSON" in response.json()["error"]


def test_each_other_failure_has_its_status(server, serve):
    site = serve({"/paper": Reply(b"%PDF-1.7", content_type="application/pdf"), "/reset": lambda _: None})
    assert refusal(server.extract(html="")) == (422, "no_content")
    assert refusal(server.extract(url=site.url("/paper"))) == (422, "not_html")
    assert refusal(server.extract(html="<div>" * 3000)) == (422, "limit_exceeded")
    assert refusal(server.extract(url=site.url("/reset"))) == (502, "fetch_failed")
    assert refusal(gone := server.extract(url=site.url("/gone"))) == (502, "fetch_failed")
    assert gone.json()["upstream_status"] == 404
    assert refusal(server.client.post("/extract", data={"html": PAGE})) == (415, "not_json")
    assert refusal(wrong := server.client.get("/extract")) == (405, "method_not_allowed")
    assert wrong.headers["Allow"] == "POST"
    for path in ("/nothing", "/docs", "/static/__init__.py", "/static/..%2F_app.py", "/static/no.js"):
        assert refusal(server.client.get(path)) == (404, "not_found")


_TEXT = st.text(st.characters(), max_size=20) | st.just("\ud800")
_VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | _TEXT, st.lists, max_leaves=3)
_OPTIONS = st.dictionaries(
    st.sampled_from([field.name for field in fields(ExtractOptions)]) | _TEXT, _VALUES, max_size=2
)


@given(html=st.just(PAGE) | _VALUES, options=_OPTIONS | _VALUES)
def test_no_request_is_a_fault_of_the_server(server, html, options):
    response = server.client.post("/extract", content=json.dumps({"html": html, "options": options}), headers=JSON)
    assert response.status_code == 200 or refusal(response)[0] in (400, 422)


def test_health(server):
    assert server.client.get("/health").json() == {"status": "ok", "version": __version__}
    assert server.client.head("/health").status_code == 200


def test_the_description_has_every_option_with_its_default(server):
    schemas = server.client.get("/openapi.json").json()["components"]["schemas"]
    for record, withheld in (
        (ExtractOptions, {"rules"}),
        (DynamicOptions, {"cdp_endpoint", "headers", "cookies", "proxy"}),
    ):
        described = {name: about.get("default") for name, about in schemas[record.__name__]["properties"].items()}
        assert described == {name: value for name, value in asdict(record()).items() if name not in withheld}


def test_the_description_matches_the_answers_and_the_manual(server, guarded_server):
    description = server.client.get("/openapi.json").json()
    record = server.extract(html=PAGE, options={"debug": True}).json()
    answers = {
        "Record": record,
        "Metadata": record["metadata"],
        "Image": record["images"][0],
        "Debug": record["debug"],
        "Removal": record["debug"]["removals"][0],
        "Error": server.extract().json(),
    }
    for name, answer in answers.items():
        assert set(description["components"]["schemas"][name]["required"]) == set(answer)

    manual = (PROJECT / "docs/server.md").read_text(encoding="utf-8").splitlines()
    route = description["paths"]["/extract"]["post"]
    for status, response in route["responses"].items():
        for code in (part.partition(":")[0] for part in response["description"].split("; ") if status != "200"):
            assert any(line.startswith(f"| {status} ") and code in line for line in manual), code
    assert "security" not in route
    assert guarded_server.client.get("/openapi.json").json()["paths"]["/extract"]["post"]["security"]
