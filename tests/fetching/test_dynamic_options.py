import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import DynamicOptions, UsageError
from readable_crawler.fetching.options import normalize_endpoint


def test_render_follows_the_endpoint_unless_it_is_given():
    assert DynamicOptions().mode == "auto"
    assert DynamicOptions("127.0.0.1:9222").mode == "always"
    assert DynamicOptions("127.0.0.1:9222", "auto").mode == "auto"


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("render", ["sometimes", True, "", ["auto"]], "render must be"),
        ("timeout", [0, -1, "30", None, True, float("nan"), float("inf")], "timeout must be"),
        ("wait_for", ["p[", "", "//p[", 3], "selector"),
        ("cdp_endpoint", ["", "chrome", 9222, ":9222", "host:port", "ftp://host:21", "http://"], "CDP endpoint"),
    ],
)
def test_a_bad_value_is_a_wrong_call(name, values, message):
    for value in values:
        with pytest.raises(UsageError, match=message):
            DynamicOptions(**{name: value})


@pytest.mark.parametrize(
    ("written", "used"),
    [
        ("127.0.0.1:9222", "http://127.0.0.1:9222"),
        (" [::1]:9222 ", "http://[::1]:9222"),
        ("HTTP://localhost:9222/", "http://localhost:9222/"),
        ("ws://127.0.0.1:9222/", "http://127.0.0.1:9222"),
        ("ws://127.0.0.1:9222/devtools/browser/AB", "ws://127.0.0.1:9222/devtools/browser/AB"),
        ("127.0.0.1:9222/devtools/browser/AB", "ws://127.0.0.1:9222/devtools/browser/AB"),
        ("wss://browsers.example?token=1", "wss://browsers.example?token=1"),
    ],
)
def test_spellings_of_an_endpoint(written, used):
    assert normalize_endpoint(written) == used


@given(st.lists(st.sampled_from(["ws://", "http://", "a", ":", "92", "/", "[", "]", "?", "@", " "]) | st.text()))
def test_any_text_is_an_endpoint_or_a_wrong_call(pieces):
    try:
        used = normalize_endpoint("".join(pieces))
    except UsageError:
        return
    assert used.startswith(("http://", "https://", "ws://", "wss://"))
