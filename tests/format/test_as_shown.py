"""What a browser shows differs from the markup's own words or order."""

import pytest

from readable_crawler import ExtractOptions, extract

UNSEEN = "<p>Seen <span style='font-size:0'>small </span><b style='position:absolute;left:-9999px'>far </b>words.</p>"


def markdown(body, **options):
    options = ExtractOptions(markdown=True, content_selector="main", **options)
    return extract(f"<main>{body}</main>", options, url="https://example.com/").content_markdown.strip()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (UNSEEN, "Seen words."),
        ("<p>One.</p><div style='font-size:0'><p style='font-size:1rem'>Two.</p></div>", "One.\n\nTwo."),
        ("<p>Run:</p><pre><button>Copy</button><code>ls</code></pre>", "Run:\n\n```\nls\n```"),
        (
            "<table><tr><th>Mon<th>Tue<tr><td><i class='fa fa-check'></i><td><i class='fa fa-times'></i></table>",
            "| Mon | Tue |\n| --- | --- |\n| ✓ | ✗ |",
        ),
        ("<p>One.</p><a href='#fares'><h2>Fares</h2></a><p>Two.</p>", "One.\n\n## Fares\n\nTwo."),
        (
            "<table><thead><tr><th>Day<th>Boats<tfoot><tr><td>All<td>4</tfoot><tbody><tr><td>Mon<td>4</table>",
            "| Day | Boats |\n| --- | --- |\n| Mon | 4 |\n| All | 4 |",
        ),
        ("<p>Ask <a href='/cdn-cgi/l/email-protection' data-cfemail='422302206c21'>[hidden]</a>.</p>", "Ask a@b.c."),
        ("<p>Ask <a href='/cdn-cgi/l/email-protection#422302206c21'>Kim</a>.</p>", "Ask [Kim](mailto:a@b.c)."),
        ("<a href='/x'><h3>Tides</h3></a>", "### [Tides](https://example.com/x)"),
        ("<p>%%a%% #b ==c== [[d]] <b>#港</b></p>", r"\%\%a\%\% \#b \=\=c\=\= \[\[d\]\] **\#港**"),
        ("<p>5% of C# is #1, if a == b and c == d</p>", "5% of C# is #1, if a == b and c == d"),
        ("<p>Ask <span data-cfemail='4z'>Kim</span> or <span data-cfemail=' '>Jo</span>.</p>", "Ask Kim or Jo."),
    ],
)
def test_the_markdown_reads_as_the_page_is_shown(body, expected):
    assert markdown(body) == expected


def test_unseen_words_stay_if_hidden_elements_do():
    assert markdown(UNSEEN, remove_hidden_elements=False) == "Seen small **far** words."
